// Losing the window or the device, and rebuilds that fail.
#include "faults.hpp"
#include "harness/slow_gpu.hpp"
#include "rig.hpp"

namespace {

using test::living;

/// A few passes of the loop show nothing and fail nothing, and the last finds no window.
void check_waits_for_a_window(vkeel::FrameLoop& loop) {
  const test::Growth growth;
  for (int pass = 0; pass < 4; ++pass) CHECK_FALSE(test::try_frame(loop).failed());
  CHECK(test::try_frame(loop).skipped() == vkeel::Skip::no_window);
  CHECK(growth.of("frames") == 0);
  CHECK(living("VkSwapchainKHR") + living("VkSurfaceKHR") == 0);
}

TEST_CASE("a window that dies before any step of a frame is an ordinary state, and a new one resumes") {
  enum Step { first_frame, pace, rebuild, acquire, submit, present };
  for (const int level : {24, 26, 28, 29, 30, 31, 33, 34, 35}) {
    test::PhoneRig rig{level};
    for (const Step step : {first_frame, pace, rebuild, acquire, submit, present}) {
      INFO("API level ", level, ", step ", step);
      if (step != first_frame) rig.draw(3);
      if (step == rebuild) {
        test::phone("flip");
        rig.loop.notify();
        rig.draw(1);
      }
      if (step >= acquire) {
        const vkeel::Frame frame = test::must(rig.loop.pace());
        if (step == acquire) test::phone("lose-window");
        const vkeel::Outcome<> acquired = rig.loop.acquire(frame);
        CHECK_FALSE(acquired.failed());
        if (acquired) test::clear(frame);
        if (step == submit) test::phone("lose-window");
        test::must(rig.loop.submit(frame));
        test::phone("lose-window");
        CHECK(rig.loop.present(frame).skipped() != vkeel::Skip::none);
      }
      test::phone("lose-window");
      check_waits_for_a_window(rig.loop);

      test::phone("rotate 90; regain-window");
      rig.loop.attach(vkeel::headless_window());
      rig.draw(1);
      CHECK(rig.shape() == "160x96 at 90");
    }
    CHECK(test::phone_report()["calls"]["vkCreateDevice"] == 1);
  }
}

TEST_CASE("a surface that is lost while its window lives is made again with no help from the application") {
  for (const int level : test::api_levels) {
    INFO(level);
    test::PhoneRig rig{level};
    rig.draw(3);
    test::phone("lose-window; regain-window");
    CHECK(test::recovers(rig.loop));
    CHECK(test::tally("surfaces") == 2);
  }
}

TEST_CASE("after detach nothing of the window is left and it is never asked for again") {
  test::PhoneRig rig{29};
  int surfaces_made = 0;
  vkeel::Window window = vkeel::headless_window();
  window.create_surface = [&surfaces_made, create = window.create_surface](auto... arguments) {
    ++surfaces_made;
    return create(arguments...);
  };
  rig.loop.attach(window);
  rig.draw(3);
  const vkeel::Frame frame = test::begin(rig.loop);
  test::clear(frame);
  rig.loop.detach();
  CHECK(living("VkSwapchainKHR") + living("VkSurfaceKHR") == 0);
  CHECK(rig.loop.present(frame).skipped() == vkeel::Skip::no_window);
  check_waits_for_a_window(rig.loop);
  CHECK(surfaces_made == 1);
}

TEST_CASE("a present that fails has retired the swapchain, which is not offered as the old one") {
  for (const int level : test::api_levels) {
    INFO(level);
    test::PhoneRig rig{level};
    rig.draw(3);
    const test::Growth growth;
    test::phone("fail vkQueuePresentKHR 1 VK_ERROR_OUT_OF_DATE_KHR");
    CHECK(test::try_frame(rig.loop).skipped() == vkeel::Skip::out_of_date);
    rig.draw(1);
    CHECK(growth.of_call("vkCreateSwapchainKHR") == 1);
  }
}

TEST_CASE("a rebuild that fails is tried again from scratch before it counts as an error") {
  test::PhoneRig rig{33};
  const auto turn_with = [&](const std::string& fault) {
    rig.draw(3);
    test::phone("flip");
    rig.draw(1);
    test::phone(fault);
    return test::try_frame(rig.loop);
  };
  const auto results = test::possible_faults()["vkCreateSwapchainKHR"];
  for (const std::string& result : results) {
    INFO(result);
    if (result != "VK_ERROR_DEVICE_LOST") test::must(turn_with(test::fail("vkCreateSwapchainKHR", 1, result)));
  }

  const vkeel::Outcome<> always = turn_with("fail vkCreateSwapchainKHR 1 VK_ERROR_OUT_OF_DEVICE_MEMORY 1000");
  test::phone("heal");
  REQUIRE(always.failed());
  CHECK(always.error().code() == vkeel::ErrorCode::out_of_memory);
  CHECK(always.error().message() == "vkCreateSwapchainKHR failed with VK_ERROR_OUT_OF_DEVICE_MEMORY");
  CHECK(test::recovers(rig.loop));
}

TEST_CASE("a lost device is logged once, fails every later call, and everything is still freed") {
  for (const int level : {24, 30, 35}) {
    for (const bool mid_frame : {false, true}) {
      INFO(level, ", mid-frame: ", mid_frame);
      const test::Tracked retired;
      test::PhoneRig rig{level};
      rig.log.expect("the device is lost");
      rig.draw(3);
      rig.loop.retire(retired.token);
      if (mid_frame) {
        const vkeel::Frame frame = test::begin(rig.loop);
        test::clear(frame);
        test::phone("lose-device");
        CHECK(rig.loop.present(frame).failed());
      }
      test::phone("lose-device");
      for (int pass = 0; pass < 3; ++pass) {
        const vkeel::Outcome<> shown = test::try_frame(rig.loop);
        REQUIRE(shown.failed());
        CHECK(shown.error().code() == vkeel::ErrorCode::device_lost);
        CHECK(rig.loop.submit_now({}).failed());
        rig.loop.attach(vkeel::headless_window());
      }
      CHECK(rig.log.count("the device is lost") == 1);
      CHECK(retired.alive() == 0);
    }
  }
}

TEST_CASE("the CPU's lead is bounded when neither acquire nor present blocks and images come in any order") {
  for (const int level : {29, 35}) {
    test::PhoneRig rig{level, "blocking off; order random 7", {.swapchain = {.image_count = 6}}};
    const test::SlowGpu slow{rig.context.gpu()};
    for (int i = 0; i < 100; ++i) {
      rig.draw(1);
      CHECK(rig.loop.progress().submitted() - rig.loop.progress().completed() <= rig.loop.frames_in_flight());
    }
  }
}

TEST_CASE("frames flow however many buffers the compositor keeps, in FIFO and MAILBOX") {
  for (const int level : test::api_levels) {
    test::PhoneRig rig{level};
    for (const std::string withheld : {"1", "2", "3"}) {
      for (const auto mode : {vk::PresentModeKHR::eFifo, vk::PresentModeKHR::eMailbox}) {
        INFO(level, ", withheld ", withheld, ", mode ", static_cast<int>(mode));
        test::phone("withhold " + withheld);
        rig.loop.set_swapchain_options(
            {.present_modes = {mode}, .usage = vk::ImageUsageFlagBits::eTransferDst, .image_count = 2});
        rig.loop.attach(vkeel::headless_window());
        rig.draw(8);
        CHECK(rig.loop.swapchain().present_mode == mode);
      }
    }
  }
}

TEST_CASE("each API level gives the Vulkan version that the platform supports") {
  const std::pair<int, vkeel::Version> versions[] = {
      {24, {1, 0}}, {28, {1, 0}}, {29, {1, 1}}, {32, {1, 1}}, {33, {1, 3}}};
  for (const auto& expected : versions) {
    const test::PhoneRig rig{expected.first};
    CHECK(rig.context.gpu().api_version == expected.second);
  }
}

}  // namespace
