// The game's time is real time, and a loop that draws nothing does not spin.
#include <vkeel/vkeel.hpp>

#include "timed_game.hpp"

namespace game_time_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using test::must;
using vkeel::Duration;
using vkeel::FeedbackSource;
using vkeel::Time;

constexpr FeedbackSource sources[] = {FeedbackSource::display_timing, FeedbackSource::present_wait,
                                      FeedbackSource::clock};
test::TimedDisplay sixty_hertz() { return {test::period_at(60), 2ms}; }

struct Speed {
  double game = 0;  ///< Seconds of game time for each real second.
  double fps = 0;
};

/// Plays 200 frames after 100 to settle. `during` runs in each, and says whether to present it.
Speed speed_of(test::TimedGame& game, const std::function<bool(int)>& during) {
  game.play(100);
  const Time start = game.driver.now;
  Duration played{};
  for (int i = 0; i < 200; ++i) {
    const vkeel::Frame frame = must(game.loop.begin());
    played += frame.time_step();
    game.work.spend(game.driver);
    if (during(i)) game.loop.present(frame);
  }
  const std::chrono::duration<double> real = game.driver.now - start;
  return {played / real, 200 / real.count()};
}

TEST_CASE("when every frame takes over 100 ms, each step is 100 ms") {
  for (const double target : {0.0, 60.0}) {
    for (const FeedbackSource source : sources) {
      INFO(target, " fps by ", to_string(source));
      test::TimedGame game{source, sixty_hertz(), {.target_fps = target}, {130ms, 1ms}};
      game.play(5);
      for (int i = 0; i < 10; ++i) {
        const vkeel::Frame frame = must(game.loop.begin());
        CHECK(frame.time_step() == 100ms);
        game.work.spend(game.driver);
        game.loop.present(frame);
      }
    }
  }
}

TEST_CASE("when every tick takes over 100 ms, each step is 100 ms") {
  test::TimedGame game{FeedbackSource::clock, sixty_hertz(), {}, {}};
  vkeel::SimulationPacer ticks = game.loop.simulation();
  CHECK(ticks.begin().step == 0ms);
  for (int i = 0; i < 5; ++i) {
    game.driver.now += 101ms;
    CHECK(ticks.begin().step == 100ms);
  }
}

TEST_CASE("the first step is not the time since boot, nor that since pacing was last on") {
  test::TimedGame game{FeedbackSource::display_timing, sixty_hertz(), {}, {1ms, 1ms}};
  CHECK(must(game.loop.begin()).time_step() == 0ms);
  for (const double target : {60.0, 0.0, 60.0}) {
    game.loop.set_target_fps(target);
    CHECK(must(game.loop.begin()).time_step() < 40ms);
    game.play(50);
  }
}

TEST_CASE("while the swapchain is rebuilt in every frame, the cap holds and the game keeps its speed") {
  for (const FeedbackSource source : sources) {
    INFO(to_string(source));
    test::TimedGame game{source, sixty_hertz(), {.target_fps = 30, .pacing = {.refresh_rate = 60}}, {1ms, 1ms}};
    const Speed speed = speed_of(game, [&](int frame) {
      game.loop.set_swapchain_options({.clipped = frame % 2 != 0});
      return true;
    });
    CHECK(game.display().swapchains >= 200);
    CHECK(speed.game == Approx(1).epsilon(0.02));
    CHECK(speed.fps == Approx(30).epsilon(0.02));
  }
}

TEST_CASE("the game keeps its speed when frames are dropped, and when they come faster than a cap that is off") {
  for (const FeedbackSource source : sources) {
    INFO(to_string(source));
    {
      test::TimedGame game{source, sixty_hertz(), {.target_fps = 30, .pacing = {.refresh_rate = 60}}, {1ms, 1ms}};
      CHECK(speed_of(game, [](int frame) { return frame % 3 != 0; }).game == Approx(1).epsilon(0.02));
    }
    test::TimedGame game{source,
                         {test::period_at(144), 1ms},
                         {.target_fps = 60, .pacing = {.mode = vkeel::PacingMode::off}},
                         {1ms, 1ms}};
    CHECK(speed_of(game, [](int) { return true; }).game == Approx(1).epsilon(0.02));
  }
}

