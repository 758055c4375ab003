#include "picture.hpp"

#include <stb/stb_image_write.h>
#include <fstream>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <system_error>

namespace phone {
namespace {

std::uint8_t from_bits(std::uint64_t texel, unsigned shift, unsigned bits) {
  const std::uint64_t most = (1U << bits) - 1;
  return static_cast<std::uint8_t>((((texel >> shift) & most) * 255 + most / 2) / most);
}

std::uint8_t from_half(std::uint64_t half) {
  if ((half & 0x8000U) != 0) return 0;
  const auto exponent = static_cast<int>((half >> 10U) & 0x1FU);
  const double value = std::ldexp(1 + static_cast<double>(half & 0x3FFU) / 1024, exponent - 15);
  return static_cast<std::uint8_t>(std::lround(std::min(value, 1.0) * 255));
}

Pixel decode_texel(std::uint64_t texel, VkFormat format) {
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

template <class Source>
Picture painted(Size size, const Source& source) {
  Picture picture{size};
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) picture.at(x, y) = source(x, y);
  }
  return picture;
}

}  // namespace

std::size_t Picture::texel_bytes(VkFormat format) {
  if (format == VK_FORMAT_R5G6B5_UNORM_PACK16) return 2;
  return format == VK_FORMAT_R16G16B16A16_SFLOAT ? 8 : 4;
}

Picture Picture::decode(const void* texels, VkFormat format, Size size) {
  const std::size_t bytes = texel_bytes(format);
  return painted(size, [&](std::uint32_t x, std::uint32_t y) {
    std::uint64_t texel = 0;
    std::memcpy(&texel, static_cast<const char*>(texels) + (std::size_t{y} * size.width + x) * bytes, bytes);
    return decode_texel(texel, format);
  });
}

Picture Picture::turned_anticlockwise() const {
  // The right-hand column becomes the top row.
  return painted(size_.turned(true), [&](std::uint32_t x, std::uint32_t y) { return at(size_.width - 1 - y, x); });
}

Picture Picture::mirrored() const {
  return painted(size_, [&](std::uint32_t x, std::uint32_t y) { return at(size_.width - 1 - x, y); });
}

Picture Picture::stretched(Size size) const {
  if (size == size_) return *this;
  return painted(size, [&](std::uint32_t x, std::uint32_t y) {
    const std::uint32_t left = x * size_.width / size.width;
    const std::uint32_t top = y * size_.height / size.height;
    const std::uint32_t width = std::max((x + 1) * size_.width / size.width - left, 1U);
    const std::uint32_t height = std::max((y + 1) * size_.height / size.height - top, 1U);
    Pixel mean{};
    for (std::size_t channel = 0; channel < mean.size(); ++channel) {
      std::uint64_t sum = 0;
      for (std::uint32_t i = 0; i < width * height; ++i) sum += at(left + i % width, top + i / width)[channel];
      mean[channel] = static_cast<std::uint8_t>(sum / width / height);
    }
    return mean;
  });
}

void Picture::save_png(const std::string& file) const {
  std::ofstream out{file, std::ios::binary};
  const auto put = [](void* to, void* bytes, int count) {
    static_cast<std::ofstream*>(to)->write(static_cast<char*>(bytes), count);
  };
  if (stbi_write_png_to_func(put, &out, static_cast<int>(size_.width), static_cast<int>(size_.height), 3,
                             pixels_.data(), 0) == 0 ||
      !out.flush()) {
    throw std::runtime_error{"cannot write " + file + ": " + std::generic_category().message(errno)};
  }
}

Picture Shot::as_seen() const {
  Picture picture = image;
  for (unsigned i = 0; i < drawn_with.quarters; ++i) picture = picture.turned_anticlockwise();
  if (drawn_with.mirrored) picture = picture.mirrored();
  return picture.stretched(window.size);
}

}  // namespace phone
