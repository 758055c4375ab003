// Sets up Vulkan Memory Allocator 3 for a `Gpu`. Build VMA's implementation with VMA_STATIC_VULKAN_FUNCTIONS set to 0.
//
//   auto allocator = vkeel::create_vma_allocator(gpu);
//   vmaCreateBuffer(allocator->get(), &buffer_info, &allocation_info, &buffer, &allocation, nullptr);
#pragma once

#include <algorithm>
#include <memory>

#include "../core/detail/failure.hpp"
#include "../core/detail/raw.hpp"
#include "../core/gpu.hpp"
#include "../core/result.hpp"

// After Vulkan's headers, so that it sees the same settings.
#include <vk_mem_alloc.h>

namespace vkeel {

/// An owning handle to a `VmaAllocator`. Destroy it before the device.
using UniqueVmaAllocator = std::unique_ptr<VmaAllocator_T, void (*)(VmaAllocator)>;

/// Creates a VMA allocator. Fills in the handles, the functions, the Vulkan version and the flags for enabled features,
/// and passes the rest of `info` to VMA unchanged.
[[nodiscard]] inline Result<UniqueVmaAllocator> create_vma_allocator(const Gpu& gpu, VmaAllocatorCreateInfo info = {}) {
  VmaVulkanFunctions functions{};
  functions.vkGetInstanceProcAddr = gpu.dispatch().vkGetInstanceProcAddr;
  functions.vkGetDeviceProcAddr = gpu.dispatch().vkGetDeviceProcAddr;
  info.pVulkanFunctions = &functions;
  info.instance = detail::raw(gpu.instance);
  info.physicalDevice = detail::raw(gpu.physical_device);
  info.device = detail::raw(gpu.device);
  info.pAllocationCallbacks = detail::raw(gpu.allocator);
  constexpr Version its_highest{VMA_VULKAN_VERSION / 1'000'000, VMA_VULKAN_VERSION / 1000 % 1000};
  info.vulkanApiVersion = (std::min)(gpu.api_version, its_highest).packed();

  const Enabled& enabled = gpu.enabled;
  if (enabled.has_extension("VK_EXT_memory_budget")) info.flags |= VMA_ALLOCATOR_CREATE_EXT_MEMORY_BUDGET_BIT;
  if (enabled.has_feature(&vk::PhysicalDeviceVulkan12Features::bufferDeviceAddress))
    info.flags |= VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT;
  if (enabled.has_feature(&vk::PhysicalDeviceMemoryPriorityFeaturesEXT::memoryPriority))
    info.flags |= VMA_ALLOCATOR_CREATE_EXT_MEMORY_PRIORITY_BIT;

  VmaAllocator allocator = nullptr;
  const VkResult result = vmaCreateAllocator(&info, &allocator);
  if (result < 0) return detail::call_failed("vmaCreateAllocator", result);
  return UniqueVmaAllocator{allocator, vmaDestroyAllocator};
}

}  // namespace vkeel
