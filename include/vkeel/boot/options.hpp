// Everything that can be said about start-up. Each step takes the same struct, and every default is usable.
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
/// Surface extensions, and those that the device's options depend on, are added for you.
struct InstanceOptions {
  std::vector<std::string> extensions{};           ///< Required.
  std::vector<std::string> optional_extensions{};  ///< Enabled where they are offered.
  std::vector<std::string> layers{};           ///< Required. The first is nearest the application, after validation.
  std::vector<std::string> optional_layers{};  ///< Enabled where they are installed.
  /// They need a layer that offers `VK_EXT_layer_settings`, and are ignored with a warning without one.
  std::vector<LayerSetting> layer_settings{};
  /// Also list drivers that implement only a subset of Vulkan, such as MoltenVK.
  bool portability = true;
  vk::InstanceCreateFlags flags{};  ///< Added to `VkInstanceCreateInfo::flags`.
  const void* next = nullptr;       ///< Appended to `VkInstanceCreateInfo::pNext`.
};

/// Which of the GPUs that meet the requirements to take. By default software comes last, and the rest by tier; then
/// discrete, integrated, virtual, other; and among equals a card's own driver, and then the one listed first. No choice
/// here admits a GPU that lacks something.
struct Selection {
  std::string name{};                                      ///< Only a GPU whose name contains this, in any case.
  std::optional<std::uint32_t> index{};                    ///< Only the GPU at this place in the driver's list.
  std::optional<vk::PhysicalDeviceType> only_type{};       ///< Only a GPU of this type.
  std::optional<vk::PhysicalDeviceType> preferred_type{};  ///< Ranked above the other types.
  /// The highest score wins, before tier and type. No score refuses the GPU. Asked only about suitable GPUs.
  std::function<std::optional<int>(const Candidate&)> score{};
};

/// All that an application asks of start-up.
/// Only what `requirements`, `crash_marker`, `allocator` and `queue_lock` point to must outlive the call that takes the
/// options.
struct ContextOptions {
  std::string app_name{};            ///< Passed to the driver, as are the other names and versions.
  std::uint32_t app_version = 0;     ///< In any packing that you like.
  std::string engine_name{};         ///< Drivers may pick their workarounds by it.
  std::uint32_t engine_version = 0;  ///< In any packing that you like.

  Requirements requirements{};  ///< Below which Vulkan is refused.
  /// The highest version that the application is written for. It is lowered to what the Vulkan headers can call.
  Version max_version{1, 4};
  /// With one, start-up is refused after too many launches have crashed in it or lost the device.
  CrashMarker* crash_marker = nullptr;

  /// Nothing will be presented: no surface or swapchain extension, and no present queue.
  bool headless = false;
  /// Only GPUs that can present to this window are considered. A surface made to find that out is destroyed again
  /// before the call returns. With no window the graphics queue is taken to present, as it always can on Android.
  Window window = Window();  // With braces, GCC 12 at -O3 warns some callers that it may be uninitialised.

  Validation validation = Validation::off;  ///< Whether to enable the validation layer.
  DebugOptions debug{};                     ///< Its checks, and which messages reach the log.
  InstanceOptions instance{};               ///< Layers and instance extensions.
  DeviceOptions device{};                   ///< Device extensions, features and queues.
  Selection select{};                       ///< Which GPU to take.

  /// A pointer to one mutex for all of the context's queues, in place of one for each. It is held across a present.
  detail::QueueLock queue_lock{};
  Loader loader{};                                     ///< If it is empty, the system's library is opened.
  const vk::AllocationCallbacks* allocator = nullptr;  ///< For the instance, the device and vkeel's objects.
  LogSink log = default_log;                           ///< Gets the messages of vkeel and the layers.
  SystemFacts system = read_system_facts();            ///< By default the real system's.
  QuirkOverrides quirks{};  ///< Workarounds to switch on or off, whatever `known_quirks` says.
  /// Unless `queue_lock` is given, each distinct queue that has a role gets a recursive mutex, as `Queue::lock`.
  bool lock_each_queue = true;
};

}  // namespace vkeel
