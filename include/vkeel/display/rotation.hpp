// Pre-rotation: the application draws in the panel's native orientation, so the compositor need not rotate the image.
//
//   const vkeel::Rotation& rotation = frame->rotation();
//   projection = rotation.clip_matrix4() * perspective(rotation.aspect());   // applied last
//   viewport = rotation.to_image(viewport);
//   scissor = rotation.to_image(scissor);
//
// "User" space is what the person sees, and what touch events use. "Image" space is the swapchain image. Both have
// their origin at the top left and y pointing down. Functions accept C and `vk::` values and return the same type.
//
// For a window of W x H, with the matrices written by rows:
//
//   Transform    Image   Matrix         (x, y, w, h) becomes
//   IDENTITY     W x H   [1 0; 0 1]     x, y, w, h
//   ROTATE_90    H x W   [0 -1; 1 0]    H-y-h, x, h, w
//   ROTATE_180   W x H   [-1 0; 0 -1]   W-x-w, H-y-h, w, h
//   ROTATE_270   H x W   [0 1; -1 0]    y, W-x-w, h, w
//
// The four HORIZONTAL_MIRROR transforms first replace x with W-x-w, and then rotate in the same way.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <type_traits>

#include "detail/shapes.hpp"

namespace vkeel {

/// A continuous position or a direction. The middle of the top left pixel is (0.5, 0.5).
struct Vec2 {
  float x = 0;  ///< The coordinate that increases to the right.
  float y = 0;  ///< The coordinate that increases downwards.
  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

/// The data for the functions in shaders/rotation.h. Its layout is the same in push constants, std140, std430 and HLSL.
struct alignas(16) ShaderRotation {
  std::array<float, 4> matrix{1, 0, 0, 1};  ///< The value of `Rotation::clip_matrix2()`.
  Vec2 origin{};                            ///< The position of user space's (0, 0) in the image.
  Vec2 user_size{};                         ///< The value of `Rotation::drawn_extent()`, in image pixels.
};

/// The maths of pre-rotation, for one of the 8 surface transforms and a window size.
class Rotation {
 public:
  constexpr Rotation() = default;

  /// Creates the rotation for a transform. `INHERIT` counts as `IDENTITY`.
  /// `user_extent` is the size that the user sees, which is `VkSurfaceCapabilitiesKHR::currentExtent` on Android.
  template <class Transform, detail::ExtentLike Extent = VkExtent2D>
    requires std::is_enum_v<Transform>
  constexpr Rotation(Transform transform, const Extent& user_extent)
      : width_(user_extent.width), height_(user_extent.height), drawn_width_(width_), drawn_height_(height_) {
    for (std::uint32_t step = 0; step < 8; ++step) {
      if (static_cast<std::uint32_t>(transform) == 1U << step) step_ = step;
    }
  }

  /// Returns this rotation for an image that is stretched over the window. `extent` is the image's size along the
  /// user's axes. `to_image` and `to_user` of the result also scale.
  template <detail::ExtentLike Extent = VkExtent2D>
  [[nodiscard]] constexpr Rotation drawn_at(const Extent& extent) const {
    Rotation scaled = *this;
    scaled.drawn_width_ = extent.width;
    scaled.drawn_height_ = extent.height;
    return scaled;
  }

  /// Returns the transform to pass as `preTransform`.
  template <class Transform = VkSurfaceTransformFlagBitsKHR>
  [[nodiscard]] constexpr Transform transform() const {
    return static_cast<Transform>(1U << step_);
  }
  /// Returns the clockwise rotation: 0, 90, 180 or 270. It applies after the horizontal mirror, if there is one.
  [[nodiscard]] constexpr int degrees() const { return static_cast<int>(step_ % 4) * 90; }
  /// Returns whether the picture is mirrored, which reverses the winding of triangles.
  [[nodiscard]] constexpr bool mirrored() const { return step_ >= 4; }
  /// Returns whether the image's width is the user's height.
  [[nodiscard]] constexpr bool swaps_axes() const { return step_ % 2 == 1; }

