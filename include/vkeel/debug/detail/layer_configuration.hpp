// Turns layer settings and the chosen checks into structs for `vkCreateInstance`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/detail/raw.hpp"
#include "../../core/detail/strings.hpp"
#include "../validation.hpp"

namespace vkeel::detail {

inline constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
inline constexpr const char* layer_settings_extension = "VK_EXT_layer_settings";
inline constexpr const char* validation_features_extension = "VK_EXT_validation_features";

/// The structs that configure the layers. It points into what it is given, and is used for one `vkCreateInstance`.
class LayerSettings {
 public:
  // VkLayerSettingEXT and VkLayerSettingsCreateInfoEXT, which the oldest supported headers lack.
  struct Setting {
    const char* layer;
    const char* name;
    std::int32_t type;
    std::uint32_t value_count;
    const void* values;
  };
  struct Info {
    std::int32_t type;
    const void* next;
    std::uint32_t count;
    const Setting* settings;
  };
  static constexpr std::int32_t info_type = 1000496000;

  explicit LayerSettings(const std::vector<LayerSetting>& given) : strings_(given.size()) {
    for (std::size_t i = 0; i < given.size(); ++i) {
      const auto& value = given[i].value;
      const auto add = [&](ValueType type, const void* data) {
        settings_.push_back({given[i].layer.c_str(), given[i].name.c_str(), type, 1, data});
      };
      if (const auto* flag = std::get_if<bool>(&value)) add(bool32, *flag ? &on : &off);
      if (const auto* number = std::get_if<std::int32_t>(&value)) add(int32, number);
      if (const auto* number = std::get_if<std::uint32_t>(&value)) add(uint32, number);
      if (const auto* number = std::get_if<float>(&value)) add(float32, number);
      if (const auto* words = std::get_if<std::string>(&value)) {
        strings_[i] = words->c_str();
        add(string, static_cast<const void*>(&strings_[i]));
      }
    }
  }

  /// States the chosen checks in both ways, where the older way has a word for them.
  void add_checks(const DebugOptions& options, bool is_android) {
    const auto enable = [&](bool wanted, const char* setting, VkValidationFeatureEnableEXT feature) {
      if (!wanted) return;
      set(setting, on);
      enabled_.push_back(feature);
    };
    enable(options.synchronization, "validate_sync", VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT);
    enable(options.best_practices, "validate_best_practices", VK_VALIDATION_FEATURE_ENABLE_BEST_PRACTICES_EXT);
    enable(options.gpu_assisted, "gpuav_enable", VK_VALIDATION_FEATURE_ENABLE_GPU_ASSISTED_EXT);
    enable(options.shader_printf, "printf_enable", VK_VALIDATION_FEATURE_ENABLE_DEBUG_PRINTF_EXT);

    // Without it, recent layers ignore what shaders read and write.
    if (options.synchronization) set("syncval_shader_accesses_heuristic", on);
    if (options.best_practices && is_android) {
      set("validate_best_practices_arm", on);
      set("validate_best_practices_img", on);
    }

    for (const vk::ValidationFeatureDisableEXT each : options.disabled) {
      const auto check = static_cast<VkValidationFeatureDisableEXT>(each);
      const auto disable = [&](const char* setting, VkValidationFeatureDisableEXT feature) {
        if (check == feature || check == VK_VALIDATION_FEATURE_DISABLE_ALL_EXT) set(setting, off);
      };
      disable("check_shaders", VK_VALIDATION_FEATURE_DISABLE_SHADERS_EXT);
      disable("thread_safety", VK_VALIDATION_FEATURE_DISABLE_THREAD_SAFETY_EXT);
      disable("stateless_param", VK_VALIDATION_FEATURE_DISABLE_API_PARAMETERS_EXT);
      disable("object_lifetime", VK_VALIDATION_FEATURE_DISABLE_OBJECT_LIFETIMES_EXT);
      disable("validate_core", VK_VALIDATION_FEATURE_DISABLE_CORE_CHECKS_EXT);
      disable("unique_handles", VK_VALIDATION_FEATURE_DISABLE_UNIQUE_HANDLES_EXT);
      disable("check_shaders_caching", VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT);
      disabled_.push_back(check);
    }
  }

  /// Puts the struct of each enabled extension in front of `next`, and returns the new head of the chain.
  [[nodiscard]] const void* link(const std::vector<std::string>& extensions, const void* next) {
    if (contains(extensions, layer_settings_extension) && !settings_.empty()) {
      newer_ = {info_type, next, count_of(settings_), settings_.data()};
      next = &newer_;
    }
    if (!contains(extensions, validation_features_extension) || (enabled_.empty() && disabled_.empty())) return next;
    older_ = make<VkValidationFeaturesEXT>(VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, next);
    older_.enabledValidationFeatureCount = count_of(enabled_);
    older_.pEnabledValidationFeatures = enabled_.data();
    older_.disabledValidationFeatureCount = count_of(disabled_);
    older_.pDisabledValidationFeatures = disabled_.data();
    return &older_;
  }

 private:
  enum ValueType : unsigned char { bool32 = 0, int32 = 1, uint32 = 3, float32 = 5, string = 7 };
  static constexpr VkBool32 on = VK_TRUE;
  static constexpr VkBool32 off = VK_FALSE;

  /// What the application set by name stands.
  void set(const char* name, const VkBool32& value) {
    for (const Setting& each : settings_) {
      if (std::string_view{each.layer} == validation_layer && std::string_view{each.name} == name) return;
    }
    settings_.push_back({validation_layer, name, bool32, 1, &value});
  }

  std::vector<const char*> strings_;
  std::vector<Setting> settings_;
  std::vector<VkValidationFeatureEnableEXT> enabled_;
  std::vector<VkValidationFeatureDisableEXT> disabled_;
  Info newer_{};
  VkValidationFeaturesEXT older_{};
};

}  // namespace vkeel::detail
