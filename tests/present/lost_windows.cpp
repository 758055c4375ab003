// The report of a lost device that had two real windows.
#include <vkeel/debug/device_loss.hpp>
#include <vkeel/debug/labels.hpp>

#include "desktop.hpp"

namespace lost_windows_tests {
namespace {

TEST_SUITE("window") {
  TEST_CASE("a window that is no longer drawn does not hide the frame that another had reached") {
    const test::Desktop desktop;
    const test::DesktopWindow beside{160, 120, 200};
    vkeel::FrameLoop idle = desktop.loop();
    test::draw(idle, 1);
    vkeel::FrameLoop busy{desktop.gpu, {.swapchain = {.usage = vk::ImageUsageFlagBits::eTransferDst}}};
    busy.attach(beside.window());
    for (int shown = 0; shown < 8; ++shown) {
      const vkeel::Frame frame = test::begin(busy);
      for (int pass = 0; pass < 50; ++pass) const vkeel::Label label{desktop.gpu, frame.commands(), "pass"};
      test::clear(frame);
      test::must(busy.present(frame));
    }
    vkeel::note_device_loss(desktop.gpu);
    CHECK(vkeel::device_loss(desktop.gpu).value_or(vkeel::DeviceLoss{}).frame == 8);
  }
}

}  // namespace
}  // namespace lost_windows_tests
