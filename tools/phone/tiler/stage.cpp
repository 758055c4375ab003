#include "stage.hpp"

#include <dlfcn.h>

#include "link.hpp"
#include "spoil.hpp"

namespace phone::tiler {
namespace {

struct Wanted {
  bool traffic = from_environment("VKEEL_PHONE_TRAFFIC") != "0";
  bool spoiling = from_environment("VKEEL_PHONE_SPOIL") != "0";
};

const Wanted& wanted() {
  static const Wanted only;
  return only;
}

/// Its functions are looked up while the instance is made. Later the loader answers with the top of the chain.
struct Instance {
  VkInstance handle = nullptr;
  PFN_vkGetInstanceProcAddr below = nullptr;
  std::map<std::string_view, PFN_vkVoidFunction> debug_utils;  ///< Some loaders give these only for an instance.
#define TILER_INSTANCE_FUNCTIONS(X) \
  X(vkDestroyInstance)              \
  X(vkGetPhysicalDeviceProperties) X(vkGetPhysicalDeviceMemoryProperties) X(vkGetPhysicalDeviceQueueFamilyProperties)
  TILER_INSTANCE_FUNCTIONS(PHONE_MEMBER)
};

VKAPI_ATTR VkResult VKAPI_CALL make_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                                             VkInstance* handle) {
  const PFN_vkGetInstanceProcAddr below = take_link(*info).pfnNextGetInstanceProcAddr;
  const VkResult result =
      reinterpret_cast<PFN_vkCreateInstance>(below(nullptr, "vkCreateInstance"))(info, allocator, handle);
  if (result != VK_SUCCESS) return result;
  Instance& instance = Registry<Instance>::add(*handle);
  instance.handle = *handle;
  instance.below = below;
#define TILER_LOAD_INSTANCE(name) instance.name = reinterpret_cast<PFN_##name>(below(*handle, #name));
  TILER_INSTANCE_FUNCTIONS(TILER_LOAD_INSTANCE)
  for (const char* name :
       {"vkSetDebugUtilsObjectNameEXT", "vkCmdBeginDebugUtilsLabelEXT", "vkCmdEndDebugUtilsLabelEXT"})
    instance.debug_utils[name] = below(*handle, name);
  return result;
}

VKAPI_ATTR void VKAPI_CALL end_instance(VkInstance handle, const VkAllocationCallbacks* allocator) {
  Registry<Instance>::take(handle)->vkDestroyInstance(handle, allocator);
}

/// With these, shaders can reach an image by commands that the tiler does not follow.
bool hides_descriptors(std::string_view extension) {
  const std::string_view parts[] = {"descriptor_buffer",
                                    "descriptor_heap",
                                    "generated_commands",
                                    "ray_tracing",
                                    "NV_mesh_shader",
                                    "AMD_draw",
                                    "_NVX_",
                                    "_HUAWEI_"};
  return std::ranges::any_of(parts, [&](std::string_view part) { return extension.find(part) != std::string::npos; });
}

void describe_gpu(Device& device, const Instance& instance, VkPhysicalDevice gpu) {
  VkPhysicalDeviceMemoryProperties memory{};
  instance.vkGetPhysicalDeviceMemoryProperties(gpu, &memory);
  for (std::uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
    if ((memory.memoryTypes[i].propertyFlags & VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT) != 0)
      device.lazy_types |= 1U << i;
  }
  ask(device.families, [&](std::uint32_t* count, VkQueueFamilyProperties* data) {
    instance.vkGetPhysicalDeviceQueueFamilyProperties(gpu, count, data);
    return VK_SUCCESS;
  });
  VkPhysicalDeviceProperties properties{};
  instance.vkGetPhysicalDeviceProperties(gpu, &properties);
  const std::string_view name = std::data(properties.deviceName);
  const bool is_before_g72 = name.starts_with("Mali-T") || name == "Mali-G71" || name == "Mali-G51";
  device.tile_bits = is_before_g72 ? 128 : 256;
}

std::shared_ptr<Ledger> shared_ledger() {
  const Locked phone;
  if (!phone->tally.traffic) phone->tally.traffic = std::make_shared<Ledger>();
  return std::static_pointer_cast<Ledger>(phone->tally.traffic);
}

VKAPI_ATTR VkResult VKAPI_CALL make_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info,
                                           const VkAllocationCallbacks* allocator, VkDevice* handle) {
  const Instance& instance = Registry<Instance>::of(gpu);
  const VkLayerDeviceLink link = take_link(*info);
  const auto create = link.pfnNextGetInstanceProcAddr(instance.handle, "vkCreateDevice");
  const VkResult result = reinterpret_cast<PFN_vkCreateDevice>(create)(gpu, info, allocator, handle);
  if (result != VK_SUCCESS) return result;
  Device& device = Registry<Device>::add(*handle);
  device.handle = *handle;
  device.below = link.pfnNextGetDeviceProcAddr;
  const auto find = [&](const char* name) {
    const auto of_instance = instance.debug_utils.find(name);
    return of_instance != instance.debug_utils.end() && of_instance->second != nullptr ? of_instance->second
                                                                                       : device.below(*handle, name);
  };
#define TILER_LOAD(name) device.name = reinterpret_cast<decltype(device.name)>(find(#name));
#define TILER_LOAD_NEW(name, type) TILER_LOAD(name)
  TILER_FUNCTIONS(TILER_LOAD)
  TILER_NEW_FUNCTIONS(TILER_LOAD_NEW)
  describe_gpu(device, instance, gpu);
  device.spoils = wanted().spoiling;
  if (!wanted().traffic) return result;
  device.analysis.emplace(shared_ledger());
  if (std::ranges::any_of(std::span{info->ppEnabledExtensionNames, info->enabledExtensionCount}, hides_descriptors))
    device.analysis->lose_sight_of_descriptors();
  return result;
}

