#version 450

// Vertices 0 to 2 cover the screen, and 3 to 5 a corner of it.
const vec2 corners[] = {vec2(-1, -1), vec2(3, -1), vec2(-1, 3), vec2(-1, -1), vec2(0, -1), vec2(-1, 0)};

void main() { gl_Position = vec4(corners[gl_VertexIndex], 0.75, 1); }
