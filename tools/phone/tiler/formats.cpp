#include "formats.hpp"

#include <string_view>
#include <vulkan/vulkan.hpp>
#include <vulkan/vulkan_format_traits.hpp>

namespace phone::tiler {

VkImageAspectFlags aspects_of(VkFormat format) {
  if (format < VK_FORMAT_D16_UNORM || format > VK_FORMAT_D32_SFLOAT_S8_UINT) return color;
  if (format == VK_FORMAT_S8_UINT) return stencil;
  return format < VK_FORMAT_S8_UINT ? depth : depth | stencil;
}

std::uint64_t bytes_of(VkFormat format, VkImageAspectFlags aspects, std::uint64_t texels) {
  const auto typed = static_cast<vk::Format>(format);
  if (aspects == 0 || vk::texelsPerBlock(typed) == 0) return 0;
  if (aspects_of(format) != (depth | stencil) || format == VK_FORMAT_D24_UNORM_S8_UINT)
    return texels * vk::blockSize(typed) / vk::texelsPerBlock(typed);
  return texels * (((aspects & depth) != 0 ? vk::componentBits(typed, 0) / 8 : 0) + ((aspects & stencil) != 0 ? 1 : 0));
}

bool can_be_cleared(VkFormat format) { return format != VK_FORMAT_UNDEFINED && format < VK_FORMAT_BC1_RGB_UNORM_BLOCK; }

VkClearValue spoiled_value(VkFormat format) {
  if (aspects_of(format) != color) return {.depthStencil = {0.5F, 0xA5}};
  if (std::string_view{vk::componentNumericFormat(static_cast<vk::Format>(format), 0)}.ends_with("INT"))
    return {.color = {.uint32 = {127, 0, 127, 1}}};
  return {.color = {.float32 = {1, 0, 1, 1}}};
}

std::string name_of(VkFormat format) { return vk::to_string(static_cast<vk::Format>(format)); }

}  // namespace phone::tiler
