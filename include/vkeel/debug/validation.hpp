// The validation layer: whether to use it, what it checks, and its settings on old and new releases of it.
//
//   vkeel::Context::create({.validation = vkeel::Validation::if_present});
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../core/hpp.hpp"
#include "../core/log.hpp"

namespace vkeel {

enum class Validation : unsigned char {
  off,
  if_present,  ///< Carries on, with a warning, where the layer is not installed.
  required,    ///< Fails with `ErrorCode::missing_layer` there.
};

/// The checks and filters apply only while validation is on. A layer's other settings go in `InstanceOptions::next`.
struct DebugOptions {
  bool synchronization = true;
  bool best_practices = false;
  bool gpu_assisted = false;
  /// Messages below this do not reach the log sink.
  Severity severity = Severity::warning;
  /// Message ids to drop, such as "VUID-vkQueueSubmit-pSignalSemaphores-00067". They are not counted either.
  std::vector<std::string> muted{};
};

namespace detail {

inline constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
inline constexpr const char* layer_settings_extension = "VK_EXT_layer_settings";
inline constexpr const char* validation_features_extension = "VK_EXT_validation_features";

/// The struct that switches the chosen checks on. Newer layers warn about the older of the two ways.
class ValidationSettings {
 public:
  /// Puts itself in front of `next`, and returns the new head of the chain.
  [[nodiscard]] const void* chain(const DebugOptions& options, const std::vector<std::string>& extensions,
                                  const void* next) {
    std::uint32_t count = 0;
    const auto add = [&](bool wanted, const char* setting, VkValidationFeatureEnableEXT feature) {
      if (!wanted) return;
      settings_[count] = {validation_layer, setting, 0, 1, &on_};
      features_[count++] = feature;
    };
    add(options.synchronization, "validate_sync", VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT);
    add(options.best_practices, "validate_best_practices", VK_VALIDATION_FEATURE_ENABLE_BEST_PRACTICES_EXT);
    add(options.gpu_assisted, "gpuav_enable", VK_VALIDATION_FEATURE_ENABLE_GPU_ASSISTED_EXT);
    if (count == 0) return next;
    if (contains(extensions, layer_settings_extension)) {
      newer_ = {1000496000, next, count, settings_};
      return &newer_;
    }
    if (!contains(extensions, validation_features_extension)) return next;
    older_ = make<VkValidationFeaturesEXT>(VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, next);
    older_.enabledValidationFeatureCount = count;
    older_.pEnabledValidationFeatures = features_;
    return &older_;
  }

 private:
  // VkLayerSettingEXT and VkLayerSettingsCreateInfoEXT, which the oldest supported headers lack.
  struct Setting {
    const char* layer;
    const char* name;
    std::int32_t type;
    std::uint32_t value_count;
    const void* values;
  };
  struct SettingsInfo {
    std::int32_t type;
    const void* next;
    std::uint32_t count;
    const Setting* settings;
  };

  VkBool32 on_ = VK_TRUE;
  Setting settings_[3]{};
  VkValidationFeatureEnableEXT features_[3]{};
  SettingsInfo newer_{};
  VkValidationFeaturesEXT older_{};
};

}  // namespace detail
}  // namespace vkeel
