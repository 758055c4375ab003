#version 310 es
#include "vkeel/shaders/rotation.h"

layout(push_constant) uniform Push {
  VkeelRotation rotation;
  int negative_viewport;
};
layout(location = 0) out vec2 user_clip;

// The top left quarter of the viewport, clockwise, if its height is positive.
void main() {
  user_clip = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) - 1.0;
  vec4 position = vec4(user_clip, 0.5, 1.0) * 2.0;
  gl_Position = negative_viewport != 0 ? vkeel_clip_negative_viewport(rotation, position) : vkeel_clip(rotation, position);
}
