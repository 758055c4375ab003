#pragma once

#include <memory>
#include <utility>

#include "../../core/detail/begin.ipp"
#include "../swapchain.hpp"
#include "presenter.hpp"

namespace vkeel {

VKEEL_INLINE void PresentControls::notify() const { presenter_->notify(); }
VKEEL_INLINE vk::SurfaceKHR PresentControls::surface() const { return vk::SurfaceKHR{presenter_->surface().handle()}; }
VKEEL_INLINE SurfaceOffers PresentControls::offers() const { return presenter_->surface().offers(); }
VKEEL_INLINE void PresentControls::set_target_fps(double target_fps) {
  presenter_->pacing().edit().target_fps = target_fps > 0 ? target_fps : 0;
}
VKEEL_INLINE void PresentControls::set_pacing_options(PacingOptions options) {
  presenter_->pacing().edit().options = std::move(options);
}
VKEEL_INLINE double PresentControls::target_fps() const { return presenter_->pacing().requested().target_fps; }
VKEEL_INLINE const PacingOptions& PresentControls::pacing_options() const {
  return presenter_->pacing().requested().options;
}
VKEEL_INLINE PacingStatus PresentControls::pacing() const { return presenter_->pacing().status(); }
VKEEL_INLINE const FrameStatistics& PresentControls::statistics() const { return presenter_->pacing().statistics(); }
VKEEL_INLINE void PresentControls::reset_statistics() { presenter_->pacing().reset_statistics(); }
VKEEL_INLINE SimulationPacer PresentControls::simulation() { return presenter_->pacing().simulation(); }
VKEEL_INLINE void PresentControls::announce(const ComingLoad& load) { presenter_->pacing().announce(load); }

VKEEL_INLINE Swapchain::Swapchain(const Gpu& gpu, GpuWait wait, SwapchainOptions options)
    : Swapchain(std::make_unique<detail::EngineProgress>(std::move(wait)), gpu, std::move(options)) {}

VKEEL_INLINE Swapchain::Swapchain(std::unique_ptr<detail::GpuProgress> progress, const Gpu& gpu,
                                  SwapchainOptions options)
    : owned_(detail::make_opaque<detail::Presenter>(gpu, std::move(options), std::move(progress))) {
  presenter_ = owned_.get();
}

VKEEL_INLINE void Swapchain::attach(Window window) { presenter_->attach(std::move(window)); }
VKEEL_INLINE void Swapchain::detach() { attach({}); }
VKEEL_INLINE const SwapchainOptions& Swapchain::options() const { return presenter_->options(); }
VKEEL_INLINE void Swapchain::set_options(SwapchainOptions options) { presenter_->set_options(std::move(options)); }
VKEEL_INLINE void Swapchain::used_by(Ticket ticket) { presenter_->progress().add_submit(ticket); }
VKEEL_INLINE detail::RenderTarget& Swapchain::target() const { return *presenter_->target(); }

VKEEL_INLINE Outcome<> Swapchain::prepare() {
  const Outcome<> ready = presenter_->prepare();
  return ready ? ready : presenter_->report(ready, Duration{0});
}

VKEEL_INLINE Outcome<FramePlan> Swapchain::start(const Tick* tick) {
  const Outcome<> requested = presenter_->request_frame(tick, 0);
  if (!requested) return presenter_->report<FramePlan>(requested, idle_sleep);
  const Outcome<FramePlan> plan = presenter_->start_frame(false);
  return plan ? plan : presenter_->report<FramePlan>(plan, idle_sleep);
}

VKEEL_INLINE Outcome<SwapchainImage> Swapchain::acquire() {
  return presenter_->pacing().not_as_work([&]() -> Outcome<SwapchainImage> {
    const Outcome<> acquired = presenter_->prepare_and_acquire();
    return acquired ? target().image : presenter_->report<SwapchainImage>(acquired, idle_sleep);
  });
}

VKEEL_INLINE Outcome<> Swapchain::present(const SwapchainImage& image, Ticket ticket, const void* next) {
  if (!presenter_->holds_image() || target().image.signal.semaphore != image.signal.semaphore)
    return presenter_->report(Error{ErrorCode::invalid_argument, "present needs the last acquired image"});
  presenter_->progress().add_frame(ticket);
  const Outcome<> done = presenter_->present(ticket, next);
  return done ? done : presenter_->report(done, Duration{0});
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
