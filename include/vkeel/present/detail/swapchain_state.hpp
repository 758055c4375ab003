// The state machine behind `Swapchain` and `FrameLoop`: decides when to look at the window, acquires and presents.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "desired_time.hpp"
#include "idle_sleep.hpp"
#include "retry.hpp"
#include "swapchain_keeper.hpp"
#include "unseen.hpp"

namespace vkeel::detail {

class SwapchainState : SwapchainKeeper {
 public:
  using SwapchainKeeper::SwapchainKeeper;

  void attach(Window window) {
    destroy_swapchains();
    surface_.set_window(std::move(window));
    eraser_.window_changed();
    retry_ = {};
    unseen_ = {};
    warned_ = false;
    has_had_swapchain_ = false;
    odd_presents_ = 0;
  }

  /// Hands the application's objects over, so that they outlast the swapchain.
  void take_dependents(Dependents& keeper) {
    if (generation() != nullptr) keeper.swap(generation()->dependents);
  }
  /// `flags(surface, allowed)` adds to the flags of each swapchain. Unless it is allowed, it must give none, and
  /// nothing may be chained to the presents. The one that exists is kept if it neither has nor needs any.
  void set_more_flags(std::function<vk::SwapchainCreateFlagsKHR(vk::SurfaceKHR, bool)> flags) {
    more_flags_ = std::move(flags);
    if (generation() == nullptr || (ask_more_flags() == 0 && !has_more_flags_)) return;
    rebuild_anyway_ = true;
    watch_.look_next_time();
  }
  void notify() { watch_.notify(); }
  void set_options(SwapchainOptions options) {
    // These three are passed straight to the driver, so the plan does not show their change.
    rebuild_anyway_ = rebuild_anyway_ || options.clipped != options_.clipped || options.flags != options_.flags ||
                      options.next != options_.next;
    if (options.formats != options_.formats) surface_.forget_lists();
    surface_.forget_plan();
    const bool has_new_light = options.hdr_metadata != options_.hdr_metadata;
    options_ = std::move(options);
    if (has_new_light && generation() != nullptr) generation()->describe_light(gpu_, options_);
    retry_ = {};
    watch_.look_next_time();
  }

  [[nodiscard]] const Gpu& gpu() const { return gpu_; }
  [[nodiscard]] TicketTracker& tickets() { return tickets_; }
  [[nodiscard]] const SwapchainOptions& options() const { return options_; }
  [[nodiscard]] vk::SurfaceKHR surface() const { return vk::SurfaceKHR{surface_.handle()}; }
  [[nodiscard]] const SwapchainInfo& info() const {
    return generation() != nullptr ? generation()->info : no_swapchain_;
  }
  [[nodiscard]] SurfaceOffers offers() const { return surface_.offers(); }
  [[nodiscard]] const Window& window() const { return surface_.window(); }
  [[nodiscard]] bool is_in_order() const {
    return generation() != nullptr && generation()->health == Generation::Health::good;
  }
  [[nodiscard]] bool holds_image() const { return held_.has_value(); }
  [[nodiscard]] bool is_unused() const { return generation() != nullptr && !generation()->used; }

  /// Null while there is no swapchain.
  [[nodiscard]] Dependents* dependents() const { return generation() != nullptr ? &generation()->dependents : nullptr; }

  /// Every skip passes through here on its way to the application.
  Skip skip(Skip reason) {
    skips_.skipped(gpu_, reason, surface_.has_window());
    return reason;
  }

  /// Gives the outcome back, after a sleep if it has no value.
  template <class T>
  Outcome<T> idle_unless(Outcome<T> outcome, Duration interval = std::chrono::milliseconds{10}) {
    if (outcome || outcome.skipped() == Skip::not_due) return outcome;
    if (outcome.skipped() == Skip::timeout) interval = smaller(interval, options_.timeout);
    idle_.no_frame(gpu_.system.clock, outcome.skipped(), interval);
    return outcome;
  }
  [[nodiscard]] Generation::Image& held_image() const { return generation()->images[held_ ? held_->index : 0]; }

  /// The frame that `prepare` was called for has been dropped.
  void forget_preparation() { prepared_ = false; }

  [[nodiscard]] Outcome<> prepare() {
    prepared_ = false;
    if (tickets_.loss()) return *tickets_.loss();
    if (!surface_.has_window()) return skip(Skip::no_window);
    generations_.collect();
    if (watch_.take_notice()) {
      surface_.forget_lists();
      retry_ = {};
    }
    if (retry_.is_waiting() && !retry_.due(now(gpu_.system.clock))) return skip(Skip::no_window);
    if (unseen_.is_so() && !is_worth_trying()) return skip(Skip::timeout);
    if (watch_.due(options_.poll_interval) || generation() == nullptr ||
        generation()->health != Generation::Health::good || surface_.window_has_new_size()) {
      const Outcome<> done = update_by_any_means();
      if (done.skipped() == Skip::no_window) {
        retry_.failed(now(gpu_.system.clock));
      } else {
        retry_ = {};
      }
      if (!done) {
        watch_.look_next_time();
        if (done.failed()) return tickets_.note(done.error());
        return skip(done.skipped());
      }
    }
    if (tickets_.loss()) return *tickets_.loss();
    prepared_ = true;
    return {};
  }

