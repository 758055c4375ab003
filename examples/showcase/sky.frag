#version 450
#include "push.glsl"
layout(location = 0) out vec4 color;

void main() {
  vec2 pixel = vkeel_frag_coord(rotation, gl_FragCoord.xy / drawn);
  vec2 at = (rotation.user_size * vec2(1, 1 + horizon) / 2 - pixel) / focal_length();
  vec3 sky = mix(vec3(0.004, 0.003, 0.03), haze, exp(-7 * max(at.y - 0.03, 0)));
  float sun = 1 - smoothstep(0.147, 0.153, distance(at, vec2(0, 0.17)));
  sun *= smoothstep(-0.2, 0.2, sin(260 * at.y) + 12 * at.y - 0.9);
  color = vec4(mix(sky, vec3(1, 0.1 + 2.2 * at.y, 0.15), sun), 0.3 * sun);
}
