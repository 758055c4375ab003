// All that is behind `Swapchain`, and so behind `FrameLoop`: one window's surface, its swapchains, the image that is
// held, pacing and device loss. docs/architecture.md follows a frame through it.
//
// The swapchain is recreated:
// - when `plan_swapchain` returns another plan, or `clipped`, `flags`, `next` or the flags for pacing change;
// - when the driver reports that it is out of date, or a call on it fails;
// - on a desktop, once when results become suboptimal, and after a Wayland window was hidden;
// - when acquire returns no image for a second. If the new swapchain returns none either, the surface is recreated.
// The format changes only with the options, when the surface offers other formats, or when a swapchain with it fails.
// From API level 34, MAILBOX mode needs one more image, so a FIFO swapchain that follows it keeps a spare image.
//
// On Wayland, a FIFO present blocks its queue while the window is hidden. So each present requests a frame callback,
// and the next present waits for it outside the queue's lock. If it times out, frames are skipped until it arrives.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "../../core/detail/fallback.hpp"
#include "../../sync/detail/command_pool.hpp"
#include "acquire_semaphores.hpp"
#include "desired_time.hpp"
#include "frame_pacing.hpp"
#include "generation_list.hpp"
#include "skipped_frames.hpp"
#include "surface.hpp"
#include "surface_state.hpp"

namespace vkeel::detail {

/// What its steps give passes through `report` on the way to the application.
class Presenter {
 public:
  Presenter(Gpu gpu, SwapchainOptions options, std::unique_ptr<GpuProgress> progress)
      : gpu_(std::move(gpu)), options_(std::move(options)), progress_(std::move(progress)) {
    progress_->recorder = gpu_.recorder ? gpu_.recorder : std::make_shared<FlightRecorder>();
    progress_->trail = progress_->recorder->new_trail();
  }
  Presenter(const Presenter&) = delete;
  Presenter& operator=(const Presenter&) = delete;
  ~Presenter() { destroy_swapchains(); }

  [[nodiscard]] const Gpu& gpu() const { return gpu_; }
  [[nodiscard]] const SwapchainOptions& options() const { return options_; }
  [[nodiscard]] const Surface& surface() const { return surface_; }
  [[nodiscard]] GpuProgress& progress() const { return *progress_; }
  [[nodiscard]] FramePacing& pacing() { return pacing_; }
  /// Null while there is no swapchain.
  [[nodiscard]] Generation* generation() const { return generations_.current(); }
  /// Empty while there is no swapchain.
  [[nodiscard]] const std::shared_ptr<RenderTarget>& target() const {
    return generation() != nullptr ? generation()->target : no_target_;
  }
  [[nodiscard]] bool is_healthy() const {
    return generation() != nullptr && generation()->health == Generation::Health::good;
  }
  [[nodiscard]] bool holds_image() const { return generation() != nullptr && generation()->is_image_held; }

  void attach(Window window) {
    destroy_swapchains();
    surface_.set_window(std::move(window));
    state_.resume();
    state_.reset_backoff();
    eraser_.window_changed();
    pacing_.window_changed();
    failed_presents_ = 0;
  }

  void notify() { state_.notify(); }

  void set_options(SwapchainOptions options) {
    // These three are passed straight to the driver, so the plan does not show their change.
    if (options.clipped != options_.clipped || options.flags != options_.flags || options.next != options_.next)
      request_rebuild();
    if (options.formats != options_.formats) surface_.forget_lists();
    surface_.forget_plan();
    const bool has_new_metadata = options.hdr_metadata != options_.hdr_metadata;
    options_ = std::move(options);
    if (has_new_metadata && generation() != nullptr) generation()->set_hdr_metadata(gpu_, options_);
    state_.watch();
  }

  // ---- The steps of a frame, in order.

  /// The next frame starts afresh. An image that is held is given again.
  void drop_frame() { step_ = Step::none; }

  [[nodiscard]] Outcome<> prepare() {
    apply_pacing_options();
    pacing_.look_around();
    Outcome<> ready = update();
    if (ready) pacing_.read_display(target()->info, surface_);
    return ready;
  }

