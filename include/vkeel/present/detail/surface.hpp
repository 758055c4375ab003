// The surface of an attached window, and what it last reported.
#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "../../core/detail/failure.hpp"
#include "../../core/detail/logging.hpp"
#include "../../core/detail/own_features.hpp"
#include "../../core/detail/surface_request.hpp"
#include "../../core/gpu.hpp"
#include "../../core/window.hpp"
#include "../../display/detail/extent.hpp"
#include "../../display/detail/formats.hpp"
#include "../../display/swapchain_plan.hpp"
#include "../swapchain_options.hpp"
#include "offers.hpp"

namespace vkeel::detail {

[[nodiscard]] constexpr VkImageUsageFlags usage_allowed_by(VkFormatFeatureFlags features) {
  VkImageUsageFlags usage = ~VkImageUsageFlags{0};
  const auto needs = [&](VkFormatFeatureFlags feature, VkImageUsageFlags use) {
    if ((features & feature) == 0) usage &= ~use;
  };
  needs(VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, VK_IMAGE_USAGE_STORAGE_BIT);
  needs(VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, VK_IMAGE_USAGE_SAMPLED_BIT);
  needs(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT,
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT);
  return usage;
}

/// Its swapchains must be destroyed before it is closed.
class Surface {
 public:
  explicit Surface(const Gpu& gpu) : gpu_(gpu) {}
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;
  ~Surface() { close(); }

  void set_window(Window window) {
    close();
    window_ = std::move(window);
    has_had_surface_ = false;
    has_had_swapchain_ = false;
    disabled_.clear();
  }

  [[nodiscard]] const OptionalParts& disabled() const { return disabled_; }
  [[nodiscard]] bool is_disabled(const OptionalPart& part) const { return std::ranges::count(disabled_, part) > 0; }
  void disable(OptionalParts parts) {
    disabled_ = std::move(parts);
    forget_lists();
  }

  /// Adds what the last `plan` could do without.
  void add_optional_parts(const SwapchainPlan& plan, const SwapchainOptions& options, OptionalParts& parts) const {
    const auto add = [&](const OptionalPart& part) {
      if (std::ranges::count(parts, part) == 0) parts.push_back(part);
    };
    if (formats_.size() > 1) add({OptionalPart::format, plan.format, plan.color_space});
    if (plan.present_mode != VK_PRESENT_MODE_FIFO_KHR) add({OptionalPart::present_mode, plan.present_mode});
    if (plan.usage != raw(options.usage)) add({OptionalPart::optional_usage});
    if (plan.min_image_count > minimum_images()) add({OptionalPart::spare_images});
  }

  void swapchain_made() { has_had_swapchain_ = true; }
  [[nodiscard]] bool has_had_swapchain() const { return has_had_swapchain_; }
  [[nodiscard]] const Window& window() const { return window_; }
  [[nodiscard]] bool has_window() const { return static_cast<bool>(window_); }
  [[nodiscard]] bool is_borrowed() const { return static_cast<bool>(window_.borrowed_surface); }
  [[nodiscard]] bool is_open() const { return handle_ != VK_NULL_HANDLE; }
  [[nodiscard]] VkSurfaceKHR handle() const { return handle_; }

  [[nodiscard]] SurfaceOffers offers() const {
    if (!is_open()) return {};
    const VkSurfaceCapabilitiesKHR& limits = facts_.capabilities;
    SurfaceOffers all{.min_image_count = limits.minImageCount, .max_image_count = limits.maxImageCount};
    for (const SurfaceFormat& each : formats_) {
      const vk::SurfaceFormatKHR format{static_cast<vk::Format>(each.format),
                                        static_cast<vk::ColorSpaceKHR>(each.color_space)};
      std::erase(all.formats, format);
      all.formats.push_back(format);
      all.hdr = all.hdr || (is_hdr_format(raw_struct(format)) && may_be_hdr());
    }
    for (const VkPresentModeKHR mode : modes_) {
      if (is_ordinary(mode)) all.present_modes.push_back(static_cast<vk::PresentModeKHR>(mode));
    }
    all.size_scale =
        limits.currentExtent.width != size_is_open && limits.minImageExtent.width < limits.maxImageExtent.width;
    return all;
  }
  [[nodiscard]] const std::vector<VkPresentModeKHR>& modes() const { return modes_; }

  /// Null where presents need none.
  [[nodiscard]] PresentGate* gate() {
    if (!std::exchange(has_asked_for_gate_, true) && window_.make_gate) gate_ = window_.make_gate();
    return gate_.get();
  }
  void forget_gate() {
    gate_.reset();
    has_asked_for_gate_ = false;
  }

  /// Whether to plan for four images where three are requested. True if that is news.
  bool set_adds_image(bool adds) {
    if (std::exchange(adds_image_, adds) == adds) return false;
    forget_plan();
    return true;
  }

  /// Gives the vote that the window has. Android keeps one for as long as the window lives, so `close` withdraws it.
  double vote(double rate) {
    if (window_.request_frame_rate && std::exchange(vote_, rate) != rate) window_.request_frame_rate(rate);
    return vote_;
  }

