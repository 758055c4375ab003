// Encodes linear light for a swapchain, in GLSL. Pass it static_cast<int>(frame->swapchain().encoding).
//
//   color = vec4(vkeel_encode(light, encoding, 203.0), 1.0);
#ifndef VKEEL_ENCODING_H
#define VKEEL_ENCODING_H

vec3 vkeel_from_srgb(vec3 value) {
  return mix(value / 12.92, pow(max(value + 0.055, 0.0) / 1.055, vec3(2.4)), step(0.04045, value));
}

vec3 vkeel_to_srgb(vec3 light) {
  return mix(12.92 * light, 1.055 * pow(max(light, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 vkeel_to_bt2020(vec3 light) {
  return light * mat3(0.62740, 0.32928, 0.04331, 0.06910, 0.91954, 0.01136, 0.01639, 0.08801, 0.89560);
}

// SMPTE ST 2084.
vec3 vkeel_to_pq(vec3 nits) {
  vec3 power = pow(clamp(nits / 10000.0, 0.0, 1.0), vec3(0.1593017578125));
  return pow((0.8359375 + 18.8515625 * power) / (1.0 + 18.6875 * power), vec3(78.84375));
}

// The light has sRGB's primaries, and 1 is ordinary white. In HDR that gets so many nits: 203 is usual for HDR10, and 80
// leaves scRGB as it is. Nothing is tone-mapped.
vec3 vkeel_encode(vec3 light, int encoding, float white_nits) {
  if (encoding == 0) return light;
  if (encoding == 2) return vkeel_to_pq(vkeel_to_bt2020(light) * white_nits);
  if (encoding == 3) return light * (white_nits / 80.0);
  return vkeel_to_srgb(light);
}

#endif
