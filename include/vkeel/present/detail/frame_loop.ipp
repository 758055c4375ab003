// `FrameLoop` is a `Swapchain`, a `Progress`, the command buffers of the frames in flight, and a deletion queue.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "../../core/detail/begin.ipp"
#include "../frame_loop.hpp"
#include "presenter.hpp"

namespace vkeel {
namespace detail {

/// The command buffers of one frame in flight.
struct CommandSlot {
  CommandPool pool;
  vk::CommandBuffer commands;
  vk::CommandBuffer opening;  ///< For the barrier before an image's first transition.
  vk::CommandBuffer closing;  ///< For the last barrier, when the application's own buffers must come before it.
  Ticket ticket = 0;          ///< Of its last submit.

  /// Discards what was recorded, and begins `commands`. The GPU must have passed `ticket`.
  [[nodiscard]] Result<> open(const Gpu& gpu) {
    const Result<> step = commands ? pool.reset() : allocate(gpu);
    return step ? pool.begin(commands) : step;
  }

  [[nodiscard]] Result<> allocate(const Gpu& gpu) {
    VkCommandBuffer buffers[3] = {};
    Result<> made = pool.create(gpu, gpu.graphics.family, VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, buffers, 3);
    if (!made) return made;
    commands = vk::CommandBuffer{buffers[0]};
    opening = vk::CommandBuffer{buffers[1]};
    closing = vk::CommandBuffer{buffers[2]};
    set_name(gpu, pool.handle(), "vkeel frame pool");
    set_name(gpu, commands, "vkeel frame commands");
    set_name(gpu, opening, "vkeel opening commands");
    set_name(gpu, closing, "vkeel closing commands");
    return {};
  }
};

struct FrameLoopState {
  enum class Stage : unsigned char { none, recording, submitted };

  std::uint32_t frames_in_flight;
  Duration idle_sleep;
  Progress progress;
  Swapchain swapchain;  ///< It keeps the dispatcher alive for the members below, and is idle by the time they go.
  Presenter& presenter = *swapchain.owned_;
  const Gpu& gpu = presenter.gpu();
  CommandSlot slots[8];
  DeletionList trash;
  FrameState frame{.gpu = &gpu};
  Stage stage = Stage::none;
  std::shared_ptr<RenderTarget> detached_target;  ///< That of a frame which lost its window, until the next frame.
  std::optional<Error> unreported;                ///< From a present, whose result may be ignored.
  bool has_progress = false;

  FrameLoopState(const Gpu& given, FrameLoopOptions& options)
      : frames_in_flight(options.frames_in_flight),
        idle_sleep(options.idle_sleep),
        swapchain(given, progress, std::move(options.swapchain)) {}

  [[nodiscard]] bool is(std::uint64_t serial, Stage wanted) const { return serial == frame.serial && stage == wanted; }

  Error out_of_order(const char* step) {
    return presenter.report(
        refusal(ErrorCode::invalid_argument, {"cannot ", step, " this frame: it has been submitted or dropped"}));
  }

  Result<> make_progress() {
    if (frames_in_flight < 1 || frames_in_flight > std::size(slots)) {
      return refusal(ErrorCode::invalid_argument,
                     {"frames_in_flight is ", frames_in_flight, ", not 1 to ", std::size(slots)});
    }
    if (!gpu.graphics) return refusal(ErrorCode::invalid_argument, {"FrameLoop needs a Gpu with a graphics queue"});
    auto made = Progress::create(gpu, gpu.graphics);
    if (!made) return made.error();
    progress = std::move(*made);
    if (gpu.sync.timeline != Provided::no && !progress.timeline()) {
      log(gpu.log, Severity::warning, {"optional_dropped", "timelineSemaphore"},
          {"a timeline semaphore cannot be created, so frames use fences"});
    }
    set_name(gpu, progress.timeline(), "vkeel frame timeline");
    has_progress = true;
    return {};
  }

  Result<> check_ready() {
    if (const std::optional<Error>& error = presenter.progress().final_error) return *error;
    return has_progress ? Result<>{} : make_progress();
  }

