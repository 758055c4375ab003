#version 450
layout(binding = 0) uniform Uniforms { uvec4 words[16]; } uniforms;
layout(binding = 1) uniform usampler2DArray sampled;
layout(location = 0) flat in uint passed;
layout(location = 0) out uint color;

void main() { color = passed * 7 + uniforms.words[int(gl_FragCoord.x)].y + texelFetch(sampled, ivec3(0), 0).x; }
