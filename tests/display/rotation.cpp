#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <random>
#include <vector>
#include <vkeel/display/rotation.hpp>
#include <vulkan/vulkan.hpp>

namespace rotation_tests {
namespace {

using vkeel::Rotation;
using vkeel::Vec2;
using Matrix = std::array<float, 4>;

constexpr Vec2 times(const Matrix& columns, Vec2 v) {
  return {columns[0] * v.x + columns[2] * v.y, columns[1] * v.x + columns[3] * v.y};
}

/// What one transform does on a 1080 x 2400 panel.
struct Vector {
  VkSurfaceTransformFlagBitsKHR transform;
  int degrees;
  VkExtent2D user;
  Matrix rows;
  VkRect2D rect;      ///< From (10, 20, 300, 100).
  VkOffset2D pixel;   ///< From (10, 20).
  VkOffset2D corner;  ///< From (0, 0).
  Vec2 clip;          ///< From (0.5, 0.25).
  Vec2 derivatives;   ///< From (1, 2).
};

template <class Transform, class Extent, class Rect, class Viewport, class FrontFace>
constexpr bool matches_in(const Vector& v) {
  using Offset = decltype(Rect::offset);
  const auto transform = static_cast<Transform>(v.transform);
  const Rotation rotation{transform, Extent{v.user.width, v.user.height}};
  const auto same_size = [](auto a, VkExtent2D b) { return a.width == b.width && a.height == b.height; };
  const auto same_place = [](auto a, VkOffset2D b) { return a.x == b.x && a.y == b.y; };
  const auto pixels = [](Viewport a) {
    return VkRect2D{{static_cast<int>(a.x), static_cast<int>(a.y)},
                    {static_cast<unsigned>(a.width), static_cast<unsigned>(a.height)}};
  };
  const auto same_rect = [&](auto a, VkRect2D b) {
    return same_place(a.offset, b.offset) && same_size(a.extent, b.extent);
  };
  const Rect rect = rotation.to_image(Rect{{10, 20}, {300, 100}});
  const Viewport viewport = rotation.to_image(Viewport{10, 20, 300, 100, 0.25F, 0.75F});
  const Matrix& m = v.rows;
  const bool mirror = m[0] * m[3] - m[1] * m[2] < 0;
  const auto clockwise = static_cast<FrontFace>(VK_FRONT_FACE_CLOCKWISE);
  const VkRect2D panel{{0, 0}, {1080, 2400}};
  return rotation.template transform<Transform>() == transform && rotation.degrees() == v.degrees &&
         rotation.mirrored() == mirror && same_size(rotation.template image_extent<Extent>(), panel.extent) &&
         same_size(rotation.template user_extent<Extent>(), v.user) &&
         rotation.aspect() == static_cast<float>(v.user.width) / static_cast<float>(v.user.height) &&
         same_rect(rect, v.rect) && same_rect(rotation.to_user(rect), {{10, 20}, {300, 100}}) &&
         same_rect(pixels(viewport), v.rect) && viewport.minDepth == 0.25F && viewport.maxDepth == 0.75F &&
         same_rect(rotation.template full_rect<Rect>(), panel) &&
         same_rect(pixels(rotation.template full_viewport<Viewport>()), panel) &&
         same_place(rotation.to_image(Offset{10, 20}), v.pixel) &&
         same_place(rotation.to_image(Offset{0, 0}), v.corner) &&
         rotation.clip_matrix2() == Matrix{m[0], m[2], m[1], m[3]} &&
         rotation.clip_matrix4() == std::array<float, 16>{m[0], m[2], 0, 0, m[1], m[3], 0, 0, 0, 0, 1, 0, 0, 0, 0, 1} &&
         times(rotation.clip_matrix2(), {0.5F, 0.25F}) == v.clip &&
         rotation.user_derivatives({1, 2}) == v.derivatives && (rotation.front_face(clockwise) == clockwise) == !mirror;
}

constexpr bool matches(const Vector& v) {
  return matches_in<VkSurfaceTransformFlagBitsKHR, VkExtent2D, VkRect2D, VkViewport, VkFrontFace>(v) &&
         matches_in<vk::SurfaceTransformFlagBitsKHR, vk::Extent2D, vk::Rect2D, vk::Viewport, vk::FrontFace>(v);
}

constexpr VkExtent2D portrait{1080, 2400};
constexpr VkExtent2D landscape{2400, 1080};

// clang-format off
static_assert(matches({VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, 0, portrait, {1, 0, 0, 1},
                       {{10, 20}, {300, 100}}, {10, 20}, {0, 0}, {0.5F, 0.25F}, {1, 2}}));
static_assert(matches({VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR, 90, landscape, {0, -1, 1, 0},
                       {{960, 10}, {100, 300}}, {1059, 10}, {1079, 0}, {-0.25F, 0.5F}, {2, -1}}));
static_assert(matches({VK_SURFACE_TRANSFORM_ROTATE_180_BIT_KHR, 180, portrait, {-1, 0, 0, -1},
                       {{770, 2280}, {300, 100}}, {1069, 2379}, {1079, 2399}, {-0.5F, -0.25F}, {-1, -2}}));
static_assert(matches({VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR, 270, landscape, {0, 1, -1, 0},
                       {{20, 2090}, {100, 300}}, {20, 2389}, {0, 2399}, {0.25F, -0.5F}, {-2, 1}}));
static_assert(matches({VK_SURFACE_TRANSFORM_HORIZONTAL_MIRROR_BIT_KHR, 0, portrait, {-1, 0, 0, 1},
                       {{770, 20}, {300, 100}}, {1069, 20}, {1079, 0}, {-0.5F, 0.25F}, {-1, 2}}));
static_assert(matches({VK_SURFACE_TRANSFORM_HORIZONTAL_MIRROR_ROTATE_90_BIT_KHR, 90, landscape, {0, -1, -1, 0},
                       {{960, 2090}, {100, 300}}, {1059, 2389}, {1079, 2399}, {-0.25F, -0.5F}, {-2, -1}}));
static_assert(matches({VK_SURFACE_TRANSFORM_HORIZONTAL_MIRROR_ROTATE_180_BIT_KHR, 180, portrait, {1, 0, 0, -1},
                       {{10, 2280}, {300, 100}}, {10, 2379}, {0, 2399}, {0.5F, -0.25F}, {1, -2}}));
static_assert(matches({VK_SURFACE_TRANSFORM_HORIZONTAL_MIRROR_ROTATE_270_BIT_KHR, 270, landscape, {0, 1, 1, 0},
                       {{20, 10}, {100, 300}}, {20, 10}, {0, 0}, {0.25F, 0.5F}, {2, 1}}));
// clang-format on

static_assert(Rotation{VK_SURFACE_TRANSFORM_INHERIT_BIT_KHR, portrait} ==
              Rotation{VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, {1080, 2400}});
static_assert(Rotation{}.aspect() == 1 && Rotation{VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, {120, 0}}.aspect() == 1);
static_assert(sizeof(vkeel::ShaderRotation) == 32 && offsetof(vkeel::ShaderRotation, origin) == 16 &&
              offsetof(vkeel::ShaderRotation, user_size) == 24);

/// A window, and a rectangle that may reach outside it.
struct Sample {
  Rotation rotation;
  vk::Rect2D rect;
  vk::Viewport viewport;  ///< The same rectangle.
};

std::vector<Sample> samples() {
  std::mt19937 random{7};
  const auto size = [&] { return static_cast<std::uint32_t>(1 + random() % 4000); };
  std::vector<Sample> all;
  for (std::uint32_t i = 0; i < 400; ++i) {
    const Rotation rotation{static_cast<vk::SurfaceTransformFlagBitsKHR>(1U << (i % 8)), vk::Extent2D{size(), size()}};
    const vk::Rect2D rect{{static_cast<int>(size()) - 500, static_cast<int>(size()) - 500}, {size(), size()}};
    all.push_back({rotation,
                   rect,
                   {static_cast<float>(rect.offset.x), static_cast<float>(rect.offset.y),
                    static_cast<float>(rect.extent.width), static_cast<float>(rect.extent.height), 0, 1}});
  }
  return all;
}

vk::Viewport upside_down(vk::Viewport viewport) {
  return viewport.setY(viewport.y + viewport.height).setHeight(-viewport.height);
}

/// The specification's viewport transformation.
Vec2 rasterise(const vk::Viewport& viewport, Vec2 clip) {
  return {viewport.x + (clip.x + 1) * viewport.width / 2, viewport.y + (clip.y + 1) * viewport.height / 2};
}

/// The specification's wording: mirror horizontally, then turn clockwise a quarter at a time.
Vec2 turn_by_definition(const Rotation& rotation, Vec2 point) {
  Vec2 size{static_cast<float>(rotation.user_extent().width), static_cast<float>(rotation.user_extent().height)};
  if (rotation.mirrored()) point.x = size.x - point.x;
  for (int turned = 0; turned < rotation.degrees(); turned += 90) {
    point = {size.y - point.y, point.x};
    size = {size.y, size.x};
  }
  return point;
}

TEST_CASE("positions turn as the specification words it, and pixels go where their centres do") {
  for (const auto& [rotation, rect, viewport] : samples()) {
    const Vec2 centre{viewport.x + 0.5F, viewport.y + 0.5F};
    CHECK(rotation.to_image(centre) == turn_by_definition(rotation, centre));
    const vk::Offset2D pixel = rotation.to_image(rect.offset);
    CHECK(rotation.to_image(centre) == Vec2{static_cast<float>(pixel.x) + 0.5F, static_cast<float>(pixel.y) + 0.5F});
  }
}

TEST_CASE("to_user undoes to_image for rectangles, viewports, pixels and positions") {
  for (const auto& [rotation, rect, viewport] : samples()) {
    CHECK(rotation.to_user(rotation.to_image(rect)) == rect);
    CHECK(rotation.to_user(rotation.to_image(rect.offset)) == rect.offset);
    CHECK(rotation.to_user(rotation.to_image(viewport)) == viewport);
    CHECK(rotation.to_user(rotation.to_image(upside_down(viewport))) == upside_down(viewport));
    CHECK(rotation.to_user(rotation.to_image(Vec2{viewport.x, 0.25F})) == Vec2{viewport.x, 0.25F});
  }
}

TEST_CASE("the matrix and the viewport together put a vertex where its position maps, with negative heights too") {
  for (const auto& [rotation, rect, viewport] : samples()) {
    for (const bool negative : {false, true}) {
      const vk::Viewport user = negative ? upside_down(viewport) : viewport;
      const vk::Viewport image = rotation.to_image(user);
      const Vec2 clip{0.5F, -0.25F};
      CHECK((image.height < 0) == negative);
      CHECK(rasterise(image, times(rotation.clip_matrix2(negative), clip)) == rotation.to_image(rasterise(user, clip)));
      const auto m = rotation.clip_matrix4(negative);
      CHECK(Matrix{m[0], m[1], m[4], m[5]} == rotation.clip_matrix2(negative));
    }
  }
}

TEST_CASE("the matrix takes a rectangle's corners to those of the mapped rectangle") {
  for (const Sample& sample : samples()) {
    const Rotation& rotation = sample.rotation;
    const auto draw = [&](float x, float y) {
      const Vec2 clip{2 * x / static_cast<float>(rotation.user_extent().width) - 1,
                      2 * y / static_cast<float>(rotation.user_extent().height) - 1};
      const Vec2 at = rasterise(rotation.full_viewport<vk::Viewport>(), times(rotation.clip_matrix2(), clip));
      return vk::Offset2D{static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y))};
    };
    const vk::Viewport& user = sample.viewport;
    const vk::Offset2D a = draw(user.x, user.y);
    const vk::Offset2D b = draw(user.x + user.width, user.y + user.height);
    CHECK(rotation.to_image(sample.rect) ==
          vk::Rect2D{{std::min(a.x, b.x), std::min(a.y, b.y)},
                     {static_cast<unsigned>(std::abs(a.x - b.x)), static_cast<unsigned>(std::abs(a.y - b.y))}});
  }
}

