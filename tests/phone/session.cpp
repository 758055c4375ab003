// The frame figures in the phone's report.
#include "timed.hpp"

namespace phone_tests::session {
namespace {

/// Shows frames at chosen vsyncs, which come each millisecond.
class Player : public Timed {
 public:
  Player() : Timed(35, "refresh 1000; vsync off; vsync virtual 0.1") { play(1, 10); }

  void play(int frames, std::uint64_t interval) {
    for (int i = 0; i < frames; ++i) {
      time_ += interval;
      sleep_to(time_);
      show();
    }
  }
  /// Once the last frame is on the screen.
  [[nodiscard]] nlohmann::json figures() const {
    sleep_to(time_ + 2);
    phone("timeline");
    return test::phone_report().at("session");
  }

 private:
  std::uint64_t time_ = 0;
};

TEST_CASE("P90 and P99 are the rates that just so many frames reach, and a long interval counts as a second") {
  Player player;
  CHECK(player.figures().is_null());
  player.play(1, 5000);
  player.play(9, 40);
  player.play(90, 10);
  nlohmann::json figures = player.figures();
  CHECK(figures["frames"] == 100);
  CHECK(figures["seconds"] == 2.26);
  CHECK(figures["mean_fps"] == 44.248);
  CHECK(figures["p90_fps"] == 100);
  CHECK(figures["p99_fps"] == 25);
  CHECK(figures["share_50_ms"].is_null());
  player.play(1, 500);
  figures = player.figures();
  CHECK(figures["p90_fps"] == 25);
  CHECK(figures["p99_fps"] == 2);
}

TEST_CASE("the shares of slow frames leave out the first minute, and include their thresholds") {
  Player player;
  player.play(60, 1000);
  CHECK(player.figures()["judged_frames"] == 0);
  for (const std::uint64_t interval : {50U, 49U, 34U, 33U}) player.play(1, interval);
  const nlohmann::json figures = player.figures();
  CHECK(figures["judged_frames"] == 4);
  CHECK(figures["share_50_ms"] == 0.25);
  CHECK(figures["share_34_ms"] == 0.75);
}

TEST_CASE("20 frames a second are slow at 120 Hz too, whose period is no whole number of nanoseconds") {
  Player player;
  player.play(60, 1000);
  phone("refresh 120; stride 6");
  for (int i = 0; i < 10; ++i) player.show();
  const nlohmann::json figures = player.figures();
  CHECK(figures["judged_frames"] > 4);
  CHECK(figures["share_50_ms"] > 0.75);
}

TEST_CASE("time with no window, and a change of clock, are no part of the session") {
  Player player;
  player.play(5, 20);
  CHECK(player.figures()["frames"] == 5);
  SUBCASE("no window") {
    phone("lose-window; regain-window");
    REQUIRE(player.api.vkDeviceWaitIdle(player.device) == VK_SUCCESS);
    player.destroy_swapchain();
    player.destroy_surface();
    REQUIRE(player.connect() == VK_SUCCESS);
    player.build();
  }
  SUBCASE("another clock") { phone("vsync off; vsync virtual 0.1"); }
  player.play(1, 700);
  player.play(5, 20);
  const nlohmann::json figures = player.figures();
  CHECK(figures["frames"] == 10);
  CHECK(figures["mean_fps"] == 50);
}

}  // namespace
}  // namespace phone_tests::session
