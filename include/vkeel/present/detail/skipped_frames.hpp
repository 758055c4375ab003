// A run of calls that give no frame: keeps the caller's loop from spinning, and says once why nothing is shown.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "../../core/detail/logging.hpp"
#include "../../core/gpu.hpp"
#include "../../platform/detail/clock.hpp"

namespace vkeel::detail {

class SkippedFrames {
 public:
  /// What the driver last said, for the message.
  void blame(std::string cause) { cause_ = std::move(cause); }

  void presented() {
    count_ = 0;
    last_call_.reset();
  }

  /// A window that is detached or minimised is no fault, and so no warning.
  void count(const Gpu& gpu, Skip reason, bool is_attached) {
    const Time time = now(gpu.system.clock);
    const bool is_ordinary = !is_attached || reason == Skip::zero_size;
    if (std::exchange(was_ordinary_, is_ordinary) != is_ordinary) count_ = 0;
    if (count_++ == 0) {
      since_ = time;
      has_logged_ = false;
    }
    if (has_logged_ || (count_ < most_skips && time - since_ < longest)) return;
    has_logged_ = true;
    const bool has_cause = !is_ordinary && reason != Skip::timeout && !cause_.empty();
    log(gpu.log, is_ordinary ? Severity::info : Severity::warning,
        {"frames_skipped", to_string(reason), "", has_cause ? cause_ : ""},
        {"no frame has been shown for longer than expected: ", to_string(reason), has_cause ? ", because " : "",
         has_cause ? cause_ : ""});
  }

  /// Makes such calls end at least `interval` apart. Where trying again
  /// may succeed, the first does not sleep.
  void idle(const Clock& clock, Skip reason, Duration interval) {
    const Time time = now(clock);
    const bool will_last = reason == Skip::no_window || reason == Skip::zero_size;
    const Time until = last_call_ || will_last ? last_call_.value_or(time) + interval : time;
    if (until > time) sleep_until(clock, until);
    last_call_ = now(clock);
  }

 private:
  static constexpr std::uint64_t most_skips = 100;
  static constexpr Duration longest = std::chrono::seconds{3};

  std::uint64_t count_ = 0;
  Time since_{};
  bool has_logged_ = false;
  bool was_ordinary_ = false;
  std::string cause_;
  std::optional<Time> last_call_;
};

}  // namespace vkeel::detail
