// Queue families that the driver lacks. All their queues are its one, so work on them runs in the order of its submits.
#include "back.hpp"

namespace phone {
namespace {

std::vector<VkQueueFamilyProperties> drivers_families(VkPhysicalDevice gpu) {
  std::vector<VkQueueFamilyProperties> families;
  ask(families, [&](std::uint32_t* count, VkQueueFamilyProperties* data) {
    Registry<Instance>::of(gpu).vkGetPhysicalDeviceQueueFamilyProperties(gpu, count, data);
    return VK_SUCCESS;
  });
  return families;
}

/// Empty where the driver's own are shown. A driver with several families would take the phone's numbers, in barriers
/// and in shared resources, for its own. So there the phone shows one at most.
std::vector<VkQueueFamilyProperties> shown_families(VkPhysicalDevice gpu) {
  const std::vector drivers = drivers_families(gpu);
  constexpr VkQueueFlags kept[] = {~0U, VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT, VK_QUEUE_TRANSFER_BIT};
  const std::array counts = current_personality().queues;
  std::vector<VkQueueFamilyProperties> families;
  if (counts[0] == 0 || drivers.size() != 1) {
    if (!drivers.empty() && (drivers.front().queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0)
      families = current_handset().queue_families();
    if (drivers.size() > 1 && families.size() > 1) families.resize(1);
    return families;
  }
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] == 0) continue;
    VkQueueFamilyProperties& family = families.emplace_back(drivers.front());
    family.queueFlags &= kept[i];
    family.queueCount = counts[i];
  }
  return families;
}

template <auto Next, class Out>
VKAPI_ATTR void VKAPI_CALL get_families(VkPhysicalDevice gpu, std::uint32_t* count, Out* out) {
  if (!shows_own_families(gpu)) return (Registry<Instance>::of(gpu).*Next)(gpu, count, out);
  answer(shown_families(gpu), count, out, [](Out& to, const VkQueueFamilyProperties& from) {
    if constexpr (std::is_same_v<Out, VkQueueFamilyProperties>) {
      to = from;
    } else {
      to.queueFamilyProperties = from;
    }
  });
}

VKAPI_ATTR void VKAPI_CALL get_queue(VkDevice handle, std::uint32_t family, std::uint32_t index, VkQueue* queue) {
  Device& device = Registry<Device>::of(handle);
  if (device.shown_queues.empty()) return device.vkGetDeviceQueue(handle, family, index, queue);
  const auto found = device.shown_queues.find({family, index});
  *queue = found != device.shown_queues.end() ? reinterpret_cast<VkQueue>(&found->second) : nullptr;
}

VKAPI_ATTR void VKAPI_CALL get_queue2(VkDevice handle, const VkDeviceQueueInfo2* info, VkQueue* queue) {
  const Device& device = Registry<Device>::of(handle);
  device.shown_queues.empty() ? device.vkGetDeviceQueue2(handle, info, queue)
                              : get_queue(handle, info->queueFamilyIndex, info->queueIndex, queue);
}

VKAPI_ATTR VkResult VKAPI_CALL create_pool(VkDevice handle, const VkCommandPoolCreateInfo* info,
                                           const VkAllocationCallbacks* allocator, VkCommandPool* pool) {
  const Device& device = Registry<Device>::of(handle);
  VkCommandPoolCreateInfo real = *info;
  if (!device.shown_queues.empty()) real.queueFamilyIndex = 0;
  return device.vkCreateCommandPool(handle, &real, allocator, pool);
}

}  // namespace

bool shows_own_families(VkPhysicalDevice gpu) { return !shown_families(gpu).empty(); }

std::span<const Hook> family_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkGetPhysicalDeviceQueueFamilyProperties,
                 get_families<&Instance::vkGetPhysicalDeviceQueueFamilyProperties>),
      PHONE_HOOK(vkGetPhysicalDeviceQueueFamilyProperties2,
                 get_families<&Instance::vkGetPhysicalDeviceQueueFamilyProperties2>),
      PHONE_HOOK(vkGetPhysicalDeviceQueueFamilyProperties2KHR,
                 get_families<&Instance::vkGetPhysicalDeviceQueueFamilyProperties2KHR>),
  };
  return hooks;
}

std::span<const Hook> shown_queue_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkGetDeviceQueue, get_queue),
      PHONE_HOOK(vkGetDeviceQueue2, get_queue2),
      PHONE_HOOK(vkCreateCommandPool, create_pool),
  };
  return hooks;
}

}  // namespace phone
