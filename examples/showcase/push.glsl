#include "vkeel/shaders/rotation.h"

layout(push_constant) uniform Push {
  VkeelRotation rotation;
  vec3 position; float yaw;
  vec3 tint; float roll;
  vec3 seam_color; float glow;
  uint score, streak;
  vec2 drawn;  // How much of the scene image is in use, each way.
};

const vec3 haze = vec3(0.42, 0.07, 0.26);
const float horizon = -0.25;  // In clip space. The camera shifts its lens there and does not tilt.
float focal_length() { return min(1.1 * rotation.user_size.x, 0.8 * rotation.user_size.y); }  // In pixels.
