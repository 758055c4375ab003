// Plays a game, and looks at the screen and the game's clock alone. docs/pacing-model.md states what must hold.
#pragma once

#include "../cadence.hpp"
#include "player.hpp"

namespace games {

class Judge {
 public:
  explicit Judge(const Game& game) : game_(game), machine_(game) {
    const vkeel::Gpu gpu = machine_.gpu();
    for (int i = 0; i <= game.side_windows; ++i) players_.emplace_back(machine_, gpu, game.has_own_submits);
    vkeel::PacingOptions options{.gpu_timestamps = game.timestamps != Timestamps::none};
    for (Player& player : players_) player.controls().set_pacing_options(options);
    options.render_scale.least = least_pixels();
    players_[0].controls().set_pacing_options(options);
    if (game.side_windows > 0 && game.is_side_covered) display(1).covered_until = now() + 1h;
  }

  /// What went wrong first, or nothing.
  std::string play() {
    for (const Scene& scene : game_.scenes) {
      start(scene);
      play_for(40s);
      if (const std::string fault = watch(scene); !fault.empty())
        return "scene " + std::to_string(&scene - game_.scenes.data() + 1) + ": " + fault;
    }
    return {};
  }

 private:
  static constexpr Duration watched = 15s;

  [[nodiscard]] Time now() const { return machine_.driver.now; }
  [[nodiscard]] test::TimedDisplay& display(std::size_t which) { return machine_.driver.displays[which]; }
  [[nodiscard]] double least_pixels() const { return game_.has_render_scale ? 0.5 : 1; }
  [[nodiscard]] double target_of(std::size_t which, const Scene& scene) const {
    return which == 0 || game_.side_target == 0 ? scene.target : game_.side_target;
  }

  /// The fewest refreshes that give no more than a little over the target.
  static int refreshes_for(double target, Duration period) {
    return std::max(static_cast<int>(std::ceil(ratio(1s, period) / (1.06 * target))), 1);
  }

  void play_for(Duration time) {
    for (const Time end = now() + time; now() < end;) {
      for (Player& player : players_) player.draw();
    }
  }

  void start(const Scene& scene) {
    machine_.set_refresh_rate(scene.hz);
    for (std::size_t i = 0; i < players_.size(); ++i) players_[i].controls().set_target_fps(target_of(i, scene));
    const Duration interval = refreshes_for(scene.target, display(0).period) * display(0).period;
    Player& player = players_[0];
    player.cpu = scaled(interval, scene.cpu);
    player.gpu = scaled(interval, scene.gpu);

    if (scene.event == Event::freeze) machine_.driver.now += 1500ms;
    if (scene.event == Event::background) {
      player.set_attached(false);
      play_for(10s);
      player.set_attached(true);
    }
    if (scene.event == Event::cover_and_resize) {
      display(0).covered_until = now() + 5s;
      play_for(2s);
    }
    if (scene.event == Event::resize || scene.event == Event::cover_and_resize) ++display(0).size.width;
  }

  /// The shortest frame period of that display in which the work fits, with `room` times as much of it.
  Duration best_period(std::size_t which, const Scene& scene, double room) {
    const test::TimedDisplay& shown_on = display(which);
    const Duration refresh = shown_on.period;
    const Duration sides = game_.side_windows * 500us;
    const Duration cpu = scaled(players_[0].cpu + sides, room);
    const Duration gpu = scaled(Player::at_scale(players_[0].gpu, least_pixels()) + sides, room);
    const Duration late = room > 1 ? machine_.driver.sleeps_late_by : 0ms;
    // One image is on screen, so a frame has an interval for each of the others to get there.
    const Duration needed = std::max({cpu, gpu, (cpu + gpu + late + shown_on.latch) / (shown_on.most_images - 1)});
    const auto refreshes = static_cast<int>((needed + refresh - 1ns) / refresh);
    return std::max(refreshes_for(target_of(which, scene), refresh), refreshes) * refresh;
  }

  std::string watch(const Scene& scene) {
    std::vector<std::size_t> first;
    for (std::size_t i = 0; i < players_.size(); ++i) {
      first.push_back(display(i).presents.size());
      players_[i].controls().reset_statistics();
      players_[i].game_time = {};
      players_[i].told_frames = 0;
    }
    const Time start = now();
    play_for(watched);
    for (std::size_t i = 0; i < players_.size(); ++i) {
      if (display(i).covered_until > now()) continue;
      if (const std::string fault = judge(i, scene, first[i], now() - start); !fault.empty())
        return i == 0 ? fault : "window " + std::to_string(i + 1) + ": " + fault;
    }
    return {};
  }

  std::string judge(std::size_t which, const Scene& scene, std::size_t first, Duration time) {
    if (display(which).presents.size() < first + 3) return "no frames";
    Player& player = players_[which];
    const test::Cadence seen = test::cadence_of(display(which), first);
    const vkeel::FrameStatistics& statistics = player.controls().statistics();
    const auto is_near = [](double a, double b) { return std::abs(a / b - 1) <= 0.03; };
    // Where the heaviest frames come within a twentieth of fitting, either rate is right.
    const double slowest = ratio(1s, best_period(which, scene, 1.05 * (1 + game_.noise)));
    const double fastest =
        ratio(1s, refreshes_for(target_of(which, scene), display(which).period) * display(which).period);
    const bool fits = is_near(slowest, fastest);
    const double told = player.told_frames / ratio(time, 1s);

    std::ostringstream fault;
    fault.precision(3);
    if (!is_near(ratio(player.game_time, time), 1)) {
      fault << "the game runs at " << ratio(player.game_time, time) << " times its speed";
    } else if (seen.fps < 0.97 * slowest || seen.fps > 1.03 * fastest) {
      fault << seen.fps << " fps where " << slowest << " is right, at "
            << player.controls().pacing().render_scale.pixels() << " of the pixels";
    } else if (seen.uneven_percent > (fits ? 4 : 12) && slowest > 0.98 * vkeel::PacingOptions{}.slowest_fps) {
      fault << seen.uneven_percent << "% uneven at " << seen.fps << " fps";
    } else if (!is_near(told, seen.fps) || !is_near(statistics.fps(), seen.fps)) {
      fault << "it tells of " << told << " fps, and its statistics of " << statistics.fps() << ", but shows "
            << seen.fps;
    }
    return fault.str();
  }

  const Game& game_;
  Machine machine_;
  std::deque<Player> players_;
};

/// On a thread of its own, so that no game finds another's looper or windows.
inline std::string fault_in(const Game& game) {
  std::string fault;
  std::thread{[&] { fault = Judge{game}.play(); }}.join();
  return fault;
}

/// The simplest game that still goes wrong, from this one on.
inline Game shrunk(const Game& game) {
  for (const Game& simpler : simpler_games(game)) {
    if (!fault_in(simpler).empty()) return shrunk(simpler);
  }
  return game;
}

}  // namespace games
