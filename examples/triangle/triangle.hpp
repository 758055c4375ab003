// A turning triangle. The desktop examples and the Android app share it.
#pragma once

#include "../common/pass.hpp"
#include "triangle.frag.hpp"
#include "triangle.vert.hpp"

class Triangle {
 public:
  explicit Triangle(const vkeel::Gpu& gpu, vk::PipelineCache cache = {})
      : pass_(gpu, shaders::triangle_vert, shaders::triangle_frag, cache) {}

  /// The centre is as the user sees it, from -1 to 1.
  void draw(vkeel::FrameLoop& loop, const vkeel::Frame& frame, float angle, vkeel::Vec2 centre) {
    const vkeel::Label label{loop.gpu(), frame.commands(), "the triangle"};
    pass_.begin(loop, frame);
    pass_.draw(frame, Push{frame.rotation().shader_data(), centre, angle}, 3);
    Screen::end(frame);
  }

  /// In the middle, and half a degree further in each frame.
  void draw(vkeel::FrameLoop& loop, const vkeel::Frame& frame) {
    draw(loop, frame, static_cast<float>(frame.number() % 720) * 0.00872665F, {});
  }

 private:
  struct Push {
    vkeel::ShaderRotation rotation;
    vkeel::Vec2 centre;
    float angle = 0;
  };

  Pass pass_;
};
