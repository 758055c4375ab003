#version 450
#include <vkeel/shaders/rotation.h>

layout(push_constant) uniform Push {
  VkeelRotation rotation;
  vec2 sign_size;
};
layout(location = 0) in vec2 place;
layout(location = 1) flat in int part;
layout(location = 0) out vec4 pixel;

vec3 landscape(vec2 at, vec2 size) {
  float unit = min(size.x, size.y) / 16.0;
  if (at.y > size.y - 2.0 * unit - 0.17 * at.x) return vec3(0.05, 0.3, 0.04);
  if (distance(at, vec2(size.x - 3.0 * unit, 3.0 * unit)) < 2.0 * unit) return vec3(1.0, 0.75, 0.05);
  return mix(vec3(0.05, 0.2, 0.7), vec3(0.6, 0.8, 1.0), at.y / size.y);
}

void main() {
  // A plane that rises by 0.7 to the right and by 0.1 downwards. The board is red only if it is measured that way.
  float height = dot(place * sign_size, vec2(0.7, 0.1));
  vec3 board = vec3(VKEEL_DDX(rotation, height), VKEEL_DDY(rotation, height), 0.05);
  vec3 sky = landscape(vkeel_frag_coord(rotation, gl_FragCoord.xy), rotation.user_size);
  pixel = vec4(part == 0 ? sky : part == 1 ? board : vec3(1.0), 1.0);
}
