// How far the GPU has come, and whether the device is lost.
#pragma once

#include <optional>
#include <utility>

#include "../../core/detail/logging.hpp"
#include "../gpu_wait.hpp"

namespace vkeel::detail {

/// Remembers the answers, and makes a loss of the device final.
class TicketTracker {
 public:
  TicketTracker(GpuWait wait, const LogSink& sink) : wait_(std::move(wait)), sink_(sink) {}

  [[nodiscard]] bool can_wait() const { return static_cast<bool>(wait_); }

  /// Two ways to learn of submits that are not presented.
  void submitted(Ticket ticket) { latest_ = ticket > latest_ ? ticket : latest_; }
  void follow(std::function<Ticket()> latest) { ask_latest_ = std::move(latest); }
  [[nodiscard]] Ticket latest() {
    if (ask_latest_) submitted(ask_latest_());
    return latest_;
  }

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
      log(sink_, Severity::error, {"device_lost"}, {"the device is lost: ", error.message()});
    }
    return loss_ ? *loss_ : error;
  }
  [[nodiscard]] const std::optional<Error>& loss() const { return loss_; }

 private:
  GpuWait wait_;
  const LogSink& sink_;
  std::function<Ticket()> ask_latest_;
  Ticket latest_ = 0;
  Ticket passed_ = 0;
  std::optional<Error> loss_;
};

}  // namespace vkeel::detail
