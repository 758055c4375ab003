#include "entrance.hpp"

#include "stage.hpp"

namespace phone::stand_in {
namespace {

/// Calls the front with the stand-in's link in the last place. Android's own extensions go no further than here,
/// because a validation layer that was built for Linux warns of them.
template <class Info, class Create>
VkResult enter(const Info& info, const Create& create) {
  using Link = std::remove_cvref_t<decltype(*links_of(info))>;
  std::vector<Link> links;
  for (const Link* link = links_of(info); link != nullptr; link = link->pNext) links.push_back(*link);
  Link own = links.back();
  own.pfnNextGetInstanceProcAddr = instance_proc;
  if constexpr (std::is_same_v<Link, VkLayerDeviceLink>) own.pfnNextGetDeviceProcAddr = device_proc;
  links.insert(links.end() - 1, own);
  for (std::size_t i = 0; i + 1 < links.size(); ++i) links[i].pNext = &links[i + 1];
  links_of(info) = links.data();

  std::vector<const char*> names{info.ppEnabledExtensionNames,
                                 info.ppEnabledExtensionNames + info.enabledExtensionCount};
  std::erase_if(names, is_androids_own);
  Info passed = info;
  passed.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
  passed.ppEnabledExtensionNames = names.data();
  return create(&passed);
}

VKAPI_ATTR VkResult VKAPI_CALL enter_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                                              VkInstance* instance) {
  const auto front = reinterpret_cast<PFN_vkCreateInstance>(front_instance_proc(nullptr, "vkCreateInstance"));
  return enter(*info, [&](const VkInstanceCreateInfo* passed) { return front(passed, allocator, instance); });
}

VKAPI_ATTR VkResult VKAPI_CALL enter_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info,
                                            const VkAllocationCallbacks* allocator, VkDevice* device) {
  const auto front = reinterpret_cast<PFN_vkCreateDevice>(front_instance_proc(nullptr, "vkCreateDevice"));
  return enter(*info, [&](const VkDeviceCreateInfo* passed) { return front(gpu, passed, allocator, device); });
}

}  // namespace

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL entrance_proc(VkInstance instance, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkGetInstanceProcAddr") return erased(entrance_proc);
  if (wanted == "vkCreateInstance") return erased(enter_instance);
  if (wanted == "vkCreateDevice") return erased(enter_device);
  return front_instance_proc(instance, name);
}

}  // namespace phone::stand_in
