// Making and destroying instances and devices, and the back's entry points.
#include "back.hpp"

#include <atomic>
#include <cstdlib>

#include "swapchain.hpp"

namespace phone {
namespace {

std::uint32_t without_patch(std::uint32_t version) { return version & ~0xFFFU; }

std::string version_text(std::uint32_t version) {
  return std::to_string(VK_API_VERSION_MAJOR(version)) + '.' + std::to_string(VK_API_VERSION_MINOR(version));
}

VKAPI_ATTR VkResult VKAPI_CALL create_instance_below(const VkInstanceCreateInfo* info,
                                                     const VkAllocationCallbacks* allocator, VkInstance* handle) {
  const Personality android = current_personality();
  const Names extensions{info->ppEnabledExtensionNames, info->ppEnabledExtensionNames + info->enabledExtensionCount};
  for (const std::string& name : extensions) {
    if (is_window_system(name) && std::ranges::count(android.instance_extensions(), name) == 0) {
      return VK_ERROR_EXTENSION_NOT_PRESENT;
    }
  }
  // With the version lowered, the driver itself withholds the commands of later ones.
  VkInstanceCreateInfo lowered = *info;
  VkApplicationInfo application{};
  if (info->pApplicationInfo != nullptr && without_patch(info->pApplicationInfo->apiVersion) > android.version()) {
    if (android.version() == VK_API_VERSION_1_0) {
      const Locked phone;
      phone->tally.broke(rule::version, "apiVersion is " + version_text(info->pApplicationInfo->apiVersion) +
                                            ", and the loader has 1.0");
      return VK_ERROR_INCOMPATIBLE_DRIVER;
    }
    application = *info->pApplicationInfo;
    application.apiVersion = android.version();
    lowered.pApplicationInfo = &application;
  }

  const PFN_vkGetInstanceProcAddr below = take_link(*info).pfnNextGetInstanceProcAddr;
  const VkResult result =
      reinterpret_cast<PFN_vkCreateInstance>(below(nullptr, "vkCreateInstance"))(&lowered, allocator, handle);
  if (result != VK_SUCCESS) return result;
  Instance& instance = Registry<Instance>::add(*handle);
  instance.handle = *handle;
  instance.below = below;
  instance.extensions = extensions;
#define PHONE_LOAD_INSTANCE(name) instance.name = reinterpret_cast<PFN_##name>(below(*handle, #name));
  PHONE_INSTANCE_FUNCTIONS(PHONE_LOAD_INSTANCE)
  using TimeDomains = PFN_vkGetPhysicalDeviceCalibrateableTimeDomainsEXT;
  instance.time_domains_ext =
      reinterpret_cast<TimeDomains>(below(*handle, "vkGetPhysicalDeviceCalibrateableTimeDomainsEXT"));
  instance.time_domains_khr =
      reinterpret_cast<TimeDomains>(below(*handle, "vkGetPhysicalDeviceCalibrateableTimeDomainsKHR"));
  for (const char* name :
       {"vkSetDebugUtilsObjectNameEXT", "vkSetDebugUtilsObjectTagEXT", "vkQueueBeginDebugUtilsLabelEXT",
        "vkQueueEndDebugUtilsLabelEXT", "vkQueueInsertDebugUtilsLabelEXT"}) {
    instance.debug_utils[name] = extensions.contains("VK_EXT_debug_utils") ? below(*handle, name) : nullptr;
  }
  // Registered after the driver is loaded, so that it runs while the driver still works.
  static const int registered = std::atexit(write_last_files);
  return registered == 0 ? result : VK_ERROR_OUT_OF_HOST_MEMORY;
}

VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance handle, const VkAllocationCallbacks* allocator) {
  Registry<Instance>::take(handle)->vkDestroyInstance(handle, allocator);
}

bool is_phones_own(VkStructureType features) {
  return features == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SWAPCHAIN_MAINTENANCE_1_FEATURES_EXT ||
         std::ranges::count(feedback_extensions, features, &FeedbackExtension::features) != 0;
}

/// Takes the structs of extensions that only the phone has out of a chain, and puts them back when it goes.
class Unlinked {
 public:
  explicit Unlinked(VkDeviceCreateInfo& info) {
    for (auto* link = reinterpret_cast<VkBaseOutStructure*>(&info); link->pNext != nullptr;) {
      if (is_phones_own(link->pNext->sType)) {
        undo_.emplace(undo_.begin(), link, link->pNext);
        link->pNext = link->pNext->pNext;
      } else {
        link = link->pNext;
      }
    }
  }
  Unlinked(const Unlinked&) = delete;
  Unlinked& operator=(const Unlinked&) = delete;
  ~Unlinked() {
    for (const auto& [link, next] : undo_) link->pNext = next;
  }

