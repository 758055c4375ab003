#pragma once

#include "../../core/detail/begin.ipp"
#include "../frame_loop.hpp"
#include "frame_loop_state.hpp"

namespace vkeel {

VKEEL_INLINE FrameLoop::FrameLoop(const Gpu& gpu, FrameLoopOptions options)
    : state_(std::make_unique<detail::FrameLoopState>(gpu, std::move(options))) {}

VKEEL_INLINE void FrameLoop::attach(Window window) { state_->attach(std::move(window)); }

VKEEL_INLINE void FrameLoop::detach() { state_->attach({}); }

VKEEL_INLINE void FrameLoop::notify() const { state_->swapchain().notify(); }

VKEEL_INLINE Outcome<> FrameLoop::prepare() { return state_->prepare(); }

VKEEL_INLINE SurfaceOffers FrameLoop::offers() const { return state_->swapchain().offers(); }

VKEEL_INLINE Outcome<Frame> FrameLoop::begin() { return start(true, nullptr); }

VKEEL_INLINE Outcome<Frame> FrameLoop::pace() { return start(false, nullptr); }

VKEEL_INLINE Outcome<Frame> FrameLoop::begin(const Tick& tick) { return start(true, &tick); }

VKEEL_INLINE Outcome<Frame> FrameLoop::pace(const Tick& tick) { return start(false, &tick); }

VKEEL_INLINE Outcome<> FrameLoop::acquire(const Frame& frame) { return state_->acquire_for(frame.serial_); }

VKEEL_INLINE Result<Ticket> FrameLoop::submit(const Frame& frame, const FrameSubmit& extras) {
  return state_->submit(frame.serial_, extras);
}

VKEEL_INLINE Outcome<> FrameLoop::present(const Frame& frame, const void* next) {
  return state_->present(frame.serial_, next);
}

VKEEL_INLINE Result<Ticket> FrameLoop::submit_now(const Submit& batch) { return state_->submit_apart(batch); }

VKEEL_INLINE const Progress& FrameLoop::progress() const { return state_->progress(); }

VKEEL_INLINE Outcome<> FrameLoop::wait(Ticket ticket, Duration timeout) { return state_->wait(ticket, timeout); }

VKEEL_INLINE void FrameLoop::finish() { state_->finish(); }

VKEEL_INLINE const Gpu& FrameLoop::gpu() const { return state_->swapchain().gpu(); }

VKEEL_INLINE std::uint32_t FrameLoop::frames_in_flight() const { return state_->in_flight(); }

VKEEL_INLINE const SwapchainInfo& FrameLoop::swapchain() const { return state_->swapchain().info(); }

VKEEL_INLINE vk::SurfaceKHR FrameLoop::surface() const { return state_->swapchain().surface(); }

VKEEL_INLINE const SwapchainOptions& FrameLoop::swapchain_options() const { return state_->swapchain().options(); }

VKEEL_INLINE void FrameLoop::set_swapchain_options(SwapchainOptions options) {
  state_->swapchain().set_options(std::move(options));
}

VKEEL_INLINE void FrameLoop::set_target_fps(double target_fps) {
  state_->pacing().set_options(target_fps, pacing_options());
}

VKEEL_INLINE void FrameLoop::set_pacing_options(PacingOptions options) {
  state_->pacing().set_options(target_fps(), std::move(options));
}

VKEEL_INLINE double FrameLoop::target_fps() const { return state_->pacing().target_fps(); }

VKEEL_INLINE const PacingOptions& FrameLoop::pacing_options() const { return state_->pacing().options(); }

VKEEL_INLINE PacingStatus FrameLoop::pacing() const { return state_->pacing().status(); }

VKEEL_INLINE const FrameStatistics& FrameLoop::statistics() const { return state_->pacing().statistics(); }

VKEEL_INLINE void FrameLoop::reset_statistics() { state_->pacing().reset_statistics(); }

VKEEL_INLINE SimulationPacer FrameLoop::simulation() { return state_->pacing().simulation(); }

VKEEL_INLINE void FrameLoop::announce(const ComingLoad& load) { state_->pacing().announce(load); }

VKEEL_INLINE DeletionQueue& FrameLoop::trash() { return state_->trash(); }

VKEEL_INLINE Outcome<Frame> FrameLoop::start(bool with_image, const Tick* tick) {
  const Outcome<> started = state_->start(with_image, tick);
  if (!started) return detail::pass_on<Frame>(started);
  return Frame{state_->current()};
}

VKEEL_INLINE FrameLoop::FrameLoop(FrameLoop&& other) noexcept = default;

VKEEL_INLINE FrameLoop& FrameLoop::operator=(FrameLoop&& other) noexcept {
  if (state_ && this != &other) state_->shut_down();
  state_ = std::move(other.state_);
  return *this;
}

VKEEL_INLINE FrameLoop::~FrameLoop() {
  if (state_) state_->shut_down();
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