  Outcome<FramePlan> start_frame(bool with_image, const Tick* tick) {
    if (unreported) return *std::exchange(unreported, std::nullopt);
    if (!has_progress) {
      if (const Result<> ready = check_ready(); !ready) return ready.error();
    }
    CommandSlot& slot = slots[frame.slot];
    if (const Outcome<> free = presenter.request_frame(tick, slot.ticket); !free) return pass_on<FramePlan>(free);
    trash.collect(progress.completed());
    if (const Result<> opened = slot.open(gpu); !opened) return opened.error();
    return presenter.start_frame(with_image);
  }

  /// With no frames being drawn, nothing else would free what the application retires.
  void collect_between_frames() {
    trash.stamp(progress.submitted());
    if (trash.size() == 0) return;
    const Result<Ticket> passed = progress.poll();
    passed ? trash.collect(*passed) : static_cast<void>(presenter.report(passed.error()));
  }

  /// Ends the frame's commands, with the barriers that `Frame::transition` calls for before and after them.
  Result<> end_commands(CommandSlot& slot, bool others_follow, Submit& opening, Submit& closing) {
    if (!frame.image_state) return slot.pool.end(slot.commands);
    const SwapchainImage& image = frame.target->image;
    // A first transition starts from `ePresentSrcKHR`, whether or not a render pass came before it.
    if (!presenter.generation()->held_image().has_layout) {
      const Use acquired{image.wait.stages};
      if (Result<> begun = slot.pool.begin(slot.opening); !begun) return begun;
      pipeline_barrier(gpu, slot.opening,
                       image_barrier(image.image, acquired, {acquired.stages, {}, use::present.layout}));
      if (Result<> ended = slot.pool.end(slot.opening); !ended) return ended;
      opening.commands = slot.opening;
    }
    if (frame.image_state->layout() == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR) return slot.pool.end(slot.commands);
    if (others_follow) {
      if (Result<> ended = slot.pool.end(slot.commands); !ended) return ended;
      if (Result<> begun = slot.pool.begin(slot.closing); !begun) return begun;
      closing.commands = slot.closing;
    }
    const vk::CommandBuffer last = others_follow ? slot.closing : slot.commands;
    record_transition(frame, last, use::present);
    return slot.pool.end(last);
  }

  /// After a failure the frame counts as dropped, and its image is given again.
  Result<Ticket> submit(const FrameSubmit& extras) {
    stage = Stage::none;
    if (presenter.progress().final_error) return *presenter.progress().final_error;
    CommandSlot& slot = slots[frame.slot];
    Submit after{extras.after};
    if (frame.is_detached && std::exchange(frame.is_acquired, false)) {
      // What was recorded may draw to an image that is no more.
      if (const Result<> opened = slot.open(gpu); !opened) return opened.error();
      frame.image_state.reset();
      after = {};
    }

    Submit opening;
    Submit closing;
    if (const Result<> ended = end_commands(slot, !after.commands.empty(), opening, closing); !ended)
      return ended.error();
    Submit own{slot.commands};
    if (frame.is_acquired) {
      own.waits = frame.target->image.wait;
      own.signals = frame.target->image.signal;
    }
    const auto [start_timer, stop_timer] = presenter.pacing().timer_commands(true);
    const bool is_alone = start_timer.empty() && opening.commands.empty() && extras.before.empty() &&
                          extras.after.empty() && extras.waits.empty() && extras.signals.empty() &&
                          extras.next == nullptr;
    Result<Ticket> ticket = is_alone
                                ? progress.submit(own, extras.tickets)
                                : progress.submit_joined({{start_timer},
                                                          opening,
                                                          {extras.before, extras.waits, extras.signals, extras.next},
                                                          own,
                                                          after,
                                                          closing,
                                                          {stop_timer}},
                                                         extras.tickets);
    if (!ticket) return ticket;

    stage = Stage::submitted;
    slot.ticket = *ticket;
    presenter.progress().add_frame(*ticket, raw(slot.commands));
    if (frame.image_state) presenter.generation()->held_image().has_layout = true;
    presenter.pacing().submitted(presenter.target()->info, *ticket);
    trash.stamp(*ticket);
    return ticket;
  }

