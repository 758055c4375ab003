// How a swapchain learns how far the GPU has come, and that the device is lost.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "../core/log.hpp"
#include "../sync/progress.hpp"

namespace vkeel {

/// Waits until the GPU has passed a ticket, as `vkWaitSemaphores` or `vkWaitForFences` would: `VK_SUCCESS`,
/// `VK_TIMEOUT` or an error. The timeout may be zero or `forever`. Tickets are the engine's own numbers, above 0 and
/// never falling, and passing one means having passed all before it.
using GpuWait = std::function<VkResult(Ticket ticket, Duration timeout)>;

namespace detail {

/// Remembers the answers, and makes a loss of the device final.
class GpuState {
 public:
  GpuState(GpuWait wait, const LogSink& sink) : wait_(std::move(wait)), sink_(sink) {}

  [[nodiscard]] bool can_wait() const { return static_cast<bool>(wait_); }

  [[nodiscard]] VkResult wait(Ticket ticket, Duration timeout) {
    if (ticket <= passed_) return VK_SUCCESS;
    const VkResult result = wait_(ticket, timeout);
    if (result == VK_SUCCESS) passed_ = ticket;
    if (result == VK_ERROR_DEVICE_LOST) note(call_failed("waiting for the GPU", result));
    return result;
  }
  [[nodiscard]] bool has_passed(Ticket ticket) { return wait(ticket, Duration{0}) == VK_SUCCESS; }
  /// For when something is about to be destroyed.
  void finish(Ticket ticket) {
    insist([&] { return wait(ticket, forever); });
  }

  /// Every error passes through here on its way to the application.
  Error note(const Error& error) {
    if (error.code() == ErrorCode::device_lost && !loss_) {
      loss_ = error;
      log(sink_, Severity::error, {"the device is lost: ", error.message()});
    }
    return loss_ ? *loss_ : error;
  }
  [[nodiscard]] const std::optional<Error>& loss() const { return loss_; }

 private:
  GpuWait wait_;
  const LogSink& sink_;
  Ticket passed_ = 0;
  std::optional<Error> loss_;
};

}  // namespace detail
}  // namespace vkeel
