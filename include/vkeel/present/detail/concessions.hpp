// The wishes for a swapchain that a driver has turned out not to stand.
#pragma once

#include <string>
#include <vector>

#include "../../core/detail/strings.hpp"
#include "../../display/swapchain_plan.hpp"

namespace vkeel::detail {

/// Each is kept under the name that the log gives it.
struct Concessions {
  static constexpr const char* feedback = "present feedback";
  static constexpr const char* optional_usage = "optional usage";
  static constexpr const char* spare_images = "spare images";

  std::vector<std::string> names;

  [[nodiscard]] static std::string name_of(VkPresentModeKHR mode) {
    return text({"present mode ", static_cast<int>(mode)});
  }
  [[nodiscard]] static std::string name_of(VkFormat format, VkColorSpaceKHR space) {
    return text({"format ", static_cast<int>(format), " in color space ", static_cast<int>(space)});
  }

  [[nodiscard]] bool has(std::string_view name) const { return contains(names, name); }
};

}  // namespace vkeel::detail
