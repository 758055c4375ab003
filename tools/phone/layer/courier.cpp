#include "courier.hpp"

namespace phone {

VkResult allocate(Device& device, const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                  VkMemoryPropertyFlags liked, VkDeviceMemory& memory) {
  VkPhysicalDeviceMemoryProperties types{};
  Registry<Instance>::of(device.gpu).vkGetPhysicalDeviceMemoryProperties(device.gpu, &types);
  for (const VkMemoryPropertyFlags wanted : {required | liked, required}) {
    for (std::uint32_t i = 0; i < types.memoryTypeCount; ++i) {
      if ((needs.memoryTypeBits & (1U << i)) == 0 || (types.memoryTypes[i].propertyFlags & wanted) != wanted) continue;
      const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, i};
      return device.vkAllocateMemory(device.handle, &info, nullptr, &memory);
    }
  }
  return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

Courier::~Courier() {
  for (const Trip& trip : trips_) {
    if (trip.submitted) device_.vkWaitForFences(device_.handle, 1, &trip.fence->handle, VK_TRUE, UINT64_MAX);
    device_.vkDestroyCommandPool(device_.handle, trip.pool, nullptr);
    device_.vkDestroyBuffer(device_.handle, trip.buffer, nullptr);
    device_.vkFreeMemory(device_.handle, trip.memory, nullptr);
  }
}

Courier::Trip& Courier::idle_trip(std::uint32_t family) {
  for (Trip& trip : trips_) {
    if (&trip == last_ || &trip == last_with_picture_ || trip.family != family || trip.fence.use_count() > 1) continue;
    if (!trip.submitted || device_.vkGetFenceStatus(device_.handle, trip.fence->handle) == VK_SUCCESS) return trip;
  }
  const auto destroy = [&device = device_](const OwnFence* fence) {
    device.vkDestroyFence(device.handle, fence->handle, nullptr);
    delete fence;
  };
  return trips_.emplace_back(Trip{.fence = {new OwnFence, destroy}, .family = family});
}

VkResult Courier::equip(Trip& trip) {
  const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                     VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, trip.family};
  VkResult result = device_.vkCreateCommandPool(device_.handle, &pool, nullptr, &trip.pool);
  const VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, trip.pool,
                                             VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  if (result == VK_SUCCESS) result = device_.vkAllocateCommandBuffers(device_.handle, &commands, &trip.commands);
  if (result == VK_SUCCESS) result = device_.adopt(device_.handle, trip.commands);

  auto buffer = with_type<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
  buffer.size = Picture::texel_bytes(format_.format) * size_.width * size_.height;
  buffer.usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  if (result == VK_SUCCESS) result = device_.vkCreateBuffer(device_.handle, &buffer, nullptr, &trip.buffer);
  if (result != VK_SUCCESS) return result;
  VkMemoryRequirements needs{};
  device_.vkGetBufferMemoryRequirements(device_.handle, trip.buffer, &needs);
  result = allocate(device_, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                    VK_MEMORY_PROPERTY_HOST_CACHED_BIT, trip.memory);
  if (result == VK_SUCCESS) result = device_.vkBindBufferMemory(device_.handle, trip.buffer, trip.memory, 0);
  if (result == VK_SUCCESS)
    result = device_.vkMapMemory(device_.handle, trip.memory, 0, VK_WHOLE_SIZE, 0, &trip.texels);
  return result;
}

VkResult Courier::record(const Trip& trip, VkImage image) {
  const auto begin = with_type<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
  if (const VkResult result = device_.vkBeginCommandBuffer(trip.commands, &begin); result != VK_SUCCESS) return result;
  const auto barrier = [&](VkImageLayout from, VkImageLayout to, VkPipelineStageFlags stages, VkAccessFlags access) {
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT, access};
    const VkImageMemoryBarrier layout{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      nullptr,
                                      0,
                                      VK_ACCESS_MEMORY_READ_BIT,
                                      from,
                                      to,
                                      VK_QUEUE_FAMILY_IGNORED,
                                      VK_QUEUE_FAMILY_IGNORED,
                                      image,
                                      {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    device_.vkCmdPipelineBarrier(trip.commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stages, 0, 1, &memory, 0, nullptr,
                                 1, &layout);
  };
  barrier(VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
          VK_ACCESS_TRANSFER_WRITE_BIT);
  const VkBufferImageCopy whole{0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {}, {size_.width, size_.height, 1}};
  device_.vkCmdCopyImageToBuffer(trip.commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, trip.buffer, 1, &whole);
  barrier(VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
          VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
  return device_.vkEndCommandBuffer(trip.commands);
}

VkResult Courier::deliver(VkQueue queue, std::span<const VkSemaphore> waits, VkImage image) {
  Trip& trip = idle_trip(device_.families[device_.real(queue)]);
  const auto fence = with_type<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO);
  VkResult result = trip.fence->handle == VK_NULL_HANDLE
                        ? device_.vkCreateFence(device_.handle, &fence, nullptr, &trip.fence->handle)
                        : device_.vkResetFences(device_.handle, 1, &trip.fence->handle);
  ++trip.fence->uses;
  trip.submitted = false;
  const bool copying = image != VK_NULL_HANDLE;
  if (result == VK_SUCCESS && copying && trip.texels == nullptr) result = equip(trip);
  if (result == VK_SUCCESS && copying) result = record(trip, image);
  if (result != VK_SUCCESS) return result;

  const std::vector<VkPipelineStageFlags> stages(waits.size(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
  const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           nullptr,
                           static_cast<std::uint32_t>(waits.size()),
                           waits.data(),
                           stages.data(),
                           copying ? 1U : 0U,
                           &trip.commands,
                           0,
                           nullptr};
  result = device_.submit(queue, batch, trip.fence->handle);
  if (result != VK_SUCCESS) return result;
  trip.submitted = true;
  last_ = &trip;
  if (copying) last_with_picture_ = &trip;
  return result;
}

Picture Courier::picture() const {
  device_.vkWaitForFences(device_.handle, 1, &last_with_picture_->fence->handle, VK_TRUE, UINT64_MAX);
  return Picture::decode(last_with_picture_->texels, format_, size_);
}

}  // namespace phone
