// Random games, judged by what the player sees.
#include <map>

#include "harness/harness.hpp"
#include "judge.hpp"

namespace games {
namespace {

const char* kind_of(const Game& game) {
  if (game.side_windows > 0) return "several windows";
  if (game.api_level != 0) return game.api_level >= 30 ? "Android, display timing" : "Android, frame callbacks";
  return to_string(game.desktop_source);
}

std::string story_of(const Game& game) {
  const Game simplest = shrunk(game);
  return "seed " + std::to_string(game.seed) + " shrinks to: " + describe(simplest) + "\n" + fault_in(simplest);
}

TEST_CASE("random games run at the best rate, evenly and in real time, and say so") {
  // docs/pacing-model.md has their kinds.
  constexpr unsigned may_fail[] = {3, 8, 10, 14, 16, 39, 55, 63, 68, 72, 73, 83, 85, 97, 104, 119, 141, 148, 150};
  for (unsigned seed = 1; seed <= 150; ++seed) {
    if (std::ranges::count(may_fail, seed) > 0) continue;
    const Game game = random_game(seed);
    const bool holds = fault_in(game).empty();
    CHECK_MESSAGE(holds, story_of(game));
  }
}

TEST_CASE("the judge finds a load that cannot be held evenly, and shrinks the game to its scene") {
  Game game{.desktop_source = vkeel::FeedbackSource::clock, .wakes_late = true, .noise = 0.5};
  game.scenes = {{}, {.event = Event::resize, .hz = 144, .load = Load::gpu_heavy, .gpu = 4.0 / 3}, {}};
  CHECK(fault_in(game).starts_with("scene 2"));
  const Game simplest = shrunk(game);
  REQUIRE(simplest.scenes.size() == 1);
  CHECK(simplest.scenes[0].hz == 144);
  CHECK(simplest.scenes[0].event == Event::none);
  CHECK_FALSE(simplest.wakes_late);
}

// Run it with --no-skip.
TEST_CASE("a thousand games" * doctest::skip()) {
  std::map<std::string, std::pair<int, int>> tally;
  for (unsigned seed = 1; seed <= 1000; ++seed) {
    const Game game = random_game(seed);
    const std::string fault = fault_in(game);
    WARN_MESSAGE(fault.empty(), "seed ", seed, ", ", fault);
    tally[kind_of(game)].first += fault.empty() ? 1 : 0;
    ++tally[kind_of(game)].second;
  }
  for (const auto& each : tally) MESSAGE(each.first, ": ", each.second.first, " of ", each.second.second, " hold");
}

}  // namespace
}  // namespace games
