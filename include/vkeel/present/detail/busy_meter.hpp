// Tells a pacer when the GPU finished each frame: exactly if the loop was waiting just then, and otherwise by
// reckoning.
#pragma once

#include <optional>

#include "../../display/pacer.hpp"
#include "../../platform/detail/clock.hpp"
#include "submit_timestamps.hpp"
#include "ticket_tracker.hpp"
#include "wait_until.hpp"

namespace vkeel::detail {

class BusyMeter {
 public:
  BusyMeter(const Gpu& gpu, TicketTracker& tickets) : gpu_(gpu), tickets_(tickets) {}

  [[nodiscard]] SubmitTimestamps::Commands timer_commands(std::uint32_t slot, bool wanted) {
    if (wanted && !timer_) timer_.emplace(gpu_);
    is_timed_ = wanted;
    return wanted ? timer_->commands(slot) : SubmitTimestamps::Commands{};
  }

  /// `collect` must have been called since the slot was last waited for.
  void submitted(std::uint64_t id, std::uint32_t slot, Ticket ticket, Time time) {
    if (next_ - oldest_ == SubmitTimestamps::slots) ++oldest_;
    pending_[next_++ % SubmitTimestamps::slots] = {id, slot, ticket, time, is_timed_};
  }

  /// `was_waiting` says that the time since the last look went on waiting for the GPU.
  void collect(Pacer& pacer, bool was_waiting = false) {
    if (oldest_ == next_) return;
    while (oldest_ != next_ && tickets_.has_passed(oldest().ticket)) finish(pacer, was_waiting);
    last_look_ = time();
  }

  /// After `collect`. True if a frame was finished before then.
  bool wait(Pacer& pacer, Time until) {
    if (oldest_ == next_) return false;
    const auto passes = [&](Duration timeout) { return tickets_.wait(oldest().ticket, timeout); };
    const bool is_finished = wait_until(gpu_.system.clock, until, passes) == VK_SUCCESS;
    if (is_finished) finish(pacer, true);
    last_look_ = time();
    return is_finished;
  }

  void wait_for(Pacer& pacer, std::uint64_t id, Time until) {
    collect(pacer);
    while (oldest_ != next_ && oldest().id <= id && wait(pacer, until)) {
    }
  }

 private:
  static constexpr Duration longest_start_up = ms(4);
  static constexpr int memory = 8;  ///< In frames.

  struct Pending {
    std::uint64_t id = 0;
    std::uint32_t slot = 0;
    Ticket ticket = 0;
    Time submitted{};
    bool is_timed = false;
  };

  [[nodiscard]] const Pending& oldest() const { return pending_[oldest_ % SubmitTimestamps::slots]; }

  [[nodiscard]] Time time() const { return now(gpu_.system.clock); }

  void finish(Pacer& pacer, bool just_now) {
    const Pending& frame = oldest();
    const Time start = larger(frame.submitted, last_end_);
    // From its start to its end, it took between these two.
    const Duration most = time() - start;
    const Duration least = just_now ? most : within(last_look_ - start, Duration{0}, most);
    const std::optional<Duration> timed = frame.is_timed ? timer_->read(frame.slot) : std::nullopt;
    // With no timestamps this is all of it. An error in it passes into the deadline that the pacer learns.
    const Duration taken = within(timed.value_or(Duration{0}) + untimed_, least, most);
    const Duration beyond = within(taken - timed.value_or(Duration{0}), Duration{0}, timed ? longest_start_up : taken);
    if (just_now) seen_ = smaller(seen_ + 1, memory);
    untimed_ += (beyond - untimed_) / (just_now ? seen_ : 1);
    last_end_ = start + taken;
    pacer.gpu_done(frame.id, last_end_, timed.value_or(taken));
    ++oldest_;
  }

  const Gpu& gpu_;
  TicketTracker& tickets_;
  std::optional<SubmitTimestamps> timer_;
  Pending pending_[SubmitTimestamps::slots];
  std::uint64_t oldest_ = 0;
  std::uint64_t next_ = 0;
  Time last_look_{};  ///< The oldest had not finished then.
  Time last_end_{};
  Duration untimed_{};  ///< What a frame takes beyond its timestamps, on average.
  int seen_ = 0;        ///< Of the ends that it is the average of.
  bool is_timed_ = false;
};

}  // namespace vkeel::detail
