#version 450
// Copies a texture's first texel into a buffer.
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer Result { uint texel; };

void main() {
  texel = packUnorm4x8(texelFetch(picture, ivec2(0), 0));
  gl_PointSize = 1;
}
