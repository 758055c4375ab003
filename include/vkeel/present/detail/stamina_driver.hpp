// Tells a pacer of Android's thermal headroom, and Android of each frame's work.
#pragma once

#include <optional>
#include <utility>

#include "../../core/gpu.hpp"
#include "../../display/detail/scheduler.hpp"
#include "../../display/work_hint.hpp"
#include "../../platform/detail/clock.hpp"
#include "../../platform/detail/hint_session.hpp"
#include "../../platform/detail/thermal.hpp"
#include "../../platform/system.hpp"
#include "../pacing_options.hpp"

namespace vkeel::detail {

class StaminaDriver {
 public:
  explicit StaminaDriver(const Gpu& gpu)
      : system_(gpu.system), reports_gpu_time_(!gpu.quirks().has(Quirk::split_hint_reports_dropped)) {}

  [[nodiscard]] const Heat& heat() const { return heat_.heat(); }

  void configure(const PacingOptions& options, bool is_paced, Scheduler& pacer) {
    if (!is_paced || !options.hints.enabled || options.hints.threads != hints_.threads) {
      close_session();
      next_session_at_ = {};
    }
    hints_ = options.hints;
    scales_ = options.render_scale;
    watches_heat_ = options.watch_heat && is_paced;
    if (!watches_heat_) heat_ = {};
    pacer.governor().set_conditions(is_paced ? scales_ : ScaleRange{scales_.most, scales_.most}, heat());
  }

  /// A later frame opens another, for the thread that it is on.
  void close_session() { session_.reset(); }

  /// Before the wait for a frame's start, which hides the time that these calls to other processes take.
  void update(Scheduler& pacer) {
    if (!system_.ndk_function) return;
    const Time time = now(system_.clock);
    if (watches_heat_ && heat_.is_due(time)) read_heat(time, pacer);
    if (hints_.enabled && !session_ && time >= next_session_at_) open_session(time, pacer.wanted_period());
    while (const std::optional<FrameWork> work = pacer.take_work()) {
      const WorkHint hint = hint_for(*work, pacer.wanted_period(), hints_.prefer_power_efficiency ? Heat{} : heat());
      if (session_ && !session_->report(hint.target, hint.start, hint.total, hint.cpu, hint.gpu)) close_session();
    }
    if (session_) session_->prefer_power_efficiency(hints_.prefer_power_efficiency);
  }

  void announce(const ComingLoad& load) const {
    constexpr const char* functions[] = {"APerformanceHint_notifyWorkloadIncrease",
                                         "APerformanceHint_notifyWorkloadSpike",
                                         "APerformanceHint_notifyWorkloadReset"};
    if (session_) session_->notify(functions[static_cast<int>(load.kind)], load.cpu, load.gpu);
  }

 private:
  /// A session dies with its service, and a loop may move between threads in every frame.
  static constexpr Duration between_sessions = seconds(1);
  static constexpr int readings_between_thresholds = 16;

  void open_session(Time time, Duration target) {
    next_session_at_ = time + between_sessions;
    std::vector<std::int32_t> threads = hints_.threads;
    std::erase(threads, this_thread_id());
    threads.push_back(this_thread_id());
    session_.emplace(system_, threads, target, reports_gpu_time_);
  }

  /// Calls are rationed, so the headroom and its forecast take turns.
  void read_heat(Time time, Scheduler& pacer) {
    if (!thermal_) thermal_.emplace(system_);
    if (!*thermal_) return;
    asks_ahead_ = heat().headroom && !asks_ahead_;
    const double headroom = thermal_->headroom(asks_ahead_ ? Heat::forecast_seconds : 0);
    asks_ahead_ ? heat_.add_forecast(time, headroom) : heat_.add_headroom(time, headroom);
    readings_ = heat().headroom ? readings_ + 1 : 0;
    if (readings_ % readings_between_thresholds == 1) heat_.set_throttles_at(thermal_->moderate_at().value_or(0));
    pacer.governor().set_conditions(scales_, heat());
  }

  const SystemFacts& system_;
  bool reports_gpu_time_;
  HeatTracker heat_;
  ScaleRange scales_;
  HintOptions hints_;
  std::optional<HintSession> session_;
  Time next_session_at_{};
  std::optional<Thermal> thermal_;
  std::uint64_t readings_ = 0;
  bool watches_heat_ = false;
  bool asks_ahead_ = false;
};

}  // namespace vkeel::detail