  /// Waits until the GPU has passed the ticket, unless another window's frame comes first.
  [[nodiscard]] Outcome<> request_frame(const Tick* tick, Ticket ticket) {
    pacing_.drop_frame();
    apply_pacing_options();
    if (!pacing_.request_frame(tick) && !progress_->final_error) return Skip::not_due;
    if (progress_->final_error) return *progress_->final_error;
    const VkResult result = progress_->wait(ticket, options_.timeout);
    pacing_.waited_for_gpu();
    return check_wait("waiting for the GPU", result);
  }

  /// Rebuilds if it must, and sleeps until the frame should start.
  [[nodiscard]] Outcome<FramePlan> start_frame(bool with_image) {
    // The application may have acquired first, and a rebuild would take its image away.
    if (step_ != Step::acquired) {
      if (const Outcome<> ready = update(); !ready) return pass_on<FramePlan>(ready);
    }
    pacing_.read_display(target()->info, surface_);
    pacing_.wait_for_start();
    if (with_image) {
      if (const Outcome<> acquired = acquire_or_rebuild(); !acquired) return pass_on<FramePlan>(acquired);
    }
    return pacing_.begin();
  }

  /// For `Swapchain`, whose caller need not have taken any step before.
  [[nodiscard]] Outcome<> prepare_and_acquire() {
    if (step_ == Step::prepared) return acquire();
    pacing_.look_around();
    const Outcome<> ready = update();
    return ready ? acquire_or_rebuild() : ready;
  }

  /// Puts an image in `target()`. It never rebuilds, so it comes after a step that has made sure of a swapchain.
  [[nodiscard]] Outcome<> acquire() {
    step_ = Step::none;
    if (progress_->final_error) return *progress_->final_error;
    Generation& current = *generation();
    if (!current.is_image_held) {
      if (!is_healthy()) return Skip::out_of_date;
      const Outcome<vk::Semaphore> semaphore = semaphores_.next(gpu_, *progress_, options_.timeout);
      if (!semaphore) return pass_on<void>(semaphore);

      const Duration timeout = quirks_.has(Quirk::acquire_ignores_timeout) ? forever : image_timeout();
      std::uint32_t index = UINT32_MAX;
      const VkResult result =
          gpu_.dispatch().vkAcquireNextImageKHR(raw(gpu_.device), raw(current.swapchain.handle()), raw_timeout(timeout),
                                                raw(*semaphore), VK_NULL_HANDLE, &index);
      if (result == VK_TIMEOUT || result == VK_NOT_READY) return starve();
      if (result < 0) return classify_failure("vkAcquireNextImageKHR", result);
      if (index >= current.images.size()) {  // Quirk::acquire_gives_bad_index, which no override switches off.
        // Nobody knows whether the semaphore will be signalled, so it is neither waited for nor used again.
        generations_.idle_present_queue();
        current.health = Generation::Health::orphaned;
        skips_.blame(text({"vkAcquireNextImageKHR returned the invalid index ", index}));
        return Skip::out_of_date;
      }
      state_.got_image();
      current.hold_image(index, *semaphore, result == VK_SUBOPTIMAL_KHR);
    }
    step_ = Step::acquired;
    return {};
  }

  /// Presents the image that is held, which the submit with this ticket draws to.
  [[nodiscard]] Outcome<> present(Ticket ticket, const void* next) {
    Generation& current = *generation();
    if (pacing_.is_measuring()) {
      pacing_.submitted(current.target->info, ticket);
      next = pacing_.before_present(next);
    }

    step_ = Step::none;
    progress_->add_submit(ticket);
    semaphores_.used_by(ticket);
    generations_.release_image(ticket);
    Outcome<> done = queue_present(current, next);

    pacing_.after_present(static_cast<bool>(done), is_healthy());
    return done;
  }

