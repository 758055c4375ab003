// A triangle that turns by half a degree in each frame.
#pragma once

#include "../common/pass.hpp"
#include "triangle.frag.hpp"
#include "triangle.vert.hpp"

class Triangle {
 public:
  explicit Triangle(const vkeel::Gpu& gpu) : pass_(gpu, shaders::triangle_vert, shaders::triangle_frag) {}

  void draw(vkeel::FrameLoop& loop, const vkeel::Frame& frame) {
    const auto half_degrees = static_cast<float>(frame.number() % 720);
    const vkeel::Label label{loop.gpu(), frame.commands(), "the triangle"};
    pass_.begin(loop, frame);
    pass_.draw(frame, Push{frame.rotation().shader_data(), half_degrees * 0.00872665F}, 3);
    pass_.end(frame);
  }

 private:
  struct Push {
    vkeel::ShaderRotation rotation;
    float angle = 0;
  };

  Pass pass_;
};
