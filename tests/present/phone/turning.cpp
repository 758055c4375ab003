// How turns, flips and resizes are noticed, and what they cost.
#include "rig.hpp"

namespace {

/// Enough for the watch that follows a rebuild to have ended.
constexpr int frames_to_settle = 40;

TEST_CASE("from API level 29 a turn costs one rebuild, one frame in the old orientation and no idle") {
  for (const int level : {29, 30, 31, 33, 34, 35, 36}) {
    test::PhoneRig rig{level, "", {.swapchain = {.poll_interval = 0}}};
    const std::pair<const char*, const char*> turns[] = {
        {"rotate 90", "160x96 at 90"}, {"flip", "160x96 at 270"}, {"rotate 180", "96x160 at 180"}};
    rig.draw(frames_to_settle);
    for (const auto& turn : turns) {
      INFO(level, ": ", std::string{turn.first});
      const test::Growth growth;
      test::phone(turn.first);
      rig.draw(frames_to_settle);
      CHECK(rig.shape() == turn.second);
      CHECK(growth.of("rebuilds") == 1);
      CHECK(growth.of("rotated_frames") == 1);
      CHECK(growth.of("device_idles") + growth.of("queue_idles") == 0);
      CHECK(test::living("VkSwapchainKHR") == 1);
    }
  }
}

TEST_CASE("a size and a transform that arrive on different frames cost two rebuilds and no idle") {
  for (const int level : {29, 31, 35}) {
    for (const int skew : {1, 5, -1, -5}) {
      INFO(level, ", skew ", skew);
      test::PhoneRig rig{level, "skew " + std::to_string(skew)};
      rig.draw(3);
      test::phone("rotate 270");
      rig.draw(frames_to_settle);
      CHECK(rig.shape() == "160x96 at 270");
      CHECK(test::tally("rebuilds") == 2);
      CHECK(test::tally("device_idles") + test::tally("queue_idles") == 0);
      if (skew > 0) CHECK(test::tally("rotated_frames") == 1);
    }
  }
}

TEST_CASE("1000 suboptimal presents with unchanged capabilities cost no rebuild") {
  SUBCASE("from a display that is turned, with pre-rotation off") {
    test::PhoneRig rig{29, "rotate 90", {.swapchain = {.pre_rotate = false}}};
    rig.log.expect(test::pre_transform_advice);
    test::draw(rig.loop, 1000);
    CHECK(test::tally("suboptimal_frames") == 1000);
    CHECK(test::tally("rebuilds") == 0);
    CHECK(test::phone_report()["calls"]["vkGetPhysicalDeviceSurfaceCapabilitiesKHR"].get<int>() < 150);
  }
  SUBCASE("from a driver that says so for no reason") {
    test::PhoneRig rig{35, "fail vkQueuePresentKHR 1 VK_SUBOPTIMAL_KHR 1000"};
    test::draw(rig.loop, 1000);
    CHECK(test::tally("suboptimal_frames") == 1000);
    CHECK(test::tally("rebuilds") == 0);
  }
}

TEST_CASE("with pre-rotation off a half turn costs no rebuild") {
  test::PhoneRig rig{35, "", {.swapchain = {.pre_rotate = false}}};
  rig.draw(3);
  test::phone("flip");
  rig.draw(frames_to_settle);
  CHECK(rig.shape() == "96x160 at 0");
  CHECK(test::tally("rebuilds") == 0);
}

struct SilentChange {
  int api_level;
  const char* event;
  const char* shape;
};
constexpr SilentChange silent_changes[] = {{24, "rotate 90", "160x96 at 90"},
                                           {28, "flip", "96x160 at 180"},
                                           {35, "resize 96x80", "96x80 at 0"},
                                           {28, "fold 176x144 90", "176x144 at 90"}};

TEST_CASE("polling finds a change that no result code tells of, within its interval") {
  for (const SilentChange& change : silent_changes) {
    INFO(change.api_level, ": ", std::string{change.event});
    test::PhoneRig rig{change.api_level, "", {.swapchain = {.poll_interval = 7}}};
    rig.draw(frames_to_settle);
    const test::Growth steady;
    rig.draw(21);
    CHECK(steady.of_call("vkGetPhysicalDeviceSurfaceCapabilitiesKHR") == 3);
    test::phone(change.event);
    rig.draw(1 + 7);
    CHECK(rig.shape() == change.shape);
    CHECK(test::tally("suboptimal_frames") == 0);
    CHECK(test::tally("rebuilds") == 1);
  }
}

TEST_CASE("with polling off, the application's notice finds it") {
  for (const SilentChange& change : silent_changes) {
    INFO(change.api_level, ": ", std::string{change.event});
    test::PhoneRig rig{change.api_level, "", {.swapchain = {.poll_interval = 0}}};
    rig.draw(frames_to_settle);
    test::phone(change.event);
    rig.draw(15);
    CHECK(rig.shape() == "96x160 at 0");
    rig.loop.notify();
    rig.draw(1);
    CHECK(rig.shape() == change.shape);
  }
}

TEST_CASE("a notice that comes some frames before the surface knows is not wasted") {
  test::PhoneRig rig{35, "skew 12", {.swapchain = {.poll_interval = 0}}};
  rig.draw(frames_to_settle);
  test::phone("resize 96x80");
  rig.loop.notify();
  rig.draw(10);
  CHECK(rig.shape() == "96x160 at 0");
  rig.draw(5);
  CHECK(rig.shape() == "96x80 at 0");
}

TEST_CASE("a turn that the surface learns of while the swapchain is made is caught before a frame is drawn") {
  test::PhoneRig rig{30};
  rig.draw(3);
  test::phone("rotate 90");
  rig.draw(1);
  test::phone("rotate 180");
  rig.draw(1);
  CHECK(rig.shape() == "96x160 at 180");
  CHECK(test::tally("rotated_frames") == 1);
}

TEST_CASE("a phone that turns in every frame keeps a bounded number of swapchains") {
  for (const int level : {30, 33, 35}) {
    test::PhoneRig rig{level};
    for (int turn = 0; turn < 40; ++turn) {
      test::phone("flip");
      rig.draw(2);
      CHECK(test::living("VkSwapchainKHR") <= 9);
    }
    CHECK(test::tally("rebuilds") >= 39);
  }
}

}  // namespace
