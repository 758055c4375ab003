// gles.hpp
#pragma once

#include <GLES2/gl2.h>

#include "game.hpp"

/// The plainest renderer there is: each shape is a clear within a scissor.
inline void draw_with_gles(const Game& game, int width, int height) {
  const auto clear = [](const std::array<float, 3>& light) {
    glClearColor(std::pow(light[0], 0.45F), std::pow(light[1], 0.45F), std::pow(light[2], 0.45F), 1);
    glClear(GL_COLOR_BUFFER_BIT);
  };
  glDisable(GL_SCISSOR_TEST);
  clear({0.02F, 0.03F, 0.12F});
  glEnable(GL_SCISSOR_TEST);
  for (const Shape& shape : game.shapes(static_cast<float>(width), static_cast<float>(height))) {
    glScissor(static_cast<int>(shape.x), height - static_cast<int>(shape.y + shape.height),
              static_cast<int>(shape.width), static_cast<int>(shape.height));
    clear(shape.color);
  }
}
