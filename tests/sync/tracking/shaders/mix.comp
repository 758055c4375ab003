#version 450
layout(local_size_x = 64) in;
layout(binding = 0) uniform Uniforms { uvec4 words[16]; } uniforms;
layout(binding = 1) uniform usampler2DArray sampled;
layout(binding = 2) buffer Storage { uint words[64]; } storage;

void main() {
  const uint i = gl_LocalInvocationIndex;
  storage.words[i] = storage.words[i] * 31 + uniforms.words[i / 4].x + texelFetch(sampled, ivec3(0), 0).x + i;
}