 private:
  std::vector<std::pair<VkBaseOutStructure*, VkBaseOutStructure*>> undo_;
};

void fetch_queues(Device& device, const VkDeviceCreateInfo& info) {
  for (const VkDeviceQueueCreateInfo& family : std::span{info.pQueueCreateInfos, info.queueCreateInfoCount}) {
    for (std::uint32_t index = 0; family.flags == 0 && index < family.queueCount; ++index) {
      VkQueue queue = nullptr;
      device.vkGetDeviceQueue(device.handle, family.queueFamilyIndex, index, &queue);
      device.adopt(device.handle, queue);
      device.families[queue] = family.queueFamilyIndex;
      device.drain_fences[queue] = VK_NULL_HANDLE;
      if (device.signal_queue == nullptr) device.signal_queue = queue;
    }
  }
}

void show_queues(Device& device, const VkDeviceCreateInfo& info) {
  for (const VkDeviceQueueCreateInfo& family : std::span{info.pQueueCreateInfos, info.queueCreateInfoCount}) {
    for (std::uint32_t index = 0; index < family.queueCount; ++index)
      device.adopt(device.handle, static_cast<void*>(&device.shown_queues[{family.queueFamilyIndex, index}]));
  }
}

void describe_timestamps(Device& device) {
  const Instance& instance = Registry<Instance>::of(device.gpu);
  VkPhysicalDeviceProperties properties{};
  instance.vkGetPhysicalDeviceProperties(device.gpu, &properties);
  if (properties.limits.timestampPeriod > 0) device.timestamps.period = properties.limits.timestampPeriod;
  std::vector<VkQueueFamilyProperties> families;
  ask(families, [&](std::uint32_t* count, VkQueueFamilyProperties* data) {
    instance.vkGetPhysicalDeviceQueueFamilyProperties(device.gpu, count, data);
    return VK_SUCCESS;
  });
  std::uint32_t bits = 1;
  for (const VkQueueFamilyProperties& each : families) bits = std::max(bits, each.timestampValidBits);
  device.timestamps.valid_bits = UINT64_MAX >> (64 - std::min(bits, 64U));
}

VKAPI_ATTR VkResult VKAPI_CALL create_device_below(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info,
                                                   const VkAllocationCallbacks* allocator, VkDevice* handle) {
  for (const auto* link = static_cast<const VkBaseInStructure*>(info->pNext); link != nullptr; link = link->pNext) {
    const Locked phone;
    if (!is_beyond(link->sType, phone->personality.version())) continue;
    phone->tally.broke(rule::version, "VkDeviceCreateInfo::pNext has the features of sType " +
                                          std::to_string(link->sType) + ", and the phone has Vulkan " +
                                          version_text(phone->personality.version()));
    return VK_ERROR_FEATURE_NOT_PRESENT;
  }
  // VK_KHR_swapchain stays on in the driver, or the layout for presenting would not be valid there.
  const Names extensions{info->ppEnabledExtensionNames, info->ppEnabledExtensionNames + info->enabledExtensionCount};
  std::vector<const char*> for_driver;
  const char* calibration = nullptr;
  for (const std::string& name : extensions) {
    if (name.ends_with("_calibrated_timestamps")) {
      calibration = driver_calibration(gpu);
    } else if (name == "VK_KHR_swapchain" || !is_window_system(name)) {
      for_driver.push_back(name.c_str());
    }
  }
  if (calibration != nullptr) for_driver.push_back(calibration);
  VkDeviceCreateInfo stripped = *info;
  stripped.enabledExtensionCount = static_cast<std::uint32_t>(for_driver.size());
  stripped.ppEnabledExtensionNames = for_driver.data();
  const Unlinked unlinked{stripped};
  const bool has_own_families = shows_own_families(gpu);
  const float priority = 1;
  const VkDeviceQueueCreateInfo only{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
  if (has_own_families) {
    stripped.queueCreateInfoCount = 1;
    stripped.pQueueCreateInfos = &only;
  }

  const VkLayerDeviceLink link = take_link(stripped);
  const auto create = link.pfnNextGetInstanceProcAddr(Registry<Instance>::of(gpu).handle, "vkCreateDevice");
  const VkResult result = reinterpret_cast<PFN_vkCreateDevice>(create)(gpu, &stripped, allocator, handle);
  if (result != VK_SUCCESS) return result;
  Device& device = Registry<Device>::add(*handle);
  static std::atomic<std::uint64_t> devices_made = 0;
  device.serial = ++devices_made;
  device.handle = *handle;
  device.gpu = gpu;
  device.below = link.pfnNextGetDeviceProcAddr;
  device.extensions = extensions;
  device.adopt = loader_info<VkLayerDeviceCreateInfo>(stripped.pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO,
                                                      VK_LOADER_DATA_CALLBACK)
                     ->u.pfnSetDeviceLoaderData;
  const auto find = [&, &debug_utils = Registry<Instance>::of(gpu).debug_utils](const char* name) {
    const auto of_instance = debug_utils.find(name);
    return of_instance != debug_utils.end() ? of_instance->second : device.below(*handle, name);
  };
#define PHONE_LOAD_DEVICE(name) device.name = reinterpret_cast<PFN_##name>(find(#name));
  PHONE_DEVICE_FUNCTIONS(PHONE_LOAD_DEVICE)
  if (calibration != nullptr) {
    const std::string name = "vkGetCalibratedTimestamps" + std::string{calibration}.substr(3, 3);
    device.calibrate = reinterpret_cast<PFN_vkGetCalibratedTimestampsEXT>(device.below(*handle, name.c_str()));
  }
  fetch_queues(device, stripped);
  if (has_own_families) show_queues(device, *info);
  describe_timestamps(device);
  return result;
}

VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice handle, const VkAllocationCallbacks* allocator) {
  const std::unique_ptr<Device> device = Registry<Device>::take(handle);
  {
    // A swapchain that the program leaks may hold the last frame.
    const Locked phone;
    const auto* screen = phone->screen.target<LiveScreen>();
    if (screen != nullptr && &screen->swapchain->device == device.get()) screen->freeze(*phone);
  }
  for (const auto& [queue, fence] : device->drain_fences) device->vkDestroyFence(handle, fence, nullptr);
  device->vkDestroyDevice(handle, allocator);
}

/// Surfaces and swapchains mean nothing to the driver, but Android's loader passes them on.
template <auto Next, class Info>
VKAPI_ATTR VkResult VKAPI_CALL annotate(VkDevice device, const Info* info) {
  if (info->objectType == VK_OBJECT_TYPE_SURFACE_KHR || info->objectType == VK_OBJECT_TYPE_SWAPCHAIN_KHR) {
    const Locked phone;
    phone->tally.broke(rule::naming_crash, info->objectType == VK_OBJECT_TYPE_SURFACE_KHR
                                               ? "objectType is SURFACE_KHR"
                                               : "objectType is SWAPCHAIN_KHR");
    return VK_SUCCESS;
  }
  const Device& owner = Registry<Device>::of(device);
  if (info->objectType == VK_OBJECT_TYPE_QUEUE && !owner.shown_queues.empty()) return VK_SUCCESS;
  return (owner.*Next)(device, info);
}

std::span<const Hook> device_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkGetDeviceProcAddr, back_device_proc),
      PHONE_HOOK(vkDestroyDevice, destroy_device),
      PHONE_HOOK(vkSetDebugUtilsObjectNameEXT, annotate<&Device::vkSetDebugUtilsObjectNameEXT>),
      PHONE_HOOK(vkSetDebugUtilsObjectTagEXT, annotate<&Device::vkSetDebugUtilsObjectTagEXT>),
  };
  return hooks;
}

