// Buffers and images that remember their last uses, for the automatic barriers of `use_as` in tracking.hpp.
#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "barrier.hpp"
#include "detail/dependency.hpp"

namespace vkeel {

namespace detail {
class BarrierBatch;
}
class TrackedImage;

/// A buffer, or a range of one, with the state of its last uses.
/// The object does not own the buffer, and a copy has its own state. Use it from one thread at a time.
class TrackedBuffer {
 public:
  TrackedBuffer() = default;
  /// Starts tracking a buffer that the GPU is not using. Ranges that do not overlap can be tracked separately.
  explicit TrackedBuffer(vk::Buffer buffer, vk::DeviceSize offset = 0, vk::DeviceSize size = VK_WHOLE_SIZE)
      : buffer_(buffer), offset_(offset), size_(size) {}

  /// Declares that other code used the buffer as `last`, after a barrier of its own.
  void assume(const Use& last) { state_ = detail::AccessState{detail::buffer_access(last)}; }

 private:
  friend class ResourceUse;
  friend class detail::BarrierBatch;

  detail::AccessState state_;
  vk::Buffer buffer_;
  vk::DeviceSize offset_ = 0;
  vk::DeviceSize size_ = 0;
};

/// A range of mip levels and array layers. The part refers to its `TrackedImage`, so write it inside the call.
class ImagePart {
 public:
  /// Returns the part narrowed to these mip levels, counted from the first tracked level.
  [[nodiscard]] ImagePart level(std::uint32_t first, std::uint32_t count = 1) const;
  /// Returns the part narrowed to these array layers, counted from the first tracked layer.
  [[nodiscard]] ImagePart layer(std::uint32_t first, std::uint32_t count = 1) const;
  /// Lets the next use discard the contents of this part. See `TrackedImage::discard`.
  ImagePart discard() const;  // NOLINT(modernize-use-nodiscard): it is a statement too.
  /// Declares that other code used this part as `last`. See `TrackedImage::assume`.
  void assume(const Use& last) const;

 private:
  friend class TrackedImage;
  friend class ResourceUse;
  friend class detail::BarrierBatch;

  struct Span {
    std::uint32_t first = 0;
    std::uint32_t end = UINT32_MAX;

    [[nodiscard]] bool has(std::uint32_t index) const { return index >= first && index < end; }
    [[nodiscard]] bool is_all() const { return first == 0 && end == UINT32_MAX; }
  };

  explicit ImagePart(TrackedImage* image) : image_(image) {}
  static Span span_of(std::uint32_t first, std::uint32_t count, std::uint32_t all);
  /// Gives each level of each layer its own state, unless this part is the whole image.
  void split() const;
  /// Calls `visit(state, level, layer)` for each subresource, or once if they share a state. Call `split` first.
  template <class Visit>
  void for_each_state(const Visit& visit) const;

  TrackedImage* image_;
  Span levels_;
  Span layers_;
};

/// An image with the state of its layouts and last uses. Use it from one thread at a time.
/// The object does not own the image, and a copy has its own state. It allocates only when its parts differ in state.
class TrackedImage {
 public:
  TrackedImage() = default;
  /// Starts tracking a new image. The aspects, levels, layers and initial layout come from `info`.
  TrackedImage(vk::Image image, const vk::ImageCreateInfo& info);
  /// Starts tracking an image with undefined contents. `level` and `layer` need real counts, not `whole_image`.
  explicit TrackedImage(vk::Image image, const vk::ImageSubresourceRange& range = whole_image())
      : image_(image), range_(detail::raw_struct(range)) {}

  /// Returns the part with these mip levels.
  [[nodiscard]] ImagePart level(std::uint32_t first, std::uint32_t count = 1) { return all().level(first, count); }
  /// Returns the part with these array layers.
  [[nodiscard]] ImagePart layer(std::uint32_t first, std::uint32_t count = 1) { return all().layer(first, count); }

  /// Lets the next use discard the contents. That use still waits for the previous use. Returns this image.
  TrackedImage& discard() {
    all().discard();
    return *this;
  }
  /// Declares that other code, such as a render pass, used the image as `last` and left it in that layout.
  void assume(const Use& last) { all().assume(last); }

 private:
  friend class ImagePart;
  friend class ResourceUse;
  friend class detail::BarrierBatch;

  [[nodiscard]] ImagePart all() { return ImagePart{this}; }
  /// Treats an unknown count as one part.
  [[nodiscard]] static std::uint32_t parts_in(std::uint32_t count) { return count == UINT32_MAX ? 1 : count; }
  [[nodiscard]] VkImageSubresourceRange range_of(std::uint32_t level, std::uint32_t layer) const;
  void join_equal_parts();

  detail::AccessState whole_;
  std::vector<detail::AccessState> parts_;  ///< The layers of each level in order. Empty while `whole_` applies.
  vk::Image image_;
  VkImageSubresourceRange range_{};
};

template <class Visit>
void ImagePart::for_each_state(const Visit& visit) const {
  if (image_->parts_.empty()) return visit(image_->whole_, 0, 0);
  const std::uint32_t levels = TrackedImage::parts_in(image_->range_.levelCount);
  const std::uint32_t layers = TrackedImage::parts_in(image_->range_.layerCount);
  for (std::uint32_t level = levels_.first; level < levels && level < levels_.end; ++level) {
    for (std::uint32_t layer = layers_.first; layer < layers && layer < layers_.end; ++layer)
      visit(image_->parts_[std::size_t{level} * layers + layer], level, layer);
  }
}

/// A resource and its next use. The object refers to the resource, so write it inside the call.
class ResourceUse {
 public:
  /// Pairs a buffer with its next use. The use's layout is ignored.
  ResourceUse(TrackedBuffer& buffer, const Use& use) : buffer_(&buffer), next_(detail::buffer_access(use)) {}
  /// Pairs an image with its next use. The use must have a layout.
  ResourceUse(TrackedImage& image, const Use& use) : ResourceUse(image.all(), use) {}
  /// Pairs a part of an image with its next use. The use must have a layout.
  ResourceUse(const ImagePart& part, const Use& use) : part_(part), next_(detail::image_access(use)) {
    assert(use.layout != vk::ImageLayout::eUndefined && "vkeel: an image's use needs a layout; see discard()");
  }

 private:
  friend class detail::BarrierBatch;

  TrackedBuffer* buffer_ = nullptr;
  ImagePart part_{nullptr};
  detail::Access next_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/tracked.ipp"
#endif
