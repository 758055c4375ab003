// The kinds of event that the monkey and the check-up deal. docs/phone-model.md says what in Android each rests on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../model/window.hpp"

namespace phone {

enum class EventKind {
  rotate,
  flip,
  resize,
  skew,
  background,
  background_rotate,
  pause,
  low_memory,
  recreate,
  touch,
  refresh,
  out_of_date
};
/// In that order, as `--without` names them.
inline constexpr const char* event_names[] = {
    "rotate", "flip",       "resize",   "skew",  "background", "background-rotate",
    "pause",  "low-memory", "recreate", "touch", "refresh",    "out-of-date"};

inline std::string name_of(EventKind kind) { return event_names[static_cast<std::size_t>(kind)]; }

/// Android tells of these by callbacks, which no other program has.
inline bool needs_activity(EventKind kind) { return kind >= EventKind::background && kind <= EventKind::touch; }

/// Writes events as steps. One seed gives the same steps with any standard library.
class Events {
 public:
  /// Enough for a program that is left in the old shape to be noticed.
  static constexpr std::uint32_t frames_to_settle = 40;
  static constexpr std::uint32_t few_frames = 8;

  /// `rotations` are the quarter turns that the display can have, and it starts in the first.
  Events(std::uint32_t seed, Size panel, std::vector<unsigned> rotations)
      : random_(seed), panel_(panel), rotations_(std::move(rotations)), quarters_(rotations_.front()) {}

  [[nodiscard]] bool can_happen(EventKind kind) const {
    if (kind == EventKind::rotate || kind == EventKind::skew) return rotations_.size() == 4;
    return rotations_.size() > 1 || (kind != EventKind::flip && kind != EventKind::background_rotate);
  }

  [[nodiscard]] static std::uint32_t frames_after(EventKind kind) {
    return kind <= EventKind::background_rotate || kind == EventKind::recreate ? frames_to_settle : few_frames;
  }

  std::uint32_t pick(std::size_t choices) { return static_cast<std::uint32_t>(random_() % choices); }

  // Each pick has a statement of its own, since the order of operands is the compiler's choice.
  std::string steps(EventKind kind) {
    std::string first;
    switch (kind) {
      case EventKind::rotate: return rotate();
      case EventKind::flip: quarters_ = (quarters_ + 2) % 4; return "flip";
      case EventKind::resize: return "resize " + size();
      case EventKind::skew:
        first = pick(2) == 0 ? "skew -" : "skew ";
        first += number(1, 3);
        return first + " android; " + rotate() + "; skew 0";
      case EventKind::background: return "lose-window" + pause() + "regain-window";
      case EventKind::background_rotate: first = "lose-window; " + rotate(); return first + pause() + "regain-window";
      case EventKind::pause: return "pause" + pause() + "resume";
      case EventKind::low_memory: return "low-memory";
      case EventKind::recreate: return "recreate";
      case EventKind::touch:
        first = "touch " + number(0, std::min(panel_.width, panel_.height) / 4);
        return first + ' ' + number(0, std::min(panel_.width, panel_.height) / 4);
      case EventKind::refresh: rate_ = (rate_ + 1 + pick(2)) % 3; return "refresh " + std::to_string(60 + 30 * rate_);
      case EventKind::out_of_date: break;
    }
    return "fail vkAcquireNextImageKHR 1 VK_ERROR_OUT_OF_DATE_KHR";
  }

 private:
  std::string number(std::uint32_t low, std::uint32_t high) { return std::to_string(low + pick(high - low + 1)); }
  std::string pause() { return "; +" + number(10, 60) + "ms: "; }

  std::string rotate() {
    quarters_ = (quarters_ + (can_happen(EventKind::rotate) ? 1 + 2 * pick(2) : 2)) % 4;
    return "rotate " + std::to_string(90 * quarters_);
  }

  /// Only the longer side shrinks for certain, so that the new size is never a miniature of the display's.
  std::string size() {
    const Size whole = panel_.turned(quarters_ % 2 == 1);
    const auto side = [&](std::uint32_t length, bool is_longer) {
      return is_longer ? number((length + 1) / 2, (3 * length + 3) / 4) : number((7 * length + 7) / 8, length);
    };
    const std::string width = side(whole.width, whole.width > whole.height);
    return width + 'x' + side(whole.height, whole.width <= whole.height);
  }

  std::mt19937 random_;
  Size panel_;
  std::vector<unsigned> rotations_;
  unsigned quarters_;
  std::uint32_t rate_ = 0;
};

}  // namespace phone
