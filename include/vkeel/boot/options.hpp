// The options of start-up. Each step takes the same struct, and every default is usable.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "../core/queue.hpp"
#include "../core/quirks.hpp"
#include "../core/window.hpp"
#include "../debug/validation.hpp"
#include "../platform/default_log.hpp"
#include "../platform/system.hpp"
#include "../support/device_plan.hpp"
#include "../support/requirements.hpp"
#include "crash_marker.hpp"
#include "loader.hpp"

namespace vkeel {

struct Candidate;

/// The layers and extensions of the instance.
/// vkeel adds the surface extensions, and the extensions that the device options depend on.
struct InstanceOptions {
  std::vector<std::string> extensions{};           ///< Required instance extensions.
  std::vector<std::string> optional_extensions{};  ///< Instance extensions to enable if supported.
  /// Required layers. The first is nearest the application, after the validation layer.
  std::vector<std::string> layers{};
  std::vector<std::string> optional_layers{};  ///< Layers to enable if installed.
  /// Layer settings. If no layer offers `VK_EXT_layer_settings`, vkeel ignores them and logs a warning.
  std::vector<LayerSetting> layer_settings{};
  /// Whether to list drivers that implement only a subset of Vulkan, such as MoltenVK.
  bool portability = true;
  vk::InstanceCreateFlags flags{};  ///< Extra `VkInstanceCreateInfo::flags`.
  const void* next = nullptr;       ///< A chain to append to `VkInstanceCreateInfo::pNext`.
};

/// Selects among the GPUs that meet the requirements. By default, software drivers rank last. Other GPUs rank by tier,
/// then by type (discrete, integrated, virtual, other), then native before layered drivers, then in list order. No
/// selection admits a GPU that lacks a requirement.
struct Selection {
  std::string name{};                    ///< Accepts only a GPU whose name contains this text, ignoring case.
  std::optional<std::uint32_t> index{};  ///< Accepts only the GPU at this index in the driver's list.
  std::optional<vk::PhysicalDeviceType> only_type{};       ///< Accepts only a GPU of this type.
  std::optional<vk::PhysicalDeviceType> preferred_type{};  ///< The type to rank above all others.
  /// Scores each suitable GPU. The highest score wins, before tier and type. Return no value to refuse the GPU.
  std::function<std::optional<int>(const Candidate&)> score{};
};

/// The options for creating an instance and a device.
/// Only the objects that `requirements`, `crash_marker`, `allocator` and `queue_lock` point to must outlive the call
/// that takes the options.
struct ContextOptions {
  std::string app_name{};            ///< The application name for the driver.
  std::uint32_t app_version = 0;     ///< The application version for the driver, in any encoding.
  std::string engine_name{};         ///< The engine name. Drivers may choose workarounds by it.
  std::uint32_t engine_version = 0;  ///< The engine version for the driver, in any encoding.

  Requirements requirements{};  ///< The minimum that a device must meet to get Vulkan.
  /// The highest Vulkan version that the application supports. vkeel lowers it to the version of the Vulkan headers.
  Version max_version{1, 4};
  /// An optional marker that refuses start-up after too many launches have crashed or lost the device.
  CrashMarker* crash_marker = nullptr;

  /// Disables presentation: no surface or swapchain extension, and no present queue.
  bool headless = false;
  /// The window that the GPU must be able to present to. vkeel destroys its test surface before the call returns.
  /// Without a window, vkeel assumes that the graphics queue can present, which is always true on Android.
  Window window = Window();  // With braces, GCC 12 at -O3 warns some callers that it may be uninitialised.

  Validation validation = Validation::off;  ///< Whether to enable the validation layer.
  DebugOptions debug{};                     ///< The validation checks and the message filters.
  InstanceOptions instance{};               ///< Layers and instance extensions.
  DeviceOptions device{};                   ///< Device extensions, features and queues.
  Selection select{};                       ///< The rules for choosing a GPU.

  /// A pointer to one mutex for all of the context's queues, instead of one for each. vkeel holds it during a present.
  detail::QueueLock queue_lock{};
  Loader loader{};  ///< The Vulkan library. By default the system's.
  /// The allocation callbacks for the instance, the device and vkeel's objects.
  const vk::AllocationCallbacks* allocator = nullptr;
  LogSink log = default_log;                 ///< The sink for vkeel's and the layers' messages.
  SystemFacts system = read_system_facts();  ///< The system's facts. By default the real ones.
  QuirkOverrides quirks{};                   ///< Workarounds to force on or off, overriding `known_quirks`.
  /// Whether each distinct queue with a role gets a recursive mutex in `Queue::lock`. `queue_lock` overrides this.
  bool lock_each_queue = true;
};

}  // namespace vkeel
