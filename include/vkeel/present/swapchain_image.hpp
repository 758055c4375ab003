// What `Swapchain::acquire` gives.
#pragma once

#include <cstdint>

#include "../sync/submit.hpp"

namespace vkeel {

/// An acquired image. Submit work that waits for `wait`, signals `signal` and leaves it in `ePresentSrcKHR`.
struct SwapchainImage {
  std::uint32_t index = 0;
  vk::Image image{};
  vk::ImageView view{};
  SemaphoreUse wait{};  ///< Its stages are those that can write the image first. Start the first barrier from them.
  SemaphoreUse signal{};
  bool rebuilt = false;  ///< Nothing has been presented from this swapchain yet.
};

}  // namespace vkeel
