#version 450
layout(binding = 1) uniform usampler2DArray sampled;
layout(location = 0) in uint word;
layout(location = 0) flat out uint passed;

void main() {
  passed = word + texelFetch(sampled, ivec3(0), 0).x;
  gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.5, 1);
}
