// Makes a swapchain that suits the window, by whatever means, and destroys it.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "../../core/detail/fallback.hpp"
#include "../../platform/detail/clock.hpp"
#include "../../sync/detail/command_pool.hpp"
#include "../swapchain_image.hpp"
#include "acquire_semaphores.hpp"
#include "generation_list.hpp"
#include "skip_watch.hpp"
#include "surface.hpp"
#include "surface_watch.hpp"

namespace vkeel::detail {

class SwapchainKeeper {
 public:
  SwapchainKeeper(Gpu gpu, SwapchainOptions options, GpuWait wait)
      : gpu_(std::move(gpu)), options_(std::move(options)), tickets_(std::move(wait), gpu_.log) {}
  SwapchainKeeper(const SwapchainKeeper&) = delete;
  SwapchainKeeper& operator=(const SwapchainKeeper&) = delete;
  ~SwapchainKeeper() { destroy_swapchains(); }

 protected:
  [[nodiscard]] Generation* generation() const { return generations_.current(); }

  static VkResult cause(const Outcome<>& outcome) { return outcome.failed() ? outcome.error().result() : VK_SUCCESS; }
  static bool surface_may_be_at_fault(VkResult result) {
    return result == VK_ERROR_SURFACE_LOST_KHR || result == VK_ERROR_NATIVE_WINDOW_IN_USE_KHR ||
           result == VK_ERROR_INITIALIZATION_FAILED;
  }

  /// A failure that says nothing of the window, the memory or the device.
  static bool is_odd(VkResult result) {
    return result < 0 && !out_of_memory(result) && result != VK_ERROR_DEVICE_LOST &&
           result != VK_ERROR_OUT_OF_DATE_KHR && result != VK_ERROR_SURFACE_LOST_KHR &&
           result != VK_ERROR_NATIVE_WINDOW_IN_USE_KHR && result != VK_ERROR_FULL_SCREEN_EXCLUSIVE_MODE_LOST_EXT;
  }

  /// The usual way first, then with no old swapchain, then with a new surface, then without what is optional.
  Outcome<> update_by_any_means() {
    if (generation() != nullptr && generation()->health == Generation::Health::surface_lost) destroy_surface();
    if (generation() != nullptr && generation()->health == Generation::Health::orphaned) destroy_swapchains();
    const bool surface_is_new = !surface_.is_open();
    Outcome<> done = update();
    if (!done.failed() || cause(done) == VK_ERROR_DEVICE_LOST) return done;
    const vk::Extent2D size = surface_.size();
    if (cause(done) < 0 && !surface_.means_window_is_gone(cause(done))) {
      destroy_swapchains();
      done = update();
    }
    if (surface_may_be_at_fault(cause(done)) && !surface_is_new) {
      destroy_surface();
      done = update();
    }
    if (surface_.size() == size) done = update_without_extras(std::move(done));
    return done.failed() ? judge_failure(done.error(), surface_.size() != size) : done;
  }

  /// Whether it is the window's doing, which is no error.
  Outcome<> judge_failure(const Error& error, bool has_moved) {
    const VkResult result = error.result();
    skips_.blame(error.message());
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return Skip::out_of_date;
    bool gone = surface_.means_window_is_gone(result);
    if (!gone && result != VK_ERROR_DEVICE_LOST && quirks_.has(Quirk::changing_window_fails_calls)) {
      if (result < 0 && has_moved) return Skip::out_of_date;
      gone = result >= 0 ? has_had_swapchain_ && surface_.offers_nothing()
                         : !out_of_memory(result) && (has_had_swapchain_ || (is_odd(result) && surface_.is_open()));
    }
    if (gone || surface_may_be_at_fault(result)) destroy_surface();
    if (!gone) return error;
    if (surface_.borrowed() && result == VK_ERROR_SURFACE_LOST_KHR) surface_.set_window({});
    if (!std::exchange(warned_, true)) {
      log(gpu_.log, Severity::info, {"window_gone", "", "", result_name(result)},
          {"the window is gone or in use, so frames are skipped: ", error.message()});
    }
    return Skip::no_window;
  }

  /// For a swapchain that could not be made, although the window holds still.
  Outcome<> update_without_extras(Outcome<> done) {
    struct Plainer final : Attempt {
      SwapchainKeeper& state;
      std::vector<std::string> given_up;
      Outcome<> last;

      explicit Plainer(SwapchainKeeper& owner) : state(owner), given_up(owner.surface_.concessions().names) {}
      Result<> without(const std::vector<std::string>& dropped) override {
        std::vector<std::string> names = given_up;
        for (const std::string& name : dropped) add_once(names, name);
        state.surface_.concede(std::move(names));
        state.destroy_swapchains();
        last = state.update();
        return last.failed() ? last.error() : Result<>{};
      }
    };
    const auto may_help = [&](const Outcome<>& outcome) {
      return failed_plan_ && (is_odd(cause(outcome)) || out_of_memory(cause(outcome)));
    };
    if (!may_help(done) || surface_.means_window_is_gone(cause(done)) || !quirks_.has(Quirk::optional_parts_fail))
      return done;

    Plainer attempt{*this};
    const std::vector<std::string> before = attempt.given_up;
    std::vector<std::string> parts;
    if (more_flags_) append(parts, Concessions::feedback);
    // Each round finds the parts that the next best plan has.
    for (int round = 0; round < 4 && (round == 0 || may_help(attempt.last)); ++round) {
      const std::size_t known = parts.size();
      for (const std::string& part : surface_.optional_parts(*failed_plan_, options_)) add_once(parts, part);
      if (parts.size() == known && (round > 0 || parts.empty())) break;
      if (keep_what_works(attempt, parts, gpu_.log)) return attempt.last;
    }
    surface_.concede(before);
    return cause(attempt.last) == VK_ERROR_DEVICE_LOST ? attempt.last : done;
  }

