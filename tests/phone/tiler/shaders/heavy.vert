#version 450

// 16 bytes of position and 240 of varyings. All vertices are in one place, so nothing is drawn.
layout(location = 0) out vec4 many[11];
layout(location = 11) out mat4 more;

void main() { gl_Position = vec4(0, 0, 0, 1); }
