// How far the GPU has come on one queue, on any device: by a timeline semaphore where there is one, else by fences.
//
//   auto progress = vkeel::Progress::create(gpu, gpu.transfer);
//   auto ticket = progress->submit({.commands = upload});
//   if (progress->wait(*ticket, 0ns)) use_the_upload();
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "../core/detail/failure.hpp"
#include "detail/fence_ring.hpp"
#include "detail/ticket_waits.hpp"
#include "submit.hpp"
#include "timeline.hpp"

namespace vkeel {
namespace detail {
struct FrameLoopState;
}

/// The number of a submit, counting from 1. The GPU has always passed ticket 0.
using Ticket = std::uint64_t;

/// Numbers one queue's submits, and tells how far the GPU has come.
/// Destroying it waits for all that it submitted. One thread at a time.
template <class Dispatch>
class BasicProgress {
 public:
  BasicProgress() = default;
  /// Leaves the other empty.
  BasicProgress(BasicProgress&& other) noexcept : state_(std::exchange(other.state_, {})) {}
  /// First waits for what it had submitted.
  BasicProgress& operator=(BasicProgress&& other) noexcept {
    BasicProgress taken{std::move(other)};
    std::swap(state_, taken.state_);
    return *this;
  }
  ~BasicProgress() {
    finish();
    state_.ticket_waits.finish();
  }

  /// It makes a timeline semaphore if the device has them, and otherwise fences as they are needed.
  [[nodiscard]] static Result<BasicProgress> create(const DeviceRef<Dispatch>& device, const Queue& queue) {
    if (!queue) return detail::refusal(ErrorCode::invalid_argument, {"Progress needs a queue, but this one is empty"});
    BasicProgress progress;
    progress.state_.device = device;
    progress.state_.queue = queue;
    if (device.sync.timeline != Provided::no) {
      // Fences serve if it cannot be made at a second try.
      auto timeline = BasicTimeline<Dispatch>::create(device);
      if (timeline.failed() && timeline.error().code() != ErrorCode::device_lost)
        timeline = BasicTimeline<Dispatch>::create(device);
      if (timeline.failed() && timeline.error().code() == ErrorCode::device_lost) return timeline.error();
      if (timeline) progress.state_.timeline = std::move(*timeline);
    }
    return progress;
  }

  /// Gives the batch's ticket. A failed submit uses up none. `tickets` come from `wait_for` of other queues.
  [[nodiscard]] Result<Ticket> submit(const Submit& batch, detail::List<detail::TicketWait> tickets = {}) {
    return submit_joined(batch, tickets);
  }

  /// A value that makes these stages of another queue's submit wait for the ticket, on any device. Any thread may use
  /// it. Without timelines that submit also waits for all that this queue was given before it.
  [[nodiscard]] detail::TicketWait wait_for(
      Ticket ticket, vk::PipelineStageFlags2 stages = vk::PipelineStageFlagBits2::eAllCommands) const {
    return {state_.queue, {timeline(), stages, ticket}, ticket <= submitted(), ticket <= completed()};
  }

  /// The last ticket given out.
  [[nodiscard]] Ticket submitted() const { return state_.submitted; }
  /// The last ticket that the GPU is known to have passed. This asks nothing of the driver; `poll` and `wait` do.
  [[nodiscard]] Ticket completed() const {
    return timeline() ? state_.completed : submitted() - state_.fences.pending();
  }

  /// Brings `completed()` up to date without blocking.
  [[nodiscard]] Result<Ticket> poll() {
    if (completed() == submitted()) return completed();
    if (timeline()) {
      Result<Ticket> value = state_.timeline.value();
      if (!value) return value;
      // Some drivers read the highest possible value once the device is lost.
      state_.completed = std::clamp(*value, state_.completed, submitted());
    } else if (const Outcome<> done = state_.fences.wait_until_pending(0, Duration{0}); done.failed()) {
      return done.error();
    }
    return completed();
  }

  /// True once the GPU has passed the ticket; otherwise `Skip::timeout` or an error.
  /// A ticket that has not been given out is an error, not a hang.
  [[nodiscard]] Outcome<> wait(Ticket ticket, Duration timeout = forever) {
    if (ticket <= completed()) return {};
    if (ticket > submitted()) {
      return detail::refusal(ErrorCode::invalid_argument,
                             {"cannot wait for ticket ", ticket, ": the last one submitted is ", submitted()});
    }
    if (!timeline()) return state_.fences.wait_until_pending(static_cast<std::size_t>(submitted() - ticket), timeout);
    Outcome<> done = state_.timeline.wait(ticket, timeout);
    if (done) state_.completed = ticket;
    return done;
  }

  /// Returns when all that was submitted is done, or the device is lost.
  void finish() {
    detail::insist([&] { return detail::result_of(wait(submitted())); });
  }

  /// The semaphore whose values are the tickets. Null where fences are used, and a submit that names it is then
  /// refused, so prefer `wait_for`.
  [[nodiscard]] vk::Semaphore timeline() const { return state_.timeline.handle(); }

 private:
  friend struct detail::FrameLoopState;

  /// Submits the parts, in order, as one batch.
  [[nodiscard]] Result<Ticket> submit_joined(detail::List<Submit> parts,
                                             detail::List<detail::TicketWait> tickets = {}) {
    // Whatever is reused by ticket would grow without end in a program that never asks.
    constexpr Ticket most_unasked = 16;
    if (submitted() - completed() >= most_unasked) static_cast<void>(poll());
    const SemaphoreUse tick{timeline(), vk::PipelineStageFlagBits2::eAllCommands, state_.submitted + 1};
    vk::Fence fence;
    if (!tick.semaphore) {
      const Result<vk::Fence> next = state_.fences.next(state_.device);
      if (!next) return next.error();
      fence = *next;
    }
    detail::SubmitParts batch{parts, {&tick, fence ? 0U : 1U}};
    if (!tickets.empty()) {
      const auto waits = state_.ticket_waits.resolve(state_.device, tickets, completed());
      if (!waits) return waits.error();
      batch.last_waits = *waits;
    }
    const VkResult result = detail::submit_joined(state_.device, state_.queue, batch, fence);
    if (result < 0) return detail::submit_failed(state_.queue, parts, detail::watch_for_loss(state_.device, result));
    if (fence) state_.fences.commit();
    if (!tickets.empty()) state_.ticket_waits.commit(tick.value);
    return ++state_.submitted;
  }

  struct State {
    DeviceRef<Dispatch> device;
    Queue queue;
    BasicTimeline<Dispatch> timeline;
    detail::FenceRing<Dispatch> fences;
    detail::TicketWaits<Dispatch> ticket_waits;
    Ticket submitted = 0;
    Ticket completed = 0;  ///< With a timeline.
  };
  State state_;
};

/// On vkeel's own dispatcher.
using Progress = BasicProgress<Dispatcher>;

}  // namespace vkeel
