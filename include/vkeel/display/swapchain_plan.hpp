// Which swapchain to make: a pure function from what the surface reports and what the application requests.
// `Swapchain` calls it, and rebuilds when the answer changes.
#pragma once

#include "../core/result.hpp"
#include "detail/plan_types.hpp"

namespace vkeel {

/// The request has the members of `SwapchainOptions` that depend on the surface, in C types, with spans for its lists.
/// Skips with `Skip::zero_size` while there is nothing to draw into, and fails with `ErrorCode::unsupported` when
/// something required is not on offer. It allocates only for an error's message.
[[nodiscard]] Outcome<detail::SwapchainPlan> plan_swapchain(const detail::SurfaceFacts& surface,
                                                            const detail::SwapchainRequest& request);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/swapchain_plan.ipp"
#endif
