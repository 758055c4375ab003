#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "../../core/detail/begin.ipp"
#include "barrier_batch.hpp"

namespace vkeel::detail {

/// Extends the first barrier over the second if they are alike and their ranges make a rectangle.
[[nodiscard]] inline bool extend(VkImageMemoryBarrier2& first, const VkImageMemoryBarrier2& second) {
  constexpr std::size_t from = offsetof(VkImageMemoryBarrier2, srcStageMask);
  constexpr std::size_t to = offsetof(VkImageMemoryBarrier2, subresourceRange.baseMipLevel);
  if (std::memcmp(&first.srcStageMask, &second.srcStageMask, to - from) != 0) return false;
  VkImageSubresourceRange& a = first.subresourceRange;
  const VkImageSubresourceRange& b = second.subresourceRange;
  const auto follows = [](std::uint32_t base, std::uint32_t count, std::uint32_t next, std::uint32_t next_count) {
    return std::uint64_t{base} + count == next && next_count != UINT32_MAX;
  };
  if (a.baseMipLevel == b.baseMipLevel && a.levelCount == b.levelCount &&
      follows(a.baseArrayLayer, a.layerCount, b.baseArrayLayer, b.layerCount)) {
    a.layerCount += b.layerCount;
    return true;
  }
  if (a.baseArrayLayer != b.baseArrayLayer || a.layerCount != b.layerCount ||
      !follows(a.baseMipLevel, a.levelCount, b.baseMipLevel, b.levelCount))
    return false;
  a.levelCount += b.levelCount;
  return true;
}

VKEEL_INLINE void BarrierBatch::add(const VkBufferMemoryBarrier2& barrier) {
  if (buffer_count_ == most) flush();
  buffers_[buffer_count_++] = barrier;
}

VKEEL_INLINE void BarrierBatch::add(const VkImageMemoryBarrier2& barrier) {
  if (image_count_ == most) flush();
  images_[image_count_++] = barrier;
  while (image_count_ > 1 && extend(images_[image_count_ - 2], images_[image_count_ - 1])) --image_count_;
}

VKEEL_INLINE void BarrierBatch::flush() {
  if (buffer_count_ + image_count_ == 0) return;
  record_(device_, commands_,
          {.buffers = list_of<vk::BufferMemoryBarrier2>(buffers_, buffer_count_),
           .images = list_of<vk::ImageMemoryBarrier2>(images_, image_count_)});
  buffer_count_ = image_count_ = 0;
}

/// The barriers of one call are not ordered, so the entries for one state make one use. False if an earlier entry has
/// made it already.
VKEEL_INLINE bool BarrierBatch::join_twins(List<ResourceUse> uses, const ResourceUse& entry, std::uint32_t level,
                                           std::uint32_t layer, Access& joined) {
  for (const ResourceUse& other : uses) {
    const ImagePart& part = other.part_;
    if (other.buffer_ != entry.buffer_ || part.image_ != entry.part_.image_ || &other == &entry) continue;
    if (!part.levels_.has(level) || !part.layers_.has(layer)) continue;
    if (&other < &entry) return false;
    joined.stages |= other.next_.stages;
    joined.access |= other.next_.access;
    if (joined.layout != other.next_.layout) joined.layout = VK_IMAGE_LAYOUT_GENERAL;
  }
  return true;
}

/// Records the dependency that `step(state, next)` gives for each state that the uses name.
template <class Step>
void BarrierBatch::for_each_state(List<ResourceUse> uses, const Step& step) {
  for (const ResourceUse& each : uses) {
    const auto take = [&](AccessState& state, std::uint32_t level, std::uint32_t layer) {
      Access next = each.next_;
      return join_twins(uses, each, level, layer, next) ? step(state, next) : Dependency{};
    };
    if (TrackedBuffer* buffer = each.buffer_) {
      if (const Dependency needed = take(buffer->state_, 0, 0))
        add(barrier_for(needed, buffer->buffer_, buffer->offset_, buffer->size_));
      continue;
    }
    const TrackedImage& image = *each.part_.image_;
    each.part_.for_each_state([&](AccessState& state, std::uint32_t level, std::uint32_t layer) {
      if (const Dependency needed = take(state, level, layer))
        add(barrier_for(needed, image.image_, image.range_of(level, layer)));
    });
  }
  flush();
}

/// The usual case: a few whole resources, each listed once, and no image that is split or released.
VKEEL_INLINE bool BarrierBatch::are_plain(List<ResourceUse> uses) {
  for (const ResourceUse& each : uses) {
    const ImagePart& part = each.part_;
    for (const ResourceUse* other = uses.begin(); other != &each; ++other) {
      if (other->buffer_ == each.buffer_ && other->part_.image_ == part.image_) return false;
    }
    if (each.buffer_ == nullptr &&
        (!part.levels_.is_all() || !part.layers_.is_all() || !part.image_->parts_.empty() ||
         part.image_->whole_.is_released() || each.next_.layout == VK_IMAGE_LAYOUT_UNDEFINED))
      return false;
  }
  return uses.size() <= most;
}

VKEEL_INLINE void BarrierBatch::use_plainly(List<ResourceUse> uses) {
  for (const ResourceUse& each : uses) {
    TrackedBuffer* const buffer = each.buffer_;
    TrackedImage* const image = each.part_.image_;
    const Dependency needed = (buffer != nullptr ? buffer->state_ : image->whole_).advance(each.next_);
    if (!needed) continue;
    if (buffer != nullptr) {
      buffers_[buffer_count_++] = barrier_for(needed, buffer->buffer_, buffer->offset_, buffer->size_);
    } else {
      images_[image_count_++] = barrier_for(needed, image->image_, image->range_);
    }
  }
  flush();
}

VKEEL_INLINE void BarrierBatch::use(List<ResourceUse> uses) {
  if (are_plain(uses)) return use_plainly(uses);
  for (const ResourceUse& each : uses) {
    if (each.buffer_ == nullptr) each.part_.split();
  }
  // An acquire must repeat the release's layouts, so another layout takes a call of its own after it.
  const auto acquire = [](AccessState& state, const Access& next) {
    const bool differs = state.is_released() && state.layout() != next.layout;
    return differs ? state.advance({{next.stages}, state.layout()}) : Dependency{};
  };
  for_each_state(uses, acquire);
  for_each_state(uses, [](AccessState& state, Access next) {
    if (next.layout == VK_IMAGE_LAYOUT_UNDEFINED) next.layout = state.layout();
    return state.advance(next);
  });
  for (const ResourceUse& each : uses) {
    if (each.buffer_ == nullptr) each.part_.image_->join_equal_parts();
  }
}

VKEEL_INLINE void BarrierBatch::release(List<ResourceUse> uses, std::uint32_t from, std::uint32_t to) {
  for (const ResourceUse& each : uses) {
    if (each.buffer_ == nullptr) each.part_.split();
  }
  // What this queue was given and has not used, it must acquire before it can pass it on.
  for_each_state(uses, [](AccessState& state, const Access& /*next*/) {
    return state.is_released() ? state.advance({{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT}, state.layout()}) : Dependency{};
  });
  for_each_state(uses, [&](AccessState& state, const Access& next) { return state.release(next.layout, from, to); });
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
