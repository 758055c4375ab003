// The stand-in's instances, devices and entry points.
#include "stage.hpp"

#include <deque>
#include <utility>
#include <vkeel/support/detail/providers.hpp>

namespace phone::stand_in {
namespace {

VKAPI_ATTR VkResult VKAPI_CALL make_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                                             VkInstance* handle) {
  const PFN_vkGetInstanceProcAddr below = take_link(*info).pfnNextGetInstanceProcAddr;
  const VkResult result =
      reinterpret_cast<PFN_vkCreateInstance>(below(nullptr, "vkCreateInstance"))(info, allocator, handle);
  if (result != VK_SUCCESS) return result;
  Instance& instance = Registry<Instance>::add(*handle);
  instance.handle = *handle;
  instance.below = below;
  instance.handset = current_handset();
  instance.android_version = current_personality().version();
#define STAND_IN_LOAD_INSTANCE(name) instance.name = reinterpret_cast<PFN_##name>(below(*handle, #name));
  STAND_IN_INSTANCE_FUNCTIONS(STAND_IN_LOAD_INSTANCE)
  instance.matrix_kinds = reinterpret_cast<decltype(instance.matrix_kinds)>(
      below(*handle, "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR"));
  const Names extensions{info->ppEnabledExtensionNames, info->ppEnabledExtensionNames + info->enabledExtensionCount};
  if (extensions.contains(vkeel::detail::properties2_extension)) {
    instance.host_features2 = instance.vkGetPhysicalDeviceFeatures2KHR;
  } else if (info->pApplicationInfo != nullptr && info->pApplicationInfo->apiVersion >= VK_API_VERSION_1_1) {
    instance.host_features2 = instance.vkGetPhysicalDeviceFeatures2;
  }
  return result;
}

VKAPI_ATTR void VKAPI_CALL end_instance(VkInstance handle, const VkAllocationCallbacks* allocator) {
  Registry<Instance>::take(handle)->vkDestroyInstance(handle, allocator);
}

/// Turns off the features in a create info that only the phone has, and turns them on again when it goes.
class HostsFeatures {
 public:
  Names lacking;
  bool asks_too_much = false;  ///< For a feature that the reported phone lacks.

  HostsFeatures(VkPhysicalDevice gpu, VkDeviceCreateInfo& info) {
    if (info.pEnabledFeatures != nullptr) {
      base_ = *info.pEnabledFeatures;
      info.pEnabledFeatures = &base_;
      trim(gpu, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &base_.robustBufferAccess);
    }
    // The program's structs may be in read-only memory, so they are copied, up to the first whose size is unknown.
    bool may_copy = true;
    for (auto* before = reinterpret_cast<VkBaseOutStructure*>(&info); before->pNext != nullptr;
         before = before->pNext) {
      const VkStructureType type = before->pNext->sType;
      const std::size_t count = vkeel::detail::feature_count(static_cast<std::uint32_t>(type));
      may_copy = may_copy && (count != 0 || type == VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
      if (may_copy && count != 0) {
        AnyFeatures& copy = copies_.emplace_back();
        std::memcpy(&copy, before->pNext, sizeof copy.head + count * sizeof(VkBool32));
        relinked_.emplace_back(before, std::exchange(before->pNext, &copy.head));
      }
      trim(gpu, type, reinterpret_cast<VkBool32*>(before->pNext + 1));
    }
  }
  HostsFeatures(const HostsFeatures&) = delete;
  HostsFeatures& operator=(const HostsFeatures&) = delete;
  ~HostsFeatures() {
    for (VkBool32* member : turned_off_) *member = VK_TRUE;
    for (const auto& [link, next] : relinked_) link->pNext = next;
  }

 private:
  struct AnyFeatures {
    VkBaseOutStructure head;
    std::array<VkBool32, 256> members;
  };

  void trim(VkPhysicalDevice gpu, VkStructureType type, VkBool32* asked) {
    const auto structure = static_cast<std::uint32_t>(type);
    const std::size_t count = vkeel::detail::feature_count(structure);
    const Instance& instance = Registry<Instance>::of(gpu);
    AnyFeatures host{{type, nullptr}, {}};
    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &host, {}};
    if (type == all.sType) {
      instance.vkGetPhysicalDeviceFeatures(gpu, &all.features);
      std::memcpy(host.members.data(), &all.features, sizeof all.features);
    } else if (count != 0 && instance.host_features2 != nullptr && !is_beyond(type, instance.android_version)) {
      instance.host_features2(gpu, &all);
    } else {
      return;
    }
    std::array shown = host.members;
    show_features(instance, type, shown.data());
    for (std::uint32_t i = 0; i < count; ++i) {
      if (asked[i] == VK_FALSE) continue;
      asks_too_much = asks_too_much || (shown[i] == VK_FALSE && instance.handset.has_report());
      if (shown[i] == VK_FALSE || host.members[i] != VK_FALSE) continue;
      lacking.insert(to_string(vkeel::detail::Feature{structure, i}));
      *turned_off_.emplace_back(&asked[i]) = VK_FALSE;
    }
  }

