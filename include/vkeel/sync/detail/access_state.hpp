// The rules of tracking: from what has happened to a buffer, or to one level of one layer, and from its next use, to
// the smallest dependency that is right.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

#include "access_table.hpp"

namespace vkeel::detail {

struct Scope {
  VkPipelineStageFlags2 stages = 0;
  VkAccessFlags2 access = 0;

  friend constexpr bool operator==(const Scope&, const Scope&) = default;
};

/// A buffer's layout is always undefined.
struct Access : Scope {
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

struct Dependency {
  Scope source{};
  Scope destination{};
  VkImageLayout old_layout = VK_IMAGE_LAYOUT_UNDEFINED;
  VkImageLayout new_layout = VK_IMAGE_LAYOUT_UNDEFINED;
  std::uint32_t old_family = VK_QUEUE_FAMILY_IGNORED;
  std::uint32_t new_family = VK_QUEUE_FAMILY_IGNORED;

  /// Whether a barrier is needed.
  constexpr explicit operator bool() const { return destination.stages != 0; }
  friend constexpr bool operator==(const Dependency&, const Dependency&) = default;
};

class AccessState {
 public:
  constexpr AccessState() = default;
  /// As after a barrier that led to this access, and the access itself.
  constexpr explicit AccessState(const Access& last) { start_again(last, last.layout); }

  [[nodiscard]] constexpr VkImageLayout layout() const { return layout_; }
  /// The next `advance` gives the acquire, so its layout must be `layout()`.
  [[nodiscard]] constexpr bool is_released() const { return old_family_ != new_family_; }

  /// True if `advance` would neither give a dependency nor change anything.
  [[nodiscard]] constexpr bool allows(const Access& next) const {
    return next.layout == layout_ && writes_of(next) == 0 && is_visible(next);
  }

  /// A release has promised its layouts to the acquire, so the contents are then kept.
  constexpr void discard() {
    if (!is_released()) layout_ = VK_IMAGE_LAYOUT_UNDEFINED;
  }

  constexpr Dependency advance(const Access& next) { return allows(next) ? Dependency{} : change(next); }

  /// `advance`, for an access that it does not allow yet.
  constexpr Dependency change(const Access& next) {
    if (is_released()) return acquire(next);
    Dependency needed{write_, next, layout_, next.layout};
    const bool is_transition = next.layout != layout_;
    if (!is_transition && writes_of(next) == 0) {
      if (write_.stages == 0) needed.destination.stages = 0;
      readers_ |= next.stages & ~host;
      // Forgetting the oldest costs at most a needless barrier.
      visible_[2] = visible_[1];
      visible_[1] = visible_[0];
      visible_[0] = next;
      return needed;
    }
    // The readers' barriers have made the last write available, so only they are waited for. The destination's access
    // stays if there was a write, because validation asks for it on any bytes that they did not read.
    needed.source = before_write();
    if (!is_transition && write_.stages == 0) needed.destination = {readers_ != 0 ? next.stages : 0};
    if (next.stages == 0) needed.destination.stages = no_stage;
    start_again({next.stages != 0 ? next.stages : no_stage, next.access}, next.layout);
    return needed;
  }

  /// Gives the first half of a move to another queue family. It must not be released already.
  constexpr Dependency release(VkImageLayout layout, std::uint32_t from, std::uint32_t to) {
    const Dependency half{before_write(), {no_stage}, layout_, layout, from, to};
    *this = {};
    // An image with no contents has nothing to hand over.
    if (half.old_layout == VK_IMAGE_LAYOUT_UNDEFINED && layout != VK_IMAGE_LAYOUT_UNDEFINED) return {};
    released_layout_ = half.old_layout;
    layout_ = layout;
    old_family_ = from;
    new_family_ = to;
    return half;
  }

  friend constexpr bool operator==(const AccessState&, const AccessState&) = default;

 private:
  static constexpr VkPipelineStageFlags2 host = VK_PIPELINE_STAGE_2_HOST_BIT;
  /// As a destination it holds nothing up, and unlike `NONE` a later barrier can chain to it.
  static constexpr VkPipelineStageFlags2 no_stage = VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT;

  /// A submit makes the host's writes visible, so nothing waits for them. An unknown access counts as a write.
  static constexpr VkAccessFlags2 writes_of(const Scope& scope) {
    return scope.access & ~(read_accesses | VK_ACCESS_2_HOST_WRITE_BIT);
  }

  [[nodiscard]] constexpr Scope before_write() const { return readers_ != 0 ? Scope{readers_} : write_; }

  [[nodiscard]] constexpr bool is_visible(const Scope& scope) const {
    const auto is_within = [&](const Scope& seen) {
      return ((scope.stages & ~seen.stages) | (scope.access & ~seen.access)) == 0;
    };
    return is_within(visible_[0]) || is_within(visible_[1]) || is_within(visible_[2]);
  }

  constexpr void start_again(const Scope& last, VkImageLayout image_layout) {
    write_ = {last.stages, writes_of(last)};
    visible_[0] = write_.access == 0 ? last : Scope{};
    visible_[1] = visible_[2] = {};
    readers_ = visible_[0].stages & ~host;
    layout_ = image_layout;
  }

  constexpr Dependency acquire(Access next) {
    if (next.stages == 0) next.stages = no_stage;
    const Dependency half{{}, next, released_layout_, layout_, old_family_, new_family_};
    *this = AccessState{next};
    return half;
  }

  Scope write_;                        ///< After a transition to a read, that read's stages with no access.
  VkPipelineStageFlags2 readers_ = 0;  ///< Since the write.
  Scope visible_[3];                   ///< In each, the write is visible to every access at every stage.
  VkImageLayout layout_ = VK_IMAGE_LAYOUT_UNDEFINED;
  VkImageLayout released_layout_ = VK_IMAGE_LAYOUT_UNDEFINED;  ///< These three are of a release with no acquire yet.
  std::uint32_t old_family_ = 0;
  std::uint32_t new_family_ = 0;
};

}  // namespace vkeel::detail
