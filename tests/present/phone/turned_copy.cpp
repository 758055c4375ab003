// An off-screen image that is copied to the frame, as a person sees it.
#include <vkeel/present/turned_copy.hpp>

#include "rig.hpp"

namespace turned_copy_tests {
namespace {

using test::must;
namespace use = vkeel::use;
using Color = std::array<int, 3>;

/// 160 x 96, in blocks of 16 that each have a colour of their own.
class Pattern {
 public:
  Pattern(const vkeel::Gpu& gpu, vk::Format format) : gpu_(gpu) {
    const auto& d = gpu.dispatch();
    const auto allocate = [&](const vk::MemoryRequirements& needs, vk::MemoryPropertyFlags flags) {
      return gpu.device.allocateMemoryUnique({needs.size, must(gpu.memory_type(needs.memoryTypeBits, flags))}, nullptr,
                                             d);
    };
    image_ = gpu.device.createImageUnique({{},
                                           vk::ImageType::e2D,
                                           format,
                                           {160, 96, 1},
                                           1,
                                           1,
                                           vk::SampleCountFlagBits::e1,
                                           vk::ImageTiling::eOptimal,
                                           vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst},
                                          nullptr, d);
    memory_ = allocate(gpu.device.getImageMemoryRequirements(*image_, d), {});
    gpu.device.bindImageMemory(*image_, *memory_, 0, d);
    view_ = gpu.device.createImageViewUnique({{}, *image_, vk::ImageViewType::e2D, format, {}, vkeel::whole_image()},
                                             nullptr, d);
    texels_ = gpu.device.createBufferUnique({{}, vk::DeviceSize{4} * 160 * 96, vk::BufferUsageFlagBits::eTransferSrc},
                                            nullptr, d);
    texel_memory_ = allocate(gpu.device.getBufferMemoryRequirements(*texels_, d),
                             vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent);
    gpu.device.bindBufferMemory(*texels_, *texel_memory_, 0, d);
    auto* bytes = static_cast<unsigned char*>(gpu.device.mapMemory(*texel_memory_, 0, VK_WHOLE_SIZE, {}, d));
    for (int i = 0; i < 160 * 96; ++i, bytes += 4) std::ranges::copy(at(i % 160, i / 160), bytes);
  }

  static Color at(int x, int y) { return {50 + x / 16 * 20, 60 + y / 16 * 35, 128}; }

  /// As a renderer would in each frame.
  [[nodiscard]] vkeel::CopySource draw(vk::CommandBuffer commands) const {
    pipeline_barrier(gpu_, commands,
                     vkeel::image_barrier(*image_, use::fragment_sampled.discarded(), use::transfer_write));
    commands.copyBufferToImage(
        *texels_, *image_, vk::ImageLayout::eTransferDstOptimal,
        vk::BufferImageCopy{0, 0, 0, {vk::ImageAspectFlagBits::eColor, 0, 0, 1}, {}, {160, 96, 1}}, gpu_.dispatch());
    return {.view = *view_, .image = *image_, .last_use = use::transfer_write};
  }

 private:
  const vkeel::Gpu& gpu_;
  vkeel::Unique<vk::DeviceMemory> memory_, texel_memory_;
  vkeel::Unique<vk::Image> image_;
  vkeel::Unique<vk::ImageView> view_;
  vkeel::Unique<vk::Buffer> texels_;
};

/// Of the pixels that are at least `margin` from the edge of a block, when the pattern is seen `zoom` times as large.
int wrong_pixels(int margin = 0, int zoom = 1, int tolerance = 1) {
  const test::Screenshot shot = test::Screenshot::take();
  REQUIRE(shot.width == 160);
  int wrong = 0;
  for (int i = 0; i < 160 * 96; ++i) {
    const int x = i % 160;
    const int y = i / 160;
    const auto is_inside = [&](int at) { return at % (16 * zoom) >= margin && at % (16 * zoom) < 16 * zoom - margin; };
    const auto is_near = [&](int a, int b) { return std::abs(a - b) <= tolerance; };
    if (is_inside(x) && is_inside(y) && !std::ranges::equal(shot.at(x, y), Pattern::at(x / zoom, y / zoom), is_near))
      ++wrong;
  }
  return wrong;
}

struct Studio : test::PhoneRig {
  Pattern pattern;
  vkeel::TurnedCopy copy{context.gpu()};

  explicit Studio(int level, const vkeel::SwapchainOptions& options = {}, vk::Format format = vk::Format::eR8G8B8A8Srgb)
      : PhoneRig(level, "capture on", {.swapchain = options}), pattern(context.gpu(), format) {}
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;
  ~Studio() { loop.finish(); }

