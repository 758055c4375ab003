#version 450
#include "push.glsl"
layout(location = 0) out vec2 at;  // In dots. A letter is 3 by 5, in a cell of 4 by 7.

void main() {
  const vec2 corners[] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
  const vec2 size = vec2(57, 7);
  at = corners[gl_VertexIndex] * size - vec2(3, 1);
  float dot_size = max(floor(min(rotation.user_size.x, rotation.user_size.y) / 160), 1);
  vec2 pixel = vec2(rotation.user_size.x, 0) + (at + vec2(-size.x - 2, 6 + 7 * row)) * dot_size;
  gl_Position = vkeel_clip(rotation, vec4(2 * pixel / rotation.user_size - 1, 0, 1));
}
