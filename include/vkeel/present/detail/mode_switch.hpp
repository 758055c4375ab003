// The present modes that a swapchain can change between without a rebuild, by VK_EXT_swapchain_maintenance1.
#pragma once

#include <algorithm>
#include <vector>

#include "../../core/detail/own_features.hpp"
#include "../../core/detail/raw.hpp"
#include "../../core/gpu.hpp"
#include "../../display/swapchain_plan.hpp"
#include "offers.hpp"

namespace vkeel::detail {

class ModeSwitch {
 public:
  ModeSwitch() = default;
  /// It leaves out a mode that would need more images than the plan has, so it costs nothing unless it is used.
  ModeSwitch(const Gpu& gpu, VkSurfaceKHR surface, const SwapchainPlan& plan,
             const std::vector<VkPresentModeKHR>& offered) {
    if (!gpu.enabled.has_feature(present_fence_feature) ||
        !gpu.enabled.has_extension("VK_KHR_get_surface_capabilities2") ||
        gpu.dispatch().vkGetPhysicalDeviceSurfaceCapabilities2KHR == nullptr)
      return;
    const Answer own = ask(gpu, surface, plan.present_mode);
    if (own.images == UINT32_MAX) return;
    least_images_ = own.images;
    if (own.images > plan.min_image_count) return;  // Another mode would be left with the spare image and its latency.
    modes_.push_back(plan.present_mode);
    for (const VkPresentModeKHR mode : offered) {
      if (!has(mode) && is_ordinary(mode) && own.allows(mode) && ask(gpu, surface, mode).images <= plan.min_image_count)
        modes_.push_back(mode);
    }
    if (modes_.size() == 1) modes_.clear();
  }

  /// The minimum for the plan's own mode, which can be above the surface's: Android 14 asks one more for MAILBOX.
  [[nodiscard]] std::uint32_t least_images() const { return least_images_; }

  /// Gives the `pNext` for the swapchain. An application that lists modes there switches them itself.
  [[nodiscard]] const void* extend_creation(const void* next) {
    for (const auto* link = static_cast<const VkBaseInStructure*>(next); link != nullptr; link = link->pNext) {
      if (link->sType == VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_MODES_CREATE_INFO_EXT) modes_.clear();
    }
    if (modes_.empty()) return next;
    creation_ = {VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_MODES_CREATE_INFO_EXT, const_cast<void*>(next), count_of(modes_),
                 modes_.data()};
    return &creation_;
  }

  [[nodiscard]] bool switch_to(VkPresentModeKHR mode) {
    if (!has(mode)) return false;
    mode_ = mode;
    has_switched_ = true;
    return true;
  }

  /// Gives the `pNext` for a present.
  [[nodiscard]] const void* extend_present(const void* next) {
    if (!has_switched_) return next;
    present_ = {VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_MODE_INFO_EXT, const_cast<void*>(next), 1, &mode_};
    return &present_;
  }

 private:
  struct Answer {
    static constexpr std::uint32_t most = 8;
    std::uint32_t images = UINT32_MAX;
    std::uint32_t count = 0;
    VkPresentModeKHR compatible[most] = {};

    [[nodiscard]] bool allows(VkPresentModeKHR mode) const {
      return std::count(compatible, compatible + std::min<std::uint32_t>(count, most), mode) > 0;
    }
  };

  static Answer ask(const Gpu& gpu, VkSurfaceKHR surface, VkPresentModeKHR mode) {
    Answer answer;
    VkSurfacePresentModeEXT which{VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_EXT, nullptr, mode};
    const VkPhysicalDeviceSurfaceInfo2KHR info{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SURFACE_INFO_2_KHR, &which, surface};
    VkSurfacePresentModeCompatibilityEXT list{VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_COMPATIBILITY_EXT, nullptr,
                                              Answer::most, answer.compatible};
    auto limits = make<VkSurfaceCapabilities2KHR>(VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_2_KHR, &list);
    if (gpu.dispatch().vkGetPhysicalDeviceSurfaceCapabilities2KHR(raw(gpu.physical_device), &info, &limits) < 0)
      return {};
    answer.images = limits.surfaceCapabilities.minImageCount;
    answer.count = list.presentModeCount;
    return answer;
  }

  [[nodiscard]] bool has(VkPresentModeKHR mode) const { return std::ranges::count(modes_, mode) > 0; }

  std::vector<VkPresentModeKHR> modes_;
  VkPresentModeKHR mode_ = VK_PRESENT_MODE_FIFO_KHR;
  std::uint32_t least_images_ = 0;
  bool has_switched_ = false;
  VkSwapchainPresentModesCreateInfoEXT creation_{};
  VkSwapchainPresentModeInfoEXT present_{};
};

}  // namespace vkeel::detail