  void shoot(const std::string& turn, const std::function<void(vkeel::CopySource&)>& edit = {}) {
    test::phone("rotate " + turn + "; resize 160x96");
    loop.notify();
    for (int i = 0; i < 3; ++i) {
      const vkeel::Frame frame = test::begin(loop);
      vkeel::CopySource source = pattern.draw(frame.commands());
      if (edit) edit(source);
      must(copy.record(frame, source));
      must(loop.present(frame));
    }
  }
};

constexpr const char* all_turns[] = {"0",          "90",          "180",          "270",
                                     "0 mirrored", "90 mirrored", "180 mirrored", "270 mirrored"};

TEST_CASE("the copy is upright under all 8 transforms, at full size and in a smaller swapchain") {
  for (const float scale : {1.0F, 0.5F}) {
    Studio studio{35, {.size_scale = scale}};
    const test::Count<&vkeel::Dispatcher::vkCreateGraphicsPipelines> pipelines{studio.context.gpu()};
    for (const std::string turn : all_turns) {
      INFO(turn, " at ", scale);
      studio.shoot(turn);
      CHECK(wrong_pixels(scale < 1 ? 2 : 0) == 0);
    }
    CHECK(test::tally("rotated_frames") <= 8);
    CHECK(pipelines.calls == 1);
  }
}

TEST_CASE("on Vulkan 1.0 a part of the image is stretched over the frame") {
  Studio studio{24};
  studio.shoot("270", [](auto& source) { source.extent = vk::Extent2D{80, 48}; });
  CHECK(wrong_pixels(1, 2) == 0);
  CHECK(wrong_pixels(0, 2) > 500);
  CHECK(test::Screenshot::take().at(159, 95) == Pattern::at(79, 47));
  studio.shoot("90", [](auto& source) { source.extent = vk::Extent2D{80, 48}, source.nearest = true; });
  CHECK(wrong_pixels(0, 2) == 0);
}

TEST_CASE("the colours are the same in each encoding of the swapchain and of the source") {
  using vkeel::Encoding;
  for (const Encoding encoding : {Encoding::linear, Encoding::srgb, Encoding::hdr10, Encoding::scrgb}) {
    for (const bool is_encoded : {false, true}) {
      INFO(static_cast<int>(encoding), is_encoded);
      Studio studio{encoding == Encoding::scrgb ? 30 : 35,
                    {.formats = {{encoding == Encoding::srgb ? vk::Format::eR8G8B8A8Unorm : vk::Format::eR8G8B8A8Srgb}},
                     .hdr = is_hdr(encoding)},
                    is_encoded ? vk::Format::eR8G8B8A8Unorm : vk::Format::eR8G8B8A8Srgb};
      studio.shoot("90", [&](auto& source) { source.is_encoded = is_encoded; });
      CHECK(studio.loop.swapchain().encoding == encoding);
      CHECK(wrong_pixels(0, 1, encoding == Encoding::hdr10 ? 5 : 1) == 0);
      studio.shoot("90", [&](auto& source) { source.is_encoded = is_encoded, source.white_nits = 40; });
      CHECK((wrong_pixels(0, 1, 5) > 0) == is_hdr(encoding));
    }
  }
}

TEST_CASE("an engine with its own submits copies too, and a source with no view is an error") {
  Studio studio{29};
  studio.loop.detach();
  test::phone("rotate 90");
  const vkeel::Gpu& gpu = studio.context.gpu();
  vkeel::Swapchain swapchain{gpu, [](vkeel::Ticket, vkeel::Duration) { return VK_SUCCESS; }};
  swapchain.attach(vkeel::headless_window());
  const vkeel::SwapchainImage image = must(swapchain.acquire());
  const auto pool = gpu.device.createCommandPoolUnique({{}, gpu.graphics.family}, nullptr, gpu.dispatch());
  const vk::CommandBuffer commands = gpu.device.allocateCommandBuffers({*pool, {}, 1}, gpu.dispatch())[0];
  commands.begin(vk::CommandBufferBeginInfo{}, gpu.dispatch());
  CHECK(studio.copy.record(swapchain, image, commands, 0, {}).failed());
  must(studio.copy.record(swapchain, image, commands, 0, studio.pattern.draw(commands)));
  pipeline_barrier(gpu, commands, vkeel::image_barrier(image.image, use::color_attachment, use::present));
  commands.end(gpu.dispatch());
  must(studio.loop.wait(
      must(studio.loop.submit_now({.commands = commands, .waits = image.wait, .signals = image.signal}))));
  must(swapchain.present(image, 1));
  CHECK(wrong_pixels() == 0);
}

TEST_CASE("one copy serves two images in a frame") {
  Studio studio{35};
  const Pattern other{studio.context.gpu(), vk::Format::eR8G8B8A8Unorm};
  test::phone("resize 160x96");
  for (int i = 0; i < 5; ++i) {
    const vkeel::Frame frame = test::begin(studio.loop);
    must(studio.copy.record(frame, other.draw(frame.commands())));
    must(studio.copy.record(frame, studio.pattern.draw(frame.commands())));
    must(studio.loop.present(frame));
  }
  CHECK(wrong_pixels() == 0);
  studio.loop.finish();
}

}  // namespace
}  // namespace turned_copy_tests
