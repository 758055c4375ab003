// Which version, layers and extensions an instance gets.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "../../core/detail/failure.hpp"
#include "../../core/detail/logging.hpp"
#include "../../debug/detail/layer_configuration.hpp"
#include "../../debug/detail/messenger.hpp"
#include "../../debug/validation.hpp"
#include "../../support/detail/device_judge.hpp"
#include "../../support/detail/profile_requests.hpp"
#include "../../support/detail/refusing.hpp"
#include "../../support/verdict.hpp"
#include "../options.hpp"

namespace vkeel::detail {

inline constexpr const char* portability_enumeration_extension = "VK_KHR_portability_enumeration";

/// By name, so that no platform macro and no window system's header is needed.
inline constexpr const char* surface_extensions[] = {
    "VK_KHR_surface",         "VK_KHR_android_surface",  "VK_KHR_win32_surface",
    "VK_KHR_wayland_surface", "VK_KHR_xcb_surface",      "VK_KHR_xlib_surface",
    "VK_EXT_metal_surface",   "VK_EXT_headless_surface", "VK_EXT_swapchain_colorspace"};

[[nodiscard]] inline bool listens(const ContextOptions& options) {
  return options.validation != Validation::off || options.debug.always_listen;
}

/// The stages that come before any Vulkan call.
[[nodiscard]] inline Result<> clear_for_vulkan(const ContextOptions& options) {
  if (Refusal refusal{.reasons = system_lacks(options.requirements, options.system)}; !refusal.reasons.empty()) {
    std::string message = join(words_of(refusal.reasons), "; ");
    return error_for(std::move(refusal), std::move(message));
  }
  CrashMarker* marker = options.crash_marker;
  if (marker == nullptr) return {};
  if (marker->tripped()) {
    return refusal(
        ErrorCode::crashed_before, {"crashed_before", "", "", marker->strikes()}, {},
        {"the last ", marker->strikes(), " launches with Vulkan crashed during start-up (", marker->path(), ")"});
  }
  marker->arm();
  return {};
}

[[nodiscard]] inline Error no_driver() {
  return {ErrorCode::no_driver,
          "the Vulkan library has no driver (vkCreateInstance failed with VK_ERROR_INCOMPATIBLE_DRIVER)",
          VK_ERROR_INCOMPATIBLE_DRIVER};
}

/// Most instance extensions come from drivers, so one that is missing may mean that there is no driver at all.
[[nodiscard]] inline bool has_no_driver(const Loader& loader, const std::vector<std::string>& offered,
                                        const ContextOptions& options) {
  const PFN_vkGetInstanceProcAddr entry = loader.get_instance_proc_addr();
  const auto create = reinterpret_cast<PFN_vkCreateInstance>(entry(nullptr, "vkCreateInstance"));
  if (create == nullptr || contains(offered, "VK_KHR_surface")) return false;
  const auto info = make<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
  VkInstance probe = nullptr;
  const VkResult result = create(&info, raw(options.allocator), &probe);
  if (made(result, probe) < 0) return result == VK_ERROR_INCOMPATIBLE_DRIVER;
  reinterpret_cast<PFN_vkDestroyInstance>(entry(probe, "vkDestroyInstance"))(probe, raw(options.allocator));
  return false;
}

/// The `apiVersion` to ask for: never more than the loader, the headers, the application or Android can stand.
[[nodiscard]] inline Result<Version> plan_instance_version(Version loader, const ContextOptions& options) {
  const Version needed = options.requirements.min_version.without_patch();
  const Version highest = options.max_version.without_patch();
  if (highest < Version{1, 0}) return refusal(ErrorCode::invalid_argument, {"max_version ", highest, " is below 1.0"});
  if (highest < needed) {
    return refusal(ErrorCode::invalid_argument, {"max_version ", highest, " is below min_version ", needed});
  }
  const Version app = (std::min)(highest, header_version);
  const std::optional<int> level = options.system.android_api_level;
  const Version version = negotiate_version({.loader = loader, .device = app, .app = app, .android_api_level = level});
  if (version >= needed && version >= Version{1, 0}) return version;

  std::string limit = text({"the Vulkan loader is ", loader.without_patch()});
  if (loader >= needed && app < needed) limit = text({"the program was built with Vulkan headers ", header_version});
  if (loader >= needed && app >= needed) {
    limit =
        text({"Android API level ", level.value_or(0), " gives ", version == Version{} ? "none" : to_string(version),
              " (loader ", loader.without_patch(), ", application up to ", app.without_patch(), ")"});
  }
  return refusal(ErrorCode::version_too_low, {"version", "", needed, version}, {},
                 {"instance version too low: Vulkan ", needed, " is needed, but ", limit});
}

[[nodiscard]] inline Result<> plan_layers(const Loader& loader, const ContextOptions& options, Enabled& enabled) {
  const InstanceOptions& requested = options.instance;
  // Listing layers reads every manifest on the system.
  if (options.validation == Validation::off && requested.layers.empty() && requested.optional_layers.empty()) return {};
  Result<std::vector<std::string>> installed = loader.layers();
  if (!installed) {
    if (options.validation == Validation::required || !requested.layers.empty()) return installed.error();
    log(options.log, Severity::warning, {"optional_dropped", "layers", "", result_name(installed.error().result())},
        {"doing without layers, since ", installed.error().message()});
    return {};
  }

  std::vector<std::string> missing;
  const auto want = [&](std::string_view name, bool required) {
    if (contains(*installed, name)) {
      add_once(enabled.layers, name);
    } else if (required) {
      add_once(missing, name);
    }
  };
  if (options.validation != Validation::off) want(validation_layer, options.validation == Validation::required);
  for (const std::string& name : requested.layers) want(name, true);
  for (const std::string& name : requested.optional_layers) want(name, false);
  if (!missing.empty()) {
    return refusal(ErrorCode::missing_layer, {"layer"}, missing,
                   {"required layers are not installed: ", join(missing),
                    " (installed: ", installed->empty() ? "none" : join(*installed), ")"});
  }
  if (options.validation == Validation::if_present && !enabled.has_layer(validation_layer)) {
    log(options.log, Severity::warning, {"validation_missing", validation_layer},
        {validation_layer, " is not installed, so nothing is validated"});
  }
  return {};
}

/// What the loader offers together with the enabled layers, and only those.
[[nodiscard]] inline Result<std::vector<std::string>> offered_extensions(const Loader& loader, const Enabled& enabled) {
  auto offered = loader.extensions();
  if (!offered) return offered;
  for (const std::string& layer : enabled.layers) {
    auto more = loader.extensions(layer.c_str());
    if (!more) return more;
    for (const std::string& name : *more) add_once(*offered, name);
  }
  return offered;
}

[[nodiscard]] inline Result<> plan_instance_extensions(const Loader& loader, const ContextOptions& options,
                                                       Version version, const std::vector<std::string>& offered,
                                                       const std::vector<std::string>& dropped, Enabled& enabled) {
  const std::vector<std::string> none;
  Resolver resolver{version, offered, none};

  Refusal refusal{ErrorCode::missing_extension};
  for (const std::string& name : options.instance.extensions) {
    const std::string lack = resolver.extension(name);
    if (!lack.empty()) note(refusal.reasons, {"extension", name, name_in(lack)}, {lack});
  }
  if (!refusal.reasons.empty()) {
    if (has_no_driver(loader, offered, options)) return no_driver();
    std::string message = text({"required instance extensions are not offered: ", join(words_of(refusal.reasons))});
    return error_for(std::move(refusal), std::move(message));
  }

  const auto want = [&](std::string_view name) { return !contains(dropped, name) && resolver.extension(name).empty(); };
  for (const std::string& name : options.instance.optional_extensions) want(name);
  // Even on a newer instance, a 1.0 device has no other way to its features.
  if (options.requirements.min_version < Version{1, 1}) want(properties2_extension);
  if (options.instance.portability) want(portability_enumeration_extension);
  if (!options.headless) {
    // Their absence is left for later steps to report: it is also how a loader with no driver looks.
    for (const char* name : surface_extensions) want(name);
  }
  for (const std::string& name : instance_extensions_for(options.device, !options.headless)) want(name);
  for (const std::string& name : instance_extensions_for(items_for(options.requirements, options.system))) want(name);
  if (options.debug.labels) want(debug_utils_extension);
  if (listens(options) && !want(debug_utils_extension)) want(debug_report_extension);
  // Newer validation layers warn about the older of the two ways to choose their checks.
  if (enabled.has_layer(validation_layer) && !want(layer_settings_extension)) want(validation_features_extension);
  if (!options.instance.layer_settings.empty()) want(layer_settings_extension);

  enabled.instance_extensions = std::move(resolver.enabled);
  return {};
}

}  // namespace vkeel::detail
