// Pacing with Android's own services: Choreographer, votes, performance hints and heat.
#include <thread>

#include "paced_game.hpp"

namespace pacing_tests {
namespace {

constexpr Way at_level(int api_level) { return {FeedbackSource::display_timing, api_level, ""}; }
nlohmann::json services() { return test::phone_report()["services"]; }
int calls_to(const char* name) { return services()["calls"].value(name, 0); }

TEST_CASE("where only every n-th vsync takes a frame, pacing is as good as on a panel of that rate") {
  struct Situation {
    int hz;
    int stride;
    double target;
    int gpu_ms;
    double reached;
  };
  for (const Situation each :
       {Situation{60, 2, 30, 5, 30}, {120, 2, 60, 20, 30}, {120, 2, 120, 3, 60}, {240, 4, 60, 5, 60}}) {
    for (const bool choreographer : {true, false}) {
      INFO(each.target, " on ", each.hz, " Hz / ", each.stride, ", Choreographer ", choreographer);
      const auto play = [&](int hz, int stride) {
        Game game{at_level(35),
                  vkeel::detail::text({"refresh ", hz, "; stride ", stride, "; gpu-time ", each.gpu_ms}),
                  {.target_fps = each.target, .pacing = {.sources = {.choreographer = choreographer}}}};
        const Seen seen = game.play(150, 100);
        CHECK(game.loop.pacing().fps() == Approx(each.reached).epsilon(0.001));
        CHECK(game.loop.pacing().refresh_period / 1.0ms == Approx(1000.0 * stride / hz).epsilon(0.001));
        return seen;
      };
      const Seen plain = play(each.hz / each.stride, 1);
      const Seen strided = play(each.hz, each.stride);
      CHECK(strided.fps == Approx(each.reached).epsilon(0.001));
      CHECK(strided.janks <= plain.janks);
      CHECK(strided.latency <= plain.latency + Duration{1s} * each.stride / each.hz);
    }
  }
}

TEST_CASE("a stride that goes away is noticed") {
  for (const bool choreographer : {true, false}) {
    Game game{at_level(35),
              "refresh 120; stride 2",
              {.target_fps = 120, .pacing = {.sources = {.choreographer = choreographer}}}};
    CHECK(game.play(100, 20).fps == Approx(60).epsilon(0.001));
    CHECK(game.loop.pacing().caps().front() == Approx(60).epsilon(0.001));
    test::phone("stride 1");
    CHECK(game.play(160, 20).fps == Approx(120).epsilon(0.001));
  }
}

TEST_CASE("with Choreographer no frame is missed to learn the deadline") {
  for (const bool choreographer : {true, false}) {
    Game game{at_level(33), "", {.target_fps = 60, .pacing = {.sources = {.choreographer = choreographer}}}};
    CHECK((game.play(3, 200).janks == 0) == choreographer);
    CHECK((game.loop.pacing().deadline == 6ms) == choreographer);
    CHECK(calls_to("AChoreographer_postVsyncCallback") <= (choreographer ? 9 : 0));
  }
}

TEST_CASE("a looper that the application made is left for it to poll") {
  std::thread{[] {
    Game game{at_level(33), "", {.target_fps = 60}};
    const auto find = game.context.gpu().system.ndk_function;
    reinterpret_cast<void* (*)(int)>(find("ALooper_prepare"))(0);
    game.play(0, 70);
    CHECK(game.loop.pacing().deadline != 6ms);
    CHECK(calls_to("AChoreographer_postVsyncCallback") == 1);
    reinterpret_cast<int (*)(int, int*, int*, void**)>(find("ALooper_pollOnce"))(0, nullptr, nullptr, nullptr);
    game.frame();
    CHECK(game.loop.pacing().deadline == 6ms);
  }}.join();
}

TEST_CASE("before timelines, Choreographer tells the refresh rate where Vulkan cannot") {
  std::thread{[] {
    Game game{at_level(30), "hide VK_GOOGLE_display_timing; refresh 90", {.target_fps = 60}};
    CHECK(game.play(20).fps == Approx(45).epsilon(0.01));
    test::phone("refresh 120");
    CHECK(game.play(20).fps == Approx(60).epsilon(0.01));
  }}.join();
  Game game{at_level(30), "", {.target_fps = 60}};
  game.play(0, 10);
  CHECK(calls_to("AChoreographer_registerRefreshRateCallback") == 0);
}

TEST_CASE("a vote that slows the display does not hide the higher caps") {
  Game game{at_level(35), "refresh 120", {.target_fps = 30}};
  vkeel::Window window = vkeel::headless_window();
  window.request_frame_rate = [](double rate) {
    test::phone("stride " + std::to_string(rate > 0 ? std::lround(120 / rate) : 1));
  };
  game.loop.attach(window);
  CHECK(game.play(40, 20).fps == Approx(30).epsilon(0.001));
  CHECK(game.loop.pacing().interval == 1);
  game.loop.set_target_fps(game.loop.pacing().caps().front());
  CHECK(game.play(40, 20).fps == Approx(120).epsilon(0.001));
}

TEST_CASE("from API level 33 each frame's work is reported against the wanted rate, with GPU time from 35") {
  for (const int level : {31, 33, 35}) {
    Game game{
        at_level(level), "gpu-time 22; thermal 0.75", {.target_fps = 60, .pacing = {.hints = {.threads = {7, 8}}}}};
    CHECK(game.play(40, 20).fps == Approx(30).epsilon(0.001));
    const nlohmann::json sessions = services()["hint_sessions"];
    REQUIRE(sessions.size() == (level < 33 ? 0 : 1));
    if (level < 33) continue;
    CHECK(sessions[0]["threads"] == 3);
    CHECK(sessions[0]["reports"] >= 55);
    CHECK(sessions[0]["target_ns"].get<double>() == Approx(1e9 / 60));
    CHECK(sessions[0]["last_cpu_ns"] == 5'000'000);
    CHECK(sessions[0]["last_gpu_ns"].get<double>() == Approx(level < 35 ? 0 : 22e6));
  }
}

TEST_CASE("the application can announce a load, prefer power efficiency, and switch hints off") {
  Game game{at_level(36), "", {.target_fps = 60}};
  const auto session = [&] {
    game.play(0, 10);
    return services()["hint_sessions"].at(0);
  };
  CHECK(session()["target_ns"].get<double>() == Approx(1e9 / 120));
  game.loop.announce({});
  game.loop.announce({.kind = vkeel::ComingLoad::Kind::spike});
  CHECK(calls_to("APerformanceHint_notifyWorkloadIncrease") == 1);
  CHECK(calls_to("APerformanceHint_notifyWorkloadSpike") == 1);
  game.loop.set_pacing_options({.hints = {.prefer_power_efficiency = true}});
  CHECK(session()["prefers_efficiency"] == true);
  CHECK(session()["target_ns"].get<double>() == Approx(1e9 / 60));
  CHECK(session()["closed"] == false);
  game.loop.set_pacing_options({.hints = {.enabled = false}});
  CHECK(session()["closed"] == true);
  game.loop.announce({});
  CHECK(services()["hint_sessions"].size() == 1);
}

TEST_CASE("hints or heat that are missing or fail change nothing else") {
  const auto run = [](const char* script) {
    Game game{at_level(36), std::string{"gpu-time 7 12 9 21 8; "} + script, {.target_fps = 60}};
    for (int i = 0; i < 80; ++i) game.frame();
    game.loop.announce({});
    return test::phone("timeline");
  };
  const std::string working = run("hints on");
  for (const char* script : {"hints off", "hints failing", "thermal unknown"}) CHECK(run(script) == working);
}

TEST_CASE("a loop that does not pace calls none of Android's services") {
  Game game{at_level(36), "", {}};
  game.play(0, 10);
  CHECK(services()["calls"].empty());
}

TEST_CASE("heat is read once a second, with the phone's threshold if it has one") {
  for (const int level : {30, 31, 35}) {
    Game game{at_level(level), "thermal 0.5 0.6", {.target_fps = 20}};
    game.play(0, 70);
    const vkeel::Heat heat = game.loop.pacing().heat;
    CHECK(heat.headroom.has_value() == (level > 30));
    CHECK(heat.forecast == Approx(level > 30 ? 0.6 : 0));
    CHECK(heat.throttles_at == Approx(level < 35 ? 0.85 : 0.9));
    CHECK(calls_to("AThermal_getThermalHeadroom") == (level > 30 ? 4 : 0));
    CHECK(services()["headroom_asked_too_soon"] == 0);
  }
}

TEST_CASE("a hot phone sheds pixels if it may, else rate, and neither if heat is not watched") {
  const auto play = [](const vkeel::PacingOptions& options) {
    Game game{at_level(35), "thermal 0.95", {.target_fps = 60, .pacing = options}};
    const Seen seen = game.play(20, 20);
    CHECK(seen.fps == Approx(game.loop.pacing().fps()).epsilon(0.001));
    return game.loop.pacing();
  };
  const vkeel::PacingStatus scaled = play({.render_scale = {.least = 0.5}});
  CHECK(scaled.interval == 1);
  CHECK(scaled.render_scale.pixels() < 1);
  CHECK(play({}).interval == 2);
  CHECK(play({}).is_cooling);
  CHECK(play({.watch_heat = false}).interval == 1);
  CHECK_FALSE(play({.mode = vkeel::PacingMode::fixed}).is_cooling);
}

}  // namespace
}  // namespace pacing_tests
