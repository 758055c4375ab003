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
    swapchain_.tickets().follow([this] { return progress_.submitted(); });
  }
  FrameLoopState(const FrameLoopState&) = delete;
  FrameLoopState& operator=(const FrameLoopState&) = delete;
  ~FrameLoopState() = default;

  /// Call it before destroying this, while what is retired or deferred can still reach its loop.
  void shut_down() {
    close_frame_quietly();
    do {
      attach({});
    } while (trash_.size() != 0);
  }

  [[nodiscard]] SwapchainState& swapchain() { return swapchain_; }
  [[nodiscard]] FramePacing& pacing() { return pacing_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] DeletionQueue& trash() { return trash_; }
  [[nodiscard]] FrameState& current() { return current_; }
  [[nodiscard]] std::uint32_t in_flight() const { return in_flight_; }

  /// A frame under way loses its image, and is otherwise left for the application to finish.
  void attach(Window window) {
    if (current_.stage == FrameState::Stage::submitted) {
      close_frame_quietly();
      current_.is_cut_short = true;
    }
    if (current_.stage == FrameState::Stage::recording && !current_.is_cut_short) cut_short();
    progress_.finish();
    swapchain_.attach(std::move(window));
    pacing_.window_changed();
    if (current_.stage != FrameState::Stage::recording) {
      orphans_.clear();
      describe_swapchain();
    }
    finish();
  }

  void finish() {
    progress_.finish();
    // Outside a frame nothing more can come to use them. After a device loss nothing is in use either.
    if (current_.stage != FrameState::Stage::recording) trash_.stamp(progress_.submitted());
    trash_.collect(progress_.submitted());
  }

  [[nodiscard]] Outcome<> start(bool with_image, const Tick* tick) {
    const bool was_dropped = current_.stage == FrameState::Stage::recording;
    close_frame();
    if (was_dropped) trash_.stamp(progress_.submitted());
    if (!orphans_.empty()) {
      progress_.finish();
      orphans_.clear();
    }
    pacing_.frame_requested(tick);
    Outcome<> ready = get_ready(with_image);
    describe_swapchain();
    if (ready) {
      if (const Result<> opened = slots_[current_.slot].open(gpu()); !opened) ready = note(opened.error());
    }
    if (ready) {
      const FramePlan plan = pacing_.begin();
      current_.on_screen = plan.on_screen;
      current_.step = plan.step;
      current_.render_scale = pacing_.render_scale();
      current_.commands = slots_[current_.slot].commands;
      current_.stage = FrameState::Stage::recording;
      current_.is_cut_short = false;
      ++current_.serial;
    } else {
      collect_between_frames();
    }
    return swapchain_.idle_unless(std::move(ready), idle_sleep_);
  }

  [[nodiscard]] Outcome<> prepare() {
    if (current_.stage != FrameState::Stage::none)
      return current_.is_cut_short ? Outcome<>{Skip::no_window} : Outcome<>{};
    pacing_.take_options();
    Outcome<> ready = swapchain_.prepare();
    swapchain_.forget_preparation();
    describe_swapchain();
    return ready;
  }

  [[nodiscard]] Outcome<> acquire_for(std::uint64_t serial) {
    if (is_cut_short(serial)) return Skip::no_window;
    if (!is_recording(serial)) return stale("acquire");
    if (current_.has_image) return {};
    // A second try must not rebuild under a frame that has been recorded for this swapchain.
    return pacing_.not_as_work(
        [&] { return take(swapchain_.idle_unless(swapchain_.acquire_prepared(), idle_sleep_)); });
  }

  [[nodiscard]] Result<Ticket> submit(std::uint64_t serial, const FrameSubmit& extras) {
    if (!is_recording(serial)) return stale("submit");
    if (lost_image_) return submit_without_commands(serial, extras);
    // If anything below fails, the frame counts as dropped and its image is given again.
    current_.stage = FrameState::Stage::none;
    if (swapchain_.tickets().loss()) return *swapchain_.tickets().loss();
    CommandSlot& slot = slots_[current_.slot];
    Submit own{.commands = slot.commands};
    Submit opening;
    Submit closing;
    if (const Result<> opened = open_image(slot, opening); !opened) return note(opened.error());
    if (const Result<> ended = end_commands(slot, !extras.after.empty(), closing); !ended) return note(ended.error());
    if (current_.has_image) {
      own.waits = image_.wait;
      own.signals = image_.signal;
    }
    const auto [start_timer, stop_timer] = pacing_.timer_commands(current_.slot);
    const bool is_alone = start_timer.empty() && opening.commands.empty() && extras.before.empty() &&
                          extras.after.empty() && extras.waits.empty() && extras.signals.empty() &&
                          extras.next == nullptr;
    Result<Ticket> ticket = is_alone
                                ? progress_.submit(own)
                                : progress_.submit_joined({{start_timer},
                                                           opening,
                                                           {extras.before, extras.waits, extras.signals, extras.next},
                                                           own,
                                                           {extras.after},
                                                           closing,
                                                           {stop_timer}});
    if (!ticket) return note(ticket.error());
    slot.ticket = *ticket;
    if (!opening.commands.empty()) swapchain_.held_image().has_layout = true;
    pacing_.submitted(current_.slot, *ticket);
    trash_.stamp(*ticket);
    current_.stage = FrameState::Stage::submitted;
    return ticket;
  }

  [[nodiscard]] Result<Ticket> submit_apart(const Submit& batch) {
    if (const Result<> ready = make_ready(); !ready) return ready.error();
    Result<Ticket> ticket = progress_.submit(batch);
    if (!ticket) return note(ticket.error());
    if (current_.stage != FrameState::Stage::recording) collect_between_frames();
    return ticket;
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
  [[nodiscard]] bool is_cut_short(std::uint64_t serial) const {
    return serial == current_.serial && current_.is_cut_short;
  }

  /// What was recorded may draw to an image that is no more.
  Result<Ticket> submit_without_commands(std::uint64_t serial, FrameSubmit extras) {
    if (const Result<> opened = slots_[current_.slot].open(gpu()); !opened) return note(opened.error());
    lost_image_ = false;
    extras.after = {};
    return submit(serial, extras);
  }

  void cut_short() {
    parted_ = swapchain_.info();
    parted_.handle = vk::SwapchainKHR{};
    parted_.images.clear();
    parted_.views.clear();
    swapchain_.take_dependents(orphans_);
    current_.swapchain = &parted_;
    current_.dependents = &orphans_;
    current_.is_cut_short = true;
    lost_image_ = current_.has_image;
    forget_image();
  }

  void forget_image() {
    current_.has_image = false;
    current_.image = vk::Image{};
    current_.view = vk::ImageView{};
    current_.image_use.reset();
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
    if (gpu().sync.timeline != Provided::no && !progress_.timeline()) {
      log(gpu().log, Severity::warning, {"optional_dropped", "timelineSemaphore"},
          {"a timeline semaphore cannot be made, so frames use fences"});
    }
    set_name(gpu(), progress_.timeline(), "vkeel frame timeline");
    ready_ = true;
    return {};
  }

  Outcome<> get_ready(bool with_image) {
    if (!unreported_ && !pacing_.is_due()) return Skip::not_due;
    if (Outcome<> free = wait_for_slot(); !free) return free;
    if (with_image) return take(swapchain_.prepare_and_acquire([&] { pacing_.wait_for_start(); }));
    Outcome<> ready = swapchain_.prepare();
    if (ready) pacing_.wait_for_start();
    return ready;
  }

  Outcome<> wait_for_slot() {
    if (unreported_) return *std::exchange(unreported_, std::nullopt);
    if (!ready_) {
      if (const Result<> ready = make_ready(); !ready) return ready.error();
    }
    Outcome<> free = wait(slots_[current_.slot].ticket, swapchain_.options().timeout);
    pacing_.waited_for_gpu();
    trash_.collect(progress_.completed());
    if (free.skipped() == Skip::timeout) swapchain_.skip(Skip::timeout);
    return free;
  }

  /// After anything that may have made or destroyed a swapchain.
  void describe_swapchain() {
    current_.swapchain = &swapchain_.info();
    current_.dependents = swapchain_.dependents();
    current_.rebuilt = swapchain_.is_unused();
  }

  Outcome<> take(const Outcome<SwapchainImage>& image) {
    if (!image) return pass_on<void>(image);
    image_ = *image;
    current_.image = image->image;
    current_.view = image->view;
    current_.image_index = image->index;
    current_.wait_stages = image->wait.stages;
    current_.has_image = true;
    return {};
  }

  /// With no frames being drawn, nothing else would free what the application retires.
  void collect_between_frames() {
    trash_.stamp(progress_.submitted());
    if (trash_.size() == 0) return;
    const Result<Ticket> passed = progress_.poll();
    passed ? trash_.collect(*passed) : static_cast<void>(note(passed.error()));
  }

  /// A first transition starts from `ePresentSrcKHR`, whether or not a render pass came before. A new image is put
  /// there.
  Result<> open_image(CommandSlot& slot, Submit& opening) {
    if (!current_.image_use || swapchain_.held_image().has_layout) return {};
    if (Result<> begun = slot.pool.begin(slot.opening); !begun) return begun;
    const vk::PipelineStageFlags2 stages = image_.wait.stages;
    pipeline_barrier(gpu(), slot.opening, image_barrier(image_.image, {stages}, {stages, {}, use::present.layout}));
    opening.commands = slot.opening;
    return slot.pool.end(slot.opening);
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
    if (is_cut_short(serial) && current_.stage == FrameState::Stage::none) return Skip::no_window;
    if (is_recording(serial)) {
      if (const Result<Ticket> ticket = submit(serial, {}); !ticket) return ticket.error();
    }
    if (serial != current_.serial || current_.stage != FrameState::Stage::submitted) return stale("present");
    const Skip without_image = current_.is_cut_short ? Skip::no_window : Skip::out_of_date;
    Outcome<> done = current_.has_image
                         ? swapchain_.present(image_, slots_[current_.slot].ticket, pacing_.before_present(next))
                         : Outcome<>{without_image};
    current_.stage = FrameState::Stage::none;
    current_.rebuilt = swapchain_.is_unused();
    ++current_.number;
    if (++current_.slot == in_flight_) current_.slot = 0;
    if (done.failed()) unreported_ = done.error();
    pacing_.after_present(static_cast<bool>(done));
    return done;
  }

  /// A frame that was submitted must be presented, or its image never comes back. One that was not leaves no trace.
  void close_frame() {
    if (current_.stage == FrameState::Stage::submitted) present(current_.serial, nullptr);
    current_.stage = FrameState::Stage::none;
    lost_image_ = false;
    forget_image();
    swapchain_.forget_preparation();
  }

  void close_frame_quietly() {
    pacing_.mute();
    close_frame();
  }

  std::uint32_t in_flight_;
  Duration idle_sleep_;
  SwapchainState swapchain_;  ///< It keeps the dispatcher alive for the members below, and is idle by the time they go.
  Progress progress_;
  CommandSlot slots_[most_in_flight];
  FramePacing pacing_{swapchain_};
  DeletionQueue trash_;
  FrameState current_{.gpu = &swapchain_.gpu()};
  SwapchainImage image_;  ///< If the frame has one.
  SwapchainInfo parted_;  ///< These two are what a frame keeps of its swapchain when it is cut short.
  Dependents orphans_;
  std::optional<Error> unreported_;
  bool ready_ = false;
  bool lost_image_ = false;  ///< The frame was cut short after it had one.
};

}  // namespace vkeel::detail
