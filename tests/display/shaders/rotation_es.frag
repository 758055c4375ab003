#version 310 es
// The include must keep its own precision whatever the default is.
precision mediump float;
#include "vkeel/shaders/rotation.h"

layout(push_constant) uniform Push { VkeelRotation rotation; };
layout(location = 0) in highp vec2 user_clip;
layout(location = 0) out highp vec4 result;

void main() {
  result = vec4(vkeel_frag_coord(rotation, gl_FragCoord.xy), VKEEL_DDX(rotation, user_clip).x,
                VKEEL_DDY(rotation, user_clip.x + user_clip.y));
}
