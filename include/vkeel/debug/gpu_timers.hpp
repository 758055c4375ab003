// Nested timers around GPU work. Reading them never waits: the results come some frames later.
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

/// How much a `GpuTimers` can hold, and where its results go.
struct GpuTimersOptions {
  /// When a frame begins, the GPU must have finished the one this many before it. Give the loop's own number.
  std::uint32_t frames_in_flight = 2;
  std::uint32_t scopes_per_frame = 64;  ///< Further scopes are labelled, but not timed.
  std::optional<std::uint32_t>
      family{};            ///< Of the queue. By default the graphics queue's, or else the compute queue's.
  Trace* trace = nullptr;  ///< Gets every result too. It must outlive the timers.
};

/// One `GpuScope`, as the GPU ran it.
struct GpuTiming {
  detail::ScopeName name{};  ///< `name.text()` is a copy of the first 47 bytes.
  std::uint32_t depth = 0;   ///< How many scopes enclose it.
  /// On the steady clock, but only roughly: the GPU's times are moved just so far that none is before its recording.
  Time start{};
  Duration duration{};  ///< From the scope's start to its end.
};

/// Measures the GPU's time for each `GpuScope`.
/// On a queue without timestamps, scopes are only labels and there are no results. Destroying it does not wait for the
/// GPU. One thread at a time.
class GpuTimers {
 public:
  /// Makes its query pool, if the queue has timestamps.
  [[nodiscard]] static Result<GpuTimers> create(const Gpu& gpu, const GpuTimersOptions& options = {});

  /// Before any scope of the frame and outside a render pass, in the first of its command buffers to be submitted.
  /// `number` rises by one for each frame that is submitted, so giving it again says that the last was dropped.
  void begin_frame(vk::CommandBuffer commands, std::uint64_t number);

  /// Of the latest frame that has been read, in the order in which the scopes began. Good until `begin_frame`.
  [[nodiscard]] std::span<const GpuTiming> results() const { return results_; }
  /// The number of the frame that `results` is of.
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

/// Times and labels the commands that are recorded while it lives. It must go before the command buffer is ended.
/// Keep it out of multiview render passes, where a timestamp takes a query for each view.
/// It belongs to the thread that uses its timers. For recording on several threads, give each its own `GpuTimers`.
class GpuScope : detail::Pinned {
 public:
  /// Times and labels what is recorded until it is destroyed.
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
