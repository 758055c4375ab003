// Images, with their views, memory and names. A swapchain's are among them.
#include <bit>

#include "spoil.hpp"

namespace phone::tiler {
namespace {

bool is_shared(const VkImageCreateInfo& info) {
  // Other usages are those of video, host copies, shading rates and density maps.
  constexpr VkImageUsageFlags core_usages = 2 * VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT - 1;
  return info.tiling != VK_IMAGE_TILING_OPTIMAL || (info.flags & VK_IMAGE_CREATE_SPARSE_BINDING_BIT) != 0 ||
         (info.usage & ~(core_usages | VK_IMAGE_USAGE_ATTACHMENT_FEEDBACK_LOOP_BIT_EXT)) != 0 ||
         find_in_chain<VkBaseInStructure>(info.pNext, VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO) != nullptr ||
         find_in_chain<VkBaseInStructure>(info.pNext, VK_STRUCTURE_TYPE_IMAGE_SWAPCHAIN_CREATE_INFO_KHR) != nullptr;
}

std::shared_ptr<Image> new_image(const VkImageCreateInfo& info) {
  auto image = std::make_shared<Image>();
  image->is_shared = is_shared(info);
  image->can_be_transferred_to = (info.usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT) != 0;
  image->info = info;
  image->info.pNext = nullptr;
  image->info.pQueueFamilyIndices = nullptr;
  return image;
}

VKAPI_ATTR VkResult VKAPI_CALL make_image(VkDevice handle, const VkImageCreateInfo* info,
                                          const VkAllocationCallbacks* allocator, VkImage* made) {
  Device& device = Registry<Device>::of(handle);
  const std::shared_ptr<Image> image = new_image(*info);
  // A storage image has no other way to be spoiled. Aliases must have been made alike.
  VkImageCreateInfo passed = *info;
  if (device.spoils && may_spoil(*image) && (info->usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0 &&
      (info->flags & VK_IMAGE_CREATE_ALIAS_BIT) == 0 && !image->is_attachment()) {
    passed.usage |= VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    image->can_be_transferred_to = true;
  }
  const VkResult result = device.vkCreateImage(handle, &passed, allocator, made);
  if (result != VK_SUCCESS) return result;
  image->handle = *made;
  const std::scoped_lock guard{device.mutex};
  device.images[*made] = image;
  return result;
}

std::shared_ptr<Image> take_image(Device& device, VkImage handle) {
  const std::scoped_lock guard{device.mutex};
  std::shared_ptr<Image> image = kept_for(device.images, handle);
  device.images.erase(handle);
  if (image && device.analysis) device.analysis->destroy(*image);
  return image;
}

VKAPI_ATTR void VKAPI_CALL end_image(VkDevice handle, VkImage image, const VkAllocationCallbacks* allocator) {
  Device& device = Registry<Device>::of(handle);
  if (const std::shared_ptr<Image> record = take_image(device, image)) destroy_canvases(device, *record);
  device.vkDestroyImage(handle, image, allocator);
}

void note_view(Device& device, const VkImageViewCreateInfo& info, VkImageView handle) {
  View& view = device.views[handle] = device.view_of(info.image, info.subresourceRange);
  if (view.format != info.format && view.image) view.image->needs_other_format = true;
  view.format = info.format;
}

void note_swapchain(Device& device, const VkSwapchainCreateInfoKHR& swapchain, VkSwapchainKHR handle) {
  VkImageCreateInfo info{};
  if ((swapchain.flags & VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR) != 0)
    info.flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
  info.imageType = VK_IMAGE_TYPE_2D;
  info.format = swapchain.imageFormat;
  info.extent = {swapchain.imageExtent.width, swapchain.imageExtent.height, 1};
  info.mipLevels = 1;
  info.arrayLayers = swapchain.imageArrayLayers;
  info.samples = VK_SAMPLE_COUNT_1_BIT;
  info.usage = swapchain.imageUsage;
  std::vector<VkImage> handles;
  ask(handles, [&](std::uint32_t* count, VkImage* data) {
    return device.vkGetSwapchainImagesKHR(device.handle, handle, count, data);
  });
  for (VkImage each : handles) {
    const auto& image = device.images[each] = device.swapchains[handle].emplace_back(new_image(info));
    image->handle = each;
    image->is_swapchains = true;
  }
}

VKAPI_ATTR void VKAPI_CALL end_swapchain(VkDevice handle, VkSwapchainKHR swapchain,
                                         const VkAllocationCallbacks* allocator) {
  Device& device = Registry<Device>::of(handle);
  std::vector<std::shared_ptr<Image>> images;
  {
    const std::scoped_lock guard{device.mutex};
    images = kept_for(device.swapchains, swapchain);
    device.swapchains.erase(swapchain);
  }
  for (const auto& image : images) take_image(device, image->handle);
  // This first, since the window system waits for the GPU where the program has not.
  device.vkDestroySwapchainKHR(handle, swapchain, allocator);
  for (const auto& image : images) destroy_canvases(device, *image);
}

void note_memory(Device& device, const VkMemoryAllocateInfo& info, VkDeviceMemory handle) {
  device.memories[handle] = {info.memoryTypeIndex < 32 && (device.lazy_types >> info.memoryTypeIndex & 1U) != 0};
}

void note_binding(Device& device, VkImage handle, VkDeviceMemory memory, VkDeviceSize offset) {
  const std::scoped_lock guard{device.mutex};
  const std::shared_ptr<Image> image = kept_for(device.images, handle);
  const auto found = device.memories.find(memory);
  if (!image || found == device.memories.end()) return;
  if ((image->info.flags & VK_IMAGE_CREATE_ALIAS_BIT) != 0) {
    if (const auto other = std::exchange(found->second.aliases[offset], image).lock())
      other->needs_alias = image->needs_alias = true;
  }
  if ((image->info.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) == 0 || found->second.is_lazy) return;
  VkMemoryRequirements needs{};
  device.vkGetImageMemoryRequirements(device.handle, handle, &needs);
  image->passed_over_lazy_memory = (needs.memoryTypeBits & device.lazy_types) != 0;
}

VKAPI_ATTR VkResult VKAPI_CALL bind_image(VkDevice handle, VkImage image, VkDeviceMemory memory, VkDeviceSize offset) {
  Device& device = Registry<Device>::of(handle);
  note_binding(device, image, memory, offset);
  return device.vkBindImageMemory(handle, image, memory, offset);
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL bind_images(VkDevice handle, std::uint32_t count, const VkBindImageMemoryInfo* infos) {
  Device& device = Registry<Device>::of(handle);
  for (const auto& each : std::span{infos, count}) note_binding(device, each.image, each.memory, each.memoryOffset);
  return (device.*Next)(handle, count, infos);
}

VKAPI_ATTR VkResult VKAPI_CALL name_object(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT* info) {
  Device& device = Registry<Device>::of(handle);
  {
    const std::scoped_lock guard{device.mutex};
    std::shared_ptr<Image> image;
    if (info->objectType == VK_OBJECT_TYPE_IMAGE) {
      image = kept_for(device.images, std::bit_cast<VkImage>(info->objectHandle));
    } else if (info->objectType == VK_OBJECT_TYPE_RENDER_PASS) {
      const auto found = device.render_passes.find(std::bit_cast<VkRenderPass>(info->objectHandle));
      if (found != device.render_passes.end()) found->second.name = kept_text(info->pObjectName);
    }
    if (image && !image->is_swapchains) image->name = kept_text(info->pObjectName);
  }
  return device.vkSetDebugUtilsObjectNameEXT(handle, info);
}

}  // namespace

View Device::view_of(VkImage image, VkImageSubresourceRange range) const {
  std::shared_ptr<Image> record = kept_for(images, image);
  if (!record) return {};
  const VkImageCreateInfo& info = record->info;
  const std::uint32_t layers = std::max(info.arrayLayers, info.extent.depth);
  if (range.baseMipLevel >= info.mipLevels || range.baseArrayLayer >= layers) return {};
  range.levelCount = std::min(range.levelCount, info.mipLevels - range.baseMipLevel);
  if (range.baseArrayLayer < info.arrayLayers)
    range.layerCount = std::min(range.layerCount, info.arrayLayers - range.baseArrayLayer);
  return {std::move(record), range, info.format};
}

std::span<const Hook> image_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkCreateImage, make_image),
      PHONE_HOOK(vkDestroyImage, end_image),
      TILER_HOOK(vkCreateImageView, created, note_view),
      TILER_HOOK(vkDestroyImageView, forgotten, &Device::views),
      TILER_HOOK(vkCreateSwapchainKHR, created, note_swapchain),
      PHONE_HOOK(vkDestroySwapchainKHR, end_swapchain),
      TILER_HOOK(vkAllocateMemory, created, note_memory),
      TILER_HOOK(vkFreeMemory, forgotten, &Device::memories),
      PHONE_HOOK(vkBindImageMemory, bind_image),
      PHONE_WRAP(vkBindImageMemory2, bind_images),
      PHONE_WRAP(vkBindImageMemory2KHR, bind_images),
      PHONE_HOOK(vkSetDebugUtilsObjectNameEXT, name_object),
  };
  return hooks;
}

}  // namespace phone::tiler
