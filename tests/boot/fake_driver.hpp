// A Vulkan library, with any GPUs, for what no real driver here does. Set its members, then start from `options()`.
// To add a function, give `FakeGpu` the facts and add an entry in fake_driver.cpp.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>
#include <vkeel/platform/android_window.hpp>
#include <vkeel/support/detail/recorded.hpp>

#include "harness/harness.hpp"

namespace test {

using Names = std::vector<std::string>;

struct FakeFamily {
  VkQueueFlags flags = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  std::uint32_t count = 1;
  bool presents = true;
};

struct FakeGpu {
  std::string name = "Fake GPU";
  VkPhysicalDeviceType type = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
  vkeel::Version version{1, 3};
  Names extensions{"VK_KHR_swapchain"};
  vkeel::Features features{};
  std::vector<FakeFamily> families{FakeFamily{}};
  VkDeviceSize memory = VkDeviceSize{1} << 30U;
  VkResult surface_support_result = VK_SUCCESS;
  vkeel::detail::Recorded recorded{};  ///< Properties and formats.

  std::uint32_t vendor_id = 0;
  std::uint32_t driver_version = 0;
  std::uint32_t driver_id = 0;
  std::uint32_t heaps = 2;
  VkResult device_result = VK_SUCCESS;
  VkResult extensions_result = VK_SUCCESS;
  VkResult formats_result = VK_SUCCESS;
  std::uint32_t formats = 1;

  /// One that answers as that snapshot says.
  static FakeGpu like(const vkeel::Capabilities& device);
};

/// A struct's `sType` and the index of a member, exactly as the driver was given them.
using Stated = std::pair<std::uint32_t, std::uint32_t>;

struct InstanceRecord {
  vkeel::Version version{};
  VkInstanceCreateFlags flags = 0;
  std::string application{};  ///< "name version, engine version".
  Names layers{};
  Names extensions{};
  std::vector<std::uint32_t> chain{};
  Names settings{};  ///< "name=value" for layer settings; "+N" and "-N" for validation features.
};

struct DeviceRecord {
  Names extensions{};
  std::vector<std::uint32_t> chain{};
  std::vector<Stated> features{};
  std::map<std::uint32_t, std::vector<float>> queues{};
};

/// One at a time. When it goes, every object made from it must have been destroyed.
struct FakeDriver {
  std::optional<vkeel::Version> loader_version = vkeel::Version{1, 3};  ///< Empty: no `vkEnumerateInstanceVersion`.
  Names extensions{"VK_KHR_surface", "VK_KHR_android_surface", "VK_KHR_get_physical_device_properties2"};
  std::map<std::string, Names> layers{};  ///< With the instance extensions of each.
  std::vector<FakeGpu> gpus{FakeGpu{}};
  std::map<std::string, VkResult> failing{};  ///< By function name.
  std::set<std::string> withheld{};           ///< Functions whose look-up gives null.

  /// Layers and extensions with which an instance or a device cannot be made; also "two queues", and a feature's name.
  std::set<std::string> poison{};
  std::set<std::string> giving_null{};  ///< Functions that succeed and give no handle.

  InstanceRecord instance{};
  DeviceRecord device{};
  std::set<std::uint32_t> queried{};  ///< The feature structs that were asked about.
  ANativeWindow* surface_window = nullptr;
  VkDebugUtilsMessengerCreateInfoEXT messenger{};
  VkDebugReportCallbackCreateInfoEXT report{};
  int look_ups = 0;  ///< Calls of `vkGetInstanceProcAddr`, with which any use of Vulkan starts.
  int instances_made = 0;
  int instances = 0;
  int devices = 0;
  int surfaces = 0;
  int messengers = 0;
  int semaphores = 0;
  Log log;

  FakeDriver();
  FakeDriver(const FakeDriver&) = delete;
  FakeDriver& operator=(const FakeDriver&) = delete;
  ~FakeDriver();

  static PFN_vkGetInstanceProcAddr entry();
  /// Up to Vulkan 1.3, which all supported headers have.
  [[nodiscard]] vkeel::ContextOptions options();
  [[nodiscard]] vkeel::Window window();
};

/// The error of a call that must fail with `code`.
template <class Result>
vkeel::Error refused(const Result& result, vkeel::ErrorCode code) {
  REQUIRE(result.failed());
  INFO(result.error().message());
  CHECK(result.error().code() == code);
  return result.error();
}

}  // namespace test
