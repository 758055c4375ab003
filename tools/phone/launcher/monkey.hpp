// Random events that a correct program survives, as a script.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "../model/window.hpp"

namespace phone {

/// One seed gives one script, with any standard library. Events are dealt from a shuffled pack, so each kind comes once
/// in every `kinds`.
class Monkey {
 public:
  static constexpr std::uint32_t kinds = 12;

  Monkey(std::uint32_t seed, Size panel, unsigned quarters) : random_(seed), panel_(panel), quarters_(quarters) {}

  [[nodiscard]] std::string script(std::uint32_t events) && {
    std::vector<std::uint32_t> pack;
    for (std::uint32_t i = 0; i < events; ++i) {
      for (std::uint32_t kind = 0; i % kinds == 0 && kind < kinds; ++kind) pack.push_back(kind);
      std::swap(pack[pick(static_cast<std::uint32_t>(pack.size()))], pack.back());
      add_event(pack.back());
      pack.pop_back();
    }
    add("quit", 0);
    return std::move(text_);
  }

 private:
  /// Enough for a program that is left in the old shape to be noticed.
  static constexpr std::uint32_t frames_to_settle = 40;
  static constexpr std::uint32_t few_frames = 8;

  std::uint32_t pick(std::uint32_t choices) { return static_cast<std::uint32_t>(random_() % choices); }
  std::string number(std::uint32_t low, std::uint32_t high) { return std::to_string(low + pick(high - low + 1)); }
  std::string pause() { return "; +" + number(10, 60) + "ms: "; }

  void add(const std::string& steps, std::uint32_t frames_after) {
    text_ += '+' + std::to_string(std::exchange(wait_, frames_after)) + ": " + steps + '\n';
  }

  std::string turn() {
    quarters_ = (quarters_ + 1 + 2 * pick(2)) % 4;
    return "rotate " + std::to_string(90 * quarters_);
  }

  std::string size() {
    const Size whole = panel_.turned(quarters_ % 2 == 1);
    const std::string width = number((whole.width + 1) / 2, whole.width);
    return width + 'x' + number((whole.height + 1) / 2, whole.height);
  }

  // Each pick has a statement of its own, since the order of operands is the compiler's choice.
  void add_event(std::uint32_t kind) {
    std::string steps;
    switch (kind) {
      case 0: return add(turn(), frames_to_settle);
      case 1: quarters_ = (quarters_ + 2) % 4; return add("flip", frames_to_settle);
      case 2: return add("resize " + size(), frames_to_settle);
      case 3:
        steps = "skew " + std::to_string(static_cast<int>(pick(7)) - 3);
        return add(steps + "; " + turn() + "; skew 0", frames_to_settle);
      case 4: return add("lose-window" + pause() + "regain-window", frames_to_settle);
      case 5: steps = "lose-window; " + turn(); return add(steps + pause() + "regain-window", frames_to_settle);
      case 6: return add("pause" + pause() + "resume; low-memory", few_frames);
      case 7: return add("recreate", frames_to_settle);
      case 8:
        steps = "touch " + number(0, panel_.width / 4);
        return add(steps + ' ' + number(0, panel_.width / 4), few_frames);
      case 9:
        steps = "refresh " + std::to_string(60 + 30 * pick(3));
        return add(steps + "; order random " + number(1, 999), few_frames);
      case 10: return add("fail vkAcquireNextImageKHR 1 VK_ERROR_OUT_OF_DATE_KHR", few_frames);
      default: return add("fail vkQueuePresentKHR 1 VK_ERROR_OUT_OF_DATE_KHR", few_frames);
    }
  }

  std::mt19937 random_;
  Size panel_;
  unsigned quarters_;
  std::uint32_t wait_ = few_frames;
  std::string text_;
};

}  // namespace phone