VKAPI_ATTR void VKAPI_CALL end_device(VkDevice handle, const VkAllocationCallbacks* allocator) {
  const std::unique_ptr<Device> device = Registry<Device>::take(handle);
  for (const auto& [image, record] : device->images) destroy_canvases(*device, *record);
  for (const auto& [key, pass] : device->spoiling_passes) device->vkDestroyRenderPass(handle, pass, nullptr);
  device->vkDestroyDevice(handle, allocator);
}

PFN_vkVoidFunction hooked(std::string_view name, PFN_vkVoidFunction below) {
  // Never freed: Vulkan calls can come from static destructors.
  static const auto* const hooks = [] {
    std::vector tables{image_hooks(), pass_hooks(), command_buffer_hooks(), barrier_hooks()};
    if (wanted().traffic)
      tables.insert(tables.end(), {submit_hooks(), transfer_hooks(), descriptor_hooks(), draw_hooks()});
    auto* all = new std::map<std::string_view, PFN_vkVoidFunction>{{"vkDestroyDevice", erased(end_device)}};
    for (const std::span<const Hook> table : tables) {
      for (const Hook& hook : table) all->emplace(hook.name, hook.function);
    }
    return all;
  }();
  const auto found = hooks->find(name);
  return found != hooks->end() && below != nullptr ? found->second : below;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_proc(VkDevice device, const char* name) {
  if (std::string_view{name} == "vkGetDeviceProcAddr") return erased(device_proc);
  return hooked(name, Registry<Device>::of(device).below(device, name));
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_proc(VkInstance instance, const char* name) {
  const std::string_view asked = name;
  if (asked == "vkGetInstanceProcAddr") return erased(instance_proc);
  if (asked == "vkGetDeviceProcAddr") return erased(device_proc);
  if (asked == "vkCreateInstance") return erased(make_instance);
  if (asked == "vkDestroyInstance") return erased(end_instance);
  if (asked == "vkCreateDevice") return erased(make_device);
  return instance != nullptr ? hooked(asked, Registry<Instance>::of(instance).below(instance, name)) : nullptr;
}

const void* library_of(PFN_vkGetInstanceProcAddr function) {
  Dl_info library{};
  return dladdr(reinterpret_cast<void*>(function), &library) != 0 ? library.dli_fbase : nullptr;
}

template <class Link>
void add_link(std::vector<Link>& links) {
  if (!wanted().traffic && !wanted().spoiling) return;
  const auto place = std::find_if(links.begin(), links.end() - 1, [](const Link& each) {
    return library_of(each.pfnNextGetInstanceProcAddr) == library_of(instance_proc);
  });
  Link own = *place;
  own.pfnNextGetInstanceProcAddr = instance_proc;
  if constexpr (std::is_same_v<Link, VkLayerDeviceLink>) own.pfnNextGetDeviceProcAddr = device_proc;
  links.insert(place, own);
}

}  // namespace

void link_in(std::vector<VkLayerInstanceLink>& links) { add_link(links); }
void link_in(std::vector<VkLayerDeviceLink>& links) { add_link(links); }

std::string kept_text(const char* text) {
  constexpr std::size_t longest = 200;
  return text != nullptr ? std::string{std::string_view{text}.substr(0, longest)} : std::string{};
}

}  // namespace phone::tiler