  /// Makes a loss of the device final, and logs it once.
  Error report(const Error& error) {
    std::optional<Error>& final_error = progress_->final_error;
    if (error.code() == ErrorCode::device_lost) progress_->lose(error);
    if (!final_error) return error;
    if (final_error->code() == ErrorCode::device_lost && !std::exchange(has_logged_loss_, true))
      log(gpu_.log, Severity::error, {"device_lost"}, {"the device is lost: ", final_error->message()});
    return *final_error;
  }

  /// For an outcome with no value. Calls that have none return at least `idle_sleep` apart.
  template <class To = void, class From>
  Outcome<To> report(const Outcome<From>& outcome, Duration idle_sleep) {
    const Skip reason = outcome.skipped();
    if (reason == Skip::not_due) return reason;
    if (reason == Skip::timeout) idle_sleep = std::min<Duration>(idle_sleep, options_.timeout);
    if (!outcome.failed()) skips_.count(gpu_, reason, surface_.has_window());
    pacing_.frame_skipped(reason);
    skips_.idle(gpu_.system.clock, reason, pacing_.has_company() ? Duration{0} : idle_sleep);
    return outcome.failed() ? Outcome<To>{report(outcome.error())} : reason;
  }

 private:
  using State = SurfaceState::State;
  enum class Step : unsigned char {
    none,
    prepared,  ///< The application has seen the swapchain, so the next acquire must not rebuild.
    acquired,
  };

  [[nodiscard]] Time time() const { return now(gpu_.system.clock); }
  static VkResult cause(const Outcome<>& outcome) { return outcome.failed() ? outcome.error().result() : VK_SUCCESS; }

  static bool surface_may_be_at_fault(VkResult result) {
    return result == VK_ERROR_SURFACE_LOST_KHR || result == VK_ERROR_NATIVE_WINDOW_IN_USE_KHR ||
           result == VK_ERROR_INITIALIZATION_FAILED;
  }

  /// A failure that says nothing of the window, the memory or the device.
  static bool is_unexplained(VkResult result) {
    return result < 0 && !out_of_memory(result) && result != VK_ERROR_DEVICE_LOST &&
           result != VK_ERROR_OUT_OF_DATE_KHR && result != VK_ERROR_SURFACE_LOST_KHR &&
           result != VK_ERROR_NATIVE_WINDOW_IN_USE_KHR && result != VK_ERROR_FULL_SCREEN_EXCLUSIVE_MODE_LOST_EXT;
  }

  // ---- Acquiring and presenting.

  [[nodiscard]] Duration image_timeout() const { return pacing_.bound_wait(options_.timeout, state_.is_timing_out()); }

  /// No image came in time. If none does for long, a new swapchain is tried, and if that gives none, a new surface.
  Skip starve() {
    using enum Generation::Health;
    if (state_.timed_out(time())) generation()->health = target()->presents > 0 ? out_of_date : surface_lost;
    return Skip::timeout;
  }

  /// While a window is dragged, even a new swapchain can be out of date.
  Outcome<> acquire_or_rebuild() {
    Outcome<> done = acquire();
    for (int rebuilds = 0; rebuilds < 2 && !done && !done.failed() && done.skipped() != Skip::timeout; ++rebuilds) {
      if (done = update(); !done) break;
      done = acquire();
    }
    return done;
  }

  Outcome<> queue_present(Generation& current, const void* next) {
    if (progress_->final_error) return *progress_->final_error;
    if (surface_.gate() != nullptr && !passes_gate(current)) return Skip::timeout;

    const VkResult result = current.present(gpu_, quirks_, eraser_.extend(next));
    if (result >= 0) {
      eraser_.presented();
      skips_.presented();
      failed_presents_ = 0;
      follow_suboptimal(result == VK_SUBOPTIMAL_KHR || current.was_acquire_suboptimal);
      return {};
    }

    if (is_unexplained(result) && ++failed_presents_ == 3) disable_present_chain(result);
    Outcome<> outcome = classify_failure("vkQueuePresentKHR", result);
    // After an error the image is still held and its semaphore still signalled, so only a new swapchain helps.
    if (current.health != Generation::Health::surface_lost &&
        (outcome.failed() || quirks_.has(Quirk::failed_present_retires_swapchain))) {
      current.health = Generation::Health::orphaned;
    }
    return outcome;
  }

