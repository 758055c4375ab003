#version 450

layout(binding = 0) uniform sampler2D heights;

void main() { gl_Position = vec4(0, texelFetch(heights, ivec2(0), 0).r, 0, 1); }
