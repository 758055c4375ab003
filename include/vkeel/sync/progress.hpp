// Tracks which submits of one queue have completed. It uses a timeline semaphore if the device has them, or fences.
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

/// The number of a submit, counting from 1. Ticket 0 is always complete.
using Ticket = std::uint64_t;

/// A counter that numbers one queue's submits with tickets, and reports which tickets the GPU has completed.
/// The destructor waits for all submitted work. Use the object from one thread at a time.
template <class Dispatch>
class BasicProgress {
 public:
  BasicProgress() = default;
  /// Moves the state and leaves `other` empty.
  BasicProgress(BasicProgress&& other) noexcept : state_(std::exchange(other.state_, {})) {}
  /// Waits for this object's submitted work, and takes the state of `other`.
  BasicProgress& operator=(BasicProgress&& other) noexcept {
    BasicProgress taken{std::move(other)};
    std::swap(state_, taken.state_);
    return *this;
  }
  ~BasicProgress() {
    finish();
    state_.ticket_waits.finish(state_.device);
  }

  /// Creates a `Progress` for the queue. It uses a timeline semaphore if the device has them, and otherwise fences.
  [[nodiscard]] static Result<BasicProgress> create(const DeviceRef<Dispatch>& device, const Queue& queue) {
    if (!queue) return detail::refusal(ErrorCode::invalid_argument, {"Progress needs a queue, but this one is empty"});
    BasicProgress progress;
    progress.state_.device = device;
    progress.state_.queue = queue;
    if (device.sync.timeline != Provided::no) {
      // If the second attempt fails too, fall back to fences.
      auto timeline = BasicTimeline<Dispatch>::create(device);
      if (timeline.failed() && timeline.error().code() != ErrorCode::device_lost)
        timeline = BasicTimeline<Dispatch>::create(device);
      if (timeline.failed() && timeline.error().code() == ErrorCode::device_lost) return timeline.error();
      if (timeline) progress.state_.timeline = std::move(*timeline);
    }
    return progress;
  }

  /// Submits the batch and returns its ticket. A failed submit consumes no ticket.
  /// `tickets` lists work of other queues to wait for, from their `wait_for`.
  [[nodiscard]] Result<Ticket> submit(const Submit& batch, detail::List<detail::TicketWait> tickets = {}) {
    return submit_joined(batch, tickets);
  }

  /// Returns a value that makes `stages` of another queue's submit wait for the ticket. Any thread may use the value.
  /// Without timeline semaphores, that submit also waits for all earlier work of this queue.
  [[nodiscard]] detail::TicketWait wait_for(
      Ticket ticket, vk::PipelineStageFlags2 stages = vk::PipelineStageFlagBits2::eAllCommands) const {
    return {state_.queue, {timeline(), stages, ticket}, ticket <= submitted(), ticket <= completed()};
  }

  /// Returns the ticket of the last submit.
  [[nodiscard]] Ticket submitted() const { return state_.submitted; }
  /// Returns the last ticket that is known to be complete. Only `poll` and `wait` ask the driver.
  [[nodiscard]] Ticket completed() const {
    return timeline() ? state_.completed : submitted() - state_.fences.pending();
  }

  /// Updates and returns `completed()` without blocking.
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

  /// Waits until the GPU has completed the ticket. Returns true, `Skip::timeout` or an error.
  /// Waiting for a ticket that has not been submitted returns an error and does not hang.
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

  /// Waits until all submitted work is complete, or the device is lost.
  void finish() {
    detail::insist([&] { return detail::result_of(wait(submitted())); });
  }

  /// Returns the timeline semaphore whose values are the tickets, or null if fences are used.
  /// A submit with a null semaphore fails, so prefer `wait_for`.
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
    Ticket completed = 0;  ///< Used only with a timeline semaphore.
  };
  State state_;
};

/// A `BasicProgress` that uses vkeel's dispatcher.
using Progress = BasicProgress<Dispatcher>;

}  // namespace vkeel
