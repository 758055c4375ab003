// A triangle that turns by half a degree in each frame.
#pragma once

#include "../common/pass.hpp"

class Triangle {
 public:
  explicit Triangle(const vkeel::Gpu& gpu) : pass_(gpu, vertex_words, fragment_words) {}

  void draw(vkeel::FrameLoop& loop, const vkeel::Frame& frame) {
    const auto half_degrees = static_cast<float>(frame.number() % 720);
    pass_.begin(loop, frame);
    pass_.draw(frame, Push{frame.rotation().shader_data(), half_degrees * 0.00872665F}, 3);
    pass_.end(frame);
  }

 private:
  struct Push {
    vkeel::ShaderRotation rotation;
    float angle = 0;
  };
  static constexpr std::uint32_t vertex_words[] = {
#include "triangle.vert.inc"
  };
  static constexpr std::uint32_t fragment_words[] = {
#include "triangle.frag.inc"
  };

  Pass pass_;
};
