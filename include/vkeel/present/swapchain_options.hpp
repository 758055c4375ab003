// The swapchain that an application requests, and the swapchain that it gets.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "../core/hpp.hpp"
#include "../core/system_facts.hpp"
#include "../display/encoding.hpp"
#include "../display/rotation.hpp"
#include "../sync/submit.hpp"

namespace vkeel {

struct SwapchainInfo;

/// The swapchain that an application requests.
/// Members are preferences unless they say that they are required. `SwapchainInfo` reports what was granted.
struct SwapchainOptions {
  /// Surface formats in order of preference. Empty means 8-bit sRGB. Each entry also matches the format with red and
  /// blue swapped. If none is supported, vkeel prefers a format that is encoded like the first entry.
  /// `SwapchainInfo::format` reports the choice.
  std::vector<vk::SurfaceFormatKHR> formats{};
  /// Present modes in order of preference. vkeel falls back to FIFO, which every surface supports.
  /// A change keeps the swapchain where `VK_EXT_swapchain_maintenance1` allows that.
  std::vector<vk::PresentModeKHR> present_modes{};
  vk::ImageUsageFlags usage = vk::ImageUsageFlagBits::eColorAttachment;  ///< The required image usage.
  vk::ImageUsageFlags optional_usage{};  ///< Usage that is added if the surface and the format support it.
  /// The preferred number of images, clamped to the surface's limits. The driver may create more.
  /// Frame pacing raises 3 to 4 if the load needs it.
  std::uint32_t image_count = 3;
  std::uint32_t min_image_count = 0;  ///< The required minimum number of images.
  std::uint32_t layers = 1;           ///< The required number of array layers.
  /// The composite alpha mode. If the surface lacks it, vkeel falls back to `eInherit`, which is Android's only mode,
  /// or else to another mode with a warning. `SwapchainInfo::alpha` reports the choice.
  vk::CompositeAlphaFlagBitsKHR alpha = vk::CompositeAlphaFlagBitsKHR::eOpaque;
  /// Whether the application pre-rotates. If false, the compositor rotates the image, which costs power.
  /// The rotation is then the identity, if the surface supports that.
  bool pre_rotate = true;
  bool clipped = true;  ///< Whether the driver may skip pixels that other windows hide.

  /// The number of frames between queries of the surface's size and transform. Android has no result code for a resize,
  /// or for a rotation before API level 29. A query costs about 0.2 ms there. With 0, vkeel relies on `notify()`.
  std::uint32_t poll_interval = 10;
  /// The longest wait for an image or for the GPU before the frame is skipped.
  /// Android cannot time out an acquire before API level 30.
  Duration timeout = std::chrono::milliseconds{250};

  vk::SwapchainCreateFlagsKHR flags{};  ///< Create flags, passed to the driver.
  const void* next = nullptr;  ///< The `pNext` of `VkSwapchainCreateInfoKHR`. vkeel reads it at every recreation.

  /// The swapchain's width and height as a fraction of the window's, above 0 and at most 1.
  /// Android's display hardware scales the image up at no cost to the GPU.
  float size_scale = 1;
  /// Whether to prefer HDR10, and then scRGB, to all of `formats`. `SwapchainInfo::encoding` reports what to write.
  bool hdr = false;
  /// The metadata for each HDR swapchain. The default describes content mastered for BT.2020 and 1,000 nits.
  std::optional<vk::HdrMetadataEXT> hdr_metadata{};

  /// A callback for an engine's own framebuffer cache. vkeel calls it once for each swapchain created with it, before
  /// that swapchain is replaced or destroyed. vkeel first waits for every submit that it knows of; `per_swapchain`
  /// avoids that wait. The callback must not call the loop or throw.
  std::function<void(const SwapchainInfo&)> on_destroy{};
};

/// The description of one swapchain. Its handles stay valid until the GPU has finished the last frame that uses them.
struct SwapchainInfo {
  vk::SwapchainKHR handle{};  ///< The swapchain's handle, which vkeel owns.
  /// The swapchain's number, counting from 1. While there is no swapchain, it is 0 and the other members are empty.
  std::uint64_t generation = 0;
  /// The image format. Cache render passes and pipelines by format, not by swapchain.
  vk::Format format = vk::Format::eUndefined;
  vk::ColorSpaceKHR color_space = vk::ColorSpaceKHR::eSrgbNonlinear;  ///< The colour space. See also `encoding`.
  vk::PresentModeKHR present_mode = vk::PresentModeKHR::eFifo;        ///< The present mode in use now.
  vk::ImageUsageFlags usage{};           ///< The image usage, including the optional usage that was granted.
  std::uint32_t layers = 1;              ///< The array layers of each image.
  vk::Extent2D extent{};                 ///< The size of the images, framebuffers and depth images.
  Rotation rotation{};                   ///< The pre-rotation to apply when drawing.
  std::vector<vk::Image> images{};       ///< The images. There may be more than were requested.
  std::vector<vk::ImageView> views{};    ///< One view per image, or nulls with only transfer usage.
  Encoding encoding = Encoding::linear;  ///< The encoding that a shader must write.
  float size_scale = 1;                  ///< The requested scale, or 1 if the surface does not allow it.
  vk::CompositeAlphaFlagBitsKHR alpha = vk::CompositeAlphaFlagBitsKHR::eOpaque;  ///< The composite alpha mode in use.
};

/// An acquired image. Submit work that waits for `wait`, signals `signal` and leaves the image in `ePresentSrcKHR`.
struct SwapchainImage {
  std::uint32_t index = 0;  ///< The image's index in `SwapchainInfo::images`.
  vk::Image image{};        ///< The image, whose contents are undefined.
  vk::ImageView view{};     ///< The image's view, or null if the image has only transfer usage.
  SemaphoreUse wait{};      ///< The acquire semaphore. Use its stages as the source of the first barrier.
  SemaphoreUse signal{};    ///< The semaphore that present waits for.
  bool rebuilt = false;     ///< Whether nothing has been presented from this swapchain yet.
};

/// The capabilities of a window's surface, for a settings menu. The members are empty while there is no surface.
struct SurfaceOffers {
  std::vector<vk::SurfaceFormatKHR> formats{};      ///< The distinct formats whose extensions are enabled.
  std::vector<vk::PresentModeKHR> present_modes{};  ///< The present modes, except the shared ones.
  std::uint32_t min_image_count = 0;                ///< The surface's minimum image count.
  std::uint32_t max_image_count = 0;                ///< The maximum image count, or 0 for no limit.
  bool hdr = false;                                 ///< Whether `SwapchainOptions::hdr` would be granted.
  bool size_scale = false;                          ///< Whether a `size_scale` below 1 would be granted.
};

}  // namespace vkeel
