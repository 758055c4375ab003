#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/failure.hpp"
#include "../swapchain_plan.hpp"
#include "extent.hpp"
#include "formats.hpp"

namespace vkeel {

namespace detail {

constexpr std::optional<SurfaceFormat> choose_format(const SurfaceFacts& surface, const SwapchainRequest& request) {
  constexpr VkSurfaceFormatKHR usual[] = {{VK_FORMAT_R8G8B8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
                                          {VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}};
  const std::span<const VkSurfaceFormatKHR> requested = request.formats.empty() ? usual : request.formats;
  // Early drivers answer with one undefined format to say that any will do.
  if (surface.formats.size() == 1 && surface.formats[0].format == VK_FORMAT_UNDEFINED) {
    return SurfaceFormat{requested.front().format, surface.formats[0].color_space};
  }
  const auto rank = [&](const SurfaceFormat& each) {
    const VkSurfaceFormatKHR offer{each.format, each.color_space};
    return request.hdr && is_hdr_format(offer) ? format_rank(offer, hdr_formats)
                                               : 2 * std::size(hdr_formats) + format_rank(offer, requested);
  };
  std::optional<SurfaceFormat> best;
  for (const SurfaceFormat& offer : surface.formats) {
    if ((request.usage & ~offer.usage) != 0) continue;
    if (!best || rank(offer) < rank(*best)) best = offer;
  }
  return best;
}

constexpr VkPresentModeKHR choose_present_mode(const SurfaceFacts& surface, const SwapchainRequest& request) {
  for (const VkPresentModeKHR requested : request.present_modes) {
    // Android offers these, but they have one image that is never handed back, and usage limits of their own.
    if (requested == VK_PRESENT_MODE_SHARED_DEMAND_REFRESH_KHR ||
        requested == VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR) {
      continue;
    }
    for (const VkPresentModeKHR offered : surface.present_modes) {
      if (offered == requested) return requested;
    }
  }
  return VK_PRESENT_MODE_FIFO_KHR;
}

constexpr VkCompositeAlphaFlagBitsKHR choose_alpha(VkCompositeAlphaFlagsKHR offered,
                                                   VkCompositeAlphaFlagBitsKHR requested) {
  for (const auto alpha : {requested, VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR, VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                           VK_COMPOSITE_ALPHA_PRE_MULTIPLIED_BIT_KHR}) {
    if ((offered & static_cast<VkFlags>(alpha)) != 0) return alpha;
  }
  return VK_COMPOSITE_ALPHA_POST_MULTIPLIED_BIT_KHR;
}

constexpr VkSurfaceTransformFlagBitsKHR choose_transform(const VkSurfaceCapabilitiesKHR& limits, bool pre_rotate) {
  const bool has_identity = (limits.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR) != 0;
  const bool can_follow = limits.currentTransform != VK_SURFACE_TRANSFORM_INHERIT_BIT_KHR &&
                          (limits.supportedTransforms & static_cast<VkFlags>(limits.currentTransform)) != 0;
  return (pre_rotate && can_follow) || !has_identity ? limits.currentTransform : VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
}

/// Android stretches the image over the window, so one that must shrink to fit the limits keeps its shape.
constexpr VkExtent2D shrink_to_fit(VkExtent2D size, VkExtent2D limit) {
  const auto scaled = [](std::uint64_t value, std::uint64_t to, std::uint64_t from) {
    return static_cast<std::uint32_t>((value * to + from / 2) / from);
  };
  if (size.width > limit.width) size = {limit.width, scaled(size.height, limit.width, size.width)};
  if (size.height > limit.height) size = {scaled(size.width, limit.height, size.height), limit.height};
  return size;
}

constexpr VkExtent2D clamp_extent(VkExtent2D size, VkExtent2D low, VkExtent2D high) {
  return {std::min<std::uint32_t>(std::max<std::uint32_t>(size.width, low.width), high.width),
          std::min<std::uint32_t>(std::max<std::uint32_t>(size.height, low.height), high.height)};
}

/// It is left as planned where the surface allows no such size.
constexpr Rotation scaled_down(const SwapchainPlan& plan, VkExtent2D user, float scale,
                               const VkSurfaceCapabilitiesKHR& limits) {
  const auto side = [&](std::uint32_t full) {
    return std::max<std::uint32_t>(static_cast<std::uint32_t>(2 * static_cast<float>(full) * scale + 1) / 2, 1);
  };
  const Rotation smaller = Rotation{plan.pre_transform, user}.drawn_at({side(user.width), side(user.height)});
  const VkExtent2D image = smaller.image_extent();
  const VkExtent2D allowed = clamp_extent(image, limits.minImageExtent, limits.maxImageExtent);
  return allowed.width == image.width && allowed.height == image.height ? smaller : plan.rotation;
}

}  // namespace detail

VKEEL_INLINE Outcome<detail::SwapchainPlan> plan_swapchain(const detail::SurfaceFacts& surface,
                                                           const detail::SwapchainRequest& request) {
  const VkSurfaceCapabilitiesKHR& limits = surface.capabilities;
  if (request.usage == 0 || request.layers == 0) {
    return detail::refusal(
        ErrorCode::invalid_argument,
        {"a swapchain needs at least one usage flag and one layer, but has ", request.usage, " and ", request.layers});
  }
  const bool open = limits.currentExtent.width == detail::size_is_open;
  if (open && !surface.window_size) {
    return detail::refusal(ErrorCode::invalid_argument,
                           {"this surface takes its size from the application, but Window::size is not set"});
  }
  if (const bool is_in_range = request.size_scale > 0 && request.size_scale <= 1; !is_in_range)
    return detail::refusal(ErrorCode::invalid_argument, {"size_scale must be above 0, and at most 1"});
  const VkExtent2D user = open ? *surface.window_size : limits.currentExtent;
  if (detail::is_empty(user) || detail::is_empty(surface.window_size.value_or(user)) ||
      detail::is_empty(limits.maxImageExtent)) {
    return Skip::zero_size;
  }

  const auto unsupported = [](const char* what, std::uint32_t needed, std::uint32_t offered) {
    return detail::refusal(ErrorCode::unsupported,
                           {"the swapchain needs ", what, " ", needed, ", but the surface offers ", offered});
  };
  const std::uint32_t most_images = limits.maxImageCount == 0 ? 0xFFFFFFFFU : limits.maxImageCount;
  if (request.min_image_count > most_images)
    return unsupported("an image count of", request.min_image_count, most_images);
  if (request.layers > limits.maxImageArrayLayers) {
    return unsupported("a layer count of", request.layers, limits.maxImageArrayLayers);
  }
  if ((request.usage & ~limits.supportedUsageFlags) != 0) {
    return unsupported("the usage flags", request.usage, limits.supportedUsageFlags);
  }
  const std::optional<detail::SurfaceFormat> format = detail::choose_format(surface, request);
  if (!format) {
    return detail::refusal(ErrorCode::unsupported, {"none of the surface's ", surface.formats.size(),
                                                    " formats supports the usage flags ", request.usage});
  }

  detail::SwapchainPlan plan;
  plan.format = format->format;
  plan.color_space = format->color_space;
  plan.present_mode = detail::choose_present_mode(surface, request);
  plan.usage = request.usage | (request.optional_usage & limits.supportedUsageFlags & format->usage);
  plan.alpha = detail::choose_alpha(limits.supportedCompositeAlpha, request.alpha);
  plan.min_image_count = std::min<std::uint32_t>(
      std::max<std::uint32_t>({request.image_count, request.min_image_count, limits.minImageCount}), most_images);
  plan.layers = request.layers;
  plan.pre_transform = detail::choose_transform(limits, request.pre_rotate);

  VkExtent2D image = Rotation{plan.pre_transform, user}.image_extent();
  if (!open) image = detail::shrink_to_fit(image, limits.maxImageExtent);
  image = detail::clamp_extent(image, limits.minImageExtent, limits.maxImageExtent);
  if (detail::is_empty(image)) return Skip::zero_size;
  // Swapping the axes once more leads back to user space.
  plan.rotation = {plan.pre_transform, Rotation{plan.pre_transform, image}.image_extent()};
  // A surface that takes its size from the swapchain would shrink, and not stretch it.
  if (!open && request.size_scale < 1) plan.rotation = detail::scaled_down(plan, user, request.size_scale, limits);
  return plan;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
