#version 450
layout(local_size_x = 64) in;
layout(push_constant) uniform Push { uint rounds; };
layout(set = 0, binding = 0) buffer Words { uint words[]; };

void main() {
  uint value = gl_GlobalInvocationID.x;
  for (uint round = 0; round < rounds; ++round) value = (value ^ (value >> 7)) * 1664525u + 1013904223u;
  words[gl_GlobalInvocationID.x] = value;
}
