// A picture that shows each way of getting pre-rotation wrong. The sky comes from gl_FragCoord. The sign is geometry in
// an off-centre viewport, cut by a scissor, culled by its winding and coloured by derivatives.
#pragma once

#include "../common/pass.hpp"
#include "scene.frag.hpp"
#include "scene.vert.hpp"

class Scene {
 public:
  /// All that depends on the rotation, in the image's terms.
  struct Layout {
    vkeel::ShaderRotation rotation;
    vk::Viewport viewport;
    vk::Rect2D scissor;
    vkeel::Vec2 sign_size;  ///< As the user sees it.
  };

  /// Lays the picture out as the user sees it, and converts at the end.
  [[nodiscard]] static Layout lay_out(const vkeel::Rotation& rotation) {
    const VkExtent2D user = rotation.user_extent();
    const std::uint32_t cell = std::max(std::min(user.width, user.height) / 16, 1U);
    const auto unit = static_cast<float>(cell);
    const vk::Viewport sign{2 * unit, 3 * unit, 7 * unit, 11 * unit, 0, 1};
    const vk::Rect2D all_but_the_left_edge{{static_cast<std::int32_t>(cell * 5 / 2), 0}, {13 * cell, 15 * cell}};
    const vk::Rect2D scissor = cell > 1 ? rotation.to_image(all_but_the_left_edge) : rotation.full_rect<vk::Rect2D>();
    return {rotation.shader_data(), rotation.to_image(sign), scissor, {sign.width, sign.height}};
  }

  explicit Scene(const vkeel::Gpu& gpu) : pass_(gpu, shaders::scene_vert, shaders::scene_frag) {}

  void draw(vkeel::FrameLoop& loop, const vkeel::Frame& frame, const Layout& layout) {
    const Push push{layout.rotation, layout.sign_size};
    pass_.begin(loop, frame);
    pass_.draw(frame, push, 6);
    frame.commands().setViewport(0, layout.viewport, frame.dispatch());
    frame.commands().setScissor(0, layout.scissor, frame.dispatch());
    pass_.draw(frame, push, 4 * 6, 6);
    Screen::end(frame);
  }

 private:
  struct Push {
    vkeel::ShaderRotation rotation;
    vkeel::Vec2 sign_size;
  };

  Pass pass_;
};
