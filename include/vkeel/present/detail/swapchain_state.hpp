// The state machine behind `Swapchain` and `FrameLoop`: keeps a swapchain that suits the window, acquires and presents.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "../../platform/detail/clock.hpp"
#include "../../sync/detail/command_pool.hpp"
#include "../swapchain_image.hpp"
#include "acquire_semaphores.hpp"
#include "desired_time.hpp"
#include "generation_list.hpp"
#include "retry.hpp"
#include "surface.hpp"
#include "surface_watch.hpp"

namespace vkeel::detail {

class SwapchainState {
 public:
  SwapchainState(Gpu gpu, SwapchainOptions options, GpuWait wait)
      : gpu_(std::move(gpu)), options_(std::move(options)), tickets_(std::move(wait), gpu_.log) {}
  SwapchainState(const SwapchainState&) = delete;
  SwapchainState& operator=(const SwapchainState&) = delete;
  ~SwapchainState() { destroy_swapchains(); }

  void attach(Window window) {
    destroy_swapchains();
    surface_.set_window(std::move(window));
    eraser_.window_changed();
    retry_ = {};
    warned_ = false;
  }
  /// From the next swapchain on, which is made now, `flags(surface)` adds to the flags of each.
  void set_more_flags(std::function<vk::SwapchainCreateFlagsKHR(vk::SurfaceKHR)> flags) {
    more_flags_ = std::move(flags);
    rebuild_anyway_ = true;
    watch_.look_next_time();
  }
  void notify() { watch_.notify(); }
  void set_options(SwapchainOptions options) {
    // These three are passed straight to the driver, so the plan does not show their change.
    rebuild_anyway_ = rebuild_anyway_ || options.clipped != options_.clipped || options.flags != options_.flags ||
                      options.next != options_.next;
    options_ = std::move(options);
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
  [[nodiscard]] const Window& window() const { return surface_.window(); }
  [[nodiscard]] bool is_in_order() const {
    return generation() != nullptr && generation()->health == Generation::Health::good;
  }
  [[nodiscard]] bool is_unused() const { return generation() != nullptr && !generation()->used; }

  /// Null while there is no swapchain.
  [[nodiscard]] Dependents* dependents() const { return generation() != nullptr ? &generation()->dependents : nullptr; }

  [[nodiscard]] Outcome<> prepare() {
    prepared_ = false;
    if (tickets_.loss()) return *tickets_.loss();
    if (!surface_.has_window()) return Skip::no_window;
    generations_.collect();
    if (watch_.take_notice()) {
      surface_.forget_lists();
      retry_ = {};
    }
    if (retry_.is_waiting() && !retry_.due(now(gpu_.system.clock))) return Skip::no_window;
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
        return done.failed() ? tickets_.note(done.error()) : done;
      }
    }
    if (tickets_.loss()) return *tickets_.loss();
    prepared_ = true;
    return {};
  }

  [[nodiscard]] Outcome<SwapchainImage> acquire() {
    if (prepared_) return acquire_prepared();
    // While a window is dragged, even a new swapchain can be out of date.
    for (int attempt = 0;; ++attempt) {
      if (const Outcome<> ready = prepare(); !ready) return pass_on<SwapchainImage>(ready);
      Outcome<SwapchainImage> image = acquire_prepared();
      if (image || image.failed() || image.skipped() == Skip::timeout || attempt == 2) return image;
    }
  }

  /// Never rebuilds. Only after `prepare` has succeeded.
  [[nodiscard]] Outcome<SwapchainImage> acquire_prepared() {
    prepared_ = false;
    if (tickets_.loss()) return *tickets_.loss();
    if (held_) return *held_;
    if (generation()->health != Generation::Health::good) return Skip::out_of_date;
    const Outcome<vk::Semaphore> semaphore = semaphores_.next(gpu_, tickets_, options_.timeout);
    if (semaphore.failed()) return tickets_.note(semaphore.error());
    if (!semaphore) return semaphore.skipped();

    const Duration timeout = quirks_.has(Quirk::acquire_ignores_timeout) ? forever : options_.timeout;
    const Generation& current = *generation();
    std::uint32_t index = 0;
    const VkResult result = gpu_.dispatch().vkAcquireNextImageKHR(
        raw(gpu_.device), raw(current.info.handle), raw_timeout(timeout), raw(*semaphore), VK_NULL_HANDLE, &index);
    if (result == VK_TIMEOUT || result == VK_NOT_READY) return Skip::timeout;
    if (result < 0) return pass_on<SwapchainImage>(failed_call("vkAcquireNextImageKHR", result));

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
    current.last_ticket = ticket;
    current.used = true;
    if (std::exchange(current.images[image.index].presented, true)) generations_.image_came_back(ticket);
    if (tickets_.loss()) return *tickets_.loss();

    const VkResult result = queue_present(current, image, eraser_.extend(next));
    if (result >= 0) {
      eraser_.presented();
      watch_.presented(result == VK_SUBOPTIMAL_KHR || acquire_was_suboptimal_, options_.pre_rotate);
      return {};
    }
    Outcome<> outcome = failed_call("vkQueuePresentKHR", result);
    // After an error the image is still held and its semaphore still signalled, so only a new swapchain helps.
    if (current.health != Generation::Health::surface_lost &&
        (outcome.failed() || quirks_.has(Quirk::failed_present_retires_swapchain))) {
      current.health = Generation::Health::orphaned;
    }
    return outcome;
  }

