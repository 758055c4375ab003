#pragma once

#include <utility>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/surface_request.hpp"
#include "../select.hpp"
#include "ranking.hpp"

namespace vkeel {

namespace detail {

inline Result<std::vector<Candidate>> rank_for_window(const Instance& instance, const ContextOptions& options) {
  if (auto checked = check_features(options.device); !checked) return checked.error();
  const auto gpus = list_gpus(instance);
  if (!gpus) return gpus.error();
  const Window& window = options.window;
  if (options.headless || !window) return rank(instance, *gpus, options, VK_NULL_HANDLE);
  if (!instance.enabled().has_extension("VK_KHR_surface")) {
    return Error{ErrorCode::missing_extension, "a window needs VK_KHR_surface, which the instance does not have"};
  }
  if (window.borrowed_surface) return rank(instance, *gpus, options, raw(window.borrowed_surface));

  const SurfaceRequest request =
      request_for(window, instance.handle(), instance.dispatch(), state_of(instance).allocator);
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  VkResult result = window.create_surface(request, &surface);
  result = made(result, surface);
  // The window has gone for now, which is no fault of a GPU's.
  if (result == VK_ERROR_SURFACE_LOST_KHR) return rank(instance, *gpus, options, VK_NULL_HANDLE);
  if (result < 0) return call_failed("creating the window's surface", result);
  auto ranked = rank(instance, *gpus, options, surface);
  // While a surface exists, neither a swapchain's own surface nor OpenGL ES can connect to an Android window.
  instance.dispatch().vkDestroySurfaceKHR(request.instance, surface, request.allocator);
  return ranked;
}

}  // namespace detail

VKEEL_INLINE Result<std::vector<Candidate>> rank_devices(const Instance& instance, const ContextOptions& options) {
  auto ranked = detail::rank_for_window(instance, options);
  if (!ranked) return ranked;
  const Result<> allowed = detail::check_losses(options.crash_marker, detail::raw_struct(ranked->front().properties));
  if (!allowed) return allowed.error();
  return ranked;
}

VKEEL_INLINE Result<Candidate> select_device(const Instance& instance, const ContextOptions& options) {
  auto ranked = rank_devices(instance, options);
  if (!ranked) return ranked.error();
  if (ranked->front().suitable()) return std::move(ranked->front());
  return detail::refuse_all(*ranked);
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
