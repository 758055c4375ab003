// One `TurnedCopy` for two real windows.
#include <vkeel/present/turned_copy.hpp>

#include "desktop.hpp"

namespace shared_copy_tests {
namespace {

using test::must;
namespace use = vkeel::use;

/// An image of one colour.
class Swatch {
 public:
  Swatch(const vkeel::Gpu& gpu, const test::Color& color) {
    vk::ImageCreateInfo info{{}, vk::ImageType::e2D, vk::Format::eR8G8B8A8Unorm, {4, 4, 1}, 1, 1};
    info.usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst;
    image_ = gpu.device.createImageUnique(info, nullptr, gpu.dispatch());
    const vk::MemoryRequirements needs = gpu.device.getImageMemoryRequirements(*image_, gpu.dispatch());
    memory_ = gpu.device.allocateMemoryUnique({needs.size, must(gpu.memory_type(needs.memoryTypeBits, {}))}, nullptr,
                                              gpu.dispatch());
    gpu.device.bindImageMemory(*image_, *memory_, 0, gpu.dispatch());
    view_ = gpu.device.createImageViewUnique(
        {{}, *image_, vk::ImageViewType::e2D, info.format, {}, vkeel::whole_image()}, nullptr, gpu.dispatch());
    must(run_once(gpu, gpu.graphics, [&](vk::CommandBuffer commands) {
      pipeline_barrier(gpu, commands, vkeel::image_barrier(*image_, use::nothing, use::transfer_write));
      test::clear(gpu.dispatch(), commands, *image_, color);
      pipeline_barrier(gpu, commands, vkeel::image_barrier(*image_, use::transfer_write, use::fragment_sampled));
    }));
  }
  [[nodiscard]] vkeel::CopySource source() const { return {.view = *view_}; }

 private:
  vkeel::Unique<vk::DeviceMemory> memory_;
  vkeel::Unique<vk::Image> image_;
  vkeel::Unique<vk::ImageView> view_;
};

TEST_SUITE("window") {
  TEST_CASE("one copy serves two windows, and may be destroyed while their frames still need it") {
    const test::Desktop desktop;
    const test::DesktopWindow beside{160, 120, 200};
    const Swatch red{desktop.gpu, test::red};
    const Swatch green{desktop.gpu, test::green};
    vkeel::FrameLoop left = desktop.loop();
    vkeel::FrameLoop right{desktop.gpu};
    right.attach(beside.window());
    std::optional<vkeel::TurnedCopy> copy{desktop.gpu};
    for (int remaining = 8; remaining > 0; --remaining) {
      const vkeel::Frame first = test::begin(left);
      const vkeel::Frame second = test::begin(right);
      must(copy->record(first, red.source()));
      must(copy->record(second, green.source()));
      if (remaining == 1) copy.reset();
      must(left.present(first));
      must(right.present(second));
    }
    CHECK(desktop.screen.middle_pixel() == 0xFF0000);
    CHECK(beside.middle_pixel() == 0x00FF00);
  }
}

}  // namespace
}  // namespace shared_copy_tests
