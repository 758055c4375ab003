#pragma once

#include "../../core/detail/begin.ipp"
#include "../swapchain.hpp"
#include "paced_swapchain.hpp"
#include "swapchain_state.hpp"

namespace vkeel {

VKEEL_INLINE Swapchain::Swapchain(const Gpu& gpu, GpuWait wait, SwapchainOptions options)
    : state_(std::make_unique<detail::SwapchainState>(gpu, std::move(options), std::move(wait))) {}

VKEEL_INLINE void Swapchain::attach(Window window) {
  state_->attach(std::move(window));
  if (steps_) steps_->window_changed();
}

VKEEL_INLINE void Swapchain::detach() { attach({}); }

VKEEL_INLINE void Swapchain::notify() const { state_->notify(); }

VKEEL_INLINE const SwapchainOptions& Swapchain::options() const { return state_->options(); }

VKEEL_INLINE void Swapchain::set_options(SwapchainOptions options) { state_->set_options(std::move(options)); }

VKEEL_INLINE Outcome<> Swapchain::prepare() {
  if (steps_) steps_->take_options();
  return state_->prepare();
}

VKEEL_INLINE Outcome<SwapchainImage> Swapchain::acquire() {
  return state_->idle_unless(steps_ ? steps_->acquire() : state_->acquire());
}

VKEEL_INLINE Outcome<> Swapchain::present(const SwapchainImage& image, Ticket ticket, const void* next) {
  return steps_ ? steps_->present(image, ticket, next) : state_->present(image, ticket, next);
}

VKEEL_INLINE const SwapchainInfo& Swapchain::info() const { return state_->info(); }

VKEEL_INLINE vk::SurfaceKHR Swapchain::surface() const { return state_->surface(); }

VKEEL_INLINE SurfaceOffers Swapchain::offers() const { return state_->offers(); }

VKEEL_INLINE void Swapchain::used_by(Ticket ticket) { state_->tickets().submitted(ticket); }

VKEEL_INLINE Outcome<FramePlan> Swapchain::pace() { return state_->idle_unless(paced().pace(nullptr)); }

VKEEL_INLINE Outcome<FramePlan> Swapchain::pace(const Tick& tick) { return state_->idle_unless(paced().pace(&tick)); }

VKEEL_INLINE void Swapchain::set_target_fps(double target_fps) {
  paced().pacing().set_options(target_fps, pacing_options());
}

VKEEL_INLINE void Swapchain::set_pacing_options(PacingOptions options) {
  paced().pacing().set_options(target_fps(), std::move(options));
}

VKEEL_INLINE double Swapchain::target_fps() const { return paced().pacing().target_fps(); }

VKEEL_INLINE const PacingOptions& Swapchain::pacing_options() const { return paced().pacing().options(); }

VKEEL_INLINE PacingStatus Swapchain::pacing() const { return paced().pacing().status(); }

VKEEL_INLINE const FrameStatistics& Swapchain::statistics() const { return paced().pacing().statistics(); }

VKEEL_INLINE void Swapchain::reset_statistics() { paced().pacing().reset_statistics(); }

VKEEL_INLINE SimulationPacer Swapchain::simulation() { return paced().pacing().simulation(); }

VKEEL_INLINE void Swapchain::announce(const ComingLoad& load) { paced().pacing().announce(load); }

VKEEL_INLINE detail::PacedSwapchain& Swapchain::paced() const {
  if (!steps_) steps_ = std::make_unique<detail::PacedSwapchain>(*state_);
  return static_cast<detail::PacedSwapchain&>(*steps_);
}

VKEEL_INLINE void Swapchain::follow(std::function<Ticket()> latest) { state_->tickets().follow(std::move(latest)); }

VKEEL_INLINE detail::Dependents* Swapchain::dependents() const { return state_->dependents(); }

VKEEL_INLINE Swapchain::Swapchain(Swapchain&& other) noexcept = default;
VKEEL_INLINE Swapchain& Swapchain::operator=(Swapchain&& other) noexcept = default;
VKEEL_INLINE Swapchain::~Swapchain() = default;

}  // namespace vkeel

#include "../../core/detail/end.ipp"