 private:
  [[nodiscard]] Generation* generation() const { return generations_.current(); }

  static VkResult cause(const Outcome<>& outcome) { return outcome.failed() ? outcome.error().result() : VK_SUCCESS; }
  static bool surface_may_be_at_fault(VkResult result) {
    return result == VK_ERROR_SURFACE_LOST_KHR || result == VK_ERROR_NATIVE_WINDOW_IN_USE_KHR ||
           result == VK_ERROR_INITIALIZATION_FAILED;
  }

  /// The usual way first, then with no old swapchain, then with a new surface.
  Outcome<> update_by_any_means() {
    if (generation() != nullptr && generation()->health == Generation::Health::surface_lost) destroy_surface();
    if (generation() != nullptr && generation()->health == Generation::Health::orphaned) destroy_swapchains();
    const bool surface_is_new = !surface_.is_open();
    Outcome<> done = update();
    if (cause(done) >= 0 || cause(done) == VK_ERROR_DEVICE_LOST) return done;
    if (!surface_.means_window_is_gone(cause(done))) {
      destroy_swapchains();
      done = update();
    }
    if (surface_may_be_at_fault(cause(done)) && !surface_is_new) {
      destroy_surface();
      done = update();
    }
    if (cause(done) == VK_ERROR_OUT_OF_DATE_KHR) return Skip::out_of_date;
    if (!surface_may_be_at_fault(cause(done))) return done;

    const bool gone = surface_.means_window_is_gone(cause(done));
    destroy_surface();
    if (!gone) return done;
    if (surface_.borrowed()) surface_.set_window({});
    if (!std::exchange(warned_, true)) {
      log(gpu_.log, Severity::info, {"the window is gone or in use, so frames are skipped: ", done.error().message()});
    }
    return Skip::no_window;
  }

  /// Asks again after a rebuild, because making a swapchain is one of the moments when Android refreshes its answer.
  Outcome<> update() {
    if (!tickets_.can_wait())
      return refusal(ErrorCode::invalid_argument, {"Swapchain needs a way to wait for the GPU"});
    for (int rebuilds = 0; rebuilds < 2; ++rebuilds) {
      const bool usable =
          generation() != nullptr && generation()->health == Generation::Health::good && !rebuild_anyway_;
      if (!usable) surface_.forget_lists();
      const Outcome<SwapchainPlan> plan = surface_.plan(options_);
      if (!plan) return pass_on<void>(plan);
      if (usable && suits(*plan)) break;
      abandon_image();
      const VkSwapchainCreateFlagsKHR flags = more_flags_ ? raw(more_flags_(surface())) : 0;
      if (const Result<> made = generations_.replace(surface_.handle(), *plan, options_, flags); !made) {
        destroy_swapchains();
        return made.error();
      }
      generation()->surface_minimum = surface_.minimum_images();
      rebuild_anyway_ = false;
      warned_ = false;
      watch_.rebuilt();
    }
    return {};
  }

  [[nodiscard]] bool suits(const SwapchainPlan& plan) const {
    return plan == generation()->plan ||
           (quirks_.has(Quirk::image_minimum_follows_mode) &&
            surface_.would_plan(generation()->plan, generation()->surface_minimum, options_));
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
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_ERROR_FULL_SCREEN_EXCLUSIVE_MODE_LOST_EXT) {
      generation()->health = Generation::Health::out_of_date;
      return Skip::out_of_date;
    }
    // The second is how API levels 24 and 25 tell of a dead window.
    if (result == VK_ERROR_SURFACE_LOST_KHR || result == VK_ERROR_INITIALIZATION_FAILED) {
      generation()->health = Generation::Health::surface_lost;
      return Skip::no_window;
    }
    return tickets_.note(call_failed(call, result));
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
  Retry retry_;
  DesiredTimeEraser eraser_{gpu_};
  std::function<vk::SwapchainCreateFlagsKHR(vk::SurfaceKHR)> more_flags_;
  SwapchainInfo no_swapchain_;
  std::optional<SwapchainImage> held_;  ///< Acquired and not yet presented.
  bool prepared_ = false;               ///< The application has seen `info()`, so the next acquire must not rebuild.
  bool acquire_was_suboptimal_ = false;
  bool rebuild_anyway_ = false;
  bool warned_ = false;
};

}  // namespace vkeel::detail
