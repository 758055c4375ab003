// Android's services for pacing and power: what a script has set, and how the program has used them.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clock.hpp"

namespace phone {

struct HintSession {
  std::vector<std::int32_t> threads;
  Nanos target = 0;
  std::uint64_t target_changes = 0;
  std::uint64_t reports = 0;
  std::uint64_t reports_over_target = 0;
  Nanos last_total = 0;
  Nanos last_cpu = 0;
  Nanos last_gpu = 0;
  std::uint64_t notices = 0;
  bool prefers_efficiency = false;
  bool is_closed = false;
};

struct Thermal {
  /// The headroom at which each status starts, from 1, light, to 6, shutdown. Only severe's is fixed by Android.
  static constexpr std::array<float, 6> thresholds{0.8F, 0.9F, 1.0F, 1.1F, 1.2F, 1.3F};
  static constexpr Nanos least_gap = one_second / 2;  ///< Asking sooner gives NaN.

  float headroom = 0.5F;  ///< NaN on a phone that cannot tell.
  float forecast = 0.5F;  ///< In 10 seconds.
  std::optional<Nanos> last_asked;
  std::uint64_t asked_too_soon = 0;

  [[nodiscard]] int status() const {
    int reached = 0;
    for (const float each : thresholds) reached += headroom >= each ? 1 : 0;
    return reached;
  }
};

struct Services {
  enum class Hints { on, off, failing };
  static constexpr std::size_t most_votes = 1000;

  Hints hints = Hints::on;
  std::map<std::uintptr_t, HintSession> sessions;
  Thermal thermal;
  bool votes_throttle = false;
  std::deque<float> votes;  ///< The latest.
  float standing_vote = 0;
  std::map<std::string_view, std::uint64_t> calls;
  std::map<std::string, std::uint64_t> faked_calls;  ///< Those that got an empty answer, such as JNI's.
};

}  // namespace phone
