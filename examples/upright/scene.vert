#version 450
#include <vkeel/shaders/rotation.h>

layout(push_constant) uniform Push {
  VkeelRotation rotation;
  vec2 sign_size;
};
layout(location = 0) out vec2 place;
layout(location = 1) flat out int part;

// The sky, the sign's board, and the strokes of an F: left, top, right and bottom on a grid of 7 by 11.
const vec4 boxes[] = {vec4(0, 0, 7, 11), vec4(0, 0, 7, 11), vec4(1, 1, 3, 10), vec4(3, 1, 6, 3), vec4(3, 5, 5, 7)};
const vec2 corners[] = {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1)};

void main() {
  part = gl_VertexIndex / 6;
  place = mix(boxes[part].xy, boxes[part].zw, corners[gl_VertexIndex % 6]) / vec2(7, 11);
  gl_Position = vkeel_clip(rotation, vec4(2.0 * place - 1.0, 0.0, 1.0));
}
