#include "picture.hpp"

#include <stb/stb_image_resize.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <new>

#include "../../common/png.hpp"

namespace phone {
namespace {

using Color = std::array<double, 3>;

double from_bits(std::uint64_t texel, unsigned shift, unsigned bits) {
  const std::uint64_t most = (1U << bits) - 1;
  return static_cast<double>((texel >> shift) & most) / static_cast<double>(most);
}

double from_half(std::uint64_t half) {
  const auto exponent = static_cast<int>((half >> 10U) & 0x1FU);
  const double value = std::ldexp(1 + static_cast<double>(half & 0x3FFU) / 1024, exponent - 15);
  return (half & 0x8000U) != 0 ? 0 : value;
}

Color decode_texel(std::uint64_t texel, VkFormat format) {
  switch (format) {
    case VK_FORMAT_R5G6B5_UNORM_PACK16:
      return {from_bits(texel, 11, 5), from_bits(texel, 5, 6), from_bits(texel, 0, 5)};
    case VK_FORMAT_A2B10G10R10_UNORM_PACK32:
      return {from_bits(texel, 0, 10), from_bits(texel, 10, 10), from_bits(texel, 20, 10)};
    case VK_FORMAT_A2R10G10B10_UNORM_PACK32:
      return {from_bits(texel, 20, 10), from_bits(texel, 10, 10), from_bits(texel, 0, 10)};
    case VK_FORMAT_R16G16B16A16_SFLOAT: return {from_half(texel), from_half(texel >> 16U), from_half(texel >> 32U)};
    default: return {from_bits(texel, 0, 8), from_bits(texel, 8, 8), from_bits(texel, 16, 8)};
  }
}

/// Linear light with sRGB's primaries, where 1 is the 203 nits of ordinary white.
Color from_hdr10(Color color) {
  for (double& each : color) {
    const double root = std::pow(each, 32.0 / 2523);
    each = 10'000.0 / 203 *
           std::pow(std::max(root - 107.0 / 128, 0.0) / (2413.0 / 128 - 2392.0 / 128 * root), 8192.0 / 1305);
  }
  const auto [r, g, b] = color;
  return {1.6605 * r - 0.5876 * g - 0.0728 * b, -0.1246 * r + 1.1329 * g - 0.0083 * b,
          -0.0182 * r - 0.1006 * g + 1.1187 * b};
}

/// What is brighter than ordinary white is clipped.
Pixel as_srgb(Color color, VkColorSpaceKHR space) {
  if (space == VK_COLOR_SPACE_HDR10_ST2084_EXT) color = from_hdr10(color);
  const bool is_linear = is_hdr(space) || space == VK_COLOR_SPACE_BT709_LINEAR_EXT;
  Pixel pixel{};
  for (std::size_t i = 0; i < pixel.size(); ++i) {
    double value = std::clamp(color[i], 0.0, 1.0);
    if (is_linear) value = value < 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
    pixel[i] = static_cast<std::uint8_t>(std::lround(255 * value));
  }
  return pixel;
}

template <class Source>
Picture painted(Size size, const Source& source) {
  Picture picture{size};
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) picture.at(x, y) = source(x, y);
  }
  return picture;
}

Picture resized(const Picture& from, Size size, stbir_filter filter) {
  if (size == from.size()) return from;
  Picture to{size};
  if (stbir_resize_uint8_generic(
          from.at(0, 0).data(), static_cast<int>(from.size().width), static_cast<int>(from.size().height), 0,
          to.at(0, 0).data(), static_cast<int>(size.width), static_cast<int>(size.height), 0, 3,
          STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP, filter, STBIR_COLORSPACE_LINEAR, nullptr) == 0)
    throw std::bad_alloc{};
  return to;
}

}  // namespace

std::size_t Picture::texel_bytes(VkFormat format) {
  if (format == VK_FORMAT_R5G6B5_UNORM_PACK16) return 2;
  return format == VK_FORMAT_R16G16B16A16_SFLOAT ? 8 : 4;
}

Picture Picture::decode(const void* texels, VkSurfaceFormatKHR format, Size size) {
  const std::size_t bytes = texel_bytes(format.format);
  return painted(size, [&](std::uint32_t x, std::uint32_t y) {
    std::uint64_t texel = 0;
    std::memcpy(&texel, static_cast<const char*>(texels) + (std::size_t{y} * size.width + x) * bytes, bytes);
    return as_srgb(decode_texel(texel, format.format), format.colorSpace);
  });
}

Picture Picture::turned_anticlockwise() const {
  // The right-hand column becomes the top row.
  return painted(size_.turned(true), [&](std::uint32_t x, std::uint32_t y) { return at(size_.width - 1 - y, x); });
}

Picture Picture::mirrored() const {
  return painted(size_, [&](std::uint32_t x, std::uint32_t y) { return at(size_.width - 1 - x, y); });
}

Picture Picture::stretched(Size size) const { return resized(*this, size, STBIR_FILTER_BOX); }

Picture Picture::enlarged(Size size) const { return resized(*this, size, STBIR_FILTER_TRIANGLE); }

void Picture::save_png(const std::string& file) const {
  tools::save_png(file, static_cast<int>(size_.width), static_cast<int>(size_.height), pixels_.data());
}

Picture Shot::as_seen() const {
  Picture picture = image;
  for (unsigned i = 0; i < drawn_with.quarters; ++i) picture = picture.turned_anticlockwise();
  if (drawn_with.mirrored) picture = picture.mirrored();
  return picture.size().is_miniature_of(window.size) ? picture.enlarged(window.size) : picture.stretched(window.size);
}

}  // namespace phone
