#include "desktop.hpp"

namespace result_codes {

using vkeel::Dispatcher;
using vkeel::Skip;

/// Answers the next `times` acquires with `result`, as a driver would: no image, and the index left as it was.
struct FailingAcquire {
  VkResult result = VK_SUCCESS;
  int times = 0;
  int calls = 0;
  std::uint64_t timeout = 0;
  test::Hook<&Dispatcher::vkAcquireNextImageKHR> hook;

  explicit FailingAcquire(const vkeel::Gpu& gpu)
      : hook(gpu, [this](auto real, auto device, auto swapchain, std::uint64_t asked, auto... rest) {
          ++calls;
          timeout = asked;
          return times-- > 0 ? result : real(device, swapchain, asked, rest...);
        }) {}
  void fail(VkResult with, int count) {
    result = with;
    times = count;
    calls = 0;
  }
};

TEST_SUITE("window") {
  TEST_CASE("an out-of-date acquire is retried on a new swapchain a bounded number of times, and hangs nothing") {
    for (const vkeel::Builtins& builtins : test::bare_and_full) {
      const test::Desktop desktop{builtins};
      FailingAcquire acquire{desktop.gpu};
      vkeel::FrameLoop loop = desktop.loop({.swapchain = {.timeout = vkeel::forever}});
      test::draw(loop, 3);
      acquire.fail(VK_ERROR_OUT_OF_DATE_KHR, 2);
      test::draw(loop);
      CHECK(loop.swapchain().generation == 3);

      acquire.fail(VK_ERROR_OUT_OF_DATE_KHR, 1000);
      for (int i = 0; i < 5; ++i) CHECK(loop.begin().skipped() == Skip::out_of_date);
      CHECK(acquire.calls == 15);
      acquire.times = 0;
      test::draw(loop, 8, test::green);
      CHECK(desktop.screen.middle_pixel() == 0x00FF00);
    }
  }

  TEST_CASE("an acquire that times out or is not ready gives no frame and causes no rebuild") {
    const test::Desktop desktop;
    FailingAcquire acquire{desktop.gpu};
    vkeel::FrameLoop loop = desktop.loop();
    test::draw(loop, 3);
    loop.finish();
    for (const VkResult result : {VK_TIMEOUT, VK_NOT_READY}) {
      acquire.fail(result, 20);
      for (int i = 0; i < 20; ++i) CHECK(loop.begin().skipped() == Skip::timeout);
    }
    test::draw(loop, 3);
    CHECK(loop.swapchain().generation == 1);
  }

  TEST_CASE("the acquire timeout is finite, except on Android below API level 30") {
    const test::Desktop desktop;
    const FailingAcquire acquire{desktop.gpu};
    const auto timeout_at = [&](std::optional<int> level) {
      vkeel::Gpu gpu = desktop.gpu;
      gpu.system.android_api_level = level;
      vkeel::FrameLoop loop{gpu};
      loop.attach(desktop.screen.window());
      test::begin(loop);
      return acquire.timeout;
    };
    CHECK(timeout_at(std::nullopt) == 250'000'000);
    CHECK(timeout_at(30) == 250'000'000);
    CHECK(timeout_at(29) == UINT64_MAX);
  }

  TEST_CASE("an out-of-date present is not shown, and the next frame has a new swapchain") {
    for (const vkeel::Builtins& builtins : test::bare_and_full) {
      const test::Desktop desktop{builtins};
      vkeel::FrameLoop loop = desktop.loop();
      test::draw(loop, 3);
      {
        const test::Hook<&Dispatcher::vkQueuePresentKHR> failing{desktop.gpu, [](auto real, auto... all) {
                                                                   real(all...);
                                                                   return VK_ERROR_OUT_OF_DATE_KHR;
                                                                 }};
        const vkeel::Frame frame = test::begin(loop);
        test::clear(frame);
        CHECK(loop.present(frame).skipped() == Skip::out_of_date);
      }
      CHECK(test::begin(loop).rebuilt());
      test::draw(loop, 8);
      CHECK(loop.swapchain().generation == 2);
    }
  }

  TEST_CASE("a lost surface is destroyed, and only then made again") {
    const test::Desktop desktop;
    FailingAcquire acquire{desktop.gpu};
    const test::Count<&Dispatcher::vkDestroySurfaceKHR> destroyed{desktop.gpu};
    int made = 0;
    vkeel::Window window = desktop.screen.window();
    window.create_surface = [&, real = window.create_surface](const auto& request, VkSurfaceKHR* surface) {
      CHECK(destroyed.calls == made++);
      return real(request, surface);
    };
    vkeel::FrameLoop loop = desktop.loop();
    loop.attach(window);
    test::draw(loop, 3);
    acquire.fail(VK_ERROR_SURFACE_LOST_KHR, 1);
    test::draw(loop, 8, test::green);
    CHECK(made == 2);
    CHECK(desktop.screen.middle_pixel() == 0x00FF00);
  }
}

}  // namespace result_codes
