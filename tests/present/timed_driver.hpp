// A GPU and displays that keep time, on a clock that only waiting moves. They share no rule's code with the models of
// the phone and of vkeel-pace. An image comes back when its successor is shown.
#pragma once

#include <deque>
#include <random>

#include "../../tools/common/model_driver.hpp"
#include "harness/clock.hpp"

namespace test {

struct TimedDisplay {
  static constexpr vkeel::Time switched_on = clock_start - std::chrono::seconds{100};

  struct Present {
    std::uint64_t id = 0;
    vkeel::Time called{};
    vkeel::Time shown{};
    bool is_dropped = false;
  };

  vkeel::Duration period{};
  vkeel::Duration latch{};
  vkeel::Duration phase{};
  int stride = 1;            ///< Only every so many refreshes take a frame.
  bool is_variable = false;  ///< It refreshes when a frame comes.
  /// What display timing says of a frame, if anything.
  std::function<std::optional<vkeel::Time>(const Present&)> record = [](const Present& frame) { return frame.shown; };
  /// An image comes back when its successor is latched, and a timed frame that is due replaces the one before it.
  bool is_android = false;
  bool throttles = false;       ///< A present waits for the GPU work of the one before.
  vkeel::Time covered_until{};  ///< It shows nothing before then.
  bool is_stuck = false;        ///< No image comes back until there is a new swapchain.
  VkExtent2D size{64, 64};
  std::uint32_t most_images = 3;

  VkPresentModeKHR mode = VK_PRESENT_MODE_FIFO_KHR;
  std::uint32_t swapchain_width = 0;
  std::uint32_t images = 3;
  int swapchains = 0;
  std::vector<Present> presents{};
  std::size_t first_of_swapchain = 0;
  std::size_t reported = 0;
  vkeel::Time last_drawn{};

  /// The first at or after that time which takes a frame.
  [[nodiscard]] vkeel::Time refresh_from(vkeel::Time time) const {
    const vkeel::Duration usable = stride * period;
    return time + (usable - (time - switched_on - phase) % usable) % usable;
  }

  void add(std::uint64_t id, vkeel::Time now, vkeel::Time ready, std::optional<vkeel::Time> desired) {
    const vkeel::Time last = presents.empty() ? vkeel::Time{} : presents.back().shown;
    const bool replaces = mode != VK_PRESENT_MODE_FIFO_KHR || (is_android && desired);
    vkeel::Time shown =
        std::max({ready + latch, desired.value_or(now), replaces ? last : last + period, covered_until});
    if (!is_variable && mode != VK_PRESENT_MODE_IMMEDIATE_KHR) shown = refresh_from(shown);
    if (shown == last) presents.back().is_dropped = true;
    presents.push_back({id, now, shown});
  }

  [[nodiscard]] vkeel::Time image_free() const {
    if (is_stuck) return vkeel::Time::max();
    if (presents.size() < first_of_swapchain + images || mode != VK_PRESENT_MODE_FIFO_KHR) return {};
    return presents[presents.size() + 1 - images].shown - (is_android ? latch : vkeel::Duration{0});
  }
};

/// One at a time.
class TimedDriver final : public tools::ModelDriver {
 public:
  vkeel::Time now = clock_start;
  vkeel::Duration next_gpu_work{};
  std::deque<TimedDisplay> displays;
  /// Every wait goes through it.
  std::function<void(vkeel::Time)> pass_until = [this](vkeel::Time time) { now = std::max(now, time); };
  vkeel::Duration sleeps_late_by = std::chrono::microseconds{100};  ///< This and the next are the most.
  vkeel::Duration waits_late_by{};
  /// What the driver says of a submit's start or end.
  std::function<vkeel::Time(std::size_t submit, bool is_end, vkeel::Time)> stamp = [](auto, auto, auto time) {
    return time;
  };

  [[nodiscard]] vkeel::Window window(TimedDisplay display) {
    displays.push_back(std::move(display));
    return window_on(displays.size() - 1);
  }

 private:
  struct Work {
    vkeel::Time start;
    vkeel::Time end;
  };

  vkeel::Duration up_to(vkeel::Duration most) {
    return most == vkeel::Duration{0} ? most : vkeel::Duration{static_cast<std::int64_t>(random_()) % most.count()};
  }
  bool wait_for(vkeel::Time time, vkeel::Time until) {
    if (std::min(time, until) > now) pass_until(std::min(time, until) + up_to(waits_late_by));
    return time <= now;
  }

 protected:
  [[nodiscard]] vkeel::Time time() const override { return now; }
  void sleep_until(vkeel::Time until) override { pass_until(until + up_to(sleeps_late_by)); }

  void submit() override {
    const vkeel::Time start = work_.empty() ? now : std::max(now, work_.back().end);
    work_.push_back({start, start + next_gpu_work});
  }
  bool wait_for_submit(std::size_t submit, vkeel::Time until) override { return wait_for(work_[submit].end, until); }
  vkeel::Time timestamp(std::size_t submit, bool is_end) override {
    return stamp(submit, is_end, is_end ? work_[submit].end : work_[submit].start);
  }

  [[nodiscard]] VkExtent2D extent(std::size_t which) const override { return displays[which].size; }
  [[nodiscard]] std::uint32_t most_images(std::size_t which) const override { return displays[which].most_images; }
  [[nodiscard]] vkeel::Duration refresh_period(std::size_t which) const override { return displays[which].period; }

  void swapchain_made(std::size_t which, const VkSwapchainCreateInfoKHR& info) override {
    TimedDisplay& display = displays[which];
    display.mode = info.presentMode;
    display.swapchain_width = info.imageExtent.width;
    display.images = info.minImageCount;
    display.is_stuck = false;
    display.reported = display.first_of_swapchain = display.presents.size();
    ++display.swapchains;
  }

  VkResult acquire(std::size_t which, vkeel::Time until) override {
    const TimedDisplay& display = displays[which];
    if (display.swapchain_width != display.size.width && !display.is_android) return VK_ERROR_OUT_OF_DATE_KHR;
    return wait_for(display.image_free(), until) ? VK_SUCCESS : VK_TIMEOUT;
  }

  void present(std::size_t which, const Present& frame) override {
    TimedDisplay& display = displays[which];
    const vkeel::Time drawn = work_[frame.submit].end;
    display.add(frame.id, now, std::max(now, drawn), frame.desired);
    const vkeel::Time before = std::exchange(display.last_drawn, drawn);
    if (display.throttles) wait_for(before, before);
  }

  bool wait_for_present(std::size_t which, std::uint64_t id, vkeel::Time until) override {
    const auto& presents = displays[which].presents;
    const auto found = std::ranges::find(presents.rbegin(), presents.rend(), id, &TimedDisplay::Present::id);
    return wait_for(found == presents.rend() ? vkeel::Time::max() : found->shown, until);
  }

  /// Four presents late, as on Android.
  std::optional<Record> take_record(std::size_t which) override {
    TimedDisplay& display = displays[which];
    while (display.reported + 4 < display.presents.size() && display.presents[display.reported].shown <= now) {
      const TimedDisplay::Present& frame = display.presents[display.reported++];
      if (const auto time = frame.is_dropped || frame.id == 0 ? std::nullopt : display.record(frame))
        return Record{frame.id, *time};
    }
    return std::nullopt;
  }

 private:
  std::mt19937 random_{1};
  std::vector<Work> work_;
};

}  // namespace test
