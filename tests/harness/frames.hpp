// The simplest frames, for tests of presentation.
#pragma once

#include <array>
#include <vkeel/present/frame_loop.hpp>

#include "harness.hpp"

namespace test {

using Color = std::array<float, 4>;
inline constexpr Color red{1, 0, 0, 1};
inline constexpr Color green{0, 1, 0, 1};

inline void clear(const vkeel::Dispatcher& table, vk::CommandBuffer commands, vk::Image image, const Color& color) {
  commands.clearColorImage(image, vk::ImageLayout::eTransferDstOptimal, vk::ClearColorValue{color},
                           vkeel::whole_image(), table);
}

/// The swapchain needs `eTransferDst`.
inline void clear(const vkeel::Frame& frame, const Color& color = red) {
  frame.transition(vkeel::use::transfer_write);
  clear(frame.dispatch(), frame.commands(), frame.image(), color);
}

/// A frame, however long a busy machine takes to give one.
inline vkeel::Frame begin(vkeel::FrameLoop& loop) {
  vkeel::Outcome<vkeel::Frame> frame = loop.begin();
  for (int tries = 0; tries < 100 && frame.skipped() == vkeel::Skip::timeout; ++tries) frame = loop.begin();
  return must(frame);
}

/// Each must be shown.
inline void draw(vkeel::FrameLoop& loop, int frames = 1, const Color& color = red) {
  for (int i = 0; i < frames; ++i) {
    const vkeel::Frame frame = begin(loop);
    clear(frame, color);
    must(loop.present(frame));
  }
}

/// Counts its living copies through a shared pointer's use count.
struct Tracked {
  std::shared_ptr<int> token = std::make_shared<int>();
  [[nodiscard]] long alive() const { return token.use_count() - 1; }
};

}  // namespace test
