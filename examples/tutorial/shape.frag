// shape.frag
#version 450
layout(location = 0) in vec2 from_centre;
layout(location = 1) flat in vec3 box;  // Half the size, and the corners' radius.
layout(location = 2) flat in vec3 paint;
layout(location = 0) out vec4 color;

void main() {
  if (length(max(abs(from_centre) - box.xy + box.z, 0)) > box.z + 0.01) discard;
  color = vec4(paint, 1);
}
