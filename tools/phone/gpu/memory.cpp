// A report's memory types and heaps, with its lazily allocated and non-coherent ones.
#include "stage.hpp"

namespace phone::stand_in {
namespace {

constexpr VkFlags coherent = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

VKAPI_ATTR void VKAPI_CALL memory1(VkPhysicalDevice gpu, VkPhysicalDeviceMemoryProperties* out) {
  Registry<Instance>::of(gpu).vkGetPhysicalDeviceMemoryProperties(gpu, out);
  if (const auto shown = shown_memory(gpu)) *out = shown->properties;
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL memory2(VkPhysicalDevice gpu, VkPhysicalDeviceMemoryProperties2* out) {
  (Registry<Instance>::of(gpu).*Next)(gpu, out);
  const auto shown = shown_memory(gpu);
  if (!shown) return;
  out->memoryProperties = shown->properties;
  auto* budget = find_in_chain<VkPhysicalDeviceMemoryBudgetPropertiesEXT>(
      out->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT);
  for (std::size_t i = 0; budget != nullptr && i < VK_MAX_MEMORY_HEAPS; ++i) {
    budget->heapBudget[i] = shown->properties.memoryHeaps[i].size;
    budget->heapUsage[i] = 0;
  }
}

/// Whether the subject of a query for memory requirements is a transient attachment.
template <class Subject>
bool is_transient(Device& device, [[maybe_unused]] Subject subject) {
  if constexpr (std::is_same_v<Subject, VkImage>) {
    const std::scoped_lock guard{device.mutex};
    return device.transient_images.contains(subject);
  } else if constexpr (std::is_same_v<Subject, const VkImageMemoryRequirementsInfo2*>) {
    return is_transient(device, subject->image);
  } else if constexpr (std::is_same_v<Subject, const VkDeviceImageMemoryRequirements*>) {
    return (subject->pCreateInfo->usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) != 0;
  } else {
    return false;
  }
}

std::uint32_t& type_bits(VkMemoryRequirements& needs) { return needs.memoryTypeBits; }
std::uint32_t& type_bits(VkMemoryRequirements2& needs) { return needs.memoryRequirements.memoryTypeBits; }

template <auto Next, class Subject, class Out>
VKAPI_ATTR void VKAPI_CALL requirements(VkDevice handle, Subject subject, Out* out) {
  Device& device = Registry<Device>::of(handle);
  (device.*Next)(handle, subject, out);
  VkFlags barred = VK_MEMORY_PROPERTY_PROTECTED_BIT;
  if (!is_transient(device, subject)) barred |= VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT;
  const VkPhysicalDeviceMemoryProperties& shown = device.memory->properties;
  type_bits(*out) = 0;
  for (std::uint32_t i = 0; i < shown.memoryTypeCount; ++i) {
    if ((shown.memoryTypes[i].propertyFlags & barred) == 0) type_bits(*out) |= 1U << i;
  }
}

VKAPI_ATTR VkResult VKAPI_CALL make_memory(VkDevice handle, const VkMemoryAllocateInfo* info,
                                           const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
  Device& device = Registry<Device>::of(handle);
  const VkPhysicalDeviceMemoryProperties& shown = device.memory->properties;
  if (info->memoryTypeIndex >= shown.memoryTypeCount) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  const VkMemoryType& type = shown.memoryTypes[info->memoryTypeIndex];
  if (info->allocationSize > shown.memoryHeaps[type.heapIndex].size) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  VkMemoryAllocateInfo for_host = *info;
  for_host.memoryTypeIndex = device.memory->host_type;
  VkResult result = device.vkAllocateMemory(handle, &for_host, allocator, memory);
  if (result != VK_SUCCESS || (type.propertyFlags & coherent) != VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) return result;
  void* real = nullptr;
  result = device.vkMapMemory(handle, *memory, 0, VK_WHOLE_SIZE, 0, &real);
  if (result != VK_SUCCESS) {
    device.vkFreeMemory(handle, *memory, allocator);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  }
  const std::scoped_lock guard{device.mutex};
  const VkDeviceSize line = std::clamp<VkDeviceSize>(device.limits.nonCoherentAtomSize, 1, 256);
  device.cached.try_emplace(*memory, real, info->allocationSize, line);
  return result;
}

VKAPI_ATTR void VKAPI_CALL end_memory(VkDevice handle, VkDeviceMemory memory, const VkAllocationCallbacks* allocator) {
  Device& device = Registry<Device>::of(handle);
  const std::scoped_lock guard{device.mutex};
  device.cached.erase(memory);
  device.vkFreeMemory(handle, memory, allocator);
}

VKAPI_ATTR VkResult VKAPI_CALL map_memory(VkDevice handle, VkDeviceMemory memory, VkDeviceSize offset,
                                          VkDeviceSize size, VkMemoryMapFlags flags, void** data) {
  Device& device = Registry<Device>::of(handle);
  const std::scoped_lock guard{device.mutex};
  const auto found = device.cached.find(memory);
  if (found == device.cached.end()) return device.vkMapMemory(handle, memory, offset, size, flags, data);
  *data = found->second.map(offset, size);
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL unmap_memory(VkDevice handle, VkDeviceMemory memory) {
  Device& device = Registry<Device>::of(handle);
  const std::scoped_lock guard{device.mutex};
  if (!device.cached.contains(memory)) device.vkUnmapMemory(handle, memory);
}

/// The start of both `VkMemoryMapInfo` and `VkMemoryUnmapInfo`, which old headers lack. Only the first has a range.
struct MappingInfo {
  VkStructureType type;
  const void* next;
  VkFlags flags;
  VkDeviceMemory memory;
  VkDeviceSize offset;
  VkDeviceSize size;
};

VKAPI_ATTR VkResult VKAPI_CALL map_memory2(VkDevice handle, const MappingInfo* info, void** data) {
  return map_memory(handle, info->memory, info->offset, info->size, 0, data);
}

VKAPI_ATTR VkResult VKAPI_CALL unmap_memory2(VkDevice handle, const MappingInfo* info) {
  unmap_memory(handle, info->memory);
  return VK_SUCCESS;
}

/// The host's own type is coherent, so it needs no call.
template <auto Action>
VKAPI_ATTR VkResult VKAPI_CALL on_ranges(VkDevice handle, std::uint32_t count, const VkMappedMemoryRange* ranges) {
  Device& device = Registry<Device>::of(handle);
  const std::scoped_lock guard{device.mutex};
  for (const VkMappedMemoryRange& range : std::span{ranges, count}) {
    const auto found = device.cached.find(range.memory);
    if (found != device.cached.end()) (found->second.*Action)(range.offset, range.size);
  }
  return VK_SUCCESS;
}

/// Only lazily allocated memory may be asked, and an attachment that stays in its tile takes none.
VKAPI_ATTR void VKAPI_CALL commitment(VkDevice /*device*/, VkDeviceMemory /*memory*/, VkDeviceSize* bytes) {
  *bytes = 0;
}

}  // namespace

std::optional<ShownMemory> shown_memory(VkPhysicalDevice gpu) {
  const Instance& instance = Registry<Instance>::of(gpu);
  const auto reported = instance.handset.memory();
  if (!reported) return std::nullopt;
  // A phone lets the CPU map the memory of any resource. No type of a discrete GPU can stand in for that.
  VkPhysicalDeviceProperties properties{};
  instance.vkGetPhysicalDeviceProperties(gpu, &properties);
  if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return std::nullopt;
  VkPhysicalDeviceMemoryProperties host{};
  instance.vkGetPhysicalDeviceMemoryProperties(gpu, &host);
  constexpr VkFlags universal = coherent | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  for (std::uint32_t i = 0; i < host.memoryTypeCount; ++i) {
    if ((host.memoryTypes[i].propertyFlags & universal) == universal) return ShownMemory{*reported, i};
  }
  return std::nullopt;
}

std::span<const Hook> memory_type_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkGetPhysicalDeviceMemoryProperties, memory1),
      PHONE_HOOK(vkGetPhysicalDeviceMemoryProperties2, memory2<&Instance::vkGetPhysicalDeviceMemoryProperties2>),
      PHONE_HOOK(vkGetPhysicalDeviceMemoryProperties2KHR, memory2<&Instance::vkGetPhysicalDeviceMemoryProperties2KHR>),
  };
  return hooks;
}

