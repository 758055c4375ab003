#version 450
#include "push.glsl"
layout(set = 0, binding = 0) uniform sampler2D plates;
layout(location = 0) in vec3 local;
layout(location = 1) in vec3 view;
layout(location = 0) out vec4 color;  // Alpha says how much it glows.

void main() {
  vec3 normal = normalize(cross(VKEEL_DDX(rotation, view), VKEEL_DDY(rotation, view)));
  vec3 facing = abs(normalize(cross(dFdx(local), dFdy(local))));
  vec4 texel = texture(plates, 0.5 * (facing.y > 0.4 ? local.xz : local.yy * vec2(1, 0)) + vec2(0.5, 0));
  float light = 0.2 + 0.9 * max(dot(normal, normalize(vec3(-0.6, 0.7, -0.3))), 0);
  vec3 lit = mix(tint * (texel.rgb * light + glow), seam_color, texel.a);
  float fog = smoothstep(8, 58, view.z);
  color = mix(vec4(lit, max(texel.a, glow)), vec4(haze, 0), fog);
}