  /// Asks again after a rebuild, because making a swapchain is one of the moments when Android refreshes its answer.
  Outcome<> update() {
    if (!tickets_.can_wait())
      return refusal(ErrorCode::invalid_argument, {"Swapchain needs a way to wait for the GPU"});
    failed_plan_.reset();
    for (int rebuilds = 0; rebuilds < 2; ++rebuilds) {
      const bool usable =
          generation() != nullptr && generation()->health == Generation::Health::good && !rebuild_anyway_;
      if (!usable) surface_.forget_lists();
      const Outcome<SwapchainPlan> plan = surface_.plan(options_);
      if (!plan) return pass_on<void>(plan);
      report_alpha(plan->alpha);
      if (usable && (suits(*plan) || generation()->switch_mode_for(*plan))) break;
      abandon_image();
      const bool plain = surface_.concessions().has(Concessions::feedback);
      const VkSwapchainCreateFlagsKHR flags = ask_more_flags();
      has_more_flags_ = flags != 0;
      ModeSwitch modes = plain ? ModeSwitch{} : ModeSwitch{gpu_, surface_.handle(), *plan, surface_.modes()};
      // A new swapchain's first present waits for nothing.
      surface_.forget_gate();
      if (const Result<> made = generations_.replace(surface_.handle(), *plan, options_, flags, std::move(modes));
          !made) {
        destroy_swapchains();
        failed_plan_ = *plan;
        return made.error();
      }
      generation()->fenced = generation()->fenced && !plain;
      has_had_swapchain_ = true;
      generation()->surface_minimum = surface_.minimum_images();
      rebuild_anyway_ = false;
      warned_ = false;
      watch_.rebuilt();
    }
    return {};
  }

  void report_alpha(VkCompositeAlphaFlagBitsKHR planned) {
    const auto requested = static_cast<VkCompositeAlphaFlagBitsKHR>(options_.alpha);
    if (planned == requested || planned == VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR) return;
    if (std::exchange(reported_alpha_, options_.alpha) == options_.alpha) return;
    log(gpu_.log, Severity::warning, {"optional_dropped", "composite alpha"},
        {"the surface does not offer composite alpha ", static_cast<int>(requested), ", so the swapchain has ",
         static_cast<int>(planned)});
  }

  [[nodiscard]] VkSwapchainCreateFlagsKHR ask_more_flags() const {
    const bool allowed = !surface_.concessions().has(Concessions::feedback);
    return more_flags_ ? raw(more_flags_(vk::SurfaceKHR{surface_.handle()}, allowed)) : 0;
  }

  [[nodiscard]] bool suits(const SwapchainPlan& plan) const {
    return plan == generation()->plan ||
           (quirks_.has(Quirk::image_minimum_follows_mode) &&
            surface_.would_plan(generation()->plan, generation()->surface_minimum, options_));
  }

  /// The semaphore of an image that was acquired and never drawn still has a signal coming, which something must take.
  void abandon_image() {
    if (!held_) return;
    const SemaphoreUse signal{held_->wait.semaphore};
    held_.reset();
    CommandPool pool;
    const vk::CommandBuffer filler =
        quirks_.has(Quirk::empty_submit_hangs) ? pool.create_empty(gpu_, gpu_.present.family) : vk::CommandBuffer{};
    const Submit batch{.commands = {&filler, filler ? 1U : 0U}, .waits = signal};
    insist([&] { return submit_joined(gpu_, gpu_.present, {batch}, {}); });
    generations_.idle_present_queue();
  }

  void destroy_swapchains() {
    prepared_ = false;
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
  TicketTracker tickets_;
  Surface surface_{gpu_};
  AcquireSemaphores semaphores_;
  GenerationList generations_{gpu_, tickets_};
  SurfaceWatch watch_;
  SkipWatch skips_;
  std::function<vk::SwapchainCreateFlagsKHR(vk::SurfaceKHR, bool)> more_flags_;
  std::optional<SwapchainImage> held_;        ///< Acquired and not yet presented.
  std::optional<SwapchainPlan> failed_plan_;  ///< If the last `update` failed in making a swapchain.
  bool prepared_ = false;  ///< The application has seen `info()`, so the next acquire must not rebuild.
  vk::CompositeAlphaFlagBitsKHR reported_alpha_{};
  bool rebuild_anyway_ = false;
  bool has_more_flags_ = false;
  bool has_had_swapchain_ = false;  ///< Of this window.
  bool warned_ = false;
};

}  // namespace vkeel::detail
