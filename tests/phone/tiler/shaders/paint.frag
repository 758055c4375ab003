#version 450

layout(location = 0) out vec4 color;

void main() { color = vec4(0, 1, gl_FragCoord.y / 256, 1); }
