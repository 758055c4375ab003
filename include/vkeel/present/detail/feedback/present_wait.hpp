// Feedback from VK_KHR_present_wait and its successor. With no thread to wait on, it watches while the loop sleeps.
// A frame that is shown at another moment is only known to have been so between two looks.
#pragma once

#include "../../../sync/detail/wait.hpp"
#include "source.hpp"

namespace vkeel::detail {

class PresentWaitSource final : public Source {
 public:
  PresentWaitSource(const Gpu& gpu, vk::SwapchainKHR swapchain, bool successor)
      : Source(gpu, swapchain), successor_(successor) {}

  [[nodiscard]] const void* link(std::uint64_t id, const std::optional<Time>& /*desired*/, const void* next) override {
    id_ = id;
    info_ = {VK_STRUCTURE_TYPE_PRESENT_ID_KHR, next, 1, &id_};
#ifdef VK_KHR_present_wait2
    static_assert(sizeof(VkPresentId2KHR) == sizeof info_);
    if (successor_) info_.sType = VK_STRUCTURE_TYPE_PRESENT_ID_2_KHR;
#endif
    return &info_;
  }

  void presented(std::uint64_t id) override {
    // An id that was never presented must not be waited for, and nor is one that is long overdue.
    if (id != last_presented_ + 1 || watched_ > last_presented_ || id - watched_ > 8) {
      watched_ = id;
      last_look_ = time();
    }
    last_presented_ = id;
    frames_until_block_ -= frames_until_block_ > 0 ? 1 : 0;
  }

  void poll(Scheduler& pacer) override {
    for (; is_watching(); ++watched_) {
      const VkResult result = wait(Duration{0});
      if (result == VK_TIMEOUT) last_look_ = time();
      if (result == VK_TIMEOUT || result < 0) return;
      pacer.shown_between(watched_, last_look_, time());
    }
  }

  bool watch_until(Scheduler& pacer, Time until) override {
    poll(pacer);
    // Where no refresh falls within a sleep, the loop is held up for one, but less often the less that achieves.
    const bool blocks = frames_until_block_ == 0 && pacer.wants_exact_time(time());
    const Time limit = blocks ? std::max<Time>(until, time() + longest_block) : until;
    if (!is_watching() || time() >= limit) return false;
    const VkResult result = wait_until(clock(), limit, [&](Duration timeout) { return wait(timeout); });
    if (result >= 0 && result != VK_TIMEOUT) {
      pacer.shown(watched_++, time());
      last_look_ = time();
      return true;
    }
    if (blocks) frames_until_block_ = patience_ = std::min<int>(2 * patience_, 1 << 20);
    return false;
  }

 private:
  static constexpr Duration longest_block = ms(70);

  [[nodiscard]] bool is_watching() const { return watched_ <= last_presented_; }

  [[nodiscard]] VkResult wait(Duration timeout) const {
#ifdef VK_KHR_present_wait2
    const VkPresentWait2InfoKHR info{VK_STRUCTURE_TYPE_PRESENT_WAIT_2_INFO_KHR, nullptr, watched_,
                                     raw_timeout(timeout)};
    if (successor_) return table().vkWaitForPresent2KHR(device(), swapchain(), &info);
#endif
    return table().vkWaitForPresentKHR(device(), swapchain(), watched_, raw_timeout(timeout));
  }

  [[maybe_unused]] bool successor_;
  std::uint64_t id_ = 0;
  VkPresentIdKHR info_{};
  std::uint64_t watched_ = 1;  ///< The oldest frame that is not known to have been shown.
  std::uint64_t last_presented_ = 0;
  Time last_look_{};  ///< When it had still not been.
  int frames_until_block_ = 0;
  int patience_ = 300;
};

}  // namespace vkeel::detail
