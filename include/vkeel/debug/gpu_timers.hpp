// Nested timestamp queries around GPU work. The results arrive a few frames later, so reading them never waits.
//
//   timers->begin_frame(frame->commands(), frame->number());
//   { const vkeel::GpuScope scope{*timers, frame->commands(), "shadows"}; draw_shadows(); }
//   for (const vkeel::GpuTiming& each : timers->results()) show(each.name.text(), each.depth, each.duration);
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "../core/detail/owned.hpp"
#include "../core/detail/pinned.hpp"
#include "labels.hpp"
#include "trace.hpp"

namespace vkeel {

/// The capacity, queue family and trace of a `GpuTimers`.
struct GpuTimersOptions {
  /// The loop's number of frames in flight. When frame N begins, the GPU must have finished frame N minus this number.
  std::uint32_t frames_in_flight = 2;
  std::uint32_t scopes_per_frame = 64;  ///< The most scopes to time in a frame. Further scopes are only labelled.
  /// The queue family. The default is the graphics family, or else the compute family.
  std::optional<std::uint32_t> family{};
  Trace* trace = nullptr;  ///< An optional trace that also receives every result. The trace must outlive the timers.
};

/// The measured time of one `GpuScope`.
struct GpuTiming {
  detail::ScopeName name{};  ///< The scope's name. `name.text()` returns its first 47 bytes.
  std::uint32_t depth = 0;   ///< The number of enclosing scopes.
  /// The approximate start on the steady clock. GPU times are shifted just enough that no scope precedes its recording.
  Time start{};
  Duration duration{};  ///< The time from the scope's start to its end.
};

/// Measures the GPU time of each `GpuScope`.
/// On a queue without timestamps, scopes are only labels and there are no results. The destructor does not wait for the
/// GPU. Use the timers on one thread at a time.
class GpuTimers {
 public:
  /// Creates the timers, with a query pool if the queue supports timestamps.
  [[nodiscard]] static Result<GpuTimers> create(const Gpu& gpu, const GpuTimersOptions& options = {});

  /// Starts a frame. Call this before the frame's first scope, outside a render pass, in the command buffer that is
  /// submitted first. `number` rises by one for each submitted frame. A repeated number marks the last frame as
  /// dropped.
  void begin_frame(vk::CommandBuffer commands, std::uint64_t number);

  /// Returns the timings of the latest frame that was read, in the order the scopes began. Valid until `begin_frame`.
  [[nodiscard]] std::span<const GpuTiming> results() const { return results_; }
  /// Returns the number of the frame that `results` describes.
  [[nodiscard]] std::uint64_t results_frame() const { return results_frame_; }

 private:
  friend class GpuScope;

  struct Frame {
    std::uint64_t number = 0;
    Time recorded{};
    std::vector<GpuTiming> scopes;
  };

  GpuTimers(const Gpu& gpu, const GpuTimersOptions& options);

  [[nodiscard]] std::uint32_t queries_per_frame() const { return detail::count_of(ticks_); }
  [[nodiscard]] std::uint32_t first_query() const { return *current_ * queries_per_frame(); }
  [[nodiscard]] Duration between(std::uint64_t from, std::uint64_t to) const;

  /// Gives the query for the scope's end.
  std::optional<std::uint32_t> open(VkCommandBuffer commands, const char* name) {
    const std::uint32_t depth = depth_++;
    if (!current_ || 2 * frames_[*current_].scopes.size() == ticks_.size()) return std::nullopt;
    std::vector<GpuTiming>& scopes = frames_[*current_].scopes;
    const std::uint32_t query = first_query() + 2 * detail::count_of(scopes);
    scopes.push_back({name, depth});
    write(commands, query);
    return query + 1;
  }
  /// Both ends wait for the work before them, so that a scope is not charged for its predecessors.
  void write(VkCommandBuffer commands, std::uint32_t query) const {
    gpu_->dispatch().vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, detail::raw(pool_.handle()),
                                         query);
  }

  void read(Frame& frame);

  std::shared_ptr<const Gpu> gpu_;
  Trace* trace_;
  detail::Owned<vk::QueryPool> pool_;
  std::uint64_t mask_ = 0;
  std::vector<Frame> frames_;
  std::vector<std::uint64_t> ticks_;
  std::optional<std::uint32_t> current_;
  std::uint32_t depth_ = 0;
  std::vector<GpuTiming> results_;
  std::uint64_t results_frame_ = 0;
  Time origin_{};
  std::uint64_t origin_tick_ = 0;
};

/// Times and labels the commands that are recorded during its lifetime. Destroy it before ending the command buffer.
/// Do not use a scope inside a multiview render pass, where a timestamp takes one query for each view.
/// Use a scope on the thread that uses its timers. To record on several threads, create a `GpuTimers` for each.
class GpuScope : detail::Pinned {
 public:
  /// Times and labels the commands that are recorded until this object is destroyed.
  [[nodiscard]] GpuScope(GpuTimers& timers, vk::CommandBuffer commands, const char* name, const LabelColor& color = {})
      : label_(*timers.gpu_, commands, name, color),
        timers_(timers),
        commands_(detail::raw(commands)),
        end_(timers.open(commands_, name)) {}
  ~GpuScope() {
    --timers_.depth_;
    if (end_) timers_.write(commands_, *end_);
  }

 private:
  Label label_;
  GpuTimers& timers_;
  VkCommandBuffer commands_;
  std::optional<std::uint32_t> end_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/gpu_timers.ipp"
#endif