TEST_CASE("the front face is the winding that a front triangle has in the image") {
  for (const auto& [rotation, rect, viewport] : samples()) {
    // Clockwise for the user, with y down.
    const Vec2 a = rotation.to_image(Vec2{0, 0});
    const Vec2 b = rotation.to_image(Vec2{1, 0});
    const Vec2 c = rotation.to_image(Vec2{0, 1});
    const bool clockwise = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > 0;
    CHECK((rotation.front_face(vk::FrontFace::eClockwise) == vk::FrontFace::eClockwise) == clockwise);
    CHECK((rotation.front_face(vk::FrontFace::eCounterClockwise) == vk::FrontFace::eCounterClockwise) == clockwise);
  }
}

TEST_CASE("with a stretched image, touches and rectangles are scaled as well as turned, both ways") {
  for (std::uint32_t bit = 0; bit < 8; ++bit) {
    const auto transform = static_cast<VkSurfaceTransformFlagBitsKHR>(1U << bit);
    const vkeel::Rotation half = vkeel::Rotation{transform, VkExtent2D{200, 100}}.drawn_at({100, 50});
    const vkeel::Rotation small{transform, VkExtent2D{100, 50}};
    const auto parts = [](const VkRect2D& r) {
      return std::tuple{r.offset.x, r.offset.y, r.extent.width, r.extent.height};
    };
    CHECK(half.user_extent().width == 200);
    CHECK(parts(half.full_rect()) == parts(small.full_rect()));
    CHECK(parts(half.to_image(VkRect2D{{10, 20}, {60, 40}})) == parts(small.to_image(VkRect2D{{5, 10}, {30, 20}})));
    CHECK(parts(half.to_user(half.to_image(VkRect2D{{-10, 20}, {60, 40}}))) == parts({{-10, 20}, {60, 40}}));
    CHECK(half.to_image(vkeel::Vec2{31, 7}) == small.to_image(vkeel::Vec2{15.5F, 3.5F}));
    CHECK(half.to_user(half.to_image(vkeel::Vec2{31, 7})) == vkeel::Vec2{31, 7});
    CHECK(half.to_image(VkOffset2D{199, 99}).x == small.to_image(VkOffset2D{99, 49}).x);
    CHECK(half.to_image(VkViewport{0, 100, 200, -100, 0, 1}).height == -small.full_viewport().height);
    CHECK(half.shader_data().user_size == small.shader_data().user_size);
  }
}

TEST_CASE("differences between neighbouring image pixels become the slopes along the user's axes") {
  for (const Sample& sample : samples()) {
    const auto value = [&](float right, float down) {
      const Vec2 user = sample.rotation.to_user(Vec2{sample.viewport.x + right, sample.viewport.y + down});
      return 2 * user.x + 3 * user.y;
    };
    CHECK(sample.rotation.user_derivatives({value(1, 0) - value(0, 0), value(0, 1) - value(0, 0)}) == Vec2{2, 3});
  }
}

}  // namespace
}  // namespace rotation_tests