std::span<const Hook> memory_hooks() {
  static const Hook hooks[] = {
      PHONE_WRAP(vkGetBufferMemoryRequirements, requirements),
      PHONE_WRAP(vkGetBufferMemoryRequirements2, requirements),
      PHONE_WRAP(vkGetBufferMemoryRequirements2KHR, requirements),
      PHONE_WRAP(vkGetImageMemoryRequirements, requirements),
      PHONE_WRAP(vkGetImageMemoryRequirements2, requirements),
      PHONE_WRAP(vkGetImageMemoryRequirements2KHR, requirements),
      PHONE_WRAP(vkGetDeviceBufferMemoryRequirements, requirements),
      PHONE_WRAP(vkGetDeviceBufferMemoryRequirementsKHR, requirements),
      PHONE_WRAP(vkGetDeviceImageMemoryRequirements, requirements),
      PHONE_WRAP(vkGetDeviceImageMemoryRequirementsKHR, requirements),
      PHONE_HOOK(vkAllocateMemory, make_memory),
      PHONE_HOOK(vkFreeMemory, end_memory),
      PHONE_HOOK(vkMapMemory, map_memory),
      PHONE_HOOK(vkUnmapMemory, unmap_memory),
      {"vkMapMemory2", erased(map_memory2)},
      {"vkMapMemory2KHR", erased(map_memory2)},
      {"vkUnmapMemory2", erased(unmap_memory2)},
      {"vkUnmapMemory2KHR", erased(unmap_memory2)},
      PHONE_HOOK(vkFlushMappedMemoryRanges, on_ranges<&CachedMemory::flush>),
      PHONE_HOOK(vkInvalidateMappedMemoryRanges, on_ranges<&CachedMemory::invalidate>),
      PHONE_HOOK(vkGetDeviceMemoryCommitment, commitment),
  };
  return hooks;
}

}  // namespace phone::stand_in
