#version 450
#include "push.glsl"
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 color;  // Premultiplied.

const uint lit_segments[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
const uint powers[] = {100000, 10000, 1000, 100, 10, 1};
const vec2 centres[] = {{0, -2}, {1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}, {0, 0}};

// How much of this pixel a number covers. It has so many digits, each 1 wide.
float number(uint value, int digits, vec2 point) {
  int place = clamp(int(point.x), 0, digits - 1);
  uint segments = lit_segments[value / powers[6 - digits + place] % 10];
  float gap = 1;
  for (int i = 0; i < 7; ++i) {
    vec2 from = abs(point - vec2(place + 0.5, 0.7) - 0.28 * centres[i]) - (i % 3 == 0 ? vec2(0.2, 0) : vec2(0, 0.2));
    if ((segments >> i & 1) != 0) gap = min(gap, length(max(from, 0)));
  }
  return clamp((0.08 - gap) / fwidth(point.x) + 0.5, 0, 1);
}

// The score, the streak, and the percentage of the pixels that are drawn, with a bar.
void main() {
  int place = clamp(int(at.x), 0, 5);
  float pixels = drawn.x * drawn.y;
  float digit = number(score, 6, at);
  float pip = clamp((0.22 - abs(at.x - place - 0.5) - abs(at.y - 1.8)) / fwidth(at.x) + 0.5, 0, 1);
  float percent = number(uint(round(100 * pixels)), 3, (at - vec2(0.1, 2.25)) / 0.5);
  float bar = float(abs(at.y - 2.6) < 0.1 && at.x > 1.9 && at.x < 5.8);
  const vec3 green = vec3(0.2, 1, 0.4);
  vec3 ink = digit * vec3(0.8, 1, 1) + pip * (place < streak ? vec3(1, 0.6, 0.06) : vec3(0.05)) + percent * green +
             bar * (at.x < mix(1.9, 5.8, pixels) ? green : vec3(0.05));
  color = vec4(encoded(ink), max(0.7, digit + pip + percent + bar));
}
