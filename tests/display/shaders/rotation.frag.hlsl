#pragma shader_stage(fragment)
#include "vkeel/shaders/rotation.h"

[[vk::push_constant]] cbuffer Push { VkeelRotation rotation; };

float4 main(float4 position : SV_Position, float2 user_clip : TEXCOORD0) : SV_Target {
  return float4(vkeel_frag_coord(rotation, position.xy), VKEEL_DDX(rotation, user_clip).x,
                VKEEL_DDY(rotation, user_clip.x + user_clip.y));
}
