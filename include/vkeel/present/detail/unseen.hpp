// A window that takes no frames, since it is out of sight.
#pragma once

#include <chrono>

#include "../../core/time.hpp"

namespace vkeel::detail {

/// One that was hidden and shown again between two frames waits for a frame in its turn, so now and then one is tried.
class Unseen {
 public:
  [[nodiscard]] bool is_so() const { return is_so_; }

  void began(Time now) {
    is_so_ = true;
    next_try_ = now + patience_;
    if (patience_ < most_patience) patience_ *= 2;
  }
  [[nodiscard]] bool ends(bool is_back, Time now) {
    is_so_ = !is_back && now < next_try_;
    return !is_so_;
  }

 private:
  static constexpr Duration most_patience = std::chrono::seconds{8};

  Time next_try_{};
  Duration patience_ = std::chrono::milliseconds{500};
  bool is_so_ = false;
};

}  // namespace vkeel::detail
