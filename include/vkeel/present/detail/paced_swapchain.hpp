// The steps of a `Swapchain` that has been asked to pace.
#pragma once

#include <utility>

#include "frame_pacing.hpp"

namespace vkeel::detail {

/// Through it, a program that never paces links none of the pacing.
class SwapchainSteps {
 public:
  SwapchainSteps() = default;
  SwapchainSteps(const SwapchainSteps&) = delete;
  SwapchainSteps& operator=(const SwapchainSteps&) = delete;
  virtual ~SwapchainSteps() = default;

  virtual void window_changed() = 0;
  virtual void take_options() = 0;
  virtual Outcome<SwapchainImage> acquire() = 0;
  virtual Outcome<> present(const SwapchainImage& image, Ticket ticket, const void* next) = 0;
};

class PacedSwapchain final : public SwapchainSteps {
 public:
  explicit PacedSwapchain(SwapchainState& swapchain) : swapchain_(swapchain) {}

  [[nodiscard]] FramePacing& pacing() { return pacing_; }

  Outcome<FramePlan> pace(const Tick* tick) {
    is_begun_ = false;
    pacing_.frame_requested(tick);
    if (!pacing_.is_due()) return Skip::not_due;
    // The application may have acquired first, and a rebuild would take its image away.
    if (!swapchain_.holds_image()) {
      if (const Outcome<> ready = swapchain_.prepare(); !ready) return pass_on<FramePlan>(ready);
    }
    pacing_.wait_for_start();
    const FramePlan plan = pacing_.begin();
    is_begun_ = true;
    return plan;
  }

  void window_changed() override {
    is_begun_ = false;
    pacing_.window_changed();
  }

  void take_options() override {
    if (!is_begun_) pacing_.take_options();
  }

  Outcome<SwapchainImage> acquire() override {
    return pacing_.not_as_work([&] { return swapchain_.acquire(); });
  }

  Outcome<> present(const SwapchainImage& image, Ticket ticket, const void* next) override {
    if (!swapchain_.holds_image() || !std::exchange(is_begun_, false)) return swapchain_.present(image, ticket, next);
    pacing_.submitted(0, ticket);
    Outcome<> done = swapchain_.present(image, ticket, pacing_.before_present(next));
    pacing_.after_present(static_cast<bool>(done));
    return done;
  }

 private:
  SwapchainState& swapchain_;
  FramePacing pacing_{swapchain_};
  bool is_begun_ = false;
};

}  // namespace vkeel::detail