  /// A `next` may count the command buffers, so such a batch is not timed.
  Result<Ticket> submit_now(const Submit& batch, List<TicketWait> tickets) {
    if (const Result<> ready = check_ready(); !ready) return ready.error();
    const auto [start_timer, stop_timer] =
        batch.next == nullptr ? presenter.pacing().timer_commands(false) : SubmitTimestamps::Commands{};
    Result<Ticket> ticket = progress.submit_joined({{start_timer}, batch, {stop_timer}}, tickets);
    if (ticket) presenter.progress().trail->submitted = *ticket;
    if (ticket && !start_timer.empty()) presenter.pacing().submitted_apart(*ticket);
    return ticket;
  }

  /// For a frame that has been submitted.
  Outcome<> present(const void* next) {
    const bool has_image = frame.is_acquired && presenter.holds_image();
    if (!has_image) presenter.pacing().after_present(false, presenter.is_healthy());
    Outcome<> done = has_image ? presenter.present(slots[frame.slot].ticket, next)
                               : Outcome<>{frame.is_detached ? Skip::no_window : Skip::out_of_date};
    if (has_image && !done) done = presenter.report(done, Duration{0});
    stage = Stage::none;
    ++frame.number;
    if (++frame.slot == frames_in_flight) frame.slot = 0;
    if (done.failed()) unreported = done.error();
    return done;
  }

  /// A frame that was submitted must be presented, or its image never comes back. One that was not leaves no trace.
  void end_frame() {
    if (stage == Stage::submitted) static_cast<void>(present(nullptr));
    if (stage == Stage::recording) trash.stamp(progress.submitted());
    stage = Stage::none;
    frame.is_acquired = false;
    frame.image_state.reset();
    presenter.drop_frame();
    if (detached_target) release_detached_target();
  }

  void release_detached_target() {
    progress.finish();
    frame.target = presenter.target().get();
    detached_target.reset();
  }

  /// A frame under way loses its image, and is otherwise left for the application to finish.
  void attach(Window window) {
    if (stage != Stage::none) frame.is_detached = true;
    if (stage == Stage::submitted) {
      presenter.pacing().mute();
      end_frame();
    }
    if (stage == Stage::recording && !detached_target) detached_target = presenter.target();
    progress.finish();
    presenter.attach(std::move(window));
    if (stage == Stage::none) release_detached_target();
    finish();
  }

  void finish() {
    progress.finish();
    presenter.progress().trail->passed = progress.completed();
    // Outside a frame nothing more can come to use them. After a device loss nothing is in use either.
    if (stage != Stage::recording) trash.stamp(progress.submitted());
    trash.collect(progress.submitted());
  }