  /// Returns the window's size as the user sees it. Use it for layout and projection.
  template <class Extent = VkExtent2D>
  [[nodiscard]] constexpr Extent user_extent() const {
    return {width_, height_};
  }
  /// Returns the size of the swapchain's images, and of every attachment used with them.
  template <class Extent = VkExtent2D>
  [[nodiscard]] constexpr Extent image_extent() const {
    return swaps_axes() ? Extent{drawn_height_, drawn_width_} : drawn_extent<Extent>();
  }
  /// Returns the image's size along the user's axes, which is the size for an upright off-screen image.
  /// The result equals `user_extent` unless the image is stretched.
  template <class Extent = VkExtent2D>
  [[nodiscard]] constexpr Extent drawn_extent() const {
    return {drawn_width_, drawn_height_};
  }
  /// Returns width divided by height as the user sees them, or 1 for an empty window.
  [[nodiscard]] constexpr float aspect() const {
    return width_ == 0 || height_ == 0 ? 1.0F : static_cast<float>(width_) / static_cast<float>(height_);
  }

  /// Returns the rotation in Vulkan's clip space, where y points down. The matrix is column-major and for column
  /// vectors, like GLSL's `mat2`. Apply it after the projection and after any y flip in the projection.
  ///
  /// Pass true if you flip y with a negative viewport height instead, because that flip comes after the matrix.
  [[nodiscard]] constexpr std::array<float, 4> clip_matrix2(bool negative_viewport = false) const {
    const float x = flips_x() ? -1.0F : 1.0F;
    const float y = flips_y() ? -1.0F : 1.0F;
    if (!swaps_axes()) return {x, 0, 0, y};
    return negative_viewport ? std::array<float, 4>{0, -y, -x, 0} : std::array<float, 4>{0, y, x, 0};
  }
  /// Returns `clip_matrix2` as a column-major 4 x 4 matrix that leaves z and w unchanged.
  [[nodiscard]] constexpr std::array<float, 16> clip_matrix4(bool negative_viewport = false) const {
    const std::array<float, 4> m = clip_matrix2(negative_viewport);
    return {m[0], m[1], 0, 0, m[2], m[3], 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  }

  /// Converts a scissor, render area or copy region from user space to image space.
  template <detail::RectLike Rect>
  [[nodiscard]] constexpr Rect to_image(Rect rect) const {
    Box<std::int64_t> box{rect.offset.x, rect.offset.y, rect.extent.width, rect.extent.height};
    box = map(box);
    rect.offset.x = static_cast<std::int32_t>(box.x);
    rect.offset.y = static_cast<std::int32_t>(box.y);
    rect.extent.width = static_cast<std::uint32_t>(box.width);
    rect.extent.height = static_cast<std::uint32_t>(box.height);
    return rect;
  }
  /// Converts a viewport from user space to image space.
  /// A negative height stays negative. Use such a viewport with `clip_matrix2(true)` or `clip_matrix4(true)`.
  template <detail::ViewportLike Viewport>
  [[nodiscard]] constexpr Viewport to_image(Viewport viewport) const {
    const bool negative = viewport.height < 0;
    Box<float> box{viewport.x, viewport.y, viewport.width, viewport.height};
    if (negative) box = box.upside_down();
    box = map(box);
    if (negative) box = box.upside_down();
    viewport.x = box.x;
    viewport.y = box.y;
    viewport.width = box.width;
    viewport.height = box.height;
    return viewport;
  }
  /// Converts a point with `x` and `y` from user space to image space. Integers name a pixel, and floats a position.
  template <detail::PointLike Point>
  [[nodiscard]] constexpr Point to_image(Point point) const {
    using Number = decltype(point.x);
    constexpr Number size = std::is_integral_v<Number> ? 1 : 0;
    const Box<Number> box = turn(Box<Number>{scale(point.x, width_, drawn_width_, true),
                                             scale(point.y, height_, drawn_height_, true), size, size});
    point.x = box.x;
    point.y = box.y;
    return point;
  }
  /// Converts any value that `to_image` accepts from image space to user space.
  template <class T>
  [[nodiscard]] constexpr T to_user(const T& value) const {
    return inverse().to_image(value);
  }

  /// Returns a viewport that covers the whole image.
  template <class Viewport = VkViewport>
  [[nodiscard]] constexpr Viewport full_viewport() const {
    const VkExtent2D size = image_extent();
    return {0.0F, 0.0F, static_cast<float>(size.width), static_cast<float>(size.height), 0.0F, 1.0F};
  }
  /// Returns a scissor or render area that covers the whole image.
  template <class Rect = VkRect2D>
  [[nodiscard]] constexpr Rect full_rect() const {
    return {{0, 0}, image_extent<decltype(Rect::extent)>()};
  }

  /// Returns the pipeline's front face that results in `wanted` in user space. Only mirrored transforms change it.
  template <class FrontFace>
  [[nodiscard]] constexpr FrontFace front_face(FrontFace wanted) const {
    return mirrored() ? static_cast<FrontFace>(static_cast<int>(wanted) ^ 1) : wanted;
  }

  /// Converts a value's (dFdx, dFdy), as the shader measures them, to derivatives along the user's axes.
  [[nodiscard]] constexpr Vec2 user_derivatives(Vec2 image) const {
    const std::array<float, 4> m = clip_matrix2();
    return {m[0] * image.x + m[1] * image.y, m[2] * image.x + m[3] * image.y};
  }

  /// Returns the data for a `VkeelRotation` in a push constant or a uniform buffer.
  [[nodiscard]] constexpr ShaderRotation shader_data() const {
    return {clip_matrix2(), to_image(Vec2{}), {static_cast<float>(drawn_width_), static_cast<float>(drawn_height_)}};
  }

  friend constexpr bool operator==(const Rotation&, const Rotation&) = default;

 private:
  template <class Number>
  struct Box {
    Number x, y, width, height;
    [[nodiscard]] constexpr Box upside_down() const { return {x, y + height, width, -height}; }
  };

  // Every transform is an optional swap of the axes, followed by optional flips of the image's axes. Bit n of each
  // mask is for the transform with the flag 1 << n.
  [[nodiscard]] constexpr bool flips_x() const { return ((0b0011'0110U >> step_) & 1U) != 0; }
  [[nodiscard]] constexpr bool flips_y() const { return ((0b0110'1100U >> step_) & 1U) != 0; }

  /// Scales a coordinate. An integer edge is rounded to the nearest, so that rectangles still tile. A pixel maps to the
  /// pixel under its centre.
  template <class Number>
  [[nodiscard]] static constexpr Number scale(Number value, std::uint32_t from, std::uint32_t to,
                                              bool is_pixel = false) {
    if (from == to || from == 0) return value;
    if constexpr (std::is_integral_v<Number>) {
      const double exact = (static_cast<double>(value) + (is_pixel ? 0.5 : 0)) * to / from + (is_pixel ? 0 : 0.5);
      const auto whole = static_cast<std::int64_t>(exact);
      return static_cast<Number>(static_cast<double>(whole) > exact ? whole - 1 : whole);
    } else {
      return value * static_cast<Number>(to) / static_cast<Number>(from);
    }
  }

  template <class Number>
  [[nodiscard]] constexpr Box<Number> map(const Box<Number>& box) const {
    if (width_ == drawn_width_ && height_ == drawn_height_) return turn(box);
    const Number x = scale(box.x, width_, drawn_width_);
    const Number y = scale(box.y, height_, drawn_height_);
    return turn(Box<Number>{x, y, scale(box.x + box.width, width_, drawn_width_) - x,
                            scale(box.y + box.height, height_, drawn_height_) - y});
  }

  template <class Number>
  [[nodiscard]] constexpr Box<Number> turn(Box<Number> box) const {
    const VkExtent2D size = image_extent();
    if (swaps_axes()) box = {box.y, box.x, box.height, box.width};
    if (flips_x()) box.x = static_cast<Number>(size.width) - box.x - box.width;
    if (flips_y()) box.y = static_cast<Number>(size.height) - box.y - box.height;
    return box;
  }

  [[nodiscard]] constexpr Rotation inverse() const {
    // A mirrored transform undoes itself.
    const std::uint32_t step = mirrored() ? step_ : (4 - step_) % 4;
    const VkExtent2D window = swaps_axes() ? VkExtent2D{height_, width_} : user_extent();
    return Rotation{static_cast<VkSurfaceTransformFlagBitsKHR>(1U << step), image_extent()}.drawn_at(window);
  }

  std::uint32_t width_ = 0;
  std::uint32_t height_ = 0;
  std::uint32_t drawn_width_ = 0;
  std::uint32_t drawn_height_ = 0;
  std::uint32_t step_ = 0;  ///< The position of the transform's bit.
};

}  // namespace vkeel
