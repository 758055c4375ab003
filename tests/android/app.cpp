// examples/android, compiled with __ANDROID__, on the simulated phone.
#include <sys/wait.h>

#include "activity.hpp"

namespace {

using stand_in::Activity;
using stand_in::Phone;
using stand_in::wait_until;

constexpr int orange = 0xFF6600;

void show_frames(int count) {
  wait_until([goal = test::tally("frames") + count] { return test::tally("frames") >= goal; });
}

/// Only in the triangle's middle are the three corners' colours equal.
bool is_centred_at(int x, int y) {
  const auto [low, high] = std::ranges::minmax(test::Screenshot::take().at(x, y));
  return low > 130 && high - low < 20;
}

void show_gles_frames(const Activity& activity) {
  wait_until([&, goal = activity.window->gles_frames + 2] { return activity.window->gles_frames >= goal; });
}

TEST_CASE("the app is created, shown, turned, touched, sent to the background, resumed and destroyed") {
  for (const int level : {24, 29, 35}) {
    CAPTURE(level);
    Phone phone{level, true};
    const std::string marker = phone.files.file("vkeel-crash-marker");
    {
      Activity activity{phone};
      show_frames(12);
      CHECK(is_centred_at(48, 80));
      CHECK(phone.logged(level == 24 ? "triangle: Drawing with Vulkan 1.0" : "triangle: Drawing with Vulkan 1."));
      CHECK(phone.logged(level < 30 ? "vkeel: pacing by clock" : "vkeel: pacing by VK_GOOGLE_display_timing"));
      CHECK(activity.window->frame_rate == (level >= 30 ? 60 : 0));
      CHECK_FALSE(std::filesystem::exists(marker));

      activity.rotate(90);
      activity.send({.x = 120, .y = 30});
      activity.send({.type = AINPUT_EVENT_TYPE_KEY});
      CHECK(activity.input.handled == std::vector{1, 0});
      show_frames(4);
      CHECK(test::Screenshot::take().width == 160);
      CHECK(is_centred_at(120, 30));
      CHECK(test::tally("rotated_frames") <= 2);

      activity.go_back();
      CHECK(std::filesystem::exists(phone.files.file("pipelines")));
      activity.come_forward();
      show_frames(3);
      CHECK(is_centred_at(120, 30));
      CHECK(activity.window->frame_rate == (level >= 30 ? 60 : 0));
    }
    const nlohmann::json report = test::phone_report();
    CHECK(report["surfaces"] == 2);
    CHECK(report["broken_rules"].empty());
    CHECK(report["live_objects"].empty());
    CHECK(phone.vulkan_instances == 1);
    CHECK(phone.trace_sections >= report["frames"].get<int>());
  }
}

TEST_CASE("an activity that is made again in the same process gets its state back") {
  Phone phone{33, true};
  std::string state;
  {
    Activity first{phone};
    first.send({.x = 30, .y = 120});
    state = first.go_back();
  }
  test::phone("regain-window");
  const Activity second{phone, state};
  CHECK(is_centred_at(30, 120));
}

TEST_CASE("on an old phone OpenGL ES draws, with no Vulkan call") {
  Phone phone{28, false};
  Activity activity{phone};
  CHECK(activity.window->gles_pixel == orange);
  CHECK(phone.logged("API level 29 is needed"));
  activity.go_back();
  activity.come_forward();
  CHECK(activity.window->gles_pixel == orange);
  activity.send({.x = 0, .y = 0});
  show_gles_frames(activity);
  CHECK(activity.window->gles_pixel == 0);
  CHECK(phone.vulkan_instances == 0);
}

TEST_CASE("when the device is lost, OpenGL ES takes over the window") {
  Phone phone{35, true};
  phone.allowed = "the device is lost";
  const Activity activity{phone};
  test::phone("lose-device");
  show_gles_frames(activity);
  CHECK(activity.window->gles_pixel == orange);
  CHECK_FALSE(phone.finished);
}

TEST_CASE("after two launches that die in the driver, the third takes OpenGL ES") {
  Phone phone{35, true};
  phone.driver_crashes = true;
  for (int launch = 0; launch < 2; ++launch) {
    const pid_t child = fork();
    if (child == 0) {
      const Activity doomed{phone};
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    REQUIRE(WIFSIGNALED(status));
  }
  const Activity activity{phone};
  CHECK(activity.window->gles_pixel == orange);
  CHECK(phone.logged("last 2 launches"));
}

}  // namespace
