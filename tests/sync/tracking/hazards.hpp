// Finds hazards by the specification's rules for execution and memory dependencies. It shares no code with the tracker,
// and sees only the barriers that a driver would get and the accesses that commands really make.
#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "spy.hpp"

namespace tracking {

/// A buffer's range, or one level of one layer.
struct Cell {
  vk::Buffer buffer{};
  vk::DeviceSize offset = 0;
  vk::Image image{};
  std::uint32_t level = 0;
  std::uint32_t layer = 0;

  [[nodiscard]] bool operator<(const Cell& other) const {
    return std::tie(buffer, offset, image, level, layer) <
           std::tie(other.buffer, other.offset, other.image, other.level, other.layer);
  }
};

struct Touch {
  Cell cell;
  Stage stage;
  Access access;
  Layout layout = Layout::eUndefined;
};

/// A barrier call, or a command.
struct Event {
  Call barriers{};
  std::vector<Touch> touches{};
  bool is_in_pass = false;  ///< The barrier is a render pass's dependency.
};

class Hazards {
 public:
  /// Nothing is under way at first. An image that is not new is taken to be in the layout that is first expected of it.
  static bool are_in(const std::vector<Event>& events, bool are_images_new = false) {
    Hazards model;
    const std::optional<Layout> first = are_images_new ? std::optional{Layout::eUndefined} : std::nullopt;
    for (const Event& event : events) {
      for (const Touch& touch : event.touches) model.cells_[touch.cell].layout = first;
    }
    for (const Event& event : events) {
      for (auto& [cell, state] : model.cells_) model.pass_barriers(cell, state, event.barriers);
      for (const Touch& touch : event.touches) model.check(touch);
      for (const Touch& touch : event.touches) model.apply(touch);
    }
    return model.found_;
  }

 private:
  struct Operation {
    Stages stage;
    Stages precedes{};  ///< By a chain of execution dependencies.
  };
  struct Write {
    Stages stage{};  ///< None for a layout transition.
    vk::AccessFlags2 access{};
    Stages available_before{};
    std::vector<std::pair<Stages, vk::AccessFlags2>> visible_to{};
  };
  struct State {
    std::optional<Layout> layout;
    std::optional<Write> write;
    std::vector<Operation> reads;
  };

  static Stages spelt(Stages stages) {
    if (stages & Stage::eAllCommands) return Stages{~0ULL} & ~Stages{Stage::eHost};
    return stages & Stage::eVertexInput ? stages | Stage::eIndexInput | Stage::eVertexAttributeInput : stages;
  }

  /// With the stages that come before them in a pipeline, or after them.
  static Stages widened(Stages stages, bool earlier) {
    if (stages & (earlier ? Stage::eBottomOfPipe : Stage::eTopOfPipe)) stages |= Stage::eAllCommands;
    stages = spelt(stages);
    std::vector graphics{Stage::eIndexInput,           Stage::eVertexAttributeInput, Stage::eVertexShader,
                         Stage::eEarlyFragmentTests,   Stage::eFragmentShader,       Stage::eLateFragmentTests,
                         Stage::eColorAttachmentOutput};
    if (earlier) std::ranges::reverse(graphics);
    for (std::size_t i = 1; i < graphics.size(); ++i) stages |= stages & graphics[i - 1] ? graphics[i] : Stage::eNone;
    return stages;
  }

  static bool covers(const Barrier& barrier, const Cell& cell) {
    if (barrier.buffer) return barrier.buffer == cell.buffer && barrier.offset == cell.offset;
    const vk::ImageSubresourceRange& range = barrier.subresourceRange;
    const auto has = [](std::uint32_t base, std::uint32_t count, std::uint32_t index) {
      return index >= base && index - base < count;
    };
    return !barrier.image || (barrier.image == cell.image && has(range.baseMipLevel, range.levelCount, cell.level) &&
                              has(range.baseArrayLayer, range.layerCount, cell.layer));
  }

  static bool is_write(Access access) {
    return static_cast<bool>(access & (Access::eShaderStorageWrite | Access::eTransferWrite |
                                       Access::eColorAttachmentWrite | Access::eDepthStencilAttachmentWrite));
  }

  /// True if the first scope has all the reads.
  static bool order_reads(const State& before, State& state, Stages first, Stages second) {
    bool follows_all = true;
    for (std::size_t i = 0; i < before.reads.size(); ++i) {
      const bool follows{first & (before.reads[i].stage | before.reads[i].precedes)};
      if (follows) state.reads[i].precedes |= second;
      follows_all = follows_all && follows;
    }
    return follows_all;
  }

  /// The barriers of one call do not chain with each other, so each sees the state from before the call.
  void pass_barriers(const Cell& cell, State& state, const Call& call) {
    const State before = state;
    std::optional<State> transitioned;
    for (const Barrier& barrier : call) {
      const Stages first = widened(barrier.srcStageMask, true);
      const Stages second = widened(barrier.dstStageMask, false);
      const std::pair destination{spelt(barrier.dstStageMask), spelt_out(barrier.dstAccessMask)};
      bool follows_all = order_reads(before, state, first, second);
      const bool is_covered = covers(barrier, cell);
      if (before.write && state.write) {
        const bool is_available = (first & before.write->available_before) ||
                                  (is_covered && (spelt(barrier.srcStageMask) & before.write->stage) &&
                                   (spelt_out(barrier.srcAccessMask) & before.write->access));
        if (is_available) state.write->available_before |= second;
        if (is_available && is_covered) state.write->visible_to.push_back(destination);
        follows_all = follows_all && is_available;
      }
      if (!is_covered || barrier.oldLayout == barrier.newLayout) continue;
      const bool knows_layout =
          barrier.oldLayout == Layout::eUndefined || barrier.oldLayout == before.layout.value_or(barrier.oldLayout);
      found_ = found_ || !follows_all || !knows_layout || transitioned;
      transitioned = {barrier.newLayout, Write{{}, {}, second, {destination}}, {}};
    }
    if (transitioned) state = *transitioned;
  }

  void check(const Touch& touch) {
    State& state = cells_[touch.cell];
    if (!state.layout) state.layout = touch.layout;
    bool is_safe = state.layout == touch.layout;
    if (is_write(touch.access)) {
      for (const Operation& read : state.reads) is_safe = is_safe && (read.precedes & touch.stage);
    }
    // Like the validation layer, it wants a write to be visible to a later write too.
    if (state.write) {
      is_safe = is_safe && std::ranges::any_of(state.write->visible_to, [&](const auto& scope) {
                  return (scope.first & touch.stage) && (scope.second & touch.access);
                });
    }
    found_ = found_ || !is_safe;
  }

  /// A command lists its reads of a cell before its writes.
  void apply(const Touch& touch) {
    State& state = cells_[touch.cell];
    if (is_write(touch.access)) state = {touch.layout, Write{touch.stage, touch.access}, {}};
    if (!is_write(touch.access)) state.reads.push_back({touch.stage});
  }

  std::map<Cell, State> cells_;
  bool found_ = false;
};

}  // namespace tracking
