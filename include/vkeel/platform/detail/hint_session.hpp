// A session of Android's performance hints. Where a function is missing or fails, the call does nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "../../core/detail/pinned.hpp"
#include "ndk_function.hpp"

namespace vkeel::detail {

class HintSession : Pinned {
 public:
  HintSession(const SystemFacts& system, const std::vector<std::int32_t>& threads, Duration target,
              bool reports_gpu_time)
      : system_(system), target_(target) {
    void* (*manager)() = nullptr;
    void* (*create)(void*, const std::int32_t*, std::size_t, std::int64_t) = nullptr;
    if (!find("APerformanceHint_getManager", manager) || !find("APerformanceHint_createSession", create) ||
        !find("APerformanceHint_updateTargetWorkDuration", set_target_) ||
        !find("APerformanceHint_reportActualWorkDuration", report_) || !find("APerformanceHint_closeSession", close_))
      return;
    // Android aborts on a null manager or session.
    if (void* const found = manager()) session_ = create(found, threads.data(), threads.size(), target.count());
    void* (*create_work)() = nullptr;
    if (session_ != nullptr && reports_gpu_time && find("AWorkDuration_create", create_work) &&
        find("AWorkDuration_release", release_) && find("AWorkDuration_setWorkPeriodStartTimestampNanos", set_start_) &&
        find("AWorkDuration_setActualTotalDurationNanos", set_total_) &&
        find("AWorkDuration_setActualCpuDurationNanos", set_cpu_) &&
        find("AWorkDuration_setActualGpuDurationNanos", set_gpu_) &&
        find("APerformanceHint_reportActualWorkDuration2", report_parts_))
      work_ = create_work();
  }
  ~HintSession() {
    if (work_ != nullptr) release_(work_);
    if (session_ != nullptr) close_(session_);
  }

  /// False if the session has died. One that could not be made stays silent.
  [[nodiscard]] bool report(Duration target, Time start, Duration total, Duration cpu, Duration gpu) {
    if (session_ == nullptr) return true;
    // Each change is a call to another process, so one of less than a hundredth is left out.
    if (100 * std::chrono::abs(target - target_) >= target_) {
      target_ = target;
      if (set_target_(session_, target.count()) != 0) return false;
    }
    if (work_ == nullptr) return report_(session_, cpu.count()) == 0;
    set_start_(work_, start.time_since_epoch().count());
    set_total_(work_, total.count());
    set_cpu_(work_, cpu.count());
    set_gpu_(work_, gpu.count());
    return report_parts_(session_, work_) == 0;
  }

  void prefer_power_efficiency(bool prefers) {
    int (*set)(void*, bool) = nullptr;
    if (session_ != nullptr && std::exchange(prefers_efficiency_, prefers) != prefers &&
        find("APerformanceHint_setPreferPowerEfficiency", set))
      set(session_, prefers);
  }

  /// Calls one of the `APerformanceHint_notifyWorkload` functions.
  void notify(const char* function, bool cpu, bool gpu) const {
    int (*call)(void*, bool, bool, const char*) = nullptr;
    if (session_ != nullptr && find(function, call)) call(session_, cpu, gpu, "vkeel");
  }

 private:
  using Setter = void (*)(void*, std::int64_t);

  template <class Function>
  bool find(const char* name, Function*& function) const {
    return find_ndk_function(system_, name, function);
  }

  const SystemFacts& system_;
  Duration target_;
  void* session_ = nullptr;
  void* work_ = nullptr;
  bool prefers_efficiency_ = false;
  int (*set_target_)(void*, std::int64_t) = nullptr;
  int (*report_)(void*, std::int64_t) = nullptr;
  int (*report_parts_)(void*, void*) = nullptr;
  void (*close_)(void*) = nullptr;
  void (*release_)(void*) = nullptr;
  Setter set_start_ = nullptr;
  Setter set_total_ = nullptr;
  Setter set_cpu_ = nullptr;
  Setter set_gpu_ = nullptr;
};

}  // namespace vkeel::detail
