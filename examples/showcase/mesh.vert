#version 450
#include "push.glsl"
layout(location = 0) in vec3 vertex;
layout(location = 0) out vec3 local;
layout(location = 1) out vec3 view;

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

void main() {
  view = local = vertex;
  view.xy = turn(roll) * view.xy;
  view.xz = turn(yaw) * view.xz;
  view += position - vec3(0, 3.4, -6);
  vec2 lens = 2 * focal_length() / rotation.user_size;
  gl_Position = vkeel_clip(rotation, vec4(lens.x * view.x, horizon * view.z - lens.y * view.y, view.z - 1, view.z));
}
