// Android's performance hints and thermal headroom, for a model to answer.
#pragma once

#include <cerrno>
#include <cstdint>
#include <map>
#include <thread>
#include <vkeel/core/system_facts.hpp>

namespace tools {

/// One at a time.
class ModelServices {
 public:
  struct Report {
    vkeel::Duration target{};
    vkeel::Duration total{};
    vkeel::Duration gpu{};
  };

  int api_level;
  std::function<double()> headroom = [] { return 0.4; };
  float throttles_at = 0.85F;
  bool drops_split_reports = false;  ///< `APerformanceHint_reportActualWorkDuration2` does nothing.
  std::function<void(const Report&)> on_report = [](const Report&) {};
  int sessions = 0;       ///< Made so far.
  int dead_sessions = 0;  ///< Those up to this one give `EPIPE`.
  std::thread::id session_thread;

  explicit ModelServices(int level) : api_level(level) {
    self = this;
    add_hints();
    add_thermal();
  }
  ModelServices(const ModelServices&) = delete;
  ModelServices& operator=(const ModelServices&) = delete;
  ~ModelServices() = default;

  void offer_to(vkeel::SystemFacts& system) {
    system.android_api_level = api_level;
    system.ndk_function = [this](const char* name) {
      const auto found = functions_.find(name);
      return found != functions_.end() ? found->second : nullptr;
    };
  }

 protected:
  void add(int level, const char* name, auto function) {
    if (api_level >= level) functions_[name] = reinterpret_cast<void*>(+function);
  }

 private:
  struct Threshold {
    float headroom;
    int status;
  };

  static inline ModelServices* self = nullptr;

  static int report(std::intptr_t session, vkeel::Duration total, vkeel::Duration gpu) {
    if (session <= self->dead_sessions) return EPIPE;
    self->on_report({self->target_, total, gpu});
    return 0;
  }

  void add_hints() {
    using Nanoseconds = std::int64_t;
    add(33, "APerformanceHint_getManager", []() -> void* { return self; });
    add(33, "APerformanceHint_createSession", [](void*, const std::int32_t*, std::size_t, Nanoseconds target) {
      self->target_ = vkeel::Duration{target};
      self->session_thread = std::this_thread::get_id();
      return std::intptr_t{++self->sessions};
    });
    add(33, "APerformanceHint_closeSession", [](std::intptr_t) {});
    add(33, "APerformanceHint_updateTargetWorkDuration",
        [](std::intptr_t, Nanoseconds target) { return self->target_ = vkeel::Duration{target}, 0; });
    add(33, "APerformanceHint_reportActualWorkDuration",
        [](std::intptr_t session, Nanoseconds total) { return report(session, vkeel::Duration{total}, {}); });
    add(35, "AWorkDuration_create", [] { return &self->work_; });
    add(35, "AWorkDuration_release", [](Report*) {});
    add(35, "AWorkDuration_setWorkPeriodStartTimestampNanos", [](Report*, Nanoseconds) {});
    add(35, "AWorkDuration_setActualCpuDurationNanos", [](Report*, Nanoseconds) {});
    add(35, "AWorkDuration_setActualTotalDurationNanos",
        [](Report* work, Nanoseconds time) { work->total = vkeel::Duration{time}; });
    add(35, "AWorkDuration_setActualGpuDurationNanos",
        [](Report* work, Nanoseconds time) { work->gpu = vkeel::Duration{time}; });
    add(35, "APerformanceHint_reportActualWorkDuration2", [](std::intptr_t session, Report* work) {
      return self->drops_split_reports ? 0 : report(session, work->total, work->gpu);
    });
  }

  void add_thermal() {
    add(30, "AThermal_acquireManager", []() -> void* { return self; });
    add(30, "AThermal_releaseManager", [](void*) {});
    add(31, "AThermal_getThermalHeadroom", [](void*, int) { return static_cast<float>(self->headroom()); });
    // At level 35 the manager owns a list that never changes. From 36 the caller owns a new one.
    add(35, "AThermal_getThermalHeadroomThresholds", [](void*, const Threshold** list, std::size_t* count) {
      if (!self->threshold_) self->threshold_ = {self->throttles_at, 2};
      *list = self->api_level == 35 ? &*self->threshold_ : new Threshold[1]{{self->throttles_at, 2}};
      return *count = 1, 0;
    });
  }

  std::map<std::string_view, void*> functions_;
  vkeel::Duration target_{};
  Report work_;
  std::optional<Threshold> threshold_;
};

}  // namespace tools
