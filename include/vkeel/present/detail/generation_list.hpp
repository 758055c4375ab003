// The current swapchain and the retired ones, each kept until drawing and presentation are done with it.
//
// A submit's fence does not cover the present that follows it. Present fences do. Without them, an image that comes
// back from acquire shows that its earlier present is over, and with it every present before that.
//
// The device is never idled here. The present queue is idled where neither proof can arrive: on detaching without
// present fences, after a failed recreation, acquire or present, when a dropped frame's image is abandoned, when a
// present fence takes over a second, and when 8 old swapchains are waiting.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "../../core/detail/on_queue.hpp"
#include "generation.hpp"
#include "gpu_progress.hpp"

namespace vkeel::detail {

class GenerationList {
 public:
  /// A window that is resized in every frame never gives an image back. Beyond this many, the queue is waited for.
  static constexpr std::size_t most_retired = 8;

  GenerationList(const Gpu& gpu, GpuProgress& progress) : gpu_(gpu), progress_(progress) {}
  GenerationList(const GenerationList&) = delete;
  GenerationList& operator=(const GenerationList&) = delete;
  ~GenerationList() { destroy_all(); }

  /// Null when there is none.
  [[nodiscard]] Generation* current() const { return current_.get(); }

  /// Retires the current one and makes another. After a failure, call `destroy_all` before trying again.
  [[nodiscard]] Result<> replace(std::unique_ptr<Generation> fresh, VkSurfaceKHR surface,
                                 const SwapchainOptions& options) {
    if (retired_.size() >= most_retired) destroy_retired();
    vk::SwapchainKHR old;
    if (current_) {
      if (gpu_.quirks().has(Quirk::rebuild_destroys_images)) progress_.finish(current_->last_ticket);
      old = current_->swapchain.handle();
      retire_current();
    }
    if (Result<> made = fresh->create(gpu_, surface, options, old); !made) return made;
    fresh->target->info.generation = ++made_;
    on_destroy_ = options.on_destroy;
    current_ = std::move(fresh);
    return {};
  }

  /// The image that is held goes to present, after the submit with this ticket.
  void release_image(Ticket ticket) {
    current_->is_image_held = false;
    current_->last_ticket = ticket;
    ++current_->target->presents;
    current_->target->dependents.frame_ended(progress_.last_submitted());
    if (!std::exchange(current_->held_image().was_presented, true)) return;
    for (const std::unique_ptr<Generation>& each : retired_) {
      if (each->released_by == 0) each->released_by = ticket;
    }
  }

  /// Destroys the retired ones that are done with. It does not block.
  void collect() {
    if (current_) current_->target->dependents.collect([&](Ticket ticket) { return progress_.has_passed(ticket); });
    if (retired_.empty()) return;
    std::erase_if(retired_, [&](const std::unique_ptr<Generation>& each) {
      if (!progress_.has_passed(each->last_ticket)) return false;
      if (presents_done(*each, Duration{0})) return true;
      return !each->has_present_fences && each->released_by != 0 && progress_.has_passed(each->released_by);
    });
  }

  void destroy_all() {
    if (current_) retire_current();
    destroy_retired();
  }

  void idle_present_queue() const {
    insist([&] { return watch_for_loss(gpu_, on_queue(gpu_.present, gpu_.dispatch().vkQueueWaitIdle)); });
  }

 private:
  void retire_current() {
    if (on_destroy_) {
      progress_.finish(progress_.last_submitted());
      on_destroy_(current_->target->info);
    }
    // Any submit may have used the application's objects.
    if (!current_->target->dependents.empty()) current_->last_ticket = progress_.last_submitted();
    retired_.push_back(std::move(current_));
  }

  static bool presents_done(const Generation& each, Duration timeout) {
    return each.target->presents == 0 || (each.has_present_fences && each.present_fences.wait(timeout));
  }

  void destroy_retired() {
    bool done = true;
    for (const std::unique_ptr<Generation>& each : retired_) {
      progress_.finish(each->last_ticket);
      done = done && presents_done(*each, std::chrono::seconds{1});
    }
    if (!done) idle_present_queue();
    retired_.clear();
  }

  const Gpu& gpu_;
  GpuProgress& progress_;
  std::unique_ptr<Generation> current_;
  std::vector<std::unique_ptr<Generation>> retired_;
  std::function<void(const SwapchainInfo&)> on_destroy_;  ///< As it was when the current one was made.
  std::uint64_t made_ = 0;
};

}  // namespace vkeel::detail