  /// It waits outside the queue's lock. An image that does not pass never comes back, so its swapchain is done for.
  bool passes_gate(Generation& current) {
    PresentGate* const gate = surface_.gate();
    const VkPresentModeKHR mode = current.plan.present_mode;
    if (mode != VK_PRESENT_MODE_FIFO_KHR && mode != VK_PRESENT_MODE_FIFO_RELAXED_KHR) return true;
    // A window that is shown answers within a refresh or two.
    if (!gate->wait(std::max<Duration>(image_timeout(), std::min<Duration>(options_.timeout, ms(50))))) {
      static_cast<void>(state_.timed_out(time()));
      current.health = Generation::Health::out_of_date;
      state_.back_off(State::hidden, time());
      return false;
    }
    // A new swapchain's first present always passes.
    if (target()->presents > 1) state_.reset_backoff();
    gate->presenting();
    return true;
  }

  /// Without pre-rotation every present on a rotated display is suboptimal, so only a change of the result is news.
  void follow_suboptimal(bool is_suboptimal) {
    const bool has_changed = std::exchange(was_suboptimal_, is_suboptimal) != is_suboptimal;
    if (has_changed || (is_suboptimal && options_.pre_rotate)) state_.watch();
    if (has_changed && is_suboptimal && quirks_.has(Quirk::suboptimal_until_rebuilt)) request_rebuild();
  }

  /// Presents keep failing, perhaps for what vkeel chains to them.
  void disable_present_chain(VkResult result) {
    if (!allows_feedback() || !quirks_.has(Quirk::optional_parts_fail)) return;
    if (!pacing_.uses_feedback() && !gpu_.enabled.has_feature(present_fence_feature)) return;
    OptionalParts disabled = surface_.disabled();
    disabled.push_back({OptionalPart::feedback});
    surface_.disable(disabled);
    log(gpu_.log, Severity::warning, {"optional_dropped", to_string(disabled.back()), "", result_name(result)},
        {"doing without present feedback and fences, because presents keep failing with ", result_name(result)});
  }

  /// What a failed acquire or present means.
  Outcome<> classify_failure(const char* call, VkResult result) {
    const Error error = call_failed(call, result);
    skips_.blame(error.message());
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_ERROR_FULL_SCREEN_EXCLUSIVE_MODE_LOST_EXT) {
      generation()->health = Generation::Health::out_of_date;
      return Skip::out_of_date;
    }
    // The second is how API levels 24 and 25 tell of a dead window.
    const bool is_gone =
        result == VK_ERROR_SURFACE_LOST_KHR || result == VK_ERROR_INITIALIZATION_FAILED ||
        (error.code() == ErrorCode::vulkan_call_failed && quirks_.has(Quirk::changing_window_fails_calls));
    if (!is_gone) return error;
    generation()->health = Generation::Health::surface_lost;
    return Skip::no_window;
  }

  // ---- Keeping a swapchain that suits the window.

  void request_rebuild() {
    if (generation() != nullptr) generation()->needs_rebuild = true;
    state_.watch();
  }

  [[nodiscard]] bool allows_feedback() const { return !surface_.is_disabled({OptionalPart::feedback}); }

  /// The swapchain is kept if it neither has nor needs flags for its source of feedback.
  void apply_pacing_options() {
    if (!pacing_.has_new_options() || !pacing_.apply_options() || generation() == nullptr) return;
    if (pacing_.choose_feedback(surface_.handle(), allows_feedback()) != 0 || generation()->feedback_flags != 0)
      request_rebuild();
  }

