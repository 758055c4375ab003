// A random game on a random system. One seed gives one game, with any standard library.
#pragma once

#include <random>
#include <sstream>
#include <vector>
#include <vkeel/present/pacing_options.hpp>

namespace games {

enum class Load : unsigned char { light, cpu_heavy, gpu_heavy };
/// What happens before a scene. Its refresh rate and its target may differ from the last one's too.
enum class Event : unsigned char { none, resize, freeze, background, cover_and_resize };
enum class Heat : unsigned char { cool, follows_load, always_warm, unknown, answers_slowly };
enum class Records : unsigned char { all, half_lost, every_other_lost, every_third_zero };
enum class Timestamps : unsigned char { good, none, some_zero };

struct Scene {
  Event event = Event::none;
  double hz = 60;
  double target = 60;
  Load load = Load::light;
  double cpu = 0.2;  ///< This and the next are shares of the target's interval, at the top clocks.
  double gpu = 0.2;
};

struct Game {
  unsigned seed = 0;
  int api_level = 0;  ///< 0 for a desktop.
  vkeel::FeedbackSource desktop_source = vkeel::FeedbackSource::present_wait;
  bool rounds_rate = false;  ///< A desktop's window tells its rate in whole hertz.
  double latch = 0.3;        ///< Before each refresh, as a share of the fastest one's period.
  bool scales_clocks = false;
  Heat heat = Heat::cool;
  Records records = Records::all;
  Timestamps timestamps = Timestamps::good;
  bool wakes_late = false;  ///< By up to 1 ms, and otherwise 0.1.
  bool has_render_scale = false;
  bool has_own_submits = false;  ///< It takes `Swapchain`.
  double noise = 0.03;           ///< Work varies by this share either way.
  int side_windows = 0;          ///< Each has 0.5 ms of work.
  double side_target = 0;        ///< 0 for the scene's.
  bool is_side_covered = false;  ///< The first of them, for good.
  std::vector<Scene> scenes{};
};

inline Game random_game(unsigned seed) {
  std::mt19937 random{seed};
  const auto pick = [&]<class T>(std::initializer_list<T> choices) {
    return std::data(choices)[random() % choices.size()];
  };
  const auto one_in = [&](unsigned count) { return random() % count == 0; };
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  using enum vkeel::FeedbackSource;

  Game game{seed, pick({0, 0, 0, 0, 0, 24, 28, 29, 30, 31, 33, 34, 35, 36, 37})};
  game.timestamps = pick({Timestamps::good, Timestamps::good, Timestamps::none, Timestamps::some_zero});
  game.records = pick({Records::all, Records::all, Records::all, Records::half_lost, Records::every_other_lost,
                       Records::every_third_zero});
  game.wakes_late = one_in(3);
  game.has_render_scale = one_in(2);
  game.has_own_submits = one_in(4);
  game.noise = pick({0.03, 0.1});
  if (game.api_level == 0) {
    game.desktop_source = pick({present_wait, present_wait, present_wait, display_timing, clock});
    game.rounds_rate = one_in(2);
    game.latch = between(0.05, 0.5);
    game.side_windows = one_in(4) ? pick({1, 1, 2, 4, 7}) : 0;
    game.side_target = pick({0.0, 30.0});
    game.is_side_covered = one_in(3);
  } else {
    game.latch = between(0.3, 0.94);
    game.scales_clocks = !one_in(4);
    game.heat = pick({Heat::cool, Heat::follows_load, Heat::always_warm, Heat::unknown, Heat::answers_slowly});
  }

  // Before level 29 a phone has one refresh rate.
  const bool has_one_rate = game.api_level != 0 && game.api_level < 29;
  const auto any_hz = [&] {
    return has_one_rate ? pick({59.94, 60.0, 62.9}) : pick({59.94, 60.0, 60.0, 62.9, 90.0, 120.0, 120.0, 144.0});
  };
  const auto any_target = [&] { return pick({30.0, 40.0, 60.0, 60.0, 60.0, 90.0, 120.0, vkeel::match_display}); };
  Scene scene{.hz = any_hz(), .target = any_target()};
  for (int i = 0; i < 5; ++i) {
    scene.load = pick({Load::light, Load::light, Load::cpu_heavy, Load::gpu_heavy});
    scene.cpu = scene.load == Load::cpu_heavy ? 4.0 / 3 : between(0.05, 0.45);
    scene.gpu = scene.load == Load::gpu_heavy ? 4.0 / 3 : between(0.05, 0.45);
    game.scenes.push_back(scene);
    const Event hiding = game.api_level == 0 ? Event::cover_and_resize : Event::background;
    scene.event = pick({Event::none, Event::none, Event::resize, Event::freeze, Event::background, hiding});
    if (one_in(4) && !has_one_rate) scene.hz = any_hz();
    if (one_in(4)) scene.target = any_target();
  }
  return game;
}

/// Each is this game with one thing less.
inline std::vector<Game> simpler_games(const Game& game) {
  std::vector<Game> all;
  const auto without = [&](auto Game::* member) {
    if (game.*member != Game{}.*member) all.emplace_back(game).*member = Game{}.*member;
  };
  for (std::size_t i = game.scenes.size(); i-- > 0 && game.scenes.size() > 1;) {
    std::vector<Scene>& scenes = all.emplace_back(game).scenes;
    scenes.erase(scenes.begin() + static_cast<std::ptrdiff_t>(i));
  }
  for (std::size_t i = 0; i < game.scenes.size(); ++i) {
    if (game.scenes[i].event != Event::none) all.emplace_back(game).scenes[i].event = Event::none;
  }
  const auto without_each = [&](auto... members) { (without(members), ...); };
  without_each(&Game::side_windows, &Game::side_target, &Game::is_side_covered, &Game::heat, &Game::records,
               &Game::timestamps, &Game::wakes_late, &Game::has_render_scale, &Game::has_own_submits,
               &Game::scales_clocks, &Game::rounds_rate, &Game::noise);
  return all;
}

inline std::string describe(const Game& game) {
  std::ostringstream text;
  text.precision(3);
  const auto say = [&](auto which, std::initializer_list<const char*> words) {
    text << std::data(words)[static_cast<std::size_t>(which)];
  };
  game.api_level != 0 ? text << "API level " << game.api_level : text << to_string(game.desktop_source);
  text << ", latch " << game.latch << ", noise " << game.noise;
  say(game.rounds_rate, {"", ", rate rounded"});
  say(game.scales_clocks, {"", ", clocks scale"});
  say(game.heat, {"", ", heat follows load", ", always warm", ", heat unknown", ", heat answers slowly"});
  say(game.records, {"", ", half the records lost", ", every other record lost", ", every third record 0"});
  say(game.timestamps, {"", ", no timestamps", ", some timestamps 0"});
  say(game.wakes_late, {"", ", wakes late"});
  say(game.has_render_scale, {"", ", render scale"});
  say(game.has_own_submits, {"", ", own submits"});
  if (game.side_windows > 0) {
    text << ", " << game.side_windows << " more windows";
    say(game.side_target > 0, {"", " at 30"});
    say(game.is_side_covered, {"", ", one covered"});
  }
  for (const Scene& scene : game.scenes) {
    say(scene.event, {"; ", "; resize, ", "; freeze, ", "; background, ", "; cover and resize, "});
    text << std::min(scene.target, scene.hz) << " on " << scene.hz << " Hz, CPU " << scene.cpu << ", GPU " << scene.gpu;
  }
  return text.str();
}

}  // namespace games
