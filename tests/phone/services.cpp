// The stand-ins for Choreographer, performance hints, heat and frame-rate votes, as `system_facts()` gives them.
#include <sys/eventfd.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <future>

#include "client.hpp"

namespace phone_tests {
namespace {

using Nanos = std::int64_t;

template <class Result = void, class... Arguments>
Result ndk(const char* name, Arguments... arguments) {
  void* function = vkeel_phone::system_facts().ndk_function(name);
  REQUIRE(function != nullptr);
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

nlohmann::json services() { return test::phone_report()["services"]; }
Nanos phone_time() { return vkeel_phone::system_facts().clock.now().time_since_epoch().count(); }
void pass_time(Nanos time) {
  vkeel_phone::system_facts().clock.sleep_until(vkeel::Time{vkeel::Duration{phone_time() + time}});
}
int poll_looper(int timeout_ms) { return ndk<int>("ALooper_pollOnce", timeout_ms, nullptr, nullptr, nullptr); }

TEST_CASE("each of the NDK's functions is there from its own API level") {
  for (const auto& [name, first] : std::map<const char*, int>{{"AChoreographer_postFrameCallback64", 29},
                                                              {"AChoreographer_registerRefreshRateCallback", 30},
                                                              {"AChoreographer_postVsyncCallback", 33},
                                                              {"ANativeWindow_setFrameRate", 30},
                                                              {"AThermal_acquireManager", 30},
                                                              {"AThermal_getThermalHeadroom", 31},
                                                              {"AThermal_getThermalHeadroomThresholds", 35},
                                                              {"APerformanceHint_getManager", 33},
                                                              {"APerformanceHint_setThreads", 34},
                                                              {"APerformanceHint_reportActualWorkDuration2", 35},
                                                              {"APerformanceHint_notifyWorkloadSpike", 36}}) {
    const std::string label = name;
    for (const int level : {first - 1, first}) {
      INFO(label, " at ", level);
      test::new_phone(level);
      CHECK((vkeel_phone::system_facts().ndk_function(name) != nullptr) == (level == first));
    }
  }
}

TEST_CASE("Choreographer's timelines have the usable period, the phase and the deadline, on the virtual clock") {
  test::new_phone(35, "refresh 100; vsync virtual 4; stride 2");
  const Nanos start = phone_time();
  std::thread{[&] {
    CHECK(ndk<void*>("AChoreographer_getInstance") == nullptr);
    ndk<void*>("ALooper_prepare", 0);
    std::vector<Nanos> seen;
    const auto note = [](const void* data, void* to) {
      std::vector<Nanos>& times = *static_cast<std::vector<Nanos>*>(to);
      times.push_back(ndk<Nanos>("AChoreographerFrameCallbackData_getFrameTimeNanos", data));
      for (const std::size_t i : {0U, 1U}) {
        times.push_back(ndk<Nanos>("AChoreographerFrameCallbackData_getFrameTimelineDeadlineNanos", data, i));
        times.push_back(
            ndk<Nanos>("AChoreographerFrameCallbackData_getFrameTimelineExpectedPresentationTimeNanos", data, i));
      }
    };
    ndk("AChoreographer_postVsyncCallback", ndk<void*>("AChoreographer_getInstance"), +note, static_cast<void*>(&seen));
    poll_looper(0);
    CHECK(seen.empty());
    CHECK(poll_looper(-1) == -2);
    for (Nanos& each : seen) each = (each - start) / 1'000'000;
    CHECK(seen == std::vector<Nanos>{20, 36, 40, 56, 60});
    CHECK(phone_time() - start == 20'000'000);
  }}.join();
  CHECK(services()["calls"]["AChoreographer_postVsyncCallback"] == 1);
}

TEST_CASE("a frame callback does not hide a descriptor that is ready") {
  test::new_phone(29, "vsync virtual");
  std::thread{[] {
    const int ready = eventfd(1, EFD_CLOEXEC);
    ndk<int>("ALooper_addFd", ndk<void*>("ALooper_prepare", 1), ready, 7, 1, nullptr, nullptr);
    bool called = false;
    const auto note = [](long /*time*/, void* to) { *static_cast<bool*>(to) = true; };
    ndk("AChoreographer_postFrameCallback", ndk<void*>("AChoreographer_getInstance"), +note, &called);
    pass_time(40'000'000);
    CHECK(poll_looper(0) == 7);
    CHECK(called);
    close(ready);
  }}.join();
}

TEST_CASE("a listener hears the refresh period once, and again when it changes") {
  test::new_phone(30, "refresh 100");
  std::thread{[] {
    ndk<void*>("ALooper_prepare", 0);
    void* choreographer = ndk<void*>("AChoreographer_getInstance");
    Nanos period = 0;
    const auto hear = [](Nanos heard, void* to) { *static_cast<Nanos*>(to) = heard; };
    ndk("AChoreographer_registerRefreshRateCallback", choreographer, +hear, &period);
    while (period != 10'000'000) poll_looper(-1);
    phone("refresh 50");
    while (period == 10'000'000) poll_looper(-1);
    CHECK(period == 20'000'000);
    ndk("AChoreographer_unregisterRefreshRateCallback", choreographer, +hear, &period);
  }}.join();
}

TEST_CASE("hint sessions are in the report, and a script can take them away or make them fail") {
  test::new_phone(35);
  const std::int32_t threads[] = {1, 2};
  const auto open = [&] {
    return ndk<void*>("APerformanceHint_createSession", ndk<void*>("APerformanceHint_getManager"), +threads,
                      std::size_t{2}, Nanos{100});
  };
  void* session = open();
  const auto report = [&](Nanos total) {
    return ndk<int>("APerformanceHint_reportActualWorkDuration", session, total);
  };
  CHECK(std::array{report(90), report(120), report(0)} == std::array{0, 0, EINVAL});
  CHECK(ndk<int>("APerformanceHint_updateTargetWorkDuration", session, Nanos{200}) == 0);
  phone("hints failing");
  CHECK(report(50) == EPIPE);
  ndk("APerformanceHint_closeSession", session);
  const nlohmann::json told = services()["hint_sessions"].at(0);
  CHECK(nlohmann::json{told["threads"], told["target_ns"], told["reports"], told["reports_over_target"], told["closed"]}
            .dump() == "[2,200,2,1,true]");
  phone("hints off");
  CHECK(open() == nullptr);
}

TEST_CASE("headroom is the script's, and NaN when it is asked for too soon or is unknown") {
  test::new_phone(35, "vsync virtual; thermal 0.85 0.95");
  void* manager = ndk<void*>("AThermal_acquireManager");
  const auto headroom = [&](int seconds) { return ndk<float>("AThermal_getThermalHeadroom", manager, seconds); };
  CHECK(headroom(0) == 0.85F);
  CHECK(std::isnan(headroom(0)));
  pass_time(1'000'000'000);
  CHECK(headroom(5) == doctest::Approx(0.9));
  CHECK(services()["headroom_asked_too_soon"] == 1);
  CHECK(ndk<int>("AThermal_getCurrentThermalStatus", manager) == 1);

  std::promise<void> severe;
  const auto hear = [](void* to, int status) {
    if (status == 3) static_cast<std::promise<void>*>(to)->set_value();
  };
  ndk<int>("AThermal_registerThermalStatusListener", manager, +hear, &severe);
  phone("thermal 1");
  severe.get_future().wait();
  CHECK(ndk<int>("AThermal_unregisterThermalStatusListener", manager, +hear, &severe) == 0);
  phone("thermal unknown");
  pass_time(1'000'000'000);
  CHECK(std::isnan(headroom(0)));
}

TEST_CASE("a frame-rate vote is recorded, and throttles from API level 34 if the script says so") {
  for (const int level : {33, 34}) {
    test::new_phone(level, "refresh 120; vsync virtual; votes throttle");
    CHECK(ndk<int>("ANativeWindow_setFrameRate", ndk<void*>("vkeel_phone_window"), -1.0F, std::int8_t{0}) == -EINVAL);
    CHECK(ndk<int>("ANativeWindow_setFrameRate", ndk<void*>("vkeel_phone_window"), 40.0F, std::int8_t{0}) == 0);
    CHECK(services()["frame_rate_votes"].dump() == "[40.0]");
    const Nanos start = phone_time();
    std::thread{[] {
      ndk("AChoreographer_postFrameCallback64", ndk<void*>("ALooper_prepare", 0), +[](Nanos, void*) {}, nullptr);
      poll_looper(-1);
    }}.join();
    CHECK((phone_time() - start) / 8'333'333 == (level == 34 ? 3 : 1));
  }
}

}  // namespace
}  // namespace phone_tests
