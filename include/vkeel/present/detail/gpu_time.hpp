// How long the GPU works on each frame, and when it finishes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "../../core/detail/queries.hpp"
#include "../../debug/labels.hpp"
#include "../../sync/detail/command_pool.hpp"
#include "feedback/source.hpp"
#include "gpu_progress.hpp"

namespace vkeel::detail {

/// A timestamp before each submit's commands and one after. Destroying it does not wait.
class SubmitTimestamps {
 public:
  static constexpr std::uint32_t slots = 16;

  struct Commands {
    List<vk::CommandBuffer> start{};
    List<vk::CommandBuffer> stop{};
  };

  /// Where the queue has no timestamps, or a call fails, it measures nothing.
  explicit SubmitTimestamps(const Gpu& gpu) : gpu_(gpu), mask_(timestamp_mask(gpu, gpu.graphics.family)) {
    if (mask_ != 0 && !record()) mask_ = 0;
    set_name(gpu, queries_.handle(), "vkeel frame timer");
  }

  [[nodiscard]] Commands commands(std::uint32_t slot) const {
    return mask_ == 0 ? Commands{} : Commands{buffers_[std::size_t{2} * slot], buffers_[std::size_t{2} * slot + 1]};
  }

  /// Frame by frame, once the GPU has finished each.
  [[nodiscard]] std::optional<Duration> read(std::uint32_t slot) {
    std::uint64_t ticks[2] = {};
    if (mask_ == 0 || table().vkGetQueryPoolResults(raw(gpu_.device), raw(queries_.handle()), 2 * slot, 2, sizeof ticks,
                                                    ticks, sizeof ticks[0], VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
      return std::nullopt;
    }
    if (ticks[0] == 0 || ticks[1] == 0) return std::nullopt;
    // The first timestamp may be written while the frame before is still being drawn.
    const std::uint64_t busy =
        std::min<std::uint64_t>((ticks[1] - ticks[0]) & mask_, (ticks[1] - std::exchange(last_end_, ticks[1])) & mask_);
    const double nanoseconds = static_cast<double>(busy) * static_cast<double>(gpu_.properties.limits.timestampPeriod);
    return Duration{static_cast<Duration::rep>(std::min<double>(nanoseconds, 1e12))};
  }

 private:
  [[nodiscard]] const Dispatcher& table() const { return gpu_.dispatch(); }

  bool record() {
    const VkQueryPoolCreateInfo queries{
        VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 2 * slots, 0};
    VkCommandBuffer made[2 * slots] = {};
    if (queries_.create(gpu_, table().vkCreateQueryPool, queries) < 0) return false;
    if (!pool_.create(gpu_, gpu_.graphics.family, 0, made, 2 * slots)) return false;
    for (std::uint32_t query = 0; query < 2 * slots; ++query) {
      buffers_[query] = vk::CommandBuffer{made[query]};
      if (!pool_.begin(buffers_[query], 0)) return false;
      table().vkCmdResetQueryPool(made[query], raw(queries_.handle()), query, 1);
      const auto stage = query % 2 == 0 ? VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT : VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
      table().vkCmdWriteTimestamp(made[query], stage, raw(queries_.handle()), query);
      if (!pool_.end(buffers_[query])) return false;
    }
    return true;
  }

  const Gpu& gpu_;
  Owned<vk::QueryPool> queries_;
  CommandPool pool_;
  vk::CommandBuffer buffers_[2 * slots];
  std::uint64_t mask_;  ///< Of the valid bits; 0 if it measures nothing.
  std::uint64_t last_end_ = 0;
};

/// Tells a pacer when the GPU finished each frame: exactly if the loop was waiting just then, and otherwise by
/// estimate.
class GpuTimeMeter {
 public:
  GpuTimeMeter(const Gpu& gpu, GpuProgress& progress) : gpu_(gpu), progress_(progress) {}

  /// After `collect`. Half of the slots are kept for frames.
  [[nodiscard]] SubmitTimestamps::Commands timer_commands(bool wanted, bool is_frame) {
    is_timing_ = wanted && next_ - oldest_ < (is_frame ? slots : slots / 2);
    if (is_timing_ && !timer_) timer_.emplace(gpu_);
    return is_timing_ ? timer_->commands(static_cast<std::uint32_t>(next_ % slots)) : SubmitTimestamps::Commands{};
  }

  /// An `id` of 0 is for work that counts towards the next frame.
  void submitted(std::uint64_t id, Ticket ticket, Time time) {
    if (next_ - oldest_ == slots) ++oldest_;
    pending_[next_++ % slots] = {id, std::exchange(is_timing_, false), ticket, time};
  }