  VkPhysicalDeviceFeatures base_{};
  std::deque<AnyFeatures> copies_;
  std::vector<std::pair<VkBaseOutStructure*, VkBaseOutStructure*>> relinked_;
  std::vector<VkBool32*> turned_off_;
};

VKAPI_ATTR VkResult VKAPI_CALL make_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info,
                                           const VkAllocationCallbacks* allocator, VkDevice* handle) {
  const Instance& instance = Registry<Instance>::of(gpu);
  VkDeviceCreateInfo for_host = *info;
  const HostsFeatures features{gpu, for_host};
  if (features.asks_too_much) return VK_ERROR_FEATURE_NOT_PRESENT;
  Names lacking = features.lacking;
  const std::vector hosts = host_extensions(gpu);
  const std::vector shown = shown_extensions(gpu);
  std::vector<const char*> names;
  for (const char* name : std::span{info->ppEnabledExtensionNames, info->enabledExtensionCount}) {
    if (!lists(shown, name) && lists(hosts, name)) return VK_ERROR_EXTENSION_NOT_PRESENT;
    if (lists(shown, name) && !lists(hosts, name)) {
      lacking.insert(name);
    } else {
      names.push_back(name);
    }
  }
  // The entrance has taken these out, so any of them may have been enabled.
  for (const VkExtensionProperties& each : shown) {
    if (is_androids_own(each.extensionName)) lacking.insert(each.extensionName);
  }
  for_host.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
  for_host.ppEnabledExtensionNames = names.data();

  const VkLayerDeviceLink link = take_link(for_host);
  const auto create = link.pfnNextGetInstanceProcAddr(instance.handle, "vkCreateDevice");
  const VkResult result = reinterpret_cast<PFN_vkCreateDevice>(create)(gpu, &for_host, allocator, handle);
  if (result != VK_SUCCESS) return result;
  Device& device = Registry<Device>::add(*handle);
  device.gpu = gpu;
  device.below = link.pfnNextGetDeviceProcAddr;
  device.lacking = std::move(lacking);
  VkPhysicalDeviceProperties host{};
  instance.vkGetPhysicalDeviceProperties(gpu, &host);
  device.host_limits = host.limits;
  device.limits = shown_properties(gpu).limits;
  device.memory = shown_memory(gpu);
#define STAND_IN_LOAD_DEVICE(name) device.name = reinterpret_cast<PFN_##name>(device.below(*handle, #name));
  STAND_IN_DEVICE_FUNCTIONS(STAND_IN_LOAD_DEVICE)
  return result;
}

VKAPI_ATTR void VKAPI_CALL end_device(VkDevice handle, const VkAllocationCallbacks* allocator) {
  Registry<Device>::take(handle)->vkDestroyDevice(handle, allocator);
}

/// The hook for a command that exists below, or else that command itself.
PFN_vkVoidFunction hooked(std::initializer_list<std::span<const Hook>> lists_of_hooks, std::string_view name,
                          PFN_vkVoidFunction below) {
  for (const std::span<const Hook> hooks : lists_of_hooks) {
    const auto found = std::ranges::find(hooks, name, &Hook::name);
    if (found != hooks.end() && (below != nullptr || !found->extension.empty())) return found->function;
  }
  return below;
}

}  // namespace

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_proc(VkInstance instance, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkGetInstanceProcAddr") return erased(instance_proc);
  if (wanted == "vkGetDeviceProcAddr") return erased(device_proc);
  if (wanted == "vkCreateInstance") return erased(make_instance);
  if (wanted == "vkDestroyInstance") return erased(end_instance);
  if (wanted == "vkCreateDevice") return erased(make_device);
  if (instance == nullptr) return nullptr;
  return hooked({ability_hooks(), format_hooks(), memory_type_hooks()}, name,
                Registry<Instance>::of(instance).below(instance, name));
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_proc(VkDevice handle, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkGetDeviceProcAddr") return erased(device_proc);
  if (wanted == "vkDestroyDevice") return erased(end_device);
  const Device& device = Registry<Device>::of(handle);
  const PFN_vkVoidFunction below = device.below(handle, name);
  // Vulkan 1.1 has these commands even where the driver has no code behind them.
  if (below == nullptr || wanted.starts_with("vkCreateSamplerYcbcrConversion")) {
    if (const PFN_vkVoidFunction missing = missing_command(device, name)) return missing;
  }
  return hooked({image_hooks(), lack_hooks(), device.memory ? memory_hooks() : std::span<const Hook>{}}, name, below);
}

}  // namespace phone::stand_in