  void close() {
    vote(0);
    forget_gate();
    if (is_open() && !is_borrowed()) table().vkDestroySurfaceKHR(raw(gpu_.instance), handle_, request().allocator);
    handle_ = VK_NULL_HANDLE;
    forget_lists();
  }

  /// Formats and present modes are asked for again at the next `plan`. They change when a window changes display.
  void forget_lists() {
    has_lists_ = false;
    forget_plan();
  }
  /// Call it when the options change. Until then `plan` repeats itself while the surface does.
  void forget_plan() { plan_.reset(); }

  /// Whether this result, from a surface made just now, says that the window itself is dead.
  [[nodiscard]] bool means_window_is_gone(VkResult result) const {
    if (result == VK_ERROR_SURFACE_LOST_KHR) return true;
    // For a window that never worked, these are usually the application's mistake.
    const bool cannot_connect = result == VK_ERROR_NATIVE_WINDOW_IN_USE_KHR || result == VK_ERROR_INITIALIZATION_FAILED;
    return (cannot_connect && !is_open() && (has_had_surface_ || quirks_.has(Quirk::dead_window_refuses_surface))) ||
           (result == VK_ERROR_INITIALIZATION_FAILED && quirks_.has(Quirk::dead_window_fails_initialization));
  }

  /// Whether the last `plan` failed for want of any way to present, which is also how some windows say that they have
  /// gone.
  [[nodiscard]] bool offers_nothing() const { return is_open() && (!has_lists_ || formats_.empty()); }

  /// A surface that leaves its size to the application never reports a resize, so the window is asked instead.
  [[nodiscard]] bool window_has_new_size() const {
    if (facts_.capabilities.currentExtent.width != size_is_open || !facts_.window_size) return false;
    const vk::Extent2D size = window_.size();
    return size.width != facts_.window_size->width || size.height != facts_.window_size->height;
  }

  /// Opens the surface if need be, asks it afresh, and says which swapchain suits it.
  [[nodiscard]] Outcome<SwapchainPlan> plan(const SwapchainOptions& options) {
    const std::optional<SwapchainPlan> last = std::exchange(plan_, std::nullopt);
    const SurfaceFacts before = facts_;
    Result<> step = is_open() ? Result<>{} : open();
    if (step && (!has_lists_ || formats_.empty())) step = read_lists(options);
    if (step) {
      step = check("vkGetPhysicalDeviceSurfaceCapabilitiesKHR",
                   table().vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical(), handle_, &facts_.capabilities));
    }
    if (!step) return step.error();
    make_sane(facts_.capabilities);
    if (quirks_.has(Quirk::zero_size_means_dead_window) && is_empty(facts_.capabilities.currentExtent)) {
      return call_failed("querying the window's size", VK_ERROR_SURFACE_LOST_KHR);
    }
    facts_.window_size.reset();
    if (window_.size) facts_.window_size = raw_struct(window_.size());
    // Android lists dozens of formats, and ranking them takes longer than the rest of a frame.
    Outcome<SwapchainPlan> plan = last && answers_as(before) ? *last : plan_swapchain(facts_, to_request(options));
    if (!plan) return plan;
    plan_ = *plan;
    report_alpha(plan->alpha, static_cast<VkCompositeAlphaFlagBitsKHR>(options.alpha));
    return plan;
  }

  /// What it said at the last `plan`.
  [[nodiscard]] std::uint32_t minimum_images() const { return facts_.capabilities.minImageCount; }
  [[nodiscard]] vk::Extent2D size() const {
    const VkExtent2D extent = facts_.window_size.value_or(facts_.capabilities.currentExtent);
    return {extent.width, extent.height};
  }
  /// Whether the last `plan` is this old one, or would be had MAILBOX not raised the surface's minimum.
  [[nodiscard]] bool suits(const SwapchainPlan& old, std::uint32_t old_minimum, const SwapchainOptions& options) const {
    if (plan_ == old) return true;
    if (!quirks_.has(Quirk::image_minimum_follows_mode) || old.present_mode != VK_PRESENT_MODE_MAILBOX_KHR)
      return false;
    SurfaceFacts facts = facts_;
    facts.capabilities.minImageCount = old_minimum;
    const Outcome<SwapchainPlan> plan = plan_swapchain(facts, to_request(options));
    return plan && *plan == old;
  }

 private:
  [[nodiscard]] const Dispatcher& table() const { return gpu_.dispatch(); }
  [[nodiscard]] VkPhysicalDevice physical() const { return raw(gpu_.physical_device); }
  [[nodiscard]] SurfaceRequest request() const { return request_for(window_, gpu_.instance, table(), gpu_.allocator); }