  /// Call it before destroying this, while what is retired or deferred can still reach its loop.
  void shut_down() {
    presenter.pacing().mute();
    if (stage == Stage::recording) stage = Stage::none;
    do {
      attach({});
    } while (trash.size() != 0);
  }
};

}  // namespace detail

VKEEL_INLINE FrameLoop::FrameLoop(const Gpu& gpu, FrameLoopOptions options)
    : state_(std::make_unique<detail::FrameLoopState>(gpu, options)) {
  presenter_ = &state_->presenter;
  set_target_fps(options.target_fps);
  set_pacing_options(std::move(options.pacing));
}

VKEEL_INLINE FrameLoop::FrameLoop(FrameLoop&& other) noexcept = default;

VKEEL_INLINE FrameLoop& FrameLoop::operator=(FrameLoop&& other) noexcept {
  if (state_ && this != &other) state_->shut_down();
  state_ = std::move(other.state_);
  presenter_ = other.presenter_;
  return *this;
}

VKEEL_INLINE FrameLoop::~FrameLoop() {
  if (state_) state_->shut_down();
}

VKEEL_INLINE Outcome<> FrameLoop::prepare() {
  if (state_->stage != detail::FrameLoopState::Stage::none)
    return state_->frame.is_detached ? Outcome<>{Skip::no_window} : Outcome<>{};
  Outcome<> ready = state_->swapchain.prepare();
  if (!state_->detached_target) state_->frame.target = presenter_->target().get();
  return ready;
}

VKEEL_INLINE Outcome<Frame> FrameLoop::start(bool with_image, const Tick* tick) {
  detail::FrameState& frame = state_->frame;
  state_->end_frame();
  const Outcome<FramePlan> plan = state_->start_frame(with_image, tick);
  frame.target = presenter_->target().get();
  if (!plan) {
    state_->collect_between_frames();
    return presenter_->report<Frame>(plan, state_->idle_sleep);
  }
  state_->stage = detail::FrameLoopState::Stage::recording;
  ++frame.serial;
  frame.plan = *plan;
  frame.render_scale = presenter_->pacing().render_scale();
  frame.commands = state_->slots[frame.slot].commands;
  frame.is_acquired = with_image;
  frame.is_detached = false;
  return Frame{frame};
}

VKEEL_INLINE Outcome<> FrameLoop::acquire(const Frame& frame) {
  if (frame.serial_ == state_->frame.serial && state_->frame.is_detached) return Skip::no_window;
  if (!state_->is(frame.serial_, detail::FrameLoopState::Stage::recording)) return state_->out_of_order("acquire");
  if (state_->frame.is_acquired) return {};
  return presenter_->pacing().not_as_work([&] {
    const Outcome<> done = presenter_->acquire();
    state_->frame.is_acquired = static_cast<bool>(done);
    return done ? done : presenter_->report(done, state_->idle_sleep);
  });
}

VKEEL_INLINE Result<Ticket> FrameLoop::submit(const Frame& frame, const FrameSubmit& extras) {
  if (!state_->is(frame.serial_, detail::FrameLoopState::Stage::recording)) return state_->out_of_order("submit");
  Result<Ticket> ticket = state_->submit(extras);
  if (!ticket) ticket = presenter_->report(ticket.error());
  return ticket;
}

VKEEL_INLINE Outcome<> FrameLoop::present(const Frame& frame, const void* next) {
  using Stage = detail::FrameLoopState::Stage;
  // The window was taken away under the frame, which is nobody's mistake.
  if (state_->is(frame.serial_, Stage::none) && state_->frame.is_detached) return Skip::no_window;
  if (state_->is(frame.serial_, Stage::recording)) {
    if (const Result<Ticket> ticket = submit(frame); !ticket) return state_->unreported.emplace(ticket.error());
  }
  if (!state_->is(frame.serial_, Stage::submitted)) return state_->unreported.emplace(state_->out_of_order("present"));
  return state_->present(next);
}

VKEEL_INLINE Result<Ticket> FrameLoop::submit_now(const Submit& batch, detail::List<detail::TicketWait> tickets) {
  Result<Ticket> ticket = state_->submit_now(batch, tickets);
  if (!ticket) return presenter_->report(ticket.error());
  if (state_->stage != detail::FrameLoopState::Stage::recording) state_->collect_between_frames();
  return ticket;
}

VKEEL_INLINE Outcome<> FrameLoop::wait(Ticket ticket, Duration timeout) {
  const std::optional<Error>& error = presenter_->progress().final_error;
  const Outcome<> done = error ? *error : state_->progress.wait(ticket, timeout);
  presenter_->progress().trail->passed = state_->progress.completed();
  return done.failed() ? presenter_->report(done.error()) : done;
}

VKEEL_INLINE void FrameLoop::attach(Window window) { state_->attach(std::move(window)); }
VKEEL_INLINE void FrameLoop::finish() { state_->finish(); }
VKEEL_INLINE const Progress& FrameLoop::progress() const { return state_->progress; }
VKEEL_INLINE const Gpu& FrameLoop::gpu() const { return state_->gpu; }
VKEEL_INLINE std::uint32_t FrameLoop::frames_in_flight() const { return state_->frames_in_flight; }
VKEEL_INLINE const SwapchainInfo& FrameLoop::swapchain() const { return state_->swapchain.info(); }
VKEEL_INLINE const SwapchainOptions& FrameLoop::swapchain_options() const { return presenter_->options(); }
VKEEL_INLINE void FrameLoop::set_swapchain_options(SwapchainOptions options) {
  presenter_->set_options(std::move(options));
}
VKEEL_INLINE detail::DeletionList& FrameLoop::trash() { return state_->trash; }

}  // namespace vkeel

#include "../../core/detail/end.ipp"