  /// Asks the surface if that is due, and makes a swapchain if there is none that suits it.
  Outcome<> update() {
    step_ = Step::none;
    if (progress_->final_error) return *progress_->final_error;
    if (!surface_.has_window()) return Skip::no_window;
    generations_.collect();
    if (state_.take_notice()) surface_.forget_lists();
    if (surface_.set_adds_image(pacing_.lacks_image())) state_.watch();

    if (state_.state() == State::gone && !state_.is_retry_due(time())) return Skip::no_window;
    if (state_.state() == State::hidden) {
      PresentGate* const gate = surface_.gate();
      const bool is_visible = gate == nullptr || surface_.window_has_new_size() || gate->wait(image_timeout());
      if (!is_visible && !state_.is_retry_due(time())) return Skip::timeout;
      state_.resume();
    }

    if (state_.is_query_due(options_.poll_interval) || !is_healthy() || surface_.window_has_new_size()) {
      Outcome<> done = rebuild_by_any_means();
      if (done.skipped() == Skip::no_window) {
        state_.back_off(State::gone, time());
        return done;
      }
      state_.resume();
      if (!done) {
        state_.watch();
        return done;
      }
    }
    if (progress_->final_error) return *progress_->final_error;
    step_ = Step::prepared;
    return {};
  }

  /// The usual way first, then with no old swapchain, then with a new surface, then without what is optional.
  Outcome<> rebuild_by_any_means() {
    if (generation() != nullptr && generation()->health == Generation::Health::surface_lost) destroy_surface();
    if (generation() != nullptr && generation()->health == Generation::Health::orphaned) destroy_swapchains();

    const bool surface_is_new = !surface_.is_open();
    Outcome<> done = rebuild_if_needed();
    if (!done.failed() || cause(done) == VK_ERROR_DEVICE_LOST) return done;

    const vk::Extent2D size = surface_.size();
    if (cause(done) < 0 && !surface_.means_window_is_gone(cause(done))) {
      destroy_swapchains();
      done = rebuild_if_needed();
    }
    if (surface_may_be_at_fault(cause(done)) && !surface_is_new) {
      destroy_surface();
      done = rebuild_if_needed();
    }
    if (surface_.size() == size) done = rebuild_without_optional_parts(std::move(done));
    return done.failed() ? classify_rebuild_failure(done.error(), surface_.size() != size) : done;
  }

  /// Asks again after a rebuild, because making a swapchain is one of the moments when Android refreshes its answer.
  Outcome<> rebuild_if_needed() {
    failed_plan_.reset();
    for (int rebuilds = 0; rebuilds < 2; ++rebuilds) {
      Generation* const old = generation();
      const bool is_usable = is_healthy() && !old->needs_rebuild;
      if (!is_usable) surface_.forget_lists();
      const Outcome<SwapchainPlan> plan = surface_.plan(options_);
      if (!plan) return pass_on<void>(plan);
      if (is_usable && (surface_.suits(old->plan, old->surface_minimum, options_) || old->switch_mode_for(*plan)))
        break;

      abandon_image();
      auto fresh = std::make_unique<Generation>();
      fresh->plan = *plan;
      fresh->surface_minimum = surface_.minimum_images();
      fresh->feedback_flags = pacing_.choose_feedback(surface_.handle(), allows_feedback());
      if (allows_feedback()) {
        fresh->modes = ModeSwitch{gpu_, surface_.handle(), *plan, surface_.modes()};
        fresh->has_present_fences = gpu_.enabled.has_feature(present_fence_feature);
      }
      surface_.forget_gate();  // A new swapchain's first present waits for nothing.
      if (const Result<> made = generations_.replace(std::move(fresh), surface_.handle(), options_); !made) {
        destroy_swapchains();
        failed_plan_ = *plan;
        return made.error();
      }
      surface_.swapchain_made();
      state_.watch(SurfaceState::frames_after_a_change);
    }
    return {};
  }

