// Tells a pacer when the GPU finished each frame: exactly if the loop was waiting just then, and otherwise by
// reckoning.
#pragma once

#include <optional>

#include "../../display/pacer.hpp"
#include "../../platform/detail/clock.hpp"
#include "submit_timestamps.hpp"
#include "ticket_tracker.hpp"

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

  void collect(Pacer& pacer) {
    while (oldest_ != next_ && tickets_.has_passed(oldest().ticket)) finish(pacer, false);
  }

  /// After `collect`. True if a frame was finished before then.
  bool wait(Pacer& pacer, Time until) {
    if (oldest_ == next_ || tickets_.wait(oldest().ticket, until - now(gpu_.system.clock)) != VK_SUCCESS) return false;
    finish(pacer, true);
    return true;
  }

 private:
  struct Pending {
    std::uint64_t id = 0;
    std::uint32_t slot = 0;
    Ticket ticket = 0;
    Time submitted{};
    bool is_timed = false;
  };

  [[nodiscard]] const Pending& oldest() const { return pending_[oldest_ % SubmitTimestamps::slots]; }

  void finish(Pacer& pacer, bool just_now) {
    const Pending& frame = oldest();
    const Time start = larger(frame.submitted, last_end_);
    last_end_ = now(gpu_.system.clock);
    Duration busy = last_end_ - start;
    if (const std::optional<Duration> timed = frame.is_timed ? timer_->read(frame.slot) : std::nullopt) {
      if (just_now) start_up_ += (within(busy - *timed, Duration{0}, ms(4)) - start_up_) / 8;
      if (!just_now) last_end_ = smaller(last_end_, start + start_up_ + *timed);
      busy = *timed;
    }
    pacer.gpu_done(frame.id, last_end_, busy);
    ++oldest_;
  }

  const Gpu& gpu_;
  TicketTracker& tickets_;
  std::optional<SubmitTimestamps> timer_;
  Pending pending_[SubmitTimestamps::slots];
  std::uint64_t oldest_ = 0;
  std::uint64_t next_ = 0;
  Time last_end_{};
  Duration start_up_{};  ///< What a frame takes beyond its timestamps.
  bool is_timed_ = false;
};

}  // namespace vkeel::detail
