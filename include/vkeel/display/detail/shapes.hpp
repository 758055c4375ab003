// What `Rotation` takes in place of C structs.
#pragma once

#include "../../core/detail/needs_cpp20.hpp"

namespace vkeel::detail {

template <class T>
concept ExtentLike = requires(T value) { value.width + value.height; } && !requires(T value) { value.x; };
template <class T>
concept RectLike = requires(T value) { value.offset.x + value.extent.width; };
template <class T>
concept ViewportLike = requires(T value) { value.x + value.width + value.minDepth; };
template <class T>
concept PointLike = requires(T value) { value.x + value.y; } && !ViewportLike<T>;

}  // namespace vkeel::detail