  /// For a swapchain that could not be made, although the window holds still.
  Outcome<> rebuild_without_optional_parts(Outcome<> failure) {
    const auto may_help = [&](const Outcome<>& outcome) {
      return failed_plan_ && (is_unexplained(cause(outcome)) || out_of_memory(cause(outcome)));
    };
    if (!may_help(failure) || surface_.means_window_is_gone(cause(failure)) || !quirks_.has(Quirk::optional_parts_fail))
      return failure;

    const OptionalParts before = surface_.disabled();
    Outcome<> last = failure;
    const auto rebuild_without = [&](OptionalParts dropped) -> Result<> {
      dropped.insert(dropped.end(), before.begin(), before.end());
      surface_.disable(std::move(dropped));
      destroy_swapchains();
      last = rebuild_if_needed();
      return last.failed() ? last.error() : Result<>{};
    };
    OptionalParts parts;
    if (pacing_.uses_feedback()) parts.push_back({OptionalPart::feedback});
    // Each round adds the parts that the next best plan has.
    for (std::size_t round = 0, tried = 0; round < 4 && may_help(last); ++round) {
      surface_.add_optional_parts(*failed_plan_, options_, parts);
      if (std::exchange(tried, parts.size()) == parts.size()) break;
      if (keep_what_works(parts, rebuild_without, gpu_.log)) return last;
    }
    surface_.disable(before);
    return cause(last) == VK_ERROR_DEVICE_LOST ? last : failure;
  }

  /// Whether it is the window's doing, which is no error.
  Outcome<> classify_rebuild_failure(const Error& error, bool was_resized) {
    const VkResult result = error.result();
    skips_.blame(error.message());
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return Skip::out_of_date;
    bool is_gone = surface_.means_window_is_gone(result);
    if (!is_gone && result != VK_ERROR_DEVICE_LOST && quirks_.has(Quirk::changing_window_fails_calls)) {
      if (result < 0 && was_resized) return Skip::out_of_date;
      const bool has_worked = surface_.has_had_swapchain();
      is_gone = result >= 0 ? has_worked && surface_.offers_nothing()
                            : !out_of_memory(result) && (has_worked || (is_unexplained(result) && surface_.is_open()));
    }
    if (is_gone || surface_may_be_at_fault(result)) destroy_surface();
    if (!is_gone) return error;

    if (surface_.is_borrowed() && result == VK_ERROR_SURFACE_LOST_KHR) surface_.set_window({});
    if (state_.state() != State::gone) {
      log(gpu_.log, Severity::info, {"window_gone", "", "", result_name(result)},
          {"the window is gone or in use, so frames are skipped: ", error.message()});
    }
    return Skip::no_window;
  }

  /// The semaphore of an image that was acquired and never drawn still has a signal coming, which something must take.
  void abandon_image() {
    if (!holds_image()) return;
    generation()->is_image_held = false;
    const SemaphoreUse signal{target()->image.wait.semaphore};
    CommandPool pool;
    const vk::CommandBuffer filler =
        quirks_.has(Quirk::empty_submit_hangs) ? pool.create_empty(gpu_, gpu_.present.family) : vk::CommandBuffer{};
    const Submit batch{.commands = {&filler, filler ? 1U : 0U}, .waits = signal};
    insist([&] { return watch_for_loss(gpu_, submit_joined(gpu_, gpu_.present, {batch}, {})); });
    generations_.idle_present_queue();
  }

  void destroy_swapchains() {
    step_ = Step::none;
    abandon_image();
    generations_.destroy_all();
    semaphores_.clear();
  }

  void destroy_surface() {
    destroy_swapchains();
    surface_.close();
  }

  Gpu gpu_;
  Quirks quirks_ = gpu_.quirks();
  SwapchainOptions options_;
  std::unique_ptr<GpuProgress> progress_;
  Surface surface_{gpu_};
  SurfaceState state_;
  AcquireSemaphores semaphores_;
  GenerationList generations_{gpu_, *progress_};
  std::shared_ptr<RenderTarget> no_target_ = std::make_shared<RenderTarget>();
  FramePacing pacing_{gpu_, *progress_};
  DesiredTimeEraser eraser_{gpu_};
  SkippedFrames skips_;
  Step step_ = Step::none;
  std::optional<SwapchainPlan> failed_plan_;  ///< If the last rebuild failed in making the swapchain.
  std::uint32_t failed_presents_ = 0;         ///< In a row, for no known reason.
  bool was_suboptimal_ = false;               ///< The last frame that was shown.
  bool has_logged_loss_ = false;
};

}  // namespace vkeel::detail
