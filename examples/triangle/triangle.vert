#version 450
#include <vkeel/shaders/rotation.h>

layout(push_constant) uniform Push {
  VkeelRotation rotation;
  vec2 centre;
  float angle;
};
layout(location = 0) out vec3 color;

void main() {
  float corner = angle + 2.0943951 * float(gl_VertexIndex);
  // A circle that fits the window as the user sees it, whichever way the image lies.
  vec2 fit = min(rotation.user_size.x, rotation.user_size.y) / rotation.user_size;
  vec2 position = centre + 0.8 * fit * vec2(sin(corner), -cos(corner));
  gl_Position = vkeel_clip(rotation, vec4(position, 0.0, 1.0));
  color = vec3(equal(ivec3(gl_VertexIndex), ivec3(0, 1, 2)));
}
