// shape.vert
#version 450
#include <vkeel/shaders/rotation.h>

layout(push_constant) uniform Push { VkeelRotation rotation; vec4 rect; vec3 color; float roundness; };
layout(location = 0) out vec2 from_centre;
layout(location = 1) flat out vec3 box;
layout(location = 2) flat out vec3 paint;

void main() {
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  vec4 position = vec4(2 * (rect.xy + corner * rect.zw) / rotation.user_size - 1, 0, 1);
  gl_Position = vkeel_clip(rotation, position);
  from_centre = (corner - 0.5) * rect.zw;
  box = vec3(rect.zw, roundness * min(rect.z, rect.w)) / 2;
  paint = color;
}
