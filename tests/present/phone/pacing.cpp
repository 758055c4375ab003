// The whole FrameLoop, paced, on the phone's virtual clock.
#include "paced_game.hpp"

namespace {

std::vector<float> votes;

}  // namespace

/// Stands in for Android's. The test program exports it.
extern "C" [[gnu::visibility("default")]] std::int32_t
ANativeWindow_setFrameRate(  // NOLINT(readability-identifier-naming)
    ANativeWindow* /*window*/, float rate, std::int8_t compatibility) {
  if (compatibility == 0) votes.push_back(rate);
  return 0;
}

namespace pacing_tests {
namespace {

constexpr Way ways[] = {
#ifdef VK_EXT_present_timing
    {FeedbackSource::present_timing, 37, ""},
    {FeedbackSource::present_timing, 35, "offer VK_EXT_present_timing"},
    {FeedbackSource::present_timing, 35, "offer VK_EXT_present_timing; time-domain local"},
#endif
#ifdef VK_KHR_present_wait2
    {FeedbackSource::present_wait2, 35, "hide VK_GOOGLE_display_timing; offer VK_KHR_present_wait2"},
#endif
    {FeedbackSource::present_wait, 35, "hide VK_GOOGLE_display_timing; offer VK_KHR_present_wait"},
    {FeedbackSource::display_timing, 30, ""},
    {FeedbackSource::display_timing, 35, ""},
};

TEST_CASE("30 fps is held on 60, 90 and 120 Hz through each source, with frames started late") {
  for (const Way& way : ways) {
    for (const int hz : {60, 90, 120}) {
      INFO(std::string{to_string(way.source)}, " at API level ", way.api_level, ", ", hz, " Hz");
      Game game{way, "refresh " + std::to_string(hz), {.target_fps = 30}};
      const Seen seen = game.play(140);
      CHECK(game.loop.pacing().source == way.source);
      CHECK(game.loop.pacing().interval == hz / 30);
      CHECK(seen.fps == Approx(30).epsilon(0.001));
      CHECK(seen.janks == 0);
      CHECK(seen.latency < 5ms + 6ms + 2500us);
    }
  }
}

TEST_CASE("a switch from 60 to 120 Hz is followed through each source") {
  for (const Way& way : ways) {
    for (const double target : {30.0, 120.0}) {
      INFO(std::string{to_string(way.source)}, " at API level ", way.api_level, ", target ", target);
      Game game{way, "", {.target_fps = target}};
      CHECK(game.play(140).fps == Approx(std::min(target, 60.0)).epsilon(0.001));
      test::phone("refresh 120");
      // Every refresh of 60 Hz is one of 120 Hz too, so times alone cannot show this change.
      const bool waits = way.source == FeedbackSource::present_wait || way.source == FeedbackSource::present_wait2;
      if (waits) game.loop.set_pacing_options({.refresh_rate = 120});
      const Seen seen = game.play(100);
      CHECK(game.loop.pacing().fps() == Approx(target).epsilon(0.001));
      // At this rate no refresh falls within a sleep, so present wait blocks once more to refine the new period.
      const bool blocks = waits && target == 120;
      CHECK(seen.fps == Approx(target).epsilon(blocks ? 0.06 : 0.001));
      CHECK(seen.janks <= (blocks ? 2 : 0));
    }
  }
}

constexpr Way by_waiting{FeedbackSource::present_wait, 35, "hide VK_GOOGLE_display_timing; offer VK_KHR_present_wait"};
constexpr Way by_timing{FeedbackSource::display_timing, 35, ""};

TEST_CASE("a new refresh rate that nothing reports is measured from the frames' times") {
  // Its swapchain is never retired, so the loader's crash is not reached.
  constexpr Way stale{FeedbackSource::display_timing, 28, "", {.absent = {vkeel::Quirk::display_timing_crashes}}};
  for (const Way& way : {by_waiting, stale}) {
    INFO(way.api_level);
    Game game{way, "", {.target_fps = 90}};
    game.play(100);
    test::phone("refresh 90");
    CHECK(game.play(200).fps == Approx(90).epsilon(0.001));
  }
}

TEST_CASE("with no feedback the target rate is held by the clock") {
  for (const double refresh_rate : {0.0, 90.0}) {
    Game game{
        {FeedbackSource::clock, 24, ""}, "refresh 90", {.target_fps = 30, .pacing = {.refresh_rate = refresh_rate}}};
    const Seen seen = game.play(60, 120);
    CHECK(game.loop.pacing().source == FeedbackSource::clock);
    CHECK(seen.fps == Approx(30).epsilon(0.003));
    CHECK(seen.janks <= 2);
    CHECK(game.loop.statistics().measured == 0);
  }
}

TEST_CASE("each source can be switched off, and the next best takes over") {
  Game game{{FeedbackSource::clock, 37, "offer VK_KHR_present_wait"}, "", {.target_fps = 30}};
  std::vector<FeedbackSource> used;
  for (const vkeel::FeedbackSources sources :
       {vkeel::FeedbackSources{}, {false}, {false, false}, {false, false, false}}) {
    game.loop.set_pacing_options({.sources = sources});
    CHECK(game.play(20, 30).fps == Approx(30).epsilon(0.07));
    used.push_back(game.loop.pacing().source);
  }
#ifdef VK_EXT_present_timing
  CHECK(used == std::vector{FeedbackSource::present_timing, FeedbackSource::display_timing,
                            FeedbackSource::present_wait2, FeedbackSource::clock});
#else
  CHECK(used == std::vector{FeedbackSource::display_timing, FeedbackSource::display_timing,
                            FeedbackSource::present_wait, FeedbackSource::clock});
#endif
}

TEST_CASE("feedback that is late, missing or nonsense neither stalls the loop nor slows it") {
  for (const Way& way : ways) {
    for (const std::string quality : {"late", "missing", "nonsense"}) {
      INFO(std::string{to_string(way.source)}, " at API level ", way.api_level, ": ", quality);
      Game game{way, "", {.target_fps = 30}};
      game.play(10, 10);
      test::phone("feedback " + quality);
      const Seen seen = game.play(10, 120);
      CHECK(seen.fps == Approx(30).epsilon(0.04));
      CHECK(seen.longest_wait < 120ms);
    }
  }
}

TEST_CASE("after a pause, a turn or a lost window the rate is back at once, and the time step does not jump") {
  for (const Way& way : {by_waiting, by_timing}) {
    Game game{way, "", {.target_fps = 30}};
    game.play(140);
    const std::function<void()> upsets[] = {[&] { game.spend(1min); },
                                            [&] { game.work = 1min, game.frame(), game.work = 5ms; },
                                            [&] { test::phone("rotate 90"); },
                                            [&] {
                                              test::phone("lose-window");
                                              CHECK_FALSE(test::recovers(game.loop));
                                              game.spend(10s);
                                              test::phone("regain-window");
                                            }};
    for (const auto& upset : upsets) {
      INFO(way.script, ", upset ", &upset - upsets);
      upset();
      CHECK(test::begin(game.loop).time_step() <= 100ms);
      const Seen seen = game.play(6, 30);
      CHECK(seen.fps == Approx(30).epsilon(0.001));
      CHECK(seen.latency < 20ms);
      CHECK(seen.longest_wait < 120ms);
    }
  }
}

TEST_CASE("work that no longer fits lowers the rate, wherever in the loop it is done") {
  for (const bool between_frames : {false, true}) {
    Game game{by_timing, "", {.target_fps = 60}};
    for (int i = 0; i < 60; ++i) {
      game.work = between_frames ? 5ms : 22ms;
      game.frame();
      game.spend(between_frames ? 17ms : 0ms);
    }
    CHECK(game.loop.pacing().interval == 2);
    game.work = 5ms;
    CHECK(game.play(30, 10).fps == Approx(60).epsilon(0.1));
  }
}

TEST_CASE("time blocked in acquire is not counted as work") {
  Game game{by_timing, "", {.target_fps = 60, .pacing = {.mode = vkeel::PacingMode::off}}};
  Duration blocked{};
  for (int i = 0; i < 60; ++i) {
    const vkeel::Frame frame = test::must(game.loop.pace());
    game.spend(3ms);
    const vkeel::Time before = game.now();
    test::must(game.loop.acquire(frame));
    blocked = game.now() - before;
    test::clear(frame);
    test::must(game.loop.present(frame));
  }
  CHECK(blocked > 10ms);
  CHECK(game.loop.statistics().cpu.longest() == 3ms);
}

TEST_CASE("a frame is shown when it was told, and the hooks and the statistics follow each one") {
  std::vector<vkeel::PacingEvent> events;
  std::vector<vkeel::FrameRecord> records;
  Game game{by_timing,
            "",
            {.target_fps = 30,
             .pacing = {.on_event = [&](auto event, auto, auto) { events.push_back(event); },
                        .on_frame = [&](const auto& record) { records.push_back(record); }}}};
  game.play(140);
  game.loop.reset_statistics();
  events.clear();
  const vkeel::Frame frame = test::begin(game.loop);
  const vkeel::Time promised = frame.on_screen();
  CHECK(frame.time_step() == 2 * game.loop.pacing().refresh_period);
  test::clear(frame);
  game.spend(game.work);
  test::must(game.loop.present(frame));
  using enum vkeel::PacingEvent;
  CHECK(events == std::vector{waiting, started, presenting, presented});

  game.play(0, 29);
  CHECK(records.at(200).id == 201);
  CHECK(std::chrono::abs(records.at(200).shown - promised) < 100us);
  const vkeel::FrameStatistics& statistics = game.loop.statistics();
  CHECK(statistics.frames == 30);
  CHECK(statistics.measured == 30);
  CHECK(statistics.late + statistics.dropped == 0);
  CHECK(statistics.fps() == Approx(30));
  CHECK(statistics.cpu.percentile(50) == 5ms);
}

TEST_CASE("GPU time comes from timestamps, or else from waiting") {
  for (const bool timestamps : {true, false}) {
    Game game{by_timing, "gpu-time 9", {.target_fps = 30, .pacing = {.gpu_timestamps = timestamps}}};
    game.play(10, 30);
    CHECK(std::chrono::abs(game.loop.statistics().gpu.percentile(50) - 9ms) < 10us);
    CHECK((test::phone_report()["calls"].value("vkGetQueryPoolResults", 0) > 0) == timestamps);
  }
}

TEST_CASE("the CPU's work overlaps the GPU's, so two that each fit the interval hold the rate") {
  Game game{by_timing, "gpu-time 11", {.target_fps = 60}};
  game.work = 11ms;
  CHECK(game.play(200).fps == Approx(60).epsilon(0.001));
}

TEST_CASE("a paced run on the virtual clock is the same every time") {
  for (const Way& way : {by_waiting, by_timing, Way{FeedbackSource::clock, 24, ""}}) {
    const auto run = [&] {
      Game game{way, "gpu-time 7 12 9 21 8; jitter 0.2", {.target_fps = 60}};
      for (int i = 0; i < 150; ++i) game.frame();
      return test::phone("timeline");
    };
    const std::string first = run();
    CHECK(run() == first);
  }
}

TEST_CASE("without a target nothing is paced, and the time step is measured") {
  Game game{by_timing, "", {}};
  CHECK(game.play(10, 10).fps == Approx(60));
  CHECK(std::chrono::abs(test::begin(game.loop).time_step() - 16'667us) < 10us);
  CHECK(game.loop.pacing().interval == 0);
  game.loop.set_target_fps(20);
  CHECK(game.play(10, 10).fps == Approx(20));
}

TEST_CASE("an Android window is told the target rate once, and again when it or the window changes") {
  Game game{by_timing, "", {.target_fps = 60}};
  vkeel::Window window = vkeel::headless_window();
  window.request_frame_rate = vkeel::android_window(reinterpret_cast<ANativeWindow*>(&game)).request_frame_rate;
  votes.clear();
  for (const double target : {60.0, 60.0, 30.0, 0.0}) {
    if (votes.size() < 2) game.loop.attach(window);
    game.loop.set_target_fps(target);
    game.play(0, 6);
  }
  CHECK(votes == std::vector{60.0F, 0.0F, 60.0F, 30.0F, 0.0F});
}

TEST_CASE("an engine with its own submits paces with the pacer and the feedback alone") {
  const Game phone{by_timing, "", {}};
  const vkeel::Gpu& gpu = phone.context.gpu();
  vkeel::Progress progress = test::must(vkeel::Progress::create(gpu, gpu.graphics));
  vkeel::Swapchain swapchain{gpu, progress};
  swapchain.attach(vkeel::headless_window());
  test::must(swapchain.prepare());
  vkeel::Pacer pacer{{.target_fps = 20}};
  vkeel::PresentFeedback feedback{gpu};
  CHECK_FALSE(feedback.choose(swapchain.surface()));
  feedback.attach(swapchain.info().handle);

  const auto pool = gpu.device.createCommandPoolUnique(
      {vk::CommandPoolCreateFlagBits::eResetCommandBuffer, gpu.graphics.family}, nullptr, gpu.dispatch());
  const vk::CommandBuffer commands =
      gpu.device.allocateCommandBuffers({*pool, vk::CommandBufferLevel::ePrimary, 1}, gpu.dispatch())[0];
  vkeel::FrameStatistics statistics;
  for (int i = 0; i < 40; ++i) {
    const vkeel::SwapchainImage image = test::must(swapchain.acquire());
    feedback.poll(pacer);
    while (const vkeel::PacerWait wait = pacer.advise(phone.now())) feedback.wait(pacer, wait.until);
    const std::uint64_t id = pacer.begin(phone.now()).id;
    commands.begin(vk::CommandBufferBeginInfo{}, gpu.dispatch());
    pipeline_barrier(gpu, commands, vkeel::image_barrier(image.image, {image.wait.stages}, vkeel::use::present));
    commands.end(gpu.dispatch());
    const vkeel::Ticket ticket =
        test::must(progress.submit({.commands = commands, .waits = image.wait, .signals = image.signal}));
    const vkeel::PresentAdvice advice = pacer.submitted(id, phone.now());
    test::must(swapchain.present(image, ticket, feedback.before_present(pacer, id, advice)));
    feedback.presented(id);
    test::must(progress.wait(ticket));
    pacer.gpu_done(id, phone.now(), {});
    while (const auto record = pacer.take_record()) statistics.add(*record);
  }
  CHECK(statistics.measured > 30);
  CHECK(statistics.fps() == Approx(20).epsilon(0.02));
}

}  // namespace
}  // namespace pacing_tests
