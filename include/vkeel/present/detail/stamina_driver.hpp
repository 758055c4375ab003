// Drives a `Stamina` with Android's thermal headroom, and passes its hints on.
#pragma once

#include <optional>
#include <utility>

#include "../../display/stamina.hpp"
#include "../../platform/detail/clock.hpp"
#include "../../platform/detail/hint_session.hpp"
#include "../../platform/detail/thermal.hpp"
#include "../../platform/system.hpp"
#include "../pacing_options.hpp"

namespace vkeel::detail {

class StaminaDriver {
 public:
  explicit StaminaDriver(const SystemFacts& system) : system_(system) {}

  [[nodiscard]] const Stamina& stamina() const { return stamina_; }
  [[nodiscard]] const Heat& heat() const { return heat_.heat(); }

  /// Options other than `is_paced` are as in `PacingOptions`.
  void configure(const PacingOptions& options, bool is_paced) {
    if (!is_paced || !options.hints.enabled || options.hints.threads != hints_.threads) close_session();
    hints_ = options.hints;
    watches_heat_ = options.watch_heat;
    if (!watches_heat_) heat_ = {};
    if (!is_paced) stamina_ = Stamina{};
    stamina_.set_range(options.render_scale);
  }

  /// The next frame opens another, for the thread that it is on.
  void close_session() { session_.reset(); }

  /// Before the wait for a frame's start, which hides the time that these calls to other processes take.
  void update(Pacer& pacer) {
    if (!system_.ndk_function) {
      while (stamina_.update(pacer, heat())) {
      }
      return;
    }
    if (watches_heat_) read_heat();
    if (hints_.enabled && !session_) open_session(hint_for({}, scheduler_of(pacer).wanted_period(), heat()).target);
    if (session_) session_->prefer_power_efficiency(hints_.prefer_power_efficiency);
    while (const std::optional<WorkHint> hint = stamina_.update(pacer, heat())) {
      if (!session_) continue;
      session_->set_target(hints_.prefer_power_efficiency ? scheduler_of(pacer).wanted_period() : hint->target);
      session_->report(hint->start, hint->total, hint->cpu, hint->gpu);
    }
  }

  void announce(const ComingLoad& load) const {
    constexpr const char* functions[] = {"APerformanceHint_notifyWorkloadIncrease",
                                         "APerformanceHint_notifyWorkloadSpike",
                                         "APerformanceHint_notifyWorkloadReset"};
    if (session_) session_->notify(functions[static_cast<int>(load.kind)], load.cpu, load.gpu);
  }

 private:
  void open_session(Duration target) {
    std::vector<std::int32_t> threads = hints_.threads;
    std::erase(threads, this_thread_id());
    threads.push_back(this_thread_id());
    session_.emplace(system_, threads, target);
  }

  /// One call a second, so the headroom and its forecast take turns.
  void read_heat() {
    if (!thermal_) thermal_.emplace(system_);
    if (!*thermal_ || !heat_.is_due(now(system_.clock))) return;
    const bool knew = heat().headroom.has_value();
    asks_ahead_ = knew && !asks_ahead_;
    const double headroom = thermal_->headroom(asks_ahead_ ? Heat::forecast_seconds : 0);
    asks_ahead_ ? heat_.add_forecast(now(system_.clock), headroom) : heat_.add_headroom(now(system_.clock), headroom);
    if (!knew && heat().headroom) heat_.set_throttles_at(thermal_->moderate_at().value_or(0));
  }

  const SystemFacts& system_;
  Stamina stamina_;
  HeatTracker heat_;
  HintOptions hints_;
  std::optional<HintSession> session_;
  std::optional<Thermal> thermal_;
  bool watches_heat_ = false;
  bool asks_ahead_ = false;
};

}  // namespace vkeel::detail
