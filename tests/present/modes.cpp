// Settings on a real window.
#include "desktop.hpp"

namespace mode_tests {
namespace {

TEST_SUITE("window") {
  TEST_CASE("vsync is switched with no rebuild where the driver allows it, and with one elsewhere") {
    for (const bool maintenance : {true, false}) {
      const test::Desktop desktop{{.present_fences = maintenance}};
      vkeel::FrameLoop loop = desktop.loop();
      test::draw(loop, 3);
      const bool can_switch =
          desktop.gpu.enabled.has_feature(&vk::PhysicalDeviceSwapchainMaintenance1FeaturesEXT::swapchainMaintenance1);
      for (const auto mode : {vk::PresentModeKHR::eImmediate, vk::PresentModeKHR::eFifo}) {
        vkeel::SwapchainOptions options = loop.swapchain_options();
        options.present_modes = {mode};
        loop.set_swapchain_options(options);
        test::draw(loop, 3);
        CHECK(loop.swapchain().present_mode == mode);
      }
      CHECK(loop.swapchain().generation == (can_switch ? 1 : 3));
    }
  }

  TEST_CASE("a window whose swapchain must have its size says that it was not scaled") {
    const test::Desktop desktop;
    vkeel::FrameLoop loop = desktop.loop({.swapchain = {.size_scale = 0.5F}});
    test::must(loop.prepare());
    CHECK(loop.swapchain().extent == vk::Extent2D{160, 120});
    CHECK(loop.swapchain().size_scale == 1);
    CHECK_FALSE(loop.offers().size_scale);
  }
}

}  // namespace
}  // namespace mode_tests
