// Draws one window's frames, through a `FrameLoop` or through a `Swapchain` and its own submits.
#pragma once

#include <vkeel/present/frame_loop.hpp>

#include "machine.hpp"

namespace games {

class Player {
 public:
  Duration cpu = 500us;  ///< This and the next are at the top clocks, and with all the pixels.
  Duration gpu = 500us;
  Duration game_time{};
  double told_frames = 0;  ///< The time that has passed, times `pacing().fps()`.

  Player(Machine& machine, const vkeel::Gpu& device, bool has_own_submits)
      : machine_(machine), window_(machine.add_window()), told_at_(machine.driver.now) {
    if (has_own_submits) {
      progress_ = *vkeel::Progress::create(device, device.graphics);
      swapchain_.emplace(device, progress_);
    } else {
      loop_.emplace(device);
    }
    set_attached(true);
  }

  [[nodiscard]] vkeel::PresentControls& controls() {
    return loop_ ? static_cast<vkeel::PresentControls&>(*loop_) : *swapchain_;
  }
  void set_attached(bool is_attached) {
    const vkeel::Window window = is_attached ? window_ : vkeel::Window{};
    loop_ ? loop_->attach(window) : swapchain_->attach(window);
  }

  /// A tenth of the GPU's work does not follow the pixels.
  static Duration at_scale(Duration full, double pixels) { return scaled(full, 0.1 + 0.9 * pixels); }

  void draw() {
    loop_ ? draw_by_loop() : draw_by_swapchain();
    const Time now = machine_.driver.now;
    told_frames += ratio(now - std::exchange(told_at_, now), 1s) * controls().pacing().fps();
  }

 private:
  void draw_by_loop() {
    const vkeel::Outcome<vkeel::Frame> frame = loop_->begin();
    if (!frame) return;
    game_time += frame->time_step();
    machine_.work(cpu, at_scale(gpu, frame->render_scale().pixels()));
    loop_->present(*frame);
  }

  void draw_by_swapchain() {
    const vkeel::Outcome<vkeel::FramePlan> plan = swapchain_->pace();
    if (!plan) return;
    game_time += plan->step;
    if (progress_.submitted() > 1 && !progress_.wait(progress_.submitted() - 1)) return;
    machine_.work(cpu, at_scale(gpu, swapchain_->pacing().render_scale.pixels()));
    const vkeel::Outcome<vkeel::SwapchainImage> image = swapchain_->acquire();
    if (!image) return;
    static_cast<void>(swapchain_->present(*image, *progress_.submit({.waits = image->wait, .signals = image->signal})));
  }

  Machine& machine_;
  vkeel::Window window_;
  vkeel::Progress progress_;
  std::optional<vkeel::Swapchain> swapchain_;
  std::optional<vkeel::FrameLoop> loop_;
  Time told_at_;
};

}  // namespace games
