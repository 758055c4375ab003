#pragma once

#include <algorithm>
#include <functional>

#include "../../core/detail/begin.ipp"
#include "../tracked.hpp"

namespace vkeel {
namespace detail {

[[nodiscard]] constexpr vk::ImageAspectFlags aspects_of(vk::Format format) {
  using Aspect = vk::ImageAspectFlagBits;
  if (format < vk::Format::eD16Unorm || format > vk::Format::eD32SfloatS8Uint) return Aspect::eColor;
  if (format == vk::Format::eS8Uint) return Aspect::eStencil;
  return format < vk::Format::eS8Uint ? Aspect::eDepth : Aspect::eDepth | Aspect::eStencil;
}

}  // namespace detail

VKEEL_INLINE TrackedImage::TrackedImage(vk::Image image, const vk::ImageCreateInfo& info)
    : TrackedImage(image, {detail::aspects_of(info.format), 0, info.mipLevels, 0, info.arrayLayers}) {
  assume({.layout = info.initialLayout});
}

VKEEL_INLINE VkImageSubresourceRange TrackedImage::range_of(std::uint32_t level, std::uint32_t layer) const {
  if (parts_.empty()) return range_;
  const auto one_of = [](std::uint32_t count) { return count == UINT32_MAX ? count : 1; };
  return {range_.aspectMask, range_.baseMipLevel + level, one_of(range_.levelCount), range_.baseArrayLayer + layer,
          one_of(range_.layerCount)};
}

VKEEL_INLINE void TrackedImage::join_equal_parts() {
  if (parts_.empty() || std::ranges::adjacent_find(parts_, std::not_equal_to{}) != parts_.end()) return;
  whole_ = parts_.front();
  parts_.clear();
}

VKEEL_INLINE ImagePart::Span ImagePart::span_of(std::uint32_t first, std::uint32_t count, std::uint32_t all) {
  assert(all != UINT32_MAX && "vkeel: level() and layer() need a TrackedImage with real counts");
  assert(first <= all && (count == UINT32_MAX || count <= all - first) &&
         "vkeel: the image has no such level or layer");
  if (all == UINT32_MAX) return {};
  return {first, std::uint64_t{first} + count < all ? first + count : UINT32_MAX};
}

VKEEL_INLINE void ImagePart::split() const {
  if (!image_->parts_.empty() || (levels_.is_all() && layers_.is_all())) return;
  const std::size_t levels = TrackedImage::parts_in(image_->range_.levelCount);
  image_->parts_.assign(levels * TrackedImage::parts_in(image_->range_.layerCount), image_->whole_);
}

VKEEL_INLINE ImagePart ImagePart::level(std::uint32_t first, std::uint32_t count) const {
  ImagePart part = *this;
  part.levels_ = span_of(first, count, image_->range_.levelCount);
  return part;
}

VKEEL_INLINE ImagePart ImagePart::layer(std::uint32_t first, std::uint32_t count) const {
  ImagePart part = *this;
  part.layers_ = span_of(first, count, image_->range_.layerCount);
  return part;
}

VKEEL_INLINE ImagePart ImagePart::discard() const {
  split();
  for_each_state([](detail::AccessState& state, std::uint32_t, std::uint32_t) { state.discard(); });
  return *this;
}

VKEEL_INLINE void ImagePart::assume(const Use& last) const {
  const detail::AccessState after{detail::image_access(last)};
  split();
  for_each_state([&](detail::AccessState& state, std::uint32_t, std::uint32_t) { state = after; });
  image_->join_equal_parts();
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
