// Says once why nothing has been shown for a long time.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "../../core/detail/logging.hpp"
#include "../../core/gpu.hpp"
#include "../../platform/detail/clock.hpp"

namespace vkeel::detail {

class SkipWatch {
 public:
  /// What the driver last said, for the message.
  void blame(std::string cause) { cause_ = std::move(cause); }

  void shown() { skips_ = 0; }

  /// A window that is detached or minimised is no fault, and so no warning.
  void skipped(const Gpu& gpu, Skip reason, bool is_attached) {
    const Time time = now(gpu.system.clock);
    const bool is_ordinary = !is_attached || reason == Skip::zero_size;
    if (std::exchange(was_ordinary_, is_ordinary) != is_ordinary) skips_ = 0;
    if (skips_++ == 0) {
      since_ = time;
      has_told_ = false;
    }
    if (has_told_ || (skips_ < most_skips && time - since_ < longest)) return;
    has_told_ = true;
    const bool has_cause = !is_ordinary && reason != Skip::timeout && !cause_.empty();
    log(gpu.log, is_ordinary ? Severity::info : Severity::warning,
        {"frames_skipped", to_string(reason), "", has_cause ? cause_ : ""},
        {"no frame has been shown for long: ", to_string(reason), has_cause ? ", since " : "",
         has_cause ? cause_ : ""});
  }

 private:
  static constexpr std::uint64_t most_skips = 100;
  static constexpr Duration longest = std::chrono::seconds{3};

  std::uint64_t skips_ = 0;
  Time since_{};
  bool has_told_ = false;
  bool was_ordinary_ = false;
  std::string cause_;
};

}  // namespace vkeel::detail