TEST_CASE("where clocks scale, a cool phone sheds pixels for GPU load however long it has run") {
  const vkeel::PacingOptions pacing{.fixed_clocks = false, .render_scale = {.least = 0.5}};
  test::TimedGame game{FeedbackSource::display_timing, sixty_hertz(), {.target_fps = 60, .pacing = pacing}, {2ms, 5ms}};
  game.play(900);
  std::size_t first = 0;
  for (int i = 0; i < 400; ++i) {
    game.work.gpu = vkeel::detail::scaled(22ms, game.loop.pacing().render_scale.pixels());
    const std::size_t frame = game.play(1);
    if (i == 100) first = frame;
  }
  CHECK(game.loop.pacing().render_scale.pixels() < 0.75);
  CHECK(cadence_of(game.display(), first).fps == Approx(60).epsilon(0.01));
}

/// What goes wrong from the tenth frame on, for good.
enum class Trouble : unsigned char { no_window, device_lost, out_of_memory, out_of_date, not_ready };

/// Of 100 passes of a loop that ignores all but a frame.
void check_sleeps(Trouble trouble, const std::function<void(const vkeel::Gpu&, const vkeel::Window&, bool&)>& run) {
  test::TimedDriver driver;
  const vkeel::Gpu gpu = driver.gpu(FeedbackSource::clock);
  constexpr VkResult results[] = {VK_ERROR_SURFACE_LOST_KHR, VK_ERROR_DEVICE_LOST, VK_ERROR_OUT_OF_HOST_MEMORY,
                                  VK_ERROR_OUT_OF_DATE_KHR, VK_NOT_READY};
  bool has_begun = false;
  const test::Hook<&vkeel::Dispatcher::vkAcquireNextImageKHR> acquire{
      gpu, [&](auto real, auto... all) { return has_begun ? results[static_cast<int>(trouble)] : real(all...); }};
  run(gpu, driver.window(sixty_hertz()), has_begun);
  CHECK(driver.now - test::clock_start >= 980ms);
}

void check_no_call_spins(Trouble trouble, double target) {
  INFO("trouble ", static_cast<int>(trouble), " at ", target);
  check_sleeps(trouble, [&](const vkeel::Gpu& gpu, const vkeel::Window& window, bool& has_begun) {
    vkeel::FrameLoop loop{gpu, {.target_fps = target}};
    loop.attach(window);
    has_begun = true;
    for (int i = 0; i < 100; ++i) CHECK_FALSE(loop.begin());
  });
  check_sleeps(trouble, [&](const vkeel::Gpu& gpu, const vkeel::Window& window, bool& has_begun) {
    vkeel::FrameLoop loop{gpu, {.target_fps = target}};
    loop.attach(window);
    has_begun = true;
    for (int i = 0; i < 100; ++i) {
      if (const auto frame = loop.pace()) CHECK_FALSE(loop.acquire(*frame));
    }
  });
  check_sleeps(trouble, [&](const vkeel::Gpu& gpu, const vkeel::Window& window, bool& has_begun) {
    vkeel::Swapchain swapchain{gpu, [](vkeel::Ticket, Duration) { return VK_SUCCESS; }};
    swapchain.set_target_fps(target);
    swapchain.attach(window);
    has_begun = true;
    for (int i = 0; i < 100; ++i) {
      if (target == 0 || swapchain.pace()) CHECK_FALSE(swapchain.acquire());
    }
  });
}

TEST_CASE("a loop that gets no frame does not spin, whatever the reason and whichever calls it makes") {
  for (const Trouble trouble :
       {Trouble::no_window, Trouble::device_lost, Trouble::out_of_memory, Trouble::out_of_date, Trouble::not_ready}) {
    for (const double target : {0.0, 60.0}) check_no_call_spins(trouble, target);
  }
}

TEST_CASE("a paced loop that loses its window does not spin while its next frame would have been due") {
  test::TimedGame game{FeedbackSource::clock, sixty_hertz(), {.target_fps = 60}, {1ms, 1ms}};
  game.play(10);
  const test::Hook<&vkeel::Dispatcher::vkAcquireNextImageKHR> acquire{
      game.loop.gpu(), [](auto, auto...) { return VK_ERROR_SURFACE_LOST_KHR; }};
  const Time start = game.driver.now;
  for (int i = 0; i < 5; ++i) CHECK_FALSE(game.loop.begin());
  CHECK(game.driver.now - start >= 50ms);
}

TEST_CASE("a window with nothing to draw on does not sleep while its thread presents to another") {
  test::TimedGame game{FeedbackSource::clock, {test::period_at(240), 1ms}, {}, {1ms, 1ms}};
  vkeel::FrameLoop detached{game.loop.gpu()};
  vkeel::Swapchain own{game.loop.gpu(), [](vkeel::Ticket, Duration) { return VK_SUCCESS; }};
  const Speed speed = speed_of(game, [&](int) { return !detached.begin() && !own.acquire(); });
  CHECK(speed.fps > 230);
}

}  // namespace
}  // namespace game_time_tests
