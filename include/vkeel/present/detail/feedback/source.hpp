// What the sources of feedback have in common.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "../../../core/detail/raw.hpp"
#include "../../../core/gpu.hpp"
#include "../../../display/detail/arithmetic.hpp"
#include "../../../display/pacer.hpp"
#include "../../../platform/detail/clock.hpp"
#include "../desired_time.hpp"

namespace vkeel::detail {

/// Nothing for a number that cannot be a time, so that no sum with it overflows.
[[nodiscard]] constexpr std::optional<Duration> plausible_nanoseconds(std::uint64_t count) {
  if (count == 0 || count >= std::uint64_t{1} << 61U) return std::nullopt;
  return Duration{static_cast<Duration::rep>(count)};
}

[[nodiscard]] constexpr std::uint64_t raw_time(const std::optional<Time>& time) {
  return time && *time > Time{} ? static_cast<std::uint64_t>(time->time_since_epoch().count()) : 0;
}

/// A Vulkan wait that ends on time. `wait` takes a timeout.
template <class Wait>
VkResult wait_until(const Clock& clock, Time until, const Wait& wait) {
#if defined(_WIN32)
  // Timeouts follow the system's timer there, so for its last tick it looks between short sleeps.
  constexpr Duration tick = ms(15.7);
  constexpr Duration between_looks = ms(0.25);
  if (const VkResult result = wait(std::max<Duration>(until - tick - now(clock), Duration{0})); result != VK_TIMEOUT)
    return result;
  for (Time time = now(clock); time < until; time = std::max<Time>(now(clock), time + between_looks)) {
    sleep_until(clock, std::min<Time>(until, time + between_looks));
    if (const VkResult result = wait(Duration{0}); result != VK_TIMEOUT) return result;
  }
  return VK_TIMEOUT;
#else
  return wait(std::max<Duration>(until - now(clock), Duration{0}));
#endif
}

/// Whether the display's clock is the steady clock, going by when it says that frames were shown.
/// A time that is asked for on another clock could hold a frame back for hours.
class ClockCheck {
 public:
  explicit ClockCheck(bool presumed) : agrees_(presumed) {}

  [[nodiscard]] bool agrees() const { return agrees_; }

  /// Just before the present.
  void presenting(std::uint64_t id, Time time) { presents_[id % kept] = {id, time}; }

  /// A frame is shown between its present and the news of it. A few wrong answers prove nothing.
  void shown(std::uint64_t id, Time shown, Time now) {
    constexpr Duration slack = std::chrono::milliseconds{100};
    const Present& present = presents_[id % kept];
    if (present.id != id) return;
    const bool fits = shown >= present.time - slack && shown <= now + slack;
    misfits_ = fits ? 0 : misfits_ + 1;
    agrees_ = fits || (agrees_ && misfits_ < 3);
  }

 private:
  static constexpr std::uint64_t kept = 32;
  struct Present {
    std::uint64_t id = 0;
    Time time{};
  };

  Present presents_[kept];
  std::uint64_t misfits_ = 0;
  bool agrees_;
};

/// One swapchain's source. As it stands it is the clock, which tells nothing.
class Source {
 public:
  Source(const Gpu& gpu, vk::SwapchainKHR swapchain) : gpu_(gpu), swapchain_(raw(swapchain)) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  [[nodiscard]] virtual bool works() const { return true; }
  [[nodiscard]] virtual bool times_presents() const { return false; }
  [[nodiscard]] virtual bool tells_period() const { return false; }
  [[nodiscard]] virtual bool has_variable_refresh() const { return false; }
  [[nodiscard]] virtual const void* link(std::uint64_t /*id*/, const std::optional<Time>& /*desired*/,
                                         const void* next) {
    return next;
  }
  virtual void presented(std::uint64_t /*id*/) {}
  virtual void poll(Scheduler& /*pacer*/) {}
  /// True if it has brought news by then.
  virtual bool watch_until(Scheduler& /*pacer*/, Time /*until*/) { return false; }

 protected:
  /// Android asks the compositor each time, so the refresh period is not read in every frame.
  static constexpr std::uint32_t frames_between_periods = 8;

  [[nodiscard]] const Dispatcher& table() const { return gpu_.dispatch(); }
  [[nodiscard]] VkDevice device() const { return raw(gpu_.device); }
  [[nodiscard]] VkSwapchainKHR swapchain() const { return swapchain_; }
  [[nodiscard]] Time time() const { return now(gpu_.system.clock); }
  [[nodiscard]] const Clock& clock() const { return gpu_.system.clock; }
  [[nodiscard]] Quirks quirks() const { return quirks_; }
  [[nodiscard]] const Enabled& enabled() const { return gpu_.enabled; }

  [[nodiscard]] bool clocks_agree() const { return clocks_.agrees(); }
  /// The desired time, if it may be given.
  [[nodiscard]] std::optional<Time> checked(std::uint64_t id, const std::optional<Time>& desired) {
    clocks_.presenting(id, time());
    return clocks_agree() ? desired : std::nullopt;
  }
  void tell_shown(Scheduler& pacer, std::uint64_t id, std::uint64_t nanoseconds) {
    const std::optional<Duration> shown = plausible_nanoseconds(nanoseconds);
    if (!shown) return;
    clocks_.shown(id, Time{*shown}, time());
    pacer.shown(id, Time{*shown});
  }

 private:
  const Gpu& gpu_;
  Quirks quirks_ = gpu_.quirks();
  VkSwapchainKHR swapchain_;
  ClockCheck clocks_{!quirks_.has(Quirk::display_clock_differs)};
};

}  // namespace vkeel::detail
