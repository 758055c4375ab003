// A ship that steers itself from gem to gem. Its state depends only on the number of steps taken.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "assets.hpp"

/// Laid out as in `push.glsl`.
struct Look {
  Vec3 position{};  ///< Relative to the camera in x, and to the ship in z.
  float yaw = 0;
  Vec3 tint{};
  float roll = 0;
  Vec3 seam_color{};
  float glow = 0;
};

struct Thing {
  Shape shape{};
  Look look{};
};

class Game {
 public:
  void step() {
    speed_ = std::clamp(0.7F * speed_ + 0.04F * (gem_x(row() + 1) - x_), -0.08F, 0.08F);
    x_ += speed_;
    camera_x_ += 0.12F * (x_ - camera_x_);
    if (++steps_ % steps_per_row != 0) return;
    missed_ = std::abs(gem_x(row()) - x_) > 0.6F;
    streak_ = missed_ ? 0 : streak_ + 1;
    score_ += 10 * streak_;
  }

  [[nodiscard]] std::vector<Thing> things() const {
    const float phase = static_cast<float>(steps_ % steps_per_row) / steps_per_row;
    const float spin = 0.06F * static_cast<float>(steps_ % 3770);  // A whole number of turns, near enough.
    std::vector<Thing> all{
        {Shape::ship, {{x_ - camera_x_, 0.9F, 0}, -speed_, {0.8F, 0.85F, 1}, -4 * speed_, {1, 0.2F, 0.03F}}},
        {Shape::floor, {{-camera_x_, 0, -row_length * phase}, 0, {0.03F, 0.025F, 0.09F}, 0, {0, 0.45F, 0.8F}}}};
    for (std::uint32_t ahead = 0; ahead < 16; ++ahead) {
      const std::uint32_t at = row() + ahead - 1;
      const float z = row_length * (static_cast<float>(ahead) - 1 - phase);
      const float x = gem_x(at) - camera_x_;
      if (ahead > 1 || (ahead == 1 && missed_))
        all.push_back({Shape::gem, {{x, 1, z}, spin, {1, 0.6F, 0.06F}, 0, {1, 0.8F, 0.3F}, 0.45F}});
      for (std::uint32_t i = 0; i < 4; ++i) {
        const float aside = (i % 2 == 0 ? 1.0F : -1.0F) * ((i < 2 ? 3.6F : 8.0F) + 4 * noise(at * 9 + i));
        const float height = 1 + 4 * noise(at * 9 + i + 4);
        all.push_back({Shape::pillar, {{x + aside, height, z}, height, {0.2F, 0.12F, 0.45F}, 0, {1, 0.1F, 0.6F}}});
      }
    }
    return all;
  }

  [[nodiscard]] std::uint32_t score() const { return score_; }
  [[nodiscard]] std::uint32_t streak() const { return streak_; }

 private:
  static constexpr std::uint32_t steps_per_row = 16;
  static constexpr float row_length = 4;  // Two floor tiles, so that the floor can jump back unseen.

  [[nodiscard]] static float noise(std::uint32_t seed) {
    seed = (seed ^ 0x9E3779B9U) * 0x85EBCA6BU;
    return static_cast<float>((seed ^ seed >> 15U) * 0xC2B2AE35U >> 16U) / 65536;
  }
  [[nodiscard]] static float gem_x(std::uint32_t at) { return 1.5F * (noise(at / 3) - 0.5F) + 2 * (noise(~at) - 0.5F); }
  [[nodiscard]] std::uint32_t row() const { return steps_ / steps_per_row; }

  std::uint32_t steps_ = 0;
  std::uint32_t score_ = 0;
  std::uint32_t streak_ = 0;
  float x_ = 0;
  float speed_ = 0;
  float camera_x_ = 0;
  bool missed_ = false;
};
