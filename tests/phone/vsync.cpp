// The clock, the vsync timeline, and which frame the compositor latches.
#include "timed.hpp"

namespace phone_tests {
namespace {

TEST_CASE("the clock in the system facts is the steady one until the virtual one is switched on") {
  test::new_phone(35);
  const vkeel::Clock clock = vkeel_phone::system_facts().clock;
  const vkeel::Time before = std::chrono::steady_clock::now();
  clock.sleep_until(clock.now() + std::chrono::milliseconds{5});
  CHECK(std::chrono::steady_clock::now() - before >= std::chrono::milliseconds{5});
  phone("vsync virtual");
  const vkeel::Time start = clock.now();
  CHECK(start.time_since_epoch().count() == 1'000'000'000'000'000);
  clock.sleep_until(start + std::chrono::hours{1});
  clock.sleep_until(start);
  CHECK(clock.now() == start + std::chrono::hours{1});
}

TEST_CASE("FIFO shows one frame at each vsync, and acquire blocks until the latch that frees an image") {
  Timed client{35};
  std::string returns;
  for (int i = 0; i < 5; ++i) {
    client.show();
    returns += client.now() + " ";
  }
  CHECK(returns == "0 0 0 16 26 ");
  CHECK(timeline() == "10 20 30");
  client.sleep_to(100);
  CHECK(timeline("presented") == "16 26");
  CHECK(phone("timeline") == "[]");
  CHECK(broken_rules() == "{}");
}

TEST_CASE(
    "a frame that is presented at the latch misses it, and the margin is the period less 1 ms unless it is given") {
  Timed client{35};
  for (const std::uint64_t time : {5U, 26U}) {
    client.sleep_to(time);
    client.show();
  }
  client.sleep_to(50);
  phone("vsync virtual");
  for (const std::uint64_t time : {60U, 81U}) {
    client.sleep_to(time);
    client.show();
  }
  client.sleep_to(100);
  CHECK(timeline() == "10 40 70 100");
}

TEST_CASE("a blocked acquire keeps to its timeout from API level 30") {
  for (const int level : {29, 30}) {
    Timed client{level};
    client.frames(3);
    CHECK(client.acquire(3 * ms).result == (level == 30 ? VK_TIMEOUT : VK_SUCCESS));
    CHECK(client.now() == (level == 30 ? "3" : "16"));
    if (level == 30) CHECK(client.acquire(0).result == VK_NOT_READY);
  }
}

TEST_CASE("a frame is held until a vsync later than its desired time, unless that is a second or more ahead") {
  Timed client{35};
  client.show_after(at(30));
  client.show_after(at(60) - 1);
  client.sleep_to(60);
  client.show_after(at(1070));
  client.sleep_to(2000);
  CHECK(timeline() == "40 60 70");
  client.show_after(at(3009));
  client.sleep_to(4000);
  CHECK(phone("timeline") == R"([{"presented":1000002000000000,"desired":1000003009000000,"shown":1000003010000000}])");
}

TEST_CASE("a desired time of zero leaves the window with the one before, even in a new swapchain") {
  Timed client{35};
  client.show_after(at(1505));
  client.sleep_to(1000);
  client.build();
  client.show_after(0);
  client.sleep_to(2000);
  CHECK(timeline() == "10 1510");
}

TEST_CASE("of two frames that are due the older is dropped if it is timed, and from API level 31 if the newer is") {
  constexpr std::uint64_t automatic = std::uint64_t{1} << 63U;
  const auto shown = [](int level, std::uint64_t older, std::uint64_t newer) {
    Timed client{level};
    client.show_after(older);
    client.show_after(newer);
    client.sleep_to(100);
    return timeline();
  };
  for (const int level : {30, 31}) {
    CAPTURE(level);
    CHECK(shown(level, at(1), at(2)) == "- 10");
    CHECK(shown(level, at(1), 0) == "- 10");
    CHECK(shown(level, at(1), at(35)) == "10 40");
    CHECK(shown(level, 0, 0) == "10 20");
    CHECK(shown(level, 0, at(2)) == (level == 30 ? "10 20" : "- 10"));
    CHECK(shown(level, at(1), automatic) == (level == 30 ? "- 10" : "10 20"));
    CHECK(shown(level, at(1), at(0) - 2000 * ms) == (level == 30 ? "10 20" : "- 10"));
  }
}

TEST_CASE("with a stride only every so many vsyncs take a frame, and the refresh duration does not tell") {
  Timed client{35, "stride 3"};
  client.frames(2);
  client.sleep_to(1000);
  client.show();
  phone("timeline");
  client.sleep_to(1030);
  CHECK(timeline() == "1020");
  client.frames(2);
  client.sleep_to(1100);
  CHECK(timeline() == "1050 1080");
  VkRefreshCycleDurationGOOGLE cycle{};
  REQUIRE(client.api.vkGetRefreshCycleDurationGOOGLE(client.device, client.swapchain, &cycle) == VK_SUCCESS);
  CHECK(cycle.refreshDuration == 10 * ms);
}

TEST_CASE("MAILBOX replaces the queued frame and never blocks") {
  Timed client{35};
  client.build([](VkSwapchainCreateInfoKHR& info) { info.presentMode = VK_PRESENT_MODE_MAILBOX_KHR; });
  client.frames(2);
  client.sleep_to(7);
  client.frames(4);
  CHECK(client.now() == "7");
  client.sleep_to(100);
  CHECK(timeline() == "- 10 - - - 20");
}

TEST_CASE("a new refresh rate begins at the next vsync, before or after its latch") {
  for (const std::uint64_t time : {3U, 8U}) {
    Timed client{35};
    const auto period = [&] {
      VkRefreshCycleDurationGOOGLE out{};
      REQUIRE(client.api.vkGetRefreshCycleDurationGOOGLE(client.device, client.swapchain, &out) == VK_SUCCESS);
      return out.refreshDuration;
    };
    client.frames(3);
    client.sleep_to(time);
    phone("refresh 40");
    CHECK(period() == 10 * ms);
    client.sleep_to(10);
    CHECK(period() == 25 * ms);
    client.sleep_to(100);
    CHECK(timeline() == "10 35 60");
  }
}

TEST_CASE("queued frames are dropped with the window, and shown at once when vsync is switched off") {
  for (const bool losing : {true, false}) {
    Timed client{35};
    client.frames(3);
    client.sleep_to(12);
    phone(losing ? "lose-window" : "vsync off");
    CHECK(timeline() == (losing ? "10 - -" : "10 12 12"));
    if (!losing) client.frames(4);
  }
}

TEST_CASE("a timed step follows the virtual clock") {
  Timed client{35, "+60000ms: heal"};
  client.sleep_to(59'999);
  client.show();
  CHECK(tally("steps_not_reached") == 1);
  client.sleep_to(60'000);
  client.show();
  CHECK(tally("steps_not_reached") == 0);
}

TEST_CASE("on the steady clock frames are shown whole refreshes apart, and acquire takes real time") {
  Client client{35, "refresh 50; vsync real", validated};
  client.build();
  const auto before = std::chrono::steady_clock::now();
  client.frames(8);
  CHECK(std::chrono::steady_clock::now() - before >= std::chrono::milliseconds{100});
  const nlohmann::json frames = nlohmann::json::parse(phone("timeline"));
  REQUIRE(frames.size() >= 6);
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const std::uint64_t shown = frames[i].at("shown");
    CHECK((shown - frames[i - 1].at("shown").get<std::uint64_t>()) % (20 * ms) == 0);
    CHECK(shown >= frames[i].at("presented").get<std::uint64_t>() + 6 * ms);
  }
}

}  // namespace
}  // namespace phone_tests