  [[nodiscard]] bool answers_as(const SurfaceFacts& before) const {
    const auto& [was, is] = std::pair{before.window_size, facts_.window_size};
    return std::memcmp(&before.capabilities, &facts_.capabilities, sizeof facts_.capabilities) == 0 &&
           (was && is ? was->width == is->width && was->height == is->height : !was && !is);
  }
  [[nodiscard]] SwapchainRequest to_request(const SwapchainOptions& options) const {
    return {{reinterpret_cast<const VkSurfaceFormatKHR*>(options.formats.data()), options.formats.size()},
            {reinterpret_cast<const VkPresentModeKHR*>(options.present_modes.data()), options.present_modes.size()},
            raw(options.usage),
            is_disabled({OptionalPart::optional_usage}) ? 0 : raw(options.optional_usage),
            is_disabled({OptionalPart::spare_images})
                ? 0
                : options.image_count + (adds_image_ && options.image_count == 3 ? 1 : 0),
            options.min_image_count,
            options.layers,
            static_cast<VkCompositeAlphaFlagBitsKHR>(options.alpha),
            options.pre_rotate,
            options.size_scale,
            options.hdr && may_be_hdr()};
  }

  void report_alpha(VkCompositeAlphaFlagBitsKHR planned, VkCompositeAlphaFlagBitsKHR requested) {
    if (planned == requested || planned == VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR) return;
    if (std::exchange(reported_alpha_, requested) == requested) return;
    log(gpu_.log, Severity::warning, {"optional_dropped", "composite alpha"},
        {"the surface does not offer composite alpha ", static_cast<int>(requested), ", so the swapchain uses ",
         static_cast<int>(planned)});
  }

  [[nodiscard]] bool may_be_hdr() const { return !quirks_.has(Quirk::hdr_formats_overstated) || has_hdr_metadata_; }

  Result<> open() {
    if (!gpu_.present || table().vkCreateSwapchainKHR == nullptr) {
      return refusal(ErrorCode::invalid_argument,
                     {"this Gpu cannot present: it is headless, or lacks VK_KHR_swapchain"});
    }
    VkSurfaceKHR surface = raw(window_.borrowed_surface);
    if (!is_borrowed()) {
      VkResult result = window_.create_surface(request(), &surface);
      result = made(result, surface);
      if (result < 0) return call_failed("creating the window's surface", result);
    }
    handle_ = surface;
    has_had_surface_ = true;
    return {};
  }

  Result<> read_lists(const SwapchainOptions& options) {
    formats_.clear();
    VkBool32 supported = VK_FALSE;
    VkResult result =
        table().vkGetPhysicalDeviceSurfaceSupportKHR(physical(), gpu_.present.family, handle_, &supported);
    if (result < 0) return call_failed("vkGetPhysicalDeviceSurfaceSupportKHR", result);
    if (supported == VK_FALSE) {
      return refusal(ErrorCode::unsupported,
                     {"queue family ", gpu_.present.family, " of ", gpu_.name(),
                      " cannot present to this window; set ContextOptions::window to get a GPU and a queue that can"});
    }
    result = enumerate(modes_, [&](std::uint32_t* count, VkPresentModeKHR* data) {
      return table().vkGetPhysicalDeviceSurfacePresentModesKHR(physical(), handle_, count, data);
    });
    if (result < 0) return call_failed("vkGetPhysicalDeviceSurfacePresentModesKHR", result);
    std::erase_if(modes_, [&](VkPresentModeKHR mode) {
      return !can_use(gpu_, mode) || is_disabled({OptionalPart::present_mode, mode});
    });
    std::vector<VkSurfaceFormatKHR> offered;
    result = enumerate(offered, [&](std::uint32_t* count, VkSurfaceFormatKHR* data) {
      return table().vkGetPhysicalDeviceSurfaceFormatsKHR(physical(), handle_, count, data);
    });
    if (result < 0) return call_failed("vkGetPhysicalDeviceSurfaceFormatsKHR", result);
    for (const VkSurfaceFormatKHR& each : offered) {
      if (!can_use(gpu_, each, options) || is_disabled({OptionalPart::format, each.format, each.colorSpace})) continue;
      VkFormatProperties properties{};
      table().vkGetPhysicalDeviceFormatProperties(physical(), each.format, &properties);
      formats_.push_back({each.format, each.colorSpace, usage_allowed_by(properties.optimalTilingFeatures)});
    }
    has_lists_ = true;
    facts_.formats = formats_;
    facts_.present_modes = modes_;
    return {};
  }

  const Gpu& gpu_;
  Quirks quirks_ = gpu_.quirks();
  Window window_;
  VkSurfaceKHR handle_ = VK_NULL_HANDLE;
  bool has_had_surface_ = false;  ///< This and the next are of this window.
  bool has_had_swapchain_ = false;
  bool has_hdr_metadata_ = gpu_.enabled.has_extension(hdr_metadata_extension);
  double vote_ = 0;
  bool adds_image_ = false;
  bool has_lists_ = false;
  bool has_asked_for_gate_ = false;
  std::shared_ptr<PresentGate> gate_;
  std::vector<SurfaceFormat> formats_;
  std::vector<VkPresentModeKHR> modes_;
  SurfaceFacts facts_;
  std::optional<SwapchainPlan> plan_;  ///< For those facts.
  OptionalParts disabled_;
  std::optional<VkCompositeAlphaFlagBitsKHR> reported_alpha_;
};

}  // namespace vkeel::detail
