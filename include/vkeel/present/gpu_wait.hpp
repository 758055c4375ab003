// How a swapchain learns how far the GPU has come.
#pragma once

#include <functional>

#include "../core/log.hpp"
#include "../sync/progress.hpp"

namespace vkeel {

/// Waits until the GPU has passed a ticket, as `vkWaitSemaphores` or `vkWaitForFences` would: `VK_SUCCESS`,
/// `VK_TIMEOUT` or an error. The timeout may be zero or `forever`. Tickets are the engine's own numbers, above 0 and
/// never falling, and passing one means having passed all before it.
using GpuWait = std::function<VkResult(Ticket ticket, Duration timeout)>;

}  // namespace vkeel
