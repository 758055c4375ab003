// What a person sees of examples/upright's scene.
#include <functional>

#include "../../../examples/upright/scene.hpp"
#include "rig.hpp"

namespace {

/// Changes a layout, given the one that a program which ignores the rotation would use.
using Mistake = std::function<void(Scene::Layout&, const Scene::Layout& unrotated)>;

struct Studio : test::PhoneRig {
  Scene scene{context.gpu()};

  explicit Studio(int api_level, const vkeel::FrameLoopOptions& options = {})
      : PhoneRig(api_level, "capture on", options) {}
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;
  ~Studio() { loop.finish(); }

  /// The window is 160 x 96 to the user, however it is turned.
  test::Screenshot shoot(const std::string& turn, const Mistake& mistake = {}) {
    test::phone("rotate " + turn + "; resize 160x96");
    loop.notify();
    for (int i = 0; i < 2; ++i) {
      const vkeel::Frame frame = test::begin(loop);
      Scene::Layout layout = Scene::lay_out(frame.rotation());
      if (mistake) mistake(layout, Scene::lay_out({VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, VkExtent2D{160, 96}}));
      ballast.load(frame.commands());
      scene.draw(loop, frame, layout);
      test::must(loop.present(frame));
    }
    return test::Screenshot::take();
  }
};

/// Interpolation may round another way in a turned image, so a channel may be off by one.
int pixels_that_differ(const test::Screenshot& a, const test::Screenshot& b) {
  REQUIRE(a.width == b.width);
  REQUIRE(a.height == b.height);
  int count = 0;
  for (std::size_t i = 0; i < a.rgb.size(); i += 3) {
    const auto differs = [&](std::size_t channel) { return std::abs(a.rgb[i + channel] - b.rgb[i + channel]) > 1; };
    count += differs(0) || differs(1) || differs(2) ? 1 : 0;
  }
  return count;
}

TEST_CASE("the user sees the same picture under all 8 transforms") {
  Studio studio{35};
  const test::Screenshot upright = studio.shoot("0");
  CHECK(upright.at(142, 18)[2] < 100);                       // The sun.
  CHECK(upright.at(24, 40) == std::array{255, 255, 255});    // The letter's stem.
  CHECK(upright.at(50, 75)[0] > 2 * upright.at(50, 75)[1]);  // The board.
  for (const std::string turn : {"90", "180", "270", "0 mirrored", "90 mirrored", "180 mirrored", "270 mirrored"}) {
    INFO(turn);
    CHECK(pixels_that_differ(studio.shoot(turn), upright) == 0);
    // It was vkeel that turned the picture, and not the compositor.
    const test::Growth growth;
    studio.draw(1);
    CHECK(growth.of("rotated_frames") + growth.of("stretched_frames") == 0);
  }
}

TEST_CASE("the picture is the same on Vulkan 1.0 and 1.1 phones") {
  for (const int level : {24, 29}) {
    Studio studio{level};
    const test::Screenshot upright = studio.shoot("0");
    for (const std::string turn : {"90", "180", "270"}) {
      INFO(level, ": ", turn);
      CHECK(pixels_that_differ(studio.shoot(turn), upright) == 0);
    }
  }
}

TEST_CASE("each part of pre-rotation that is left out shows in the picture") {
  const std::pair<std::string, Mistake> mistakes[] = {
      {"matrix", [](auto& layout, const auto& unrotated) { layout.rotation.matrix = unrotated.rotation.matrix; }},
      {"origin", [](auto& layout, const auto& unrotated) { layout.rotation.origin = unrotated.rotation.origin; }},
      {"viewport", [](auto& layout, const auto& unrotated) { layout.viewport = unrotated.viewport; }},
      {"scissor", [](auto& layout, const auto& unrotated) { layout.scissor = unrotated.scissor; }},
  };
  Studio studio{35};
  const test::Screenshot upright = studio.shoot("0");
  for (const auto& mistake : mistakes) {
    for (const std::string turn : {"90", "180"}) {
      INFO(mistake.first, " at ", turn);
      CHECK(pixels_that_differ(studio.shoot(turn, mistake.second), upright) > 100);
    }
  }
}

TEST_CASE("with pre-rotation off the compositor turns the picture, and it looks the same") {
  Studio studio{35, {.swapchain = {.pre_rotate = false}}};
  studio.log.expect(test::pre_transform_advice);
  const test::Screenshot upright = studio.shoot("0");
  CHECK(pixels_that_differ(studio.shoot("90"), upright) == 0);
  CHECK(test::tally("rotated_frames") == 2);
  test::phone("resize 96x160");
  studio.draw(3);
  CHECK(studio.shape() == "96x160 at 0");
}

TEST_CASE("a transition after a render pass keeps the picture") {
  for (const int level : {24, 35}) {
    Studio studio{
        level,
        {.swapchain = {.usage = vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eTransferSrc}}};
    const vkeel::Gpu& gpu = studio.context.gpu();
    for (const vkeel::Use& next : {vkeel::use::transfer_read, vkeel::use::color_attachment}) {
      const vkeel::Frame frame = test::begin(studio.loop);
      studio.scene.draw(studio.loop, frame, Scene::lay_out(frame.rotation()));
      // No driver here spoils what is discarded, so the barrier itself is looked at.
      VkImageLayout from = VK_IMAGE_LAYOUT_UNDEFINED;
      {
        const auto look = [&](auto real, auto commands, auto* info) {
          from = info->pImageMemoryBarriers->oldLayout;
          real(commands, info);
        };
        const test::Hook<&vkeel::Dispatcher::vkCmdPipelineBarrier2> core{gpu, look};
        const test::Hook<&vkeel::Dispatcher::vkCmdPipelineBarrier2KHR> extension{gpu, look};
        const test::Hook<&vkeel::Dispatcher::vkCmdPipelineBarrier> legacy{
            gpu, [&](auto real, auto... all) {
              from = std::get<9>(std::tuple{all...})->oldLayout;
              real(all...);
            }};
        frame.transition(next);
      }
      CHECK(from == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
      test::must(studio.loop.present(frame));
    }
  }
}

}  // namespace
