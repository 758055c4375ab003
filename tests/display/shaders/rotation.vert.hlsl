#pragma shader_stage(vertex)
#include "vkeel/shaders/rotation.h"

[[vk::push_constant]] cbuffer Push {
  VkeelRotation rotation;
  int negative_viewport;
};

// The top left quarter of the viewport, clockwise, if its height is positive.
float4 main(uint index : SV_VertexID, out float2 user_clip : TEXCOORD0) : SV_Position {
  user_clip = float2(index & 1, index >> 1) - 1.0;
  float4 position = float4(user_clip, 0.5, 1.0) * 2.0;
  if (negative_viewport != 0) return vkeel_clip_negative_viewport(rotation, position);
  return vkeel_clip(rotation, position);
}
