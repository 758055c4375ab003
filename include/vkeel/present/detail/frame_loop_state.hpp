// The steps of a frame, behind `FrameLoop` and `Frame`.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "../../platform/detail/clock.hpp"
#include "../../sync/barrier.hpp"
#include "../../sync/deletion_queue.hpp"
#include "../frame_options.hpp"
#include "command_slot.hpp"
#include "frame_pacing.hpp"
#include "frame_state.hpp"
#include "swapchain_state.hpp"

namespace vkeel::detail {

class FrameLoopState {
 public:
  static constexpr std::uint32_t most_in_flight = SubmitTimestamps::slots;

  FrameLoopState(const Gpu& gpu, FrameLoopOptions options)
      : in_flight_(options.frames_in_flight),
        idle_sleep_(options.idle_sleep),
        swapchain_(gpu, std::move(options.swapchain),
                   [this](Ticket ticket, Duration timeout) { return result_of(progress_.wait(ticket, timeout)); }) {
    pacing_.set_options(options.target_fps, std::move(options.pacing));
  }
  FrameLoopState(const FrameLoopState&) = delete;
  FrameLoopState& operator=(const FrameLoopState&) = delete;
  ~FrameLoopState() { attach({}); }

  [[nodiscard]] SwapchainState& swapchain() { return swapchain_; }
  [[nodiscard]] FramePacing& pacing() { return pacing_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] DeletionQueue& trash() { return trash_; }
  [[nodiscard]] FrameState& current() { return current_; }
  [[nodiscard]] std::uint32_t in_flight() const { return in_flight_; }

  void attach(Window window) {
    const bool under_way = current_.stage != FrameState::Stage::none;
    close_frame();
    if (under_way) cut_short_ = current_.serial;
    finish();
    swapchain_.attach(std::move(window));
    describe_swapchain();
    pacing_.window_changed();
  }

  void finish() {
    progress_.finish();
    // Outside a frame nothing more can come to use them. After a device loss nothing is in use either.
    if (current_.stage != FrameState::Stage::recording) trash_.stamp(progress_.submitted());
    trash_.collect(progress_.submitted());
  }

  [[nodiscard]] Outcome<> start(bool with_image) {
    close_frame();
    pacing_.frame_requested();
    Outcome<> ready = wait_for_slot();
    if (ready) ready = with_image ? acquire() : swapchain_.prepare();
    describe_swapchain();
    if (ready) {
      if (const Result<> opened = slots_[current_.slot].open(gpu()); !opened) ready = note(opened.error());
    }
    if (ready) {
      const FramePlan plan = pacing_.wait_for_start();
      current_.on_screen = plan.on_screen;
      current_.step = plan.step;
      current_.commands = slots_[current_.slot].commands;
      current_.stage = FrameState::Stage::recording;
      ++current_.serial;
    } else if (ready.skipped() == Skip::no_window || ready.skipped() == Skip::zero_size) {
      idle();
    }
    return ready;
  }

  [[nodiscard]] Outcome<> acquire_for(std::uint64_t serial) {
    if (serial == cut_short_) return Skip::no_window;
    if (!is_recording(serial)) return stale("acquire");
    if (current_.has_image) return {};
    // A second try must not rebuild under a frame that has been recorded for this swapchain.
    return pacing_.not_as_work([&] { return take(swapchain_.acquire_prepared()); });
  }

  [[nodiscard]] Result<Ticket> submit(std::uint64_t serial, const FrameSubmit& extras) {
    if (!is_recording(serial)) return stale("submit");
    // If anything below fails, the frame counts as dropped and its image is given again.
    current_.stage = FrameState::Stage::none;
    if (swapchain_.tickets().loss()) return *swapchain_.tickets().loss();
    CommandSlot& slot = slots_[current_.slot];
    Submit own{.commands = slot.commands};
    Submit closing;
    if (const Result<> ended = end_commands(slot, !extras.after.empty(), closing); !ended) return note(ended.error());
    if (current_.has_image) {
      own.waits = image_.wait;
      own.signals = image_.signal;
    }
    const auto [start_timer, stop_timer] = pacing_.timer_commands(current_.slot);
    const bool is_alone = start_timer.empty() && extras.before.empty() && extras.after.empty() &&
                          extras.waits.empty() && extras.signals.empty() && extras.next == nullptr;
    Result<Ticket> ticket = is_alone
                                ? progress_.submit(own)
                                : progress_.submit_joined({{start_timer},
                                                           {extras.before, extras.waits, extras.signals, extras.next},
                                                           own,
                                                           {extras.after},
                                                           closing,
                                                           {stop_timer}});
    if (!ticket) return note(ticket.error());
    slot.ticket = *ticket;
    pacing_.submitted(current_.slot, *ticket);
    trash_.stamp(*ticket);
    current_.stage = FrameState::Stage::submitted;
    return ticket;
  }

  [[nodiscard]] Result<Ticket> submit_apart(const Submit& batch) {
    if (const Result<> ready = make_ready(); !ready) return ready.error();
    const Result<Ticket> ticket = progress_.submit(batch);
    return ticket ? ticket : note(ticket.error());
  }

  [[nodiscard]] Outcome<> wait(Ticket ticket, Duration timeout) {
    if (swapchain_.tickets().loss()) return *swapchain_.tickets().loss();
    const Outcome<> done = progress_.wait(ticket, timeout);
    return done.failed() ? note(done.error()) : done;
  }

