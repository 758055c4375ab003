#include "desktop.hpp"

namespace rebuilding {

using vkeel::Dispatcher;
using vkeel::Skip;

TEST_SUITE("window") {
  TEST_CASE("a real window is resized 50 times, with one rebuild each and no idling") {
    for (const vkeel::Builtins& builtins : test::bare_and_full) {
      const test::Desktop desktop{builtins};
      const test::Tracked dependents;
      vkeel::FrameLoop loop = desktop.loop();
      test::draw(loop);
      const test::Count<&Dispatcher::vkDeviceWaitIdle> device_idles{desktop.gpu};
      const test::Count<&Dispatcher::vkQueueWaitIdle> queue_idles{desktop.gpu};
      for (std::uint32_t step = 1; step <= 50; ++step) {
        const vk::Extent2D size{20 + (step * 37) % 200, 10 + (step * 53) % 150};
        desktop.screen.resize(size);
        loop.notify();
        for (int i = 0; i < 4; ++i) {
          const vkeel::Frame frame = test::begin(loop);
          CHECK(frame.rebuilt() == (i == 0));
          const auto& kept = frame.per_swapchain(
              [&](const vkeel::SwapchainInfo& swapchain) { return std::pair{swapchain.extent, dependents.token}; });
          CHECK(kept.first == size);
          test::clear(frame, test::green);
          CHECK(loop.present(frame));
        }
        CHECK(loop.swapchain().generation == step + 1);
        CHECK(dependents.alive() <= 3);
      }
      test::draw(loop, 8, test::green);
      CHECK(dependents.alive() == 1);
      CHECK(desktop.screen.middle_pixel() == 0x00FF00);
      CHECK(device_idles.calls + queue_idles.calls == 0);
    }
  }

  TEST_CASE("a window that is resized in every frame does not pile up swapchains") {
    const test::Desktop desktop{test::bare_and_full[0]};
    const test::Tracked dependents;
    vkeel::FrameLoop loop = desktop.loop();
    for (std::uint32_t width = 50; width < 80; ++width) {
      desktop.screen.resize({width, 40});
      loop.notify();
      const vkeel::Frame frame = test::begin(loop);
      CHECK(frame.per_swapchain([&](const vkeel::SwapchainInfo& /*swapchain*/) { return dependents.token; }));
      test::clear(frame);
      CHECK(loop.present(frame));
      CHECK(dependents.alive() <= 9);
    }
  }

  TEST_CASE("a minimised window pauses the frames, and they resume when it is restored") {
    const test::Desktop desktop;
    vkeel::FrameLoop loop = desktop.loop({.idle_sleep = {}});
    test::draw(loop, 3);
    desktop.screen.set_minimised(true);
    loop.notify();
    for (int i = 0; i < 100; ++i) CHECK(loop.begin().skipped() == Skip::zero_size);
    desktop.screen.set_minimised(false);
    test::draw(loop, 8, test::green);
    CHECK(loop.swapchain().generation == 1);
  }

  TEST_CASE("a surface that leaves its size open takes the window's, pauses at 120 x 0, and follows with no notice") {
    const test::Desktop desktop;
    const test::Hook<&Dispatcher::vkGetPhysicalDeviceSurfaceCapabilitiesKHR> wayland{
        desktop.gpu, [](auto real, auto gpu, auto surface, VkSurfaceCapabilitiesKHR* limits) {
          const VkResult result = real(gpu, surface, limits);
          limits->currentExtent = {0xFFFFFFFF, 0xFFFFFFFF};
          limits->minImageExtent = {1, 1};
          limits->maxImageExtent = {4096, 4096};
          return result;
        }};
    vk::Extent2D size{160, 120};
    vkeel::Window window = desktop.screen.window();
    window.size = [&] { return size; };
    vkeel::FrameLoop loop = desktop.loop({.idle_sleep = {}, .swapchain = {.poll_interval = 0}});
    loop.attach(window);
    test::draw(loop, 40);
    size = vk::Extent2D{120, 0};
    for (int i = 0; i < 3; ++i) CHECK(loop.begin().skipped() == Skip::zero_size);
    size = vk::Extent2D{120, 50};
    desktop.screen.resize(size);
    test::draw(loop);
    CHECK(loop.swapchain().extent == size);
    CHECK(loop.swapchain().generation == 2);
  }

  TEST_CASE("the format in use is told, and new options rebuild only when the swapchain would differ") {
    const test::Desktop desktop;
    vkeel::FrameLoop loop = desktop.loop({.swapchain = {.formats = {{vk::Format::eR8G8B8A8Srgb}}}});
    test::draw(loop);
    CHECK(loop.swapchain().format == vk::Format::eB8G8R8A8Srgb);

    vkeel::SwapchainOptions options = loop.swapchain_options();
    options.formats = {{vk::Format::eB8G8R8A8Srgb}};
    loop.set_swapchain_options(options);
    loop.notify();
    test::draw(loop, 40);
    CHECK(loop.swapchain().generation == 1);

    options.poll_interval = 0;
    options.formats = {{vk::Format::eR8G8B8A8Unorm}};
    loop.set_swapchain_options(options);
    test::draw(loop);
    CHECK(loop.swapchain().format == vk::Format::eB8G8R8A8Unorm);
    options.clipped = false;
    loop.set_swapchain_options(options);
    test::draw(loop, 2);
    CHECK(loop.swapchain().generation == 3);
  }

  TEST_CASE("each lambda keeps an object of its own for the swapchain, and one that fails is asked again") {
    const test::Desktop desktop;
    vkeel::FrameLoop loop = desktop.loop();
    int calls = 0;
    const auto fallible = [&](const vkeel::SwapchainInfo& /*swapchain*/) -> vkeel::Result<int> {
      if (++calls == 1) return vkeel::Error{vkeel::ErrorCode::out_of_memory, "no room"};
      return calls;
    };
    const vkeel::Frame frame = test::begin(loop);
    CHECK(frame.per_swapchain([](const vkeel::SwapchainInfo& /*swapchain*/) { return 10; }) == 10);
    CHECK(frame.per_swapchain([](const vkeel::SwapchainInfo& /*swapchain*/) { return 20; }) == 20);
    CHECK(frame.per_swapchain(fallible).error().message() == "no room");
    CHECK(*test::must(frame.per_swapchain(fallible)) == 2);
    CHECK(*test::must(frame.per_swapchain(fallible)) == 2);
  }
}

}  // namespace rebuilding
