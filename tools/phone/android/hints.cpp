// Performance hints. They are recorded for the report, and change no clock.
#include <cerrno>

#include "ndk.hpp"

namespace phone {
namespace {

/// A script's `reset` ends every session, so a handle is a number, from 1.
using Session = std::uintptr_t;
/// A closed session stays in the report until so many more have been made.
constexpr Session remembered = 16;

/// `AWorkDuration`.
struct WorkDuration {
  Nanos start = 0;
  Nanos total = 0;
  Nanos cpu = 0;
  Nanos gpu = 0;
};

/// Gives 0 or an errno, as the NDK does. Like Android, it aborts on a session that is none.
template <class Change>
int change_session(const char* name, Session handle, bool is_valid, const Change& change) {
  const Serving phone{name};
  const auto found = phone->services.sessions.find(handle);
  if (found == phone->services.sessions.end() || found->second.is_closed) std::abort();
  if (!is_valid) return EINVAL;
  if (phone->services.hints == Services::Hints::failing) return EPIPE;
  change(found->second);
  return 0;
}

int report_work(const char* name, Session handle, const WorkDuration& work, bool is_valid) {
  return change_session(name, handle, is_valid && work.total > 0, [&](HintSession& session) {
    ++session.reports;
    session.reports_over_target += work.total > session.target ? 1 : 0;
    session.last_total = work.total;
    session.last_cpu = work.cpu;
    session.last_gpu = work.gpu;
  });
}

int give_notice(const char* name, Session handle) {
  return change_session(name, handle, true, [](HintSession& session) { ++session.notices; });
}

}  // namespace

PHONE_NDK(33, APerformanceHint_getManager, [] { return static_cast<void*>(&process); })
PHONE_NDK(33, APerformanceHint_getPreferredUpdateRateNanos, [](void*) { return Nanos{16'666'666}; })
PHONE_NDK(33, APerformanceHint_createSession, [](void*, const std::int32_t* threads, std::size_t count, Nanos target) {
  const Serving phone{name};
  if (phone->services.hints == Services::Hints::off || count == 0 || target < 0) return Session{0};
  auto& all = phone->services.sessions;
  const Session handle = all.empty() ? 1 : all.rbegin()->first + 1;
  all[handle] = {.threads = {threads, threads + count}, .target = target};
  std::erase_if(all, [&](const auto& each) { return each.second.is_closed && each.first + remembered <= handle; });
  return handle;
})
PHONE_NDK(33, APerformanceHint_updateTargetWorkDuration, [](Session handle, Nanos target) {
  return change_session(name, handle, target > 0 || (target == 0 && is_from_level(36)), [&](HintSession& session) {
    session.target_changes += session.target != target ? 1 : 0;
    session.target = target;
  });
})
PHONE_NDK(33, APerformanceHint_reportActualWorkDuration,
          [](Session handle, Nanos total) { return report_work(name, handle, {0, total, total, 0}, true); })
PHONE_NDK(33, APerformanceHint_closeSession, [](Session handle) {
  const Serving phone{name};
  if (phone->services.sessions.contains(handle)) phone->services.sessions[handle].is_closed = true;
})
PHONE_NDK(34, APerformanceHint_setThreads, [](Session handle, const std::int32_t* threads, std::size_t count) {
  return change_session(name, handle, count != 0,
                        [&](HintSession& session) { session.threads.assign(threads, threads + count); });
})
PHONE_NDK(35, APerformanceHint_setPreferPowerEfficiency, [](Session handle, bool prefers) {
  return change_session(name, handle, true, [&](HintSession& session) { session.prefers_efficiency = prefers; });
})
PHONE_NDK(35, AWorkDuration_create, [] { return new WorkDuration; })
PHONE_NDK(35, AWorkDuration_release, [](WorkDuration* work) { delete work; })
PHONE_NDK(35, AWorkDuration_setWorkPeriodStartTimestampNanos,
          [](WorkDuration* work, Nanos time) { work->start = time; })
PHONE_NDK(35, AWorkDuration_setActualTotalDurationNanos, [](WorkDuration* work, Nanos time) { work->total = time; })
PHONE_NDK(35, AWorkDuration_setActualCpuDurationNanos, [](WorkDuration* work, Nanos time) { work->cpu = time; })
PHONE_NDK(35, AWorkDuration_setActualGpuDurationNanos, [](WorkDuration* work, Nanos time) { work->gpu = time; })
PHONE_NDK(35, APerformanceHint_reportActualWorkDuration2, [](Session handle, const WorkDuration* work) {
  return report_work(name, handle, *work,
                     work->start > 0 && work->cpu >= 0 && work->gpu >= 0 && work->cpu + work->gpu > 0);
})
PHONE_NDK(36, APerformanceHint_notifyWorkloadIncrease,
          [](Session handle, bool, bool, const char*) { return give_notice(name, handle); })
PHONE_NDK(36, APerformanceHint_notifyWorkloadReset,
          [](Session handle, bool, bool, const char*) { return give_notice(name, handle); })
PHONE_NDK(36, APerformanceHint_notifyWorkloadSpike,
          [](Session handle, bool, bool, const char*) { return give_notice(name, handle); })
// 0 is sessions, and 1 power efficiency.
PHONE_NDK(36, APerformanceHint_isFeatureSupported, [](std::int32_t feature) {
  const Serving phone{name};
  return phone->services.hints != Services::Hints::off && (feature == 0 || feature == 1);
})

}  // namespace phone
