#version 450
#include "vkeel/shaders/encoding.h"
layout(push_constant) uniform Push {
  layout(offset = 32) vec2 part;  // In texels; 0 for all.
  float white;
  int encoding;
  int primaries;  // 1 is Display P3, and 2 BT.2020.
  int source_is_encoded;
};
layout(set = 0, binding = 0) uniform sampler2D source;
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 color;

void main() {
  vec2 size = textureSize(source, 0);
  vec2 used = part.x > 0 ? part : size;
  vec4 texel = textureLod(source, min(at * used, used - 0.5) / size, 0);
  vec3 light = source_is_encoded != 0 ? vkeel_from_srgb(texel.rgb) : texel.rgb;
  if (primaries == 1) light = light * mat3(0.82246, 0.17754, 0, 0.03319, 0.96681, 0, 0.01708, 0.07240, 0.91052);
  if (primaries == 2) light = vkeel_to_bt2020(light);
  color = vec4(vkeel_encode(light, encoding, white), texel.a);
}
