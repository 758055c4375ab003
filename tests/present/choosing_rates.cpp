// Which rate and render scale the whole loop settles on.
#include "timed_game.hpp"

namespace choosing_rate_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using test::period_at;
using vkeel::FeedbackSource;

TEST_CASE("a GPU load that fewer pixels would hold gets the rate back, whatever had lowered it") {
  test::TimedGame game{FeedbackSource::display_timing,
                       {period_at(60), 2ms},
                       {.target_fps = 60, .pacing = {.render_scale = {.least = 0.5}}},
                       {22ms, 22ms}};
  const auto settled_rate = [&](int frames) {
    for (int i = 0; i < frames; ++i) {
      game.work.gpu = vkeel::detail::scaled(22ms, game.loop.pacing().render_scale.pixels());
      game.play(1);
    }
    return cadence_of(game.display(), game.display().presents.size() - 100).fps;
  };
  CHECK(settled_rate(900) == Approx(30));
  CHECK(game.loop.pacing().render_scale.pixels() == 1);
  game.work.cpu = 3ms;
  CHECK(settled_rate(200) == Approx(60).epsilon(0.01));
}

TEST_CASE("a display that is a little faster than the target does not halve it") {
  for (const double target : {60.0, 30.0}) {
    test::TimedGame game{FeedbackSource::display_timing, {period_at(62.9), 2ms}, {.target_fps = target}, {2ms, 2ms}};
    CHECK(game.settle_and_play(100).fps == Approx(62.9 * target / 60));
  }
}

TEST_CASE("a load that three images cannot hold gets a fourth, which goes with the cap") {
  test::TimedGame game{FeedbackSource::display_timing,
                       {.period = period_at(60), .latch = 6ms, .most_images = 8},
                       {.target_fps = 60},
                       {4ms, 4ms}};
  game.play(300);
  CHECK(game.loop.swapchain().images.size() == 3);
  game.work = {13'300us, 13'300us};
  CHECK(game.settle_and_play().fps == Approx(60).epsilon(0.005));
  CHECK(game.loop.swapchain().images.size() == 4);
  game.loop.set_target_fps(0);
  game.play(2);
  CHECK(game.loop.swapchain().images.size() == 3);
}

/// What a system does with the presents of a covered window.
enum class Covered : unsigned char { holds_them, shows_one_a_second, never_tells_of_them };

double rate_after(Covered how, double told_rate, vkeel::Duration resized_at) {
  test::TimedGame game{FeedbackSource::present_wait,
                       {period_at(60), 2ms},
                       {.target_fps = 60, .pacing = {.refresh_rate = told_rate}},
                       {4ms, 5ms}};
  game.play(600);
  const vkeel::Time start = game.driver.now;
  const test::Hook<&vkeel::Dispatcher::vkWaitForPresentKHR> wait{
      game.loop.gpu(), [&](auto real, auto device, auto swapchain, auto id, auto timeout) {
        return real(device, swapchain,
                    how == Covered::never_tells_of_them && game.driver.now < start + 5s ? UINT64_MAX : id, timeout);
      }};
  if (how == Covered::holds_them) game.display().covered_until = start + 5s;
  if (how == Covered::shows_one_a_second) game.display().stride = 60;
  while (game.driver.now < start + 5s) {
    if (game.driver.now >= start + resized_at) game.display().size = {80, 80};
    const vkeel::Outcome<vkeel::Frame> frame = game.loop.begin();
    game.work.spend(game.driver);
    if (frame) game.loop.present(*frame);
  }
  game.display().stride = 1;
  game.display().presents.back().shown = std::min(game.display().presents.back().shown, game.driver.now);
  game.display().first_of_swapchain = game.display().presents.size();
  return cadence_of(game.display(), game.play(900)).fps;
}

TEST_CASE("after a window was covered and resized, present wait holds the target") {
  for (const Covered how : {Covered::holds_them, Covered::shows_one_a_second, Covered::never_tells_of_them}) {
    for (const double told_rate : {0.0, 60.0}) {
      for (const vkeel::Duration resized_at : {0ms, 700ms, 4900ms}) {
        INFO("way ", static_cast<int>(how), ", ", told_rate, " Hz told, resized at ", resized_at / 1ms);
        CHECK(rate_after(how, told_rate, resized_at) == Approx(60).epsilon(0.02));
      }
    }
  }
}

TEST_CASE("a swapchain that gives no image for a second is replaced, and then the surface") {
  for (const bool is_surface_stuck : {false, true}) {
    test::TimedGame game{FeedbackSource::clock, {period_at(60), 2ms}, {}, {1ms, 1ms}};
    int surfaces = 0;
    game.loop.attach({.create_surface = [&](const vkeel::SurfaceRequest& request, VkSurfaceKHR* surface) {
      ++surfaces;
      return test::TimedDriver::window_on(0).create_surface(request, surface);
    }});
    game.play(20);
    game.display().is_stuck = true;
    const test::Hook<&vkeel::Dispatcher::vkAcquireNextImageKHR> acquire{
        game.loop.gpu(), [&](auto real, auto... all) {
          game.display().is_stuck = game.display().is_stuck || (is_surface_stuck && surfaces == 1);
          return real(all...);
        }};
    const vkeel::Time start = game.driver.now;
    while (!game.loop.begin() && game.driver.now < start + 10s) continue;
    CHECK(game.driver.now - start < (is_surface_stuck ? 4s : 2s));
    CHECK(surfaces == (is_surface_stuck ? 2 : 1));
  }
}

TEST_CASE("the caps are known after prepare") {
  for (const FeedbackSource source : {FeedbackSource::display_timing, FeedbackSource::clock}) {
    test::TimedGame game{source, {period_at(120), 2ms}, {.target_fps = 60, .pacing = {.refresh_rate = 120}}, {}};
    test::must(game.loop.prepare());
    CHECK(game.loop.pacing().caps().size() == 6);
  }
}

}  // namespace
}  // namespace choosing_rate_tests
