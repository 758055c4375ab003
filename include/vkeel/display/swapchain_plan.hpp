// Chooses the swapchain's parameters. The choice is a pure function of what the surface reports and what the
// application requests. `Swapchain` calls it, and recreates the swapchain when the result changes.
#pragma once

#include "../core/result.hpp"
#include "detail/plan_types.hpp"

namespace vkeel {

/// Returns the swapchain parameters for a surface. `request` has the members of `SwapchainOptions` that depend on the
/// surface, in C types, with spans for its lists. Skips with `Skip::zero_size` while the surface has no area. Fails
/// with `ErrorCode::unsupported` if the surface lacks something required. Allocates only for an error message.
[[nodiscard]] Outcome<detail::SwapchainPlan> plan_swapchain(const detail::SurfaceFacts& surface,
                                                            const detail::SwapchainRequest& request);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/swapchain_plan.ipp"
#endif
