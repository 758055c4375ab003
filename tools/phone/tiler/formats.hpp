// What the tiler needs to know of a format.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <string>

namespace phone::tiler {

inline constexpr VkImageAspectFlags color = VK_IMAGE_ASPECT_COLOR_BIT;
inline constexpr VkImageAspectFlags depth = VK_IMAGE_ASPECT_DEPTH_BIT;
inline constexpr VkImageAspectFlags stencil = VK_IMAGE_ASPECT_STENCIL_BIT;

VkImageAspectFlags aspects_of(VkFormat format);
/// What it takes to move these aspects of so many texels. D24S8 keeps both in one word, so either costs all of it.
std::uint64_t bytes_of(VkFormat format, VkImageAspectFlags aspects, std::uint64_t texels);
bool can_be_cleared(VkFormat format);
/// What discarded contents become: magenta, a depth halfway, and a stencil value that no program starts with.
VkClearValue spoiled_value(VkFormat format);
std::string name_of(VkFormat format);

}  // namespace phone::tiler