  Outcome<> present(std::uint64_t serial, const void* next) {
    Outcome<> done = present_once(serial, next);
    if (done.failed()) unreported_ = done.error();
    return done;
  }

 private:
  [[nodiscard]] const Gpu& gpu() const { return swapchain_.gpu(); }
  Error note(const Error& error) { return swapchain_.tickets().note(error); }
  [[nodiscard]] bool is_recording(std::uint64_t serial) const {
    return serial == current_.serial && current_.stage == FrameState::Stage::recording;
  }
  Error stale(const char* step) {
    return note(
        refusal(ErrorCode::invalid_argument, {"cannot ", step, " this frame: it has been submitted or dropped"}));
  }

  Result<> make_ready() {
    if (swapchain_.tickets().loss()) return *swapchain_.tickets().loss();
    if (ready_) return {};
    if (in_flight_ < 1 || in_flight_ > most_in_flight) {
      return refusal(ErrorCode::invalid_argument, {"frames_in_flight is ", in_flight_, ", not 1 to ", most_in_flight});
    }
    if (!gpu().graphics) return refusal(ErrorCode::invalid_argument, {"FrameLoop needs a Gpu with a graphics queue"});
    auto progress = Progress::create(gpu(), gpu().graphics);
    if (!progress) return note(progress.error());
    progress_ = std::move(*progress);
    set_name(gpu(), progress_.timeline(), "vkeel frame timeline");
    ready_ = true;
    return {};
  }

  Outcome<> wait_for_slot() {
    if (unreported_) return *std::exchange(unreported_, std::nullopt);
    if (const Result<> ready = make_ready(); !ready) return ready.error();
    Outcome<> free = wait(slots_[current_.slot].ticket, swapchain_.options().timeout);
    trash_.collect(progress_.completed());
    return free;
  }

  /// After anything that may have made or destroyed a swapchain.
  void describe_swapchain() {
    current_.swapchain = &swapchain_.info();
    current_.dependents = swapchain_.dependents();
    current_.rebuilt = swapchain_.is_unused();
  }

  Outcome<> acquire() { return take(swapchain_.acquire()); }
  Outcome<> take(const Outcome<SwapchainImage>& image) {
    if (!image) return pass_on<void>(image);
    image_ = *image;
    current_.image_index = image->index;
    current_.wait_stages = image->wait.stages;
    current_.has_image = true;
    return {};
  }

  /// With no frames being drawn, nothing else would free what the application retires.
  void idle() {
    trash_.stamp(progress_.submitted());
    if (const Result<Ticket> passed = progress_.poll()) trash_.collect(*passed);
    const Clock& clock = gpu().system.clock;
    if (idle_sleep_ > Duration{0}) sleep_until(clock, now(clock) + idle_sleep_);
  }

  Result<> end_commands(CommandSlot& slot, bool others_follow, Submit& closing) {
    if (!current_.image_use || current_.image_use->layout == use::present.layout) return slot.pool.end(slot.commands);
    const vk::CommandBuffer last = others_follow ? slot.closing : slot.commands;
    if (others_follow) {
      Result<> step = slot.pool.end(slot.commands);
      if (step) step = slot.pool.begin(slot.closing);
      if (!step) return step;
      closing.commands = slot.closing;
    }
    pipeline_barrier(gpu(), last, image_barrier(image_.image, *current_.image_use, use::present));
    return slot.pool.end(last);
  }

  Outcome<> present_once(std::uint64_t serial, const void* next) {
    // The window was taken away under the frame, which is nobody's mistake.
    if (serial == cut_short_) return Skip::no_window;
    if (is_recording(serial)) {
      if (const Result<Ticket> ticket = submit(serial, {}); !ticket) return ticket.error();
    }
    if (serial != current_.serial || current_.stage != FrameState::Stage::submitted) return stale("present");
    Outcome<> done = Skip::out_of_date;
    if (current_.has_image) {
      done = swapchain_.present(image_, slots_[current_.slot].ticket, pacing_.before_present(next));
    }
    pacing_.after_present(static_cast<bool>(done));
    current_.stage = FrameState::Stage::none;
    current_.rebuilt = swapchain_.is_unused();
    ++current_.number;
    if (++current_.slot == in_flight_) current_.slot = 0;
    return done;
  }

  /// A frame that was submitted must be presented, or its image never comes back. One that was not leaves no trace.
  void close_frame() {
    if (current_.stage == FrameState::Stage::submitted) present(current_.serial, nullptr);
    current_.stage = FrameState::Stage::none;
    current_.has_image = false;
    current_.image_use.reset();
  }

  std::uint32_t in_flight_;
  Duration idle_sleep_;
  SwapchainState swapchain_;  ///< It keeps the dispatcher alive for the members below, and is idle by the time they go.
  Progress progress_;
  CommandSlot slots_[most_in_flight];
  FramePacing pacing_{swapchain_};
  DeletionQueue trash_;
  FrameState current_{.gpu = &swapchain_.gpu()};
  SwapchainImage image_;         ///< If the frame has one.
  std::uint64_t cut_short_ = 0;  ///< The serial of a frame that `attach` or `detach` ended.
  std::optional<Error> unreported_;
  bool ready_ = false;
};

}  // namespace vkeel::detail
