#pragma once

#include "../swapchain.hpp"
#include "swapchain_state.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel {

VKEEL_INLINE Swapchain::Swapchain(const Gpu& gpu, GpuWait wait, SwapchainOptions options)
    : state_(std::make_unique<detail::SwapchainState>(gpu, std::move(options), std::move(wait))) {}

VKEEL_INLINE void Swapchain::attach(Window window) { state_->attach(std::move(window)); }

VKEEL_INLINE void Swapchain::detach() { state_->attach({}); }

VKEEL_INLINE void Swapchain::notify() const { state_->notify(); }

VKEEL_INLINE const SwapchainOptions& Swapchain::options() const { return state_->options(); }

VKEEL_INLINE void Swapchain::set_options(SwapchainOptions options) { state_->set_options(std::move(options)); }

VKEEL_INLINE Outcome<> Swapchain::prepare() { return state_->prepare(); }

VKEEL_INLINE Outcome<SwapchainImage> Swapchain::acquire() { return state_->acquire(); }

VKEEL_INLINE Outcome<> Swapchain::present(const SwapchainImage& image, Ticket ticket, const void* next) {
  return state_->present(image, ticket, next);
}

VKEEL_INLINE const SwapchainInfo& Swapchain::info() const { return state_->info(); }

VKEEL_INLINE vk::SurfaceKHR Swapchain::surface() const { return state_->surface(); }

VKEEL_INLINE void Swapchain::used_by(Ticket ticket) { state_->tickets().submitted(ticket); }

VKEEL_INLINE void Swapchain::follow(std::function<Ticket()> latest) { state_->tickets().follow(std::move(latest)); }

VKEEL_INLINE detail::Dependents* Swapchain::dependents() const { return state_->dependents(); }

VKEEL_INLINE Swapchain::Swapchain(Swapchain&& other) noexcept = default;
VKEEL_INLINE Swapchain& Swapchain::operator=(Swapchain&& other) noexcept = default;
VKEEL_INLINE Swapchain::~Swapchain() = default;

}  // namespace vkeel

#include "../../core/detail/end.ipp"