const Hook* find_hook(std::initializer_list<std::span<const Hook>> tables, std::string_view name) {
  for (const std::span<const Hook> table : tables) {
    if (const auto found = std::ranges::find(table, name, &Hook::name); found != table.end()) return &*found;
  }
  return nullptr;
}
const Hook* find_device_hook(std::string_view name) {
  return find_hook({device_hooks(), queue_hooks(), wait_hooks(), timestamp_hooks(), swapchain_hooks(), present_hooks(),
                    display_timing_hooks(), present_wait_hooks(), present_timing_hooks(), calibration_hooks(),
                    shown_queue_hooks(), loss_extension_hooks()},
                   name);
}

template <class Owner>
PFN_vkVoidFunction resolve(const Owner& owner, const Hook* hook, const char* name) {
  if (hook != nullptr && !hook->extension.empty())
    return owner.extensions.contains(hook->extension) ? hook->function : nullptr;
  const PFN_vkVoidFunction below = owner.below(owner.handle, name);
  return hook != nullptr && below != nullptr ? hook->function : below;
}

}  // namespace

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL back_instance_proc(VkInstance instance, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkGetInstanceProcAddr") return erased(back_instance_proc);
  if (wanted == "vkCreateInstance") return erased(create_instance_below);
  if (wanted == "vkDestroyInstance") return erased(destroy_instance);
  if (wanted == "vkCreateDevice") return erased(create_device_below);
  if (instance == nullptr) return nullptr;
  if (const Hook* hook = find_device_hook(name)) {
    const auto& debug_utils = Registry<Instance>::of(instance).debug_utils;
    const auto found = debug_utils.find(wanted);
    return found != debug_utils.end() && found->second == nullptr ? nullptr : hook->function;
  }
  return resolve(Registry<Instance>::of(instance),
                 find_hook({physical_device_hooks(), surface_hooks(), time_domain_hooks(), family_hooks()}, name),
                 name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL back_device_proc(VkDevice device, const char* name) {
  const Device& owner = Registry<Device>::of(device);
  const auto& debug_utils = Registry<Instance>::of(owner.gpu).debug_utils;
  if (const auto found = debug_utils.find(name); found != debug_utils.end() && found->second == nullptr) return nullptr;
  return resolve(owner, find_device_hook(name), name);
}

}  // namespace phone
