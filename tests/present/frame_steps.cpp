#include "desktop.hpp"
#include "harness/slow_gpu.hpp"

namespace frame_steps {

using vkeel::Dispatcher;
using vkeel::ErrorCode;
using vkeel::Skip;

TEST_SUITE("window") {
  TEST_CASE("what a frame draws reaches the screen") {
    for (const vkeel::Builtins& builtins : test::bare_and_full) {
      const test::Desktop desktop{builtins};
      vkeel::FrameLoop loop = desktop.loop();
      test::draw(loop, 8, test::red);
      CHECK(desktop.screen.middle_pixel() == 0xFF0000);
      test::draw(loop, 8, test::green);
      CHECK(desktop.screen.middle_pixel() == 0x00FF00);
    }
  }

  TEST_CASE("the loop itself keeps the CPU no more than frames_in_flight ahead") {
    const test::Desktop desktop;
    const test::SlowGpu slow{desktop.gpu};
    for (const std::uint32_t in_flight : {1U, 2U, 3U}) {
      vkeel::FrameLoop loop = desktop.loop({.frames_in_flight = in_flight});
      for (std::uint64_t number = 0; number < 10; ++number) {
        const vkeel::Frame frame = test::begin(loop);
        CHECK(frame.number() == number);
        CHECK(frame.slot() == number % in_flight);
        CHECK(loop.progress().submitted() - loop.progress().completed() < in_flight);
        test::clear(frame);
        CHECK(loop.present(frame));
      }
    }
  }

  TEST_CASE("a frame that is begun and dropped does not hang the next one") {
    for (const vkeel::Builtins& builtins : test::bare_and_full) {
      const test::Desktop desktop{builtins};
      vkeel::FrameLoop loop = desktop.loop();
      test::draw(loop, 2);
      const test::Count<&Dispatcher::vkAcquireNextImageKHR> acquires{desktop.gpu};
      const vkeel::Frame first = test::begin(loop);
      for (int i = 0; i < 20; ++i) test::clear(test::begin(loop), test::red);
      CHECK(acquires.calls == 1);
      CHECK(loop.submit(first).error().code() == ErrorCode::invalid_argument);
      CHECK(test::begin(loop).number() == 2);
      test::draw(loop, 8, test::green);
      CHECK(desktop.screen.middle_pixel() == 0x00FF00);
    }
  }

  TEST_CASE("a dropped frame's image is given up when the swapchain is rebuilt, detached or destroyed") {
    const test::Desktop desktop;
    vkeel::FrameLoop loop = desktop.loop();
    CHECK(test::begin(loop).rebuilt());
    CHECK(test::begin(loop).rebuilt());
    desktop.screen.resize({90, 70});
    loop.notify();
    const vkeel::Frame frame = test::begin(loop);
    CHECK(frame.swapchain().extent == vk::Extent2D{90, 70});
    loop.detach();
    CHECK(loop.present(frame).skipped() == Skip::no_window);
    loop.attach(desktop.screen.window());
    test::draw(loop, 3);
    CHECK_FALSE(test::begin(loop).rebuilt());
  }

  TEST_CASE("a frame that is submitted and dropped is presented by the next") {
    const test::Desktop desktop;
    vkeel::FrameLoop loop = desktop.loop();
    const test::Count<&Dispatcher::vkQueuePresentKHR> presents{desktop.gpu};
    for (int i = 0; i < 10; ++i) {
      const vkeel::Frame frame = test::begin(loop);
      CHECK(presents.calls == i);
      test::clear(frame);
      test::must(loop.submit(frame));
    }
    loop.detach();
    CHECK(presents.calls == 10);
  }

  TEST_CASE("pace gives a frame with its rotation, and the image comes only with acquire") {
    const test::Desktop desktop;
    vkeel::FrameLoop loop = desktop.loop({.swapchain = {.timeout = vkeel::forever}});
    const test::Count<&Dispatcher::vkAcquireNextImageKHR> acquires{desktop.gpu};
    for (int i = 0; i < 8; ++i) {
      const vkeel::Frame frame = test::must(loop.pace());
      CHECK(frame.rotation().user_extent().width == 160);
      CHECK_FALSE(frame.has_image());
      CHECK(acquires.calls == i);
      test::must(loop.acquire(frame));
      test::clear(frame, test::green);
      CHECK(test::must(loop.submit(frame)) == static_cast<vkeel::Ticket>(i) + 1);
      CHECK(loop.present(frame));
    }
    CHECK(desktop.screen.middle_pixel() == 0x00FF00);
  }

  TEST_CASE("a late acquire that fails never swaps the swapchain under a recorded frame") {
    const test::Desktop desktop;
    vkeel::FrameLoop loop = desktop.loop();
    const vkeel::Frame frame = test::must(loop.pace());
    {
      const test::Hook<&Dispatcher::vkAcquireNextImageKHR> failing{desktop.gpu,
                                                                   [](auto...) { return VK_ERROR_OUT_OF_DATE_KHR; }};
      CHECK(loop.acquire(frame).skipped() == Skip::out_of_date);
    }
    CHECK(loop.acquire(frame).skipped() == Skip::out_of_date);
    CHECK(frame.swapchain().generation == 1);
    CHECK(loop.present(frame).skipped() == Skip::out_of_date);
    CHECK(loop.progress().submitted() == 1);
    test::draw(loop);
    CHECK(loop.swapchain().generation == 2);
  }

  TEST_CASE("submit puts extra command buffers, waits and signals around the frame's own") {
    for (const vkeel::Builtins& builtins : test::bare_and_full) {
      const test::Desktop desktop{builtins};
      const vkeel::Gpu& gpu = desktop.gpu;
      const auto pool = gpu.device.createCommandPoolUnique({{}, gpu.graphics.family}, nullptr, gpu.dispatch());
      const vkeel::Semaphore incoming = test::must(vkeel::Semaphore::create(gpu));
      const vkeel::Semaphore outgoing = test::must(vkeel::Semaphore::create(gpu));
      const vkeel::Event event = test::must(vkeel::Event::create(gpu));
      vkeel::FrameLoop loop = desktop.loop();
      for (int i = 0; i < 8; ++i) {
        const vkeel::Frame frame = test::begin(loop);
        const auto extra = gpu.device.allocateCommandBuffers({*pool, {}, 2}, gpu.dispatch());
        for (const vk::CommandBuffer each : extra) each.begin(vk::CommandBufferBeginInfo{}, gpu.dispatch());
        if (i == 0) extra[0].setEvent(event.handle(), vk::PipelineStageFlagBits::eTransfer, gpu.dispatch());
        test::clear(frame, test::red);
        vkeel::pipeline_barrier(gpu, extra[1],
                                vkeel::memory_barrier(vkeel::use::transfer_write, vkeel::use::transfer_write));
        test::clear(gpu.dispatch(), extra[1], frame.image(), test::green);
        for (const vk::CommandBuffer each : extra) each.end(gpu.dispatch());

        // Validation objects if either semaphore is signalled twice running, or waited for with no signal.
        const vkeel::SemaphoreUse in{incoming.handle()};
        const vkeel::SemaphoreUse out{outgoing.handle()};
        test::must(loop.submit_now({.signals = in}));
        test::must(loop.submit(frame, {.before = extra[0], .after = extra[1], .waits = in, .signals = out}));
        test::must(loop.wait(test::must(loop.submit_now({.waits = out}))));
        CHECK(loop.present(frame));
      }
      CHECK(event.is_set());
      CHECK(desktop.screen.middle_pixel() == 0x00FF00);
    }
  }

  TEST_CASE("a retired object goes only when the GPU has finished the frame that was being recorded") {
    const test::Desktop desktop;
    const test::Tracked object;
    vkeel::FrameLoop loop = desktop.loop();
    test::draw(loop, 3);
    const vkeel::Frame frame = test::begin(loop);
    loop.retire(object.token);
    vkeel::Ticket completed_then = 0;
    loop.defer([&] { completed_then = loop.progress().completed(); });
    loop.finish();
    CHECK(object.alive() == 1);
    test::clear(frame);
    const vkeel::Ticket ticket = test::must(loop.submit(frame));
    CHECK(loop.present(frame));
    test::draw(loop, 2);
    CHECK(object.alive() == 0);
    CHECK(completed_then >= ticket);
  }

  TEST_CASE("with no window, frames are skipped without spinning and retired objects still go") {
    const test::Desktop desktop;
    vkeel::Gpu gpu = desktop.gpu;
    vkeel::Time now = test::clock_start;
    gpu.system.clock = {[&] { return now; }, [&](vkeel::Time until) { now = until; }};
    const test::Tracked object;
    vkeel::FrameLoop loop{gpu};
    loop.retire(object.token);
    for (int i = 0; i < 5; ++i) CHECK(loop.begin().skipped() == Skip::no_window);
    CHECK(now - test::clock_start == std::chrono::milliseconds{50});
    CHECK(object.alive() == 0);
  }

  TEST_CASE("an error in present that nobody looked at comes from the next begin, and then frames go on") {
    const test::Desktop desktop{test::bare_and_full[0]};
    vkeel::FrameLoop loop = desktop.loop();
    test::draw(loop, 2);
    {
      const test::Hook<&Dispatcher::vkQueueSubmit> failing{desktop.gpu,
                                                           [](auto...) { return VK_ERROR_OUT_OF_DEVICE_MEMORY; }};
      const vkeel::Frame frame = test::begin(loop);
      test::clear(frame);
      loop.present(frame);
    }
    const auto next = loop.begin();
    REQUIRE(next.failed());
    CHECK(next.error().code() == ErrorCode::out_of_memory);
    test::draw(loop, 8, test::green);
    CHECK(desktop.screen.middle_pixel() == 0x00FF00);
  }

  TEST_CASE("settings that cannot work are refused in words") {
    const test::Desktop desktop;
    const auto refusal = [](vkeel::FrameLoop loop) {
      const auto frame = loop.begin();
      REQUIRE(frame.failed());
      return frame.error().message();
    };
    CHECK(refusal(desktop.loop({.frames_in_flight = 0})) == "frames_in_flight is 0, not 1 to 8");
    CHECK(refusal(desktop.loop({.swapchain = {.layers = 2}})) ==
          "the swapchain needs a layer count of 2, but the surface offers 1");

    vkeel::Gpu headless = desktop.gpu;
    headless.present = {};
    vkeel::FrameLoop loop{headless};
    loop.attach(desktop.screen.window());
    CHECK(refusal(std::move(loop)).starts_with("this Gpu cannot present"));
  }
}

}  // namespace frame_steps
