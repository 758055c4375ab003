#version 450
#include "push.glsl"
layout(location = 0) out vec2 at;  // In widths of a digit.

void main() {
  const vec2 corners[] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
  at = corners[gl_VertexIndex] * vec2(6.6, 3.5) - 0.3;
  vec2 pixel = (at + 0.8) * 0.055 * min(rotation.user_size.x, rotation.user_size.y);
  gl_Position = vkeel_clip(rotation, vec4(2 * pixel / rotation.user_size - 1, 0, 1));
}