  [[nodiscard]] Outcome<SwapchainImage> acquire() {
    return prepared_ ? acquire_prepared() : prepare_and_acquire([] {});
  }

  template <class Between>
  [[nodiscard]] Outcome<SwapchainImage> prepare_and_acquire(const Between& between) {
    // While a window is dragged, even a new swapchain can be out of date.
    for (int attempt = 0;; ++attempt) {
      if (const Outcome<> ready = prepare(); !ready) return pass_on<SwapchainImage>(ready);
      between();
      Outcome<SwapchainImage> image = acquire_prepared();
      if (image || image.failed() || image.skipped() == Skip::timeout || attempt == 2) return image;
    }
  }

  /// Never rebuilds. Only after `prepare` has succeeded.
  [[nodiscard]] Outcome<SwapchainImage> acquire_prepared() {
    prepared_ = false;
    if (tickets_.loss()) return *tickets_.loss();
    if (held_) return *held_;
    if (generation()->health != Generation::Health::good) return skip(Skip::out_of_date);
    const Outcome<vk::Semaphore> semaphore = semaphores_.next(gpu_, tickets_, options_.timeout);
    if (semaphore.failed()) return tickets_.note(semaphore.error());
    if (!semaphore) return skip(semaphore.skipped());

    const Duration timeout = quirks_.has(Quirk::acquire_ignores_timeout) ? forever : options_.timeout;
    const Generation& current = *generation();
    std::uint32_t index = UINT32_MAX;
    const VkResult result = gpu_.dispatch().vkAcquireNextImageKHR(
        raw(gpu_.device), raw(current.info.handle), raw_timeout(timeout), raw(*semaphore), VK_NULL_HANDLE, &index);
    if (result == VK_TIMEOUT || result == VK_NOT_READY) return skip(Skip::timeout);
    if (result < 0) return pass_on<SwapchainImage>(failed_call("vkAcquireNextImageKHR", result));

    if (index >= current.images.size()) {  // Quirk::acquire_gives_bad_index, which no override switches off.
      // Nobody knows whether the semaphore will be signalled, so it is neither waited for nor used again.
      generations_.idle_present_queue();
      generation()->health = Generation::Health::orphaned;
      skips_.blame(text({"vkAcquireNextImageKHR gave the index ", index}));
      return skip(Skip::out_of_date);
    }
    acquire_was_suboptimal_ = result == VK_SUBOPTIMAL_KHR;
    held_ = {index,
             current.info.images[index],
             current.info.views[index],
             {*semaphore, vk::PipelineStageFlags2{first_stages(current.plan.usage)}},
             {current.images[index].rendered.handle()},
             !current.used};
    return *held_;
  }

  [[nodiscard]] Outcome<> present(const SwapchainImage& image, Ticket ticket, const void* next) {
    if (!held_ || held_->signal.semaphore != image.signal.semaphore) {
      return tickets_.note(refusal(ErrorCode::invalid_argument, {"present needs the image that acquire gave last"}));
    }
    held_.reset();
    prepared_ = false;
    Generation& current = *generation();
    semaphores_.used_by(ticket);
    tickets_.submitted(ticket);
    current.last_ticket = ticket;
    current.used = true;
    current.dependents.frame_ended(tickets_.latest());
    if (std::exchange(current.images[image.index].presented, true)) generations_.image_came_back(ticket);
    if (tickets_.loss()) return *tickets_.loss();

    if (!passes_gate(current)) return skip(Skip::timeout);
    const VkResult result = queue_present(current, image, current.modes.extend_present(eraser_.extend(next)));
    if (result >= 0) {
      eraser_.presented();
      const bool suboptimal = result == VK_SUBOPTIMAL_KHR || acquire_was_suboptimal_;
      watch_.presented(suboptimal, options_.pre_rotate);
      if (suboptimal && !was_suboptimal_ && quirks_.has(Quirk::suboptimal_until_rebuilt)) {
        rebuild_anyway_ = true;
        watch_.look_next_time();
      }
      was_suboptimal_ = suboptimal;
      odd_presents_ = 0;
      skips_.shown();
      idle_.presented();
      return {};
    }
    if (is_odd(result) && ++odd_presents_ == 3) present_plainly(result);
    Outcome<> outcome = failed_call("vkQueuePresentKHR", result);
    // After an error the image is still held and its semaphore still signalled, so only a new swapchain helps.
    if (current.health != Generation::Health::surface_lost &&
        (outcome.failed() || quirks_.has(Quirk::failed_present_retires_swapchain))) {
      current.health = Generation::Health::orphaned;
    }
    return outcome;
  }

