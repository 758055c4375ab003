// The compositor's part: from a swapchain image to what a person sees.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "window.hpp"

namespace phone {

using Pixel = std::array<std::uint8_t, 3>;

constexpr bool is_hdr(VkColorSpaceKHR space) {
  return space == VK_COLOR_SPACE_HDR10_ST2084_EXT || space == VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT;
}

class Picture {
 public:
  Picture() = default;
  explicit Picture(Size size, Pixel fill = {}) : size_(size), pixels_(std::size_t{size.width} * size.height, fill) {}

  /// From tightly packed texels in one of the formats that the phone offers.
  [[nodiscard]] static Picture decode(const void* texels, VkSurfaceFormatKHR format, Size size);
  [[nodiscard]] static std::size_t texel_bytes(VkFormat format);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] Pixel& at(std::uint32_t x, std::uint32_t y) { return pixels_[std::size_t{y} * size_.width + x]; }
  [[nodiscard]] const Pixel& at(std::uint32_t x, std::uint32_t y) const {
    return pixels_[std::size_t{y} * size_.width + x];
  }

  [[nodiscard]] Picture turned_anticlockwise() const;
  [[nodiscard]] Picture mirrored() const;
  /// Each new pixel is the mean of the area that it covers.
  [[nodiscard]] Picture stretched(Size size) const;
  /// Filters, as a display's scaler does.
  [[nodiscard]] Picture enlarged(Size size) const;

  /// Throws `std::runtime_error` if the file cannot be written.
  void save_png(const std::string& file) const;

 private:
  Size size_;
  std::vector<Pixel> pixels_;
};

/// One presented frame.
struct Shot {
  Picture image;
  Turn drawn_with;  ///< The swapchain's `preTransform`.
  Shape window;

  [[nodiscard]] Picture as_seen() const;
};

/// Each swapchain image beside what the user sees, with captions.
[[nodiscard]] Picture contact_sheet(const std::vector<Shot>& shots);

}  // namespace phone
