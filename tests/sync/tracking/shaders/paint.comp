#version 450
layout(binding = 2) readonly buffer Storage { uint words[64]; } storage;
layout(binding = 3, r32ui) writeonly uniform uimage2DArray painted;

void main() {
  const uvec3 at = gl_GlobalInvocationID;
  imageStore(painted, ivec3(at), uvec4(storage.words[at.x + 4 * at.y + 16 * at.z] * 3 + 1));
}
