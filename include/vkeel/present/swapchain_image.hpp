// What `Swapchain::acquire` gives.
#pragma once

#include <cstdint>

#include "../sync/submit.hpp"

namespace vkeel {

/// An acquired image. Submit work that waits for `wait`, signals `signal` and leaves it in `ePresentSrcKHR`.
struct SwapchainImage {
  std::uint32_t index = 0;  ///< Into `SwapchainInfo::images`.
  vk::Image image{};        ///< Its contents are undefined.
  vk::ImageView view{};     ///< Null if the usage is for transfers only.
  SemaphoreUse wait{};      ///< Its stages are those that can write the image first. Start the first barrier from them.
  SemaphoreUse signal{};    ///< Present waits for it.
  bool rebuilt = false;     ///< Nothing has been presented from this swapchain yet.
};

}  // namespace vkeel
