// How far the GPU has come with the submits that draw to a swapchain.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "../../sync/progress.hpp"

namespace vkeel::detail {

class GpuProgress {
 public:
  /// A lost device, after which nothing can succeed.
  std::optional<Error> final_error;
  /// Set by the presenter.
  std::shared_ptr<FlightRecorder> recorder;
  std::shared_ptr<FrameTrail> trail;

  GpuProgress() = default;
  GpuProgress(const GpuProgress&) = delete;
  GpuProgress& operator=(const GpuProgress&) = delete;
  virtual ~GpuProgress() = default;

  [[nodiscard]] virtual Ticket last_submitted() const = 0;
  virtual void add_submit(Ticket /*ticket*/) {}

  void add_frame(Ticket ticket, VkCommandBuffer commands = nullptr) const {
    trail->add(ticket, recorder->labels, commands);
  }
  void lose(const Error& error) {
    if (!final_error) final_error = error;
    trail->submitted = last_submitted();
    recorder->note_loss();
  }

  [[nodiscard]] VkResult wait(Ticket ticket, Duration timeout) {
    return ticket <= trail->passed.load(std::memory_order_relaxed) ? VK_SUCCESS : ask(ticket, timeout);
  }
  [[nodiscard]] bool has_passed(Ticket ticket) { return wait(ticket, Duration{0}) == VK_SUCCESS; }
  /// For when something is about to be destroyed.
  void finish(Ticket ticket) {
    insist([&] { return wait(ticket, forever); });
  }

 private:
  VkResult ask(Ticket ticket, Duration timeout) {
    const VkResult result = wait_for(ticket, timeout);
    if (result == VK_SUCCESS) trail->passed.store(ticket, std::memory_order_relaxed);
    if (result == VK_ERROR_DEVICE_LOST) lose(call_failed("waiting for the GPU", result));
    return result;
  }

  virtual VkResult wait_for(Ticket ticket, Duration timeout) = 0;
};

template <class Dispatch>
class TicketProgress final : public GpuProgress {
 public:
  explicit TicketProgress(BasicProgress<Dispatch>& progress) : progress_(progress) {}
  [[nodiscard]] Ticket last_submitted() const override { return progress_.submitted(); }

 private:
  VkResult wait_for(Ticket ticket, Duration timeout) override { return result_of(progress_.wait(ticket, timeout)); }

  BasicProgress<Dispatch>& progress_;
};

/// By an engine's own frame numbers.
class EngineProgress final : public GpuProgress {
 public:
  explicit EngineProgress(std::function<VkResult(Ticket, Duration)> wait) : wait_(std::move(wait)) {
    if (!wait_) final_error = Error{ErrorCode::invalid_argument, "Swapchain needs a function to wait for the GPU"};
  }
  [[nodiscard]] Ticket last_submitted() const override { return submitted_; }
  void add_submit(Ticket ticket) override { submitted_ = std::max<Ticket>(submitted_, ticket); }

 private:
  VkResult wait_for(Ticket ticket, Duration timeout) override { return wait_(ticket, timeout); }

  std::function<VkResult(Ticket, Duration)> wait_;
  Ticket submitted_ = 0;
};

}  // namespace vkeel::detail
