// The current swapchain and the retired ones, each kept until drawing and presentation are done with it.
//
// A submit's fence does not cover the present that follows it. Present fences do. Without them, an image that comes
// back from acquire shows that its earlier present is over, and with it every present before that.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "../../core/detail/on_queue.hpp"
#include "generation.hpp"
#include "ticket_tracker.hpp"

namespace vkeel::detail {

class GenerationList {
 public:
  /// A window that is resized in every frame never gives an image back. Beyond this many, the queue is waited for.
  static constexpr std::size_t most_retired = 8;

  GenerationList(const Gpu& gpu, TicketTracker& tickets) : gpu_(gpu), tickets_(tickets) {}
  GenerationList(const GenerationList&) = delete;
  GenerationList& operator=(const GenerationList&) = delete;
  ~GenerationList() { destroy_all(); }

  /// Null when there is none.
  [[nodiscard]] Generation* current() const { return current_.get(); }

  /// Retires the current one and makes another. After a failure, call `destroy_all` before trying again.
  [[nodiscard]] Result<> replace(VkSurfaceKHR surface, const SwapchainPlan& plan, const SwapchainOptions& options,
                                 VkSwapchainCreateFlagsKHR more_flags, ModeSwitch modes) {
    if (retired_.size() >= most_retired) destroy_retired();
    vk::SwapchainKHR old;
    if (current_) {
      if (gpu_.quirks().has(Quirk::rebuild_destroys_images)) tickets_.finish(current_->last_ticket);
      old = current_->info.handle;
      retire_current();
    }
    auto fresh = std::make_unique<Generation>();
    fresh->plan = plan;
    fresh->modes = std::move(modes);
    if (Result<> made = fresh->create(gpu_, surface, options, old, more_flags); !made) return made;
    fresh->info.generation = ++made_;
    current_ = std::move(fresh);
    return {};
  }

  /// The submit with this ticket waits for an image of the current swapchain that had been presented before.
  void image_came_back(Ticket ticket) {
    for (const std::unique_ptr<Generation>& each : retired_) {
      if (each->released_by == 0) each->released_by = ticket;
    }
  }

  /// Destroys the retired ones that are done with. It does not block.
  void collect() {
    if (current_) current_->dependents.collect([&](Ticket ticket) { return tickets_.has_passed(ticket); });
    if (retired_.empty()) return;
    std::erase_if(retired_, [&](const std::unique_ptr<Generation>& each) {
      if (!tickets_.has_passed(each->last_ticket)) return false;
      if (presents_done(*each, Duration{0})) return true;
      return !each->fenced && each->released_by != 0 && tickets_.has_passed(each->released_by);
    });
  }

  void destroy_all() {
    if (current_) retire_current();
    destroy_retired();
  }

  void idle_present_queue() const {
    insist([&] { return on_queue(gpu_.present, gpu_.dispatch().vkQueueWaitIdle); });
  }

 private:
  void retire_current() {
    // Any submit may have used the application's objects.
    if (!current_->dependents.empty()) current_->last_ticket = tickets_.latest();
    retired_.push_back(std::move(current_));
  }

  static bool presents_done(const Generation& each, Duration timeout) {
    return !each.used || (each.fenced && each.present_fences.wait(timeout));
  }

  void destroy_retired() {
    bool done = true;
    for (const std::unique_ptr<Generation>& each : retired_) {
      tickets_.finish(each->last_ticket);
      done = done && presents_done(*each, std::chrono::seconds{1});
    }
    if (!done) idle_present_queue();
    retired_.clear();
  }

  const Gpu& gpu_;
  TicketTracker& tickets_;
  std::unique_ptr<Generation> current_;
  std::vector<std::unique_ptr<Generation>> retired_;
  std::uint64_t made_ = 0;
};

}  // namespace vkeel::detail
