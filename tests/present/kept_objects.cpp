// How long the objects of `per_swapchain` live.
#include <vkeel/vkeel.hpp>

#include "harness/frames.hpp"
#include "timed_game.hpp"

namespace kept_object_tests {
namespace {

using namespace std::chrono_literals;
using test::must;

struct Game : test::TimedGame {
  test::Tracked tracked;
  int made = 0;

  explicit Game(std::uint32_t in_flight = 2)
      : TimedGame(vkeel::FeedbackSource::clock, {test::period_at(60), 2ms}, {.frames_in_flight = in_flight}, {}) {}

  void ask(const vkeel::Frame& frame, std::uint32_t key) {
    const auto make = [&](const vkeel::SwapchainInfo&) { return ++made, std::pair{key, tracked.token}; };
    CHECK(frame.per_swapchain(key, make).first == key);
  }
  void draw(int frames, const std::function<void(const vkeel::Frame&)>& record) {
    for (int i = 0; i < frames; ++i) {
      const vkeel::Frame frame = must(loop.begin());
      record(frame);
      must(loop.present(frame));
    }
  }
};

TEST_CASE("objects that each frame asks for outlast any number of calls that present nothing") {
  Game game;
  const auto both = [&](const vkeel::Frame& frame) { game.ask(frame, 0), game.ask(frame, 1); };
  game.draw(3, both);
  game.loop.finish();
  SUBCASE("prepare") {
    for (int i = 0; i < 100; ++i) must(game.loop.prepare());
  }
  SUBCASE("dropped frames") {
    for (int i = 0; i < 100; ++i) game.ask(must(game.loop.begin()), 1);
  }
  SUBCASE("timeouts") {
    const test::Hook<&vkeel::Dispatcher::vkAcquireNextImageKHR> late{game.loop.gpu(),
                                                                     [](auto...) { return VK_TIMEOUT; }};
    for (int i = 0; i < 100; ++i) CHECK_FALSE(game.loop.begin());
  }
  SUBCASE("frames that ask for neither") { game.play(100); }
  CHECK(game.tracked.alive() == 2);
  game.draw(3, both);
  CHECK(game.made == 2);
}

TEST_CASE("keys that take turns, such as the image's index or the slot, are each made once") {
  Game game{8};
  game.draw(100, [&](const vkeel::Frame& frame) { game.ask(frame, frame.image_index()); });
  CHECK(game.made == 3);
  game.draw(100, [&](const vkeel::Frame& frame) { game.ask(frame, frame.slot()); });
  CHECK(game.made == 8);
}

TEST_CASE("what was asked for while making an object lives as long as that object") {
  Game game;
  const auto draw_with = [&](std::uint32_t pair) {
    game.draw(100, [&](const vkeel::Frame& frame) {
      static_cast<void>(frame.per_swapchain(pair, [&](const vkeel::SwapchainInfo&) {
        game.ask(frame, 2 * pair);
        game.ask(frame, 2 * pair + 1);
        return pair;
      }));
      game.ask(frame, 99);
    });
  };
  draw_with(0);
  CHECK(game.tracked.alive() == 3);
  draw_with(1);
  CHECK(game.tracked.alive() == 3);
  CHECK(game.made == 5);
}

}  // namespace
}  // namespace kept_object_tests
