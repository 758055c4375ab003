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

#include "chain.hpp"
#include "gpu_wait.hpp"

namespace vkeel::detail {

class Chains {
 public:
  /// A window that is resized in every frame never gives an image back. Beyond this many, the queue is waited for.
  static constexpr std::size_t most_retired = 8;

  Chains(const Gpu& gpu, GpuState& state) : gpu_(gpu), state_(state) {}
  Chains(const Chains&) = delete;
  Chains& operator=(const Chains&) = delete;
  ~Chains() { destroy_all(); }

  /// Null when there is none.
  [[nodiscard]] Chain* current() const { return current_.get(); }

  /// Retires the current one and makes another. After a failure, call `destroy_all` before trying again.
  [[nodiscard]] Result<> replace(VkSurfaceKHR surface, const SwapchainPlan& plan, const SwapchainOptions& options,
                                 VkSwapchainCreateFlagsKHR more_flags) {
    if (retired_.size() >= most_retired) destroy_retired();
    vk::SwapchainKHR old;
    if (current_) {
      if (gpu_.quirks().has(Quirk::rebuild_destroys_images)) state_.finish(current_->last_ticket);
      old = current_->info.handle;
      retired_.push_back(std::move(current_));
    }
    auto chain = std::make_unique<Chain>();
    chain->plan = plan;
    if (Result<> made = chain->create(gpu_, surface, options, old, more_flags); !made) return made;
    chain->info.generation = ++generation_;
    current_ = std::move(chain);
    return {};
  }

  /// The submit with this ticket waits for an image of the current swapchain that had been presented before.
  void image_came_back(Ticket ticket) {
    for (const std::unique_ptr<Chain>& chain : retired_) {
      if (chain->released_by == 0) chain->released_by = ticket;
    }
  }

  /// Destroys the retired ones that are done with. It does not block.
  void collect() {
    if (retired_.empty()) return;
    std::erase_if(retired_, [&](const std::unique_ptr<Chain>& chain) {
      if (!state_.has_passed(chain->last_ticket)) return false;
      if (presents_done(*chain, Duration{0})) return true;
      return !chain->fenced && chain->released_by != 0 && state_.has_passed(chain->released_by);
    });
  }

  void destroy_all() {
    if (current_) retired_.push_back(std::move(current_));
    destroy_retired();
  }

  void idle_present_queue() const {
    insist([&] { return on_queue(gpu_.present, gpu_.dispatch().vkQueueWaitIdle); });
  }

 private:
  static bool presents_done(Chain& chain, Duration timeout) {
    return !chain.used || (chain.fenced && chain.present_fences.wait_until_pending(0, timeout));
  }

  void destroy_retired() {
    bool done = true;
    for (const std::unique_ptr<Chain>& chain : retired_) {
      state_.finish(chain->last_ticket);
      done = done && presents_done(*chain, std::chrono::seconds{1});
    }
    if (!done) idle_present_queue();
    retired_.clear();
  }

  const Gpu& gpu_;
  GpuState& state_;
  std::unique_ptr<Chain> current_;
  std::vector<std::unique_ptr<Chain>> retired_;
  std::uint64_t generation_ = 0;
};

}  // namespace vkeel::detail