 private:
  /// It waits outside the queue's lock. An image that does not pass never comes back, so its swapchain is done for.
  bool passes_gate(Generation& current) {
    PresentGate* const gate = surface_.gate();
    const VkPresentModeKHR mode = current.plan.present_mode;
    if (gate == nullptr || (mode != VK_PRESENT_MODE_FIFO_KHR && mode != VK_PRESENT_MODE_FIFO_RELAXED_KHR)) return true;
    if (!gate->wait(options_.timeout)) {
      current.health = Generation::Health::out_of_date;
      unseen_.began(now(gpu_.system.clock));
      return false;
    }
    if (std::exchange(current.has_passed_gate, true)) unseen_ = {};
    gate->presenting();
    return true;
  }

  bool is_worth_trying() {
    PresentGate* const gate = surface_.gate();
    const bool is_back = gate == nullptr || surface_.window_has_new_size() || gate->wait(options_.timeout);
    return unseen_.ends(is_back, now(gpu_.system.clock));
  }

  /// Presents keep failing, perhaps for what vkeel chains to them.
  void present_plainly(VkResult result) {
    if (surface_.concessions().has(Concessions::feedback) || !quirks_.has(Quirk::optional_parts_fail)) return;
    if (!more_flags_ && !gpu_.enabled.has_feature(present_fence_feature)) return;
    std::vector<std::string> names = surface_.concessions().names;
    append(names, Concessions::feedback);
    surface_.concede(std::move(names));
    log(gpu_.log, Severity::warning, {"optional_dropped", Concessions::feedback, "", result_name(result)},
        {"doing without present feedback and fences, since presents keep failing with ", result_name(result)});
  }

  VkResult queue_present(Generation& current, const SwapchainImage& image, const void* next) {
    VkFence fence = VK_NULL_HANDLE;
    if (current.fenced) {
      // Fences that pile up belong to a driver that does not signal them.
      const bool piling_up = current.present_fences.pending() > 4 * current.images.size() + AcquireSemaphores::most;
      const Result<vk::Fence> free = current.present_fences.next(gpu_);
      if (free.failed() && free.error().code() == ErrorCode::device_lost) return VK_ERROR_DEVICE_LOST;
      current.fenced = free && !piling_up;
      if (current.fenced) fence = raw(*free);
    }
    const VkSwapchainPresentFenceInfoEXT fence_info{VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_FENCE_INFO_EXT,
                                                    const_cast<void*>(next), 1, &fence};
    VkSemaphore rendered = raw(image.signal.semaphore);
    VkSwapchainKHR swapchain = raw(current.info.handle);
    const VkPresentInfoKHR info{VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                current.fenced ? &fence_info : next,
                                1,
                                &rendered,
                                1,
                                &swapchain,
                                &image.index,
                                nullptr};
    const VkResult result = on_queue(gpu_.present, gpu_.dispatch().vkQueuePresentKHR, &info);
    // After any other error, no driver is trusted to signal the fence.
    if (result < 0 && (result != VK_ERROR_OUT_OF_DATE_KHR || quirks_.has(Quirk::retired_present_keeps_fence)))
      current.fenced = false;
    if (current.fenced) current.present_fences.commit();
    return result;
  }

  /// What a failed acquire or present means.
  Outcome<> failed_call(const char* call, VkResult result) {
    const Error error = call_failed(call, result);
    skips_.blame(error.message());
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_ERROR_FULL_SCREEN_EXCLUSIVE_MODE_LOST_EXT) {
      generation()->health = Generation::Health::out_of_date;
      return skip(Skip::out_of_date);
    }
    // The second is how API levels 24 and 25 tell of a dead window.
    const bool gone =
        result == VK_ERROR_SURFACE_LOST_KHR || result == VK_ERROR_INITIALIZATION_FAILED ||
        (error.code() == ErrorCode::vulkan_call_failed && quirks_.has(Quirk::changing_window_fails_calls));
    if (!gone) return tickets_.note(error);
    generation()->health = Generation::Health::surface_lost;
    return skip(Skip::no_window);
  }

  IdleSleep idle_;
  Retry retry_;
  Unseen unseen_;
  DesiredTimeEraser eraser_{gpu_};
  SwapchainInfo no_swapchain_;
  bool acquire_was_suboptimal_ = false;
  bool was_suboptimal_ = false;     ///< The last frame that was shown.
  std::uint32_t odd_presents_ = 0;  ///< In a row.
};

}  // namespace vkeel::detail
