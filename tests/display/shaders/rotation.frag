#version 450
#include "vkeel/shaders/rotation.h"

layout(push_constant) uniform Push { VkeelRotation rotation; };
layout(location = 0) in vec2 user_clip;
layout(location = 0) out vec4 result;

void main() {
  result = vec4(vkeel_frag_coord(rotation, gl_FragCoord.xy), VKEEL_DDX(rotation, user_clip).x,
                VKEEL_DDY(rotation, user_clip.x + user_clip.y));
}
