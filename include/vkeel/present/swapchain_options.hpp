// What an application requests of its swapchain, and what it gets.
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

/// What an application wishes of its swapchain.
/// Only a member that says so is required. `SwapchainInfo` tells what was granted.
struct SwapchainOptions {
  /// In order of preference. Each also stands for its twin with red and blue swapped, and if none is on offer, one that
  /// is encoded like the first is taken. Empty means 8-bit sRGB. `SwapchainInfo::format` tells which it was.
  std::vector<vk::SurfaceFormatKHR> formats{};
  /// In order of preference. FIFO, which every surface has, is the last resort. A change needs no rebuild where
  /// `VK_EXT_swapchain_maintenance1` allows that.
  std::vector<vk::PresentModeKHR> present_modes{};
  vk::ImageUsageFlags usage = vk::ImageUsageFlagBits::eColorAttachment;  ///< Required.
  vk::ImageUsageFlags optional_usage{};  ///< Added where the surface and the format allow it.
  /// Clamped to the surface's limits. The driver may make more, and pacing adds a fourth to 3 if the load needs it.
  std::uint32_t image_count = 3;
  std::uint32_t min_image_count = 0;  ///< Required.
  std::uint32_t layers = 1;           ///< Required.
  /// If the surface lacks it, `eInherit` is taken, which is all that Android has; or else another, with a warning.
  /// `SwapchainInfo::alpha` tells which.
  vk::CompositeAlphaFlagBitsKHR alpha = vk::CompositeAlphaFlagBitsKHR::eOpaque;
  /// False leaves the turning to the compositor, which costs power: the rotation is then the identity, if the surface
  /// has that.
  bool pre_rotate = true;
  bool clipped = true;  ///< Pixels that other windows hide need not be drawn.

  /// The surface is asked for its size and transform every so many frames, because no result code tells of a resize on
  /// Android, or of a turn before API level 29. A query costs about 0.2 ms there. 0 relies on `notify()` instead.
  std::uint32_t poll_interval = 10;
  /// How long one wait for an image, or for the GPU, may last before the frame is skipped. Android cannot time out an
  /// acquire before API level 30.
  Duration timeout = std::chrono::milliseconds{250};

  vk::SwapchainCreateFlagsKHR flags{};  ///< Passed to the driver.
  const void* next = nullptr;           ///< `VkSwapchainCreateInfoKHR::pNext`. It is read at every rebuild.

  /// Above 0 and at most 1: each side's share of the window's. Android's display stretches the image at no cost to the
  /// GPU.
  float size_scale = 1;
  /// Takes HDR10, or else scRGB, before any of `formats`. `SwapchainInfo::encoding` tells what to write.
  bool hdr = false;
  /// Given to each HDR swapchain. Without it, the picture is said to be mastered for BT.2020 and 1,000 nits.
  std::optional<vk::HdrMetadataEXT> hdr_metadata{};

  /// For an engine's own cache of framebuffers. It is called once for each swapchain that was made with it, before that
  /// is replaced or destroyed. vkeel first waits for every submit that it knows of, which `per_swapchain` avoids. It
  /// must not call the loop or throw.
  std::function<void(const SwapchainInfo&)> on_destroy{};
};

/// One swapchain. Its handles stay valid until the GPU has finished the last frame that was drawn with them.
struct SwapchainInfo {
  vk::SwapchainKHR handle{};  ///< vkeel owns it.
  /// Counts the swapchains made, from 1. While there is none, this is 0 and the rest is empty.
  std::uint64_t generation = 0;
  vk::Format format = vk::Format::eUndefined;                         ///< Keep render passes and pipelines by it.
  vk::ColorSpaceKHR color_space = vk::ColorSpaceKHR::eSrgbNonlinear;  ///< See also `encoding`.
  vk::PresentModeKHR present_mode = vk::PresentModeKHR::eFifo;        ///< The one in use now.
  vk::ImageUsageFlags usage{};                                        ///< With the optional usage that was granted.
  std::uint32_t layers = 1;                                           ///< Of each image.
  vk::Extent2D extent{};                 ///< Of the images, and so of framebuffers and depth images.
  Rotation rotation{};                   ///< How to turn what is drawn.
  std::vector<vk::Image> images{};       ///< There may be more than were asked for.
  std::vector<vk::ImageView> views{};    ///< Null if the usage is for transfers only.
  Encoding encoding = Encoding::linear;  ///< What a shader must write.
  float size_scale = 1;                  ///< As wished, or 1 where the surface does not allow it.
  vk::CompositeAlphaFlagBitsKHR alpha = vk::CompositeAlphaFlagBitsKHR::eOpaque;  ///< The one in use.
};

/// An acquired image. Submit work that waits for `wait`, signals `signal` and leaves it in `ePresentSrcKHR`.
struct SwapchainImage {
  std::uint32_t index = 0;  ///< Into `SwapchainInfo::images`.
  vk::Image image{};        ///< Its contents are undefined.
  vk::ImageView view{};     ///< Null if the usage is for transfers only.
  SemaphoreUse wait{};      ///< Its stages are those that can write the image first. Start the first barrier from them.
  SemaphoreUse signal{};    ///< Present waits for it.
  bool rebuilt = false;     ///< Nothing has been presented from this swapchain yet.
};

/// What a window's surface offers, for a settings menu. It is empty while there is no surface.
struct SurfaceOffers {
  std::vector<vk::SurfaceFormatKHR> formats{};      ///< Each once, and only those whose extensions are enabled.
  std::vector<vk::PresentModeKHR> present_modes{};  ///< Without the shared ones.
  std::uint32_t min_image_count = 0;                ///< The surface's limit.
  std::uint32_t max_image_count = 0;                ///< 0 if there is no limit.
  bool hdr = false;                                 ///< Whether `SwapchainOptions::hdr` would be granted.
  bool size_scale = false;                          ///< Whether a `size_scale` below 1 would be.
};

}  // namespace vkeel
