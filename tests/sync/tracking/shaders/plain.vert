#version 450
layout(location = 0) in uint word;
layout(location = 0) flat out uint passed;

void main() {
  passed = word;
  gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.5, 1);
}