  /// `was_waiting` says that the time since the last look went on waiting for the GPU.
  void collect(Scheduler& pacer, bool was_waiting = false) {
    if (oldest_ == next_) return;
    while (oldest_ != next_ && progress_.has_passed(oldest().ticket)) finish(pacer, was_waiting);
    last_look_ = time();
  }

  /// After `collect`. True if a frame was finished before then.
  bool wait(Scheduler& pacer, Time until) {
    if (oldest_ == next_) return false;
    const auto passes = [&](Duration timeout) { return progress_.wait(oldest().ticket, timeout); };
    const bool is_finished = wait_until(gpu_.system.clock, until, passes) == VK_SUCCESS;
    if (is_finished) finish(pacer, true);
    last_look_ = time();
    return is_finished;
  }

  /// With no timestamps, a GPU that finishes during the next frame's work is never seen to. Now it is worth a wait.
  [[nodiscard]] bool wants_look() const { return guesses_ >= patience_; }
  /// A late frame may mean that the guess is wrong.
  void frame_was_late() { guesses_ += guesses_ > 0 ? longest_patience / 16 : 0; }

  void wait_for(Scheduler& pacer, std::uint64_t id, Time until) {
    collect(pacer);
    while (oldest_ != next_ && oldest().id <= id && wait(pacer, until)) {
    }
  }

 private:
  static constexpr std::uint32_t slots = SubmitTimestamps::slots;
  static constexpr Duration longest_start_up = ms(4);
  static constexpr int memory = 8;  ///< This and the next two are in frames.
  static constexpr int shortest_patience = 64;
  static constexpr int longest_patience = 256;

  struct Pending {
    std::uint64_t id = 0;
    bool is_timed = false;
    Ticket ticket = 0;
    Time submitted{};
  };

  [[nodiscard]] const Pending& oldest() const { return pending_[oldest_ % slots]; }

  [[nodiscard]] Time time() const { return now(gpu_.system.clock); }

  void finish(Scheduler& pacer, bool just_now) {
    const Pending& frame = oldest();
    const Time start = std::max<Time>(frame.submitted, last_end_);
    // From its start to its end, it took between these two.
    const Duration most = std::max<Duration>(time() - start, Duration{0});
    const Duration least = just_now ? most : std::clamp(last_look_ - start, Duration{0}, most);
    std::optional<Duration> timed =
        frame.is_timed ? timer_->read(static_cast<std::uint32_t>(oldest_ % slots)) : std::nullopt;
    if (timed > time() - frame.submitted + longest_start_up) timed.reset();
    ++oldest_;
    if (frame.id == 0) {
      apart_ += timed.value_or(Duration{0});
      last_end_ = start + std::clamp(timed.value_or(Duration{0}), least, most);
      return;
    }
    if (!timed && frame.is_timed) timed = last_timed_;
    last_timed_ = timed;
    if (just_now && guesses_ >= memory) {
      patience_ =
          magnitude(most - untimed_) > most / 4 ? shortest_patience : std::min<int>(2 * patience_, longest_patience);
      seen_ = 0;
    }
    guesses_ = timed || just_now ? 0 : guesses_ + 1;
    // With no timestamps this is all of it. An error in it passes into the deadline that the pacer learns.
    const Duration taken = std::clamp(timed.value_or(Duration{0}) + untimed_, least, most);
    const Duration beyond =
        std::clamp(taken - timed.value_or(Duration{0}), Duration{0}, timed ? longest_start_up : taken);
    if (just_now) seen_ = std::min<int>(seen_ + 1, memory);
    untimed_ += (beyond - untimed_) / (just_now ? seen_ : 1);
    last_end_ = start + taken;
    pacer.gpu_done(frame.id, last_end_, timed.value_or(taken) + std::exchange(apart_, {}), guesses_ > 0);
  }

  const Gpu& gpu_;
  GpuProgress& progress_;
  std::optional<SubmitTimestamps> timer_;
  Pending pending_[slots];
  std::uint64_t oldest_ = 0;
  std::uint64_t next_ = 0;
  Time last_look_{};  ///< The oldest had not finished then.
  Time last_end_{};
  Duration untimed_{};                  ///< What a frame takes beyond its timestamps, on average.
  int seen_ = 0;                        ///< Of the ends that it is the average of.
  std::optional<Duration> last_timed_;  ///< It stands in for timestamps that cannot be right.
  Duration apart_{};                    ///< Of the work since the last frame.
  bool is_timing_ = false;
  int guesses_ = 0;  ///< Frames in a row whose end was neither timed nor seen.
  int patience_ = shortest_patience;
};

}  // namespace vkeel::detail
