#include "vkeel/shaders/encoding.h"
#include "vkeel/shaders/rotation.h"

layout(push_constant) uniform Push {
  VkeelRotation rotation;
  vec3 position; float yaw;
  vec3 tint; float roll;
  vec3 seam_color; float glow;
  uint score, streak;
  vec2 drawn;  // How much of the scene image is in use, each way.
  int encoding;
  uint row;  // This and the text are of one line of the menu.
  uvec4 text;
};

vec3 encoded(vec3 light) { return vkeel_encode(light, encoding, encoding == 2 ? 203 : 80); }

const vec3 haze = vec3(0.42, 0.07, 0.26);
const float horizon = -0.25;  // In clip space. The camera shifts its lens there and does not tilt.
float focal_length() { return min(1.1 * rotation.user_size.x, 0.8 * rotation.user_size.y); }  // In pixels.
