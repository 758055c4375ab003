// Tells a pacer what the system, the application and the window know of the display.
#pragma once

#include <optional>

#include "../../core/window.hpp"
#include "../../display/pacer.hpp"
#include "../../platform/detail/choreographer.hpp"
#include "../pacing_options.hpp"

namespace vkeel::detail {

class DisplayWatch {
 public:
  explicit DisplayWatch(const SystemFacts& system) : system_(system) {}

  /// The next frame may be on another thread too.
  void window_changed() {
    choreographer_.reset();
    look_again();
  }
  void look_again() {
    next_look_ = {};
    ask_soon();
  }
  /// A late frame may be the first sign of another timeline.
  void ask_soon() {
    if (choreographer_) choreographer_->ask_soon();
  }

  /// `has_period` says that Vulkan tells the refresh period.
  void update(Scheduler& pacer, const PacingOptions& options, const Window& window, bool has_period, Time now) {
    if (options.sources.choreographer) {
      if (const std::optional<DisplayTimeline> timeline = next_timeline(now)) pacer.set_timeline(*timeline);
    }
    if (has_period) return;
    if (now >= next_look_) {
      next_look_ = now + between_looks;
      given_ = period_of(
          options.refresh_rate > 0 || !window.refresh_rate ? options.refresh_rate : window.refresh_rate(), {});
    }
    const bool asks = given_ == Duration{0} && options.sources.choreographer && choreographer_;
    pacer.set_refresh_period(asks ? choreographer_->refresh_period() : given_, now);
  }

 private:
  static constexpr Duration between_looks = seconds(1);  ///< On X11 each is a round trip to the server.

  std::optional<DisplayTimeline> next_timeline(Time now) {
    if (system_.display_timeline) return system_.display_timeline();
    if (!system_.ndk_function) return std::nullopt;
    if (!choreographer_) choreographer_.emplace(system_);
    return choreographer_->timeline(now);
  }

  const SystemFacts& system_;
  std::optional<Choreographer> choreographer_;
  Time next_look_{};
  Duration given_{};
};

}  // namespace vkeel::detail
