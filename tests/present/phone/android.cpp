// What Android's own swapchain code does to a loop, and what vkeel does about it.
#include "rig.hpp"
#include "scenario.hpp"

namespace android_tests {
namespace {

using namespace std::chrono_literals;

int dropped_frames() {
  const nlohmann::json frames = nlohmann::json::parse(test::phone("timeline"));
  return static_cast<int>(
      std::count_if(frames.begin(), frames.end(), [](const auto& each) { return each["shown"] == 0; }));
}

TEST_CASE("at every API level a paced game breaks no rule, and each steady stretch is even and drops no frame") {
  for (int level = 24; level <= 37; ++level) {
    const test::CleanPhone clean{level};
    test::Log log;
    const vkeel::Context context = test::must(vkeel::Context::create(test::phone_options(log)));
    const test::Scenario scenario{context.gpu()};
    CHECK(scenario.failure == "");
    for (const test::Stretch& stretch : scenario.stretches) {
      INFO("API level ", level, ", after ", stretch.event);
      CHECK(stretch.dropped == 0);
      CHECK(stretch.uneven == 0);
      CHECK(stretch.fps == doctest::Approx(stretch.wanted_fps).epsilon(0.001));
      CHECK(stretch.rebuilds <= (level >= 34 && stretch.event == "FIFO" ? 2 : 1));
    }
  }
}

TEST_CASE(
    "on API levels 26 to 29 no timing is asked of a swapchain, and the refresh rate still comes from the display") {
  for (const int level : {26, 27, 28, 29}) {
    INFO(level);
    test::PhoneRig rig{level, "refresh 90; vsync virtual", {.target_fps = 60}};
    rig.draw(20);
    CHECK(rig.loop.pacing().source == vkeel::FeedbackSource::clock);
    CHECK(rig.loop.pacing().fps() == doctest::Approx(45));
    CHECK_FALSE(test::phone_report()["calls"].contains("vkGetPastPresentationTimingGOOGLE"));
    const vkeel::Frame frame = test::begin(rig.loop);
    test::clear(frame);
    test::phone("lose-window");
    CHECK_FALSE(rig.loop.present(frame));
  }
}

TEST_CASE("an application that knows the crash to be fixed gets timings there, by asking for their count first") {
  using enum vkeel::Quirk;
  const auto measured = [](const vkeel::Quirks& absent) {
    test::PhoneRig rig{29, "vsync virtual 6", {.target_fps = 30}, {.absent = absent}};
    rig.draw(40);
    CHECK(rig.loop.pacing().source == vkeel::FeedbackSource::display_timing);
    return rig.loop.statistics().measured;
  };
  CHECK(measured({display_timing_crashes}) > 30);
  CHECK(measured({display_timing_crashes, timings_need_count_query}) == 0);
}

TEST_CASE("a change from a timed rate to an untimed one leaves no time on the window") {
  for (const int level : {30, 35, 37}) {
    INFO(level);
    test::PhoneRig rig{level, "vsync virtual 6", {.target_fps = 30}};
    rig.draw(40);
    rig.loop.set_target_fps(60);
    rig.loop.set_pacing_options({.mode = vkeel::PacingMode::off});
    rig.draw(10);
    test::phone("timeline");
    rig.draw(60);
    CHECK(dropped_frames() == 0);
  }
}

TEST_CASE("where an empty submit can hang, the one that gives up a dropped frame's image has a command buffer") {
  test::PhoneRig rig{33, "", {}, {.present = {vkeel::Quirk::empty_submit_hangs}}};
  test::begin(rig.loop);
  std::vector<std::uint32_t> buffers;
  const test::Hook<&vkeel::Dispatcher::vkQueueSubmit2> hook{
      rig.context.gpu(), [&](auto real, auto queue, auto count, auto batches, auto fence) {
        buffers.push_back(batches->commandBufferInfoCount);
        return real(queue, count, batches, fence);
      }};
  rig.loop.detach();
  CHECK(buffers == std::vector{1U});
}

TEST_CASE("a bug report lists the quirks in force, and those that the application has overridden") {
  using enum vkeel::Quirk;
  const test::PhoneRig rig{29, "", {}, {.present = {image_minimum_follows_mode}, .absent = {display_timing_crashes}}};
  const std::string report = vkeel::bug_report(rig.context);
  for (const char* part : {"\nQuirks: acquire_ignores_timeout, rebuild_destroys_images, ",
                           "display_timing_crashes (switched off)", "image_minimum_follows_mode (switched on)"}) {
    CHECK(report.find(part) != std::string::npos);
  }
  CHECK(report.find("present_stages_use_steady_clock") == std::string::npos);
}

TEST_CASE("once pacing is off no frame is dropped, in that loop or in the next one on its window") {
  for (const int level : {30, 31, 35, 37}) {
    for (const bool new_loop : {false, true}) {
      INFO("API level ", level, ", new loop: ", new_loop);
      test::PhoneRig rig{level, "vsync virtual 6", {.target_fps = 30}};
      rig.draw(40);
      rig.loop.set_target_fps(0);
      if (new_loop) {
        rig.loop = vkeel::FrameLoop{rig.context.gpu(), test::clearable()};
        rig.loop.attach(vkeel::headless_window());
      }
      rig.draw(10);
      test::phone("timeline");
      rig.draw(60);
      CHECK(dropped_frames() == 0);
    }
  }
}

TEST_CASE("a time of the application's own holds for its frame alone") {
  test::PhoneRig rig{35, "vsync virtual 6"};
  const vkeel::Frame frame = test::begin(rig.loop);
  test::clear(frame);
  const VkPresentTimeGOOGLE time{1, static_cast<std::uint64_t>((frame.on_screen() + 40ms).time_since_epoch().count())};
  const VkPresentTimesInfoGOOGLE times{VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE, nullptr, 1, &time};
  test::must(rig.loop.present(frame, &times));
  rig.draw(30);
  const nlohmann::json frames = nlohmann::json::parse(test::phone("timeline"));
  CHECK(frames.at(0)["desired"] == time.desiredPresentTime);
  for (const nlohmann::json& each : frames) CHECK(each["shown"] != 0);
}

TEST_CASE("MAILBOX raises the surface's minimum, and FIFO takes a second rebuild to have its three images back") {
  for (const int level : {34, 35, 36}) {
    test::PhoneRig rig{level};
    rig.draw(3);
    const std::size_t at_first = rig.loop.swapchain().images.size();
    for (const auto mode : {vk::PresentModeKHR::eMailbox, vk::PresentModeKHR::eFifo, vk::PresentModeKHR::eMailbox}) {
      INFO("API level ", level, ", mode ", static_cast<int>(mode));
      const test::Growth growth;
      rig.loop.set_swapchain_options(test::clearable({.swapchain = {.present_modes = {mode}}}).swapchain);
      rig.draw(45);
      CHECK(growth.of("rebuilds") == (mode == vk::PresentModeKHR::eFifo ? 2 : 1));
      if (mode == vk::PresentModeKHR::eFifo) CHECK(rig.loop.swapchain().images.size() == at_first);
    }
    vkeel::SwapchainOptions more = rig.loop.swapchain_options();
    more.image_count = 7;
    rig.loop.set_swapchain_options(more);
    rig.draw(1);
    CHECK(rig.loop.swapchain().images.size() >= 7);
  }
}

TEST_CASE("a dead window is asked for a surface four times a second, and at once after a notice") {
  test::PhoneRig rig{35, "vsync virtual"};
  const vkeel::Clock& clock = rig.context.gpu().system.clock;
  rig.log.expect("frames_skipped");
  const auto tries_in_a_second = [&] {
    const test::Growth growth;
    for (int pass = 0; pass < 100; ++pass) {
      CHECK(test::try_frame(rig.loop).skipped() == vkeel::Skip::no_window);
      clock.sleep_until(clock.now() + 10ms);
    }
    return growth.of_call("vkCreateHeadlessSurfaceEXT");
  };
  rig.draw(3);
  test::phone("lose-window");
  CHECK(tries_in_a_second() <= 9);
  CHECK(tries_in_a_second() == 4);
  test::phone("regain-window");
  SUBCASE("by itself") { clock.sleep_until(clock.now() + 250ms); }
  SUBCASE("after a notice") { rig.loop.notify(); }
  SUBCASE("after attach") { rig.loop.attach(vkeel::headless_window()); }
  CHECK(test::try_frame(rig.loop));
}

TEST_CASE("neither vkeel nor set_name names a swapchain or a surface on Android") {
  test::PhoneRig rig{35};
  rig.draw(1);
  const vkeel::Gpu& gpu = rig.context.gpu();
  REQUIRE(gpu.has_labels);
  set_name(gpu, rig.loop.swapchain().handle, "ours");
  set_name(gpu, rig.loop.surface(), "ours");
  CHECK(test::phone_report()["broken_rules"].dump() == "{}");
}

#ifdef VK_EXT_present_timing
TEST_CASE("at API level 37 present stages are read as times of the steady clock, and the driver is not asked") {
  test::PhoneRig rig{37, "vsync virtual 6", {.target_fps = 30}};
  rig.draw(60);
  CHECK(rig.loop.pacing().source == vkeel::FeedbackSource::present_timing);
  CHECK(rig.loop.statistics().measured > 50);
  CHECK_FALSE(test::phone_report()["calls"].contains("vkGetCalibratedTimestampsKHR"));
}

TEST_CASE("present timing whose clock cannot be calibrated gives way to the next source") {
  const std::string broken =
      "vsync virtual 6; offer VK_EXT_present_timing; offer VK_KHR_present_wait2; time-domain local;"
      "fail vkGetCalibratedTimestampsKHR 1 VK_ERROR_OUT_OF_HOST_MEMORY 1000;";
  for (const bool display_timing : {true, false}) {
    test::PhoneRig rig{35, broken + (display_timing ? "" : "hide VK_GOOGLE_display_timing"), {.target_fps = 30}};
    rig.draw(60);
    CHECK(rig.loop.pacing().source ==
          (display_timing ? vkeel::FeedbackSource::display_timing : vkeel::FeedbackSource::present_wait2));
    CHECK(rig.loop.statistics().measured > 20);
  }
}
#endif

}  // namespace
}  // namespace android_tests
