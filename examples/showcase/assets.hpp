// The meshes and the texture, made from formulas.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <numbers>
#include <vector>

using Vec3 = std::array<float, 3>;

enum class Shape { floor, pillar, gem, ship };

struct Meshes {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> starts{0};  ///< The first vertex of each `Shape`, then the end of the last.

  /// Sweeps an outline of radii and heights around the y axis.
  void add_lathe(int sides, const std::vector<std::array<float, 2>>& outline) {
    const auto point = [&](std::size_t ring, int side) {
      const float angle = std::numbers::pi_v<float> * static_cast<float>(2 * side + 1) / static_cast<float>(sides);
      return Vec3{outline[ring][0] * std::cos(angle), outline[ring][1], outline[ring][0] * std::sin(angle)};
    };
    for (std::size_t r = 1; r < outline.size(); ++r) {
      for (int s = 0; s < sides; ++s) {
        vertices.insert(vertices.end(), {point(r - 1, s), point(r, s), point(r, s + 1)});
        vertices.insert(vertices.end(), {point(r - 1, s), point(r, s + 1), point(r - 1, s + 1)});
      }
    }
    starts.push_back(static_cast<std::uint32_t>(vertices.size()));
  }

  void add_mirrored(std::initializer_list<Vec3> right_half) {
    vertices.insert(vertices.end(), right_half);
    for (const Vec3& each : right_half) vertices.push_back({-each[0], each[1], each[2]});
    starts.push_back(static_cast<std::uint32_t>(vertices.size()));
  }
};

[[nodiscard]] inline Meshes make_meshes() {
  Meshes meshes;
  meshes.add_lathe(4, {{120, 0}, {0, 0}});
  meshes.add_lathe(6, {{0.8F, -5}, {0.55F, 0}, {0, 0.5F}});
  meshes.add_lathe(5, {{0, -0.55F}, {0.4F, 0.1F}, {0.25F, 0.3F}, {0, 0.3F}});
  const Vec3 nose{0, 0, 1.6F};
  const Vec3 ridge{0, 0.35F, -0.3F};
  const Vec3 hip{0.35F, 0, -0.6F};
  const Vec3 tip{1.1F, -0.05F, -0.9F};
  const Vec3 shoulder{0.16F, 0, 0.6F};
  const Vec3 tail{0, -0.1F, -0.7F};
  const Vec3 fin_foot{0.85F, 0, -0.5F};
  const Vec3 fin_top{1.15F, 0.4F, -1.1F};
  meshes.add_mirrored({nose, ridge, hip, ridge, tail, hip, shoulder, hip, tip, tip, fin_foot, fin_top});
  return meshes;
}

inline constexpr std::uint32_t texture_size = 64;
inline constexpr std::uint32_t texture_levels = 7;

/// Metal plates, with glowing seams in alpha. It has every mip level, because a transfer queue cannot blit.
[[nodiscard]] inline std::vector<std::array<std::uint8_t, 4>> make_texels() {
  std::vector<std::array<std::uint8_t, 4>> texels;
  for (std::uint32_t block = 1; block <= texture_size; block *= 2) {
    const std::uint32_t side = texture_size / block;
    for (std::uint32_t texel = 0; texel < side * side; ++texel) {
      std::uint32_t shade = 0;
      std::uint32_t seam = 0;
      for (std::uint32_t i = 0; i < block * block; ++i) {
        const std::uint32_t x = texel % side * block + i % block;
        const std::uint32_t y = texel / side * block + i / block;
        shade += 160 + (x / 16 + y / 16) % 2 * 60 + (x * 7 + y * y * 13) % 24;
        seam += x / 2 == 16 || y / 2 == 16 ? 255 : 0;
      }
      const auto grey = static_cast<std::uint8_t>(shade / (block * block));
      texels.push_back({grey, grey, grey, static_cast<std::uint8_t>(seam / (block * block))});
    }
  }
  return texels;
}
