#version 450
#include "push.glsl"
layout(set = 0, binding = 0) uniform sampler2D scene;
layout(location = 0) out vec4 color;

vec4 scene_at(vec2 pixel) {
  vec2 size = textureSize(scene, 0);
  return textureLod(scene, clamp(pixel * drawn, vec2(0.5), size * drawn - 0.5) / size, 0);
}

// The scene is already turned and both effects are symmetric, so this stays in image space.
void main() {
  vec2 size = textureSize(scene, 0);
  vec3 sum = scene_at(gl_FragCoord.xy).rgb;
  for (int i = 0; i < 12; ++i) {
    vec2 offset = vec2(cos(radians(30 * i)), sin(radians(30 * i))) * focal_length() * 0.004 * (i % 3 == 0 ? 1 : 2.5);
    vec4 tap = scene_at(gl_FragCoord.xy + offset);
    sum += 0.09 * tap.rgb * tap.a;
  }
  vec2 outward = gl_FragCoord.xy / size - 0.5;
  color = vec4(encoded(sum * (1 - 1.2 * dot(outward, outward))), 1);
}
