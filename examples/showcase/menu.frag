#version 450
#include "push.glsl"
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 color;  // Premultiplied.

// The digits and the capitals. Each octal digit is a row.
const uint glyphs[] = {
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717, 025755, 065656,
    034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555,
    025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247,
};

void main() {
  ivec2 dot_at = ivec2(floor(at));
  int place = max(dot_at.x, 0) / 4;
  uint letter = text[place / 4] >> 8 * (place % 4) & 0xFF;
  bool is_lit = letter >= 48 && dot_at.x >= 0 && dot_at.x % 4 < 3 && dot_at.y >= 0 && dot_at.y < 5 &&
                (glyphs[letter - (letter >= 65 ? 55 : 48)] >> 14 - 3 * dot_at.y - dot_at.x % 4 & 1) != 0;
  vec3 ink = place == 0 ? vec3(1, 0.6, 0.06) : vec3(0.8, 1, 1);
  color = is_lit ? vec4(encoded(ink), 1) : vec4(0, 0, 0, 0.7);
}
