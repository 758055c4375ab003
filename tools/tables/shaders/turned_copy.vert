#version 450
#include "vkeel/shaders/rotation.h"
layout(push_constant) uniform Push { VkeelRotation rotation; };
layout(location = 0) out vec2 at;  // From 0 to 1 across the window.

void main() {
  at = vec2(gl_VertexIndex == 1 ? 2 : 0, gl_VertexIndex == 2 ? 2 : 0);
  gl_Position = vkeel_clip(rotation, vec4(2 * at - 1, 0, 1));
}
