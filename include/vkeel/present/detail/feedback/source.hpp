// What the sources of feedback have in common.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "../../../core/detail/raw.hpp"
#include "../../../core/gpu.hpp"
#include "../../../display/pacer.hpp"
#include "../../../platform/detail/clock.hpp"
#include "../desired_time.hpp"
#include "clock_check.hpp"

namespace vkeel::detail {

/// Nothing for a number that cannot be a time, so that no sum with it overflows.
[[nodiscard]] constexpr std::optional<Duration> plausible_nanoseconds(std::uint64_t count) {
  if (count == 0 || count >= std::uint64_t{1} << 61U) return std::nullopt;
  return Duration{static_cast<Duration::rep>(count)};
}

[[nodiscard]] constexpr std::uint64_t raw_time(const std::optional<Time>& time) {
  return time && *time > Time{} ? static_cast<std::uint64_t>(time->time_since_epoch().count()) : 0;
}

/// One swapchain's source. As it stands it is the clock, which tells nothing.
class Source {
 public:
  Source(const Gpu& gpu, vk::SwapchainKHR swapchain) : gpu_(gpu), swapchain_(raw(swapchain)) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  [[nodiscard]] virtual bool times_presents() const { return false; }
  [[nodiscard]] virtual bool tells_period() const { return false; }
  [[nodiscard]] virtual bool has_variable_refresh() const { return false; }
  [[nodiscard]] virtual const void* link(std::uint64_t /*id*/, const std::optional<Time>& /*desired*/,
                                         const void* next) {
    return next;
  }
  virtual void presented(std::uint64_t /*id*/) {}
  virtual void poll(Pacer& /*pacer*/) {}
  /// True if it has brought news by then.
  virtual bool watch_until(Pacer& /*pacer*/, Time /*until*/) { return false; }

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
  void tell_shown(Pacer& pacer, std::uint64_t id, std::uint64_t nanoseconds) {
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
