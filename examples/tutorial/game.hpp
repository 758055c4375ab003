// game.hpp
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

/// A rectangle in pixels, as the player sees the window.
struct Shape {
  float x, y, width, height;
  std::array<float, 3> color;
  float roundness = 0;
};

/// Places run from 0 to 1, across and down.
class Game {
 public:
  /// With no finger it plays by itself.
  void step(float seconds, std::optional<float> finger) {
    basket_ += (finger.value_or(lane(next_)) - basket_) * std::min(10 * seconds, 1.0F);
    fallen_ += 1.5F * seconds;
    if (fallen_ < 1) return;
    fallen_ -= 1;
    score_ = std::abs(lane(next_++) - basket_) < 0.1F ? score_ % 10 + 1 : 0;
  }

  [[nodiscard]] std::vector<Shape> shapes(float width, float height) const {
    const float unit = std::min(width, height) / 20;
    std::vector<Shape> all{
        {0, 0.9F * height, width, 0.1F * height, {0.03F, 0.25F, 0.08F}},
        {basket_ * width - 2.5F * unit, 0.9F * height - unit, 5 * unit, unit, {0.9F, 0.2F, 0.1F}, 1}};
    for (int i = 0; i < 4; ++i) {
      const float y = 0.9F * height * (1 + (fallen_ - 1 - static_cast<float>(i)) / 4) - 2 * unit;
      all.push_back({lane(next_ + i) * width - 0.7F * unit, y, 1.4F * unit, 1.4F * unit, {1, 0.7F, 0.05F}, 1});
    }
    for (int i = 0; i < score_; ++i) all.push_back({static_cast<float>(i + 1) * unit, unit, unit / 2, unit, {1, 1, 1}});
    return all;
  }

 private:
  static float lane(int coin) { return 0.5F + 0.4F * std::sin(2.4F * static_cast<float>(coin)); }

  float basket_ = 0.5F;
  float fallen_ = 0;
  int next_ = 0;
  int score_ = 0;
};
