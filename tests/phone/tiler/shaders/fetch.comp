#version 450

layout(local_size_x = 1) in;
layout(binding = 0) uniform sampler2D source;
shared vec4 fetched;

void main() { fetched = texelFetch(source, ivec2(0), 0); }
