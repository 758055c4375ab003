// `AChoreographer`, on the phone's clock and its display's timeline. An app wakes at each vsync that takes a frame.
#include <utility>

#include "looper.hpp"
#include "ndk.hpp"

namespace phone {
namespace {

using RateCallback = void (*)(std::int64_t period, void* data);

struct RateListener {
  Looper* looper;
  RateCallback callback;
  void* data;
  Nanos told = 0;
};

/// Under the phone's lock.
std::vector<RateListener>& rate_listeners() {
  static auto* const only = new std::vector<RateListener>;  // Never freed: the phone's thread outlives static objects.
  return *only;
}

/// `AChoreographerFrameCallbackData`.
struct Timelines {
  static constexpr std::size_t most = 7;
  Nanos woke = 0;
  Nanos period = 0;
  Nanos lead = 0;
  Nanos first = 0;  ///< The first vsync whose deadline is still ahead.
  std::size_t preferred = 0;
  std::size_t count = 0;

  Timelines(const Timeline& timeline, Nanos wake_up)
      : woke(wake_up),
        period(timeline.usable_period()),
        lead(timeline.lead()),
        first(timeline.vsync_after(woke + lead)) {
    // The system leaves an app a period for its work, and lists none that is over 100 ms later than that.
    while (presented(preferred) - lead < woke + period && preferred + 1 < most) ++preferred;
    count = std::min(most, preferred + 1 + static_cast<std::size_t>(one_second / 10 / period));
  }
  [[nodiscard]] Nanos presented(std::size_t index) const { return first + static_cast<Nanos>(index) * period; }
};

/// An `AChoreographer` is its thread's looper.
template <class Call>
void post_at_vsync(const char* name, Looper* looper, Nanos delay_ms, Call call) {
  const Serving phone{name};
  const Nanos wake_up = phone->timeline.vsync_after(phone->catch_up() + delay_ms * 1'000'000);
  looper->post(wake_up, [wake_up, call] {
    // A thread that polls late is told of the latest vsync.
    const Timelines timelines = [&] {
      const Locked later;
      const Timeline& timeline = later->timeline;
      return Timelines{timeline, std::max(wake_up, timeline.vsync_after(later->catch_up()) - timeline.usable_period())};
    }();
    call(timelines);
  });
}

template <class Time>
void post_frame(const char* name, Looper* looper, void (*callback)(Time, void*), void* data, Nanos delay_ms) {
  post_at_vsync(name, looper, delay_ms, [=](const Timelines& all) { callback(static_cast<Time>(all.woke), data); });
}

}  // namespace

void tell_refresh_rate(const Phone& phone) {
  for (RateListener& each : rate_listeners()) {
    if (std::exchange(each.told, phone.period()) == phone.period()) continue;
    each.looper->post(0, [each] {
      const auto is_it = [&](const RateListener& other) {
        return other.callback == each.callback && other.data == each.data;
      };
      if (const Locked guard; std::ranges::none_of(rate_listeners(), is_it)) return;
      each.callback(each.told, each.data);
    });
  }
}

PHONE_NDK(24, AChoreographer_getInstance, [] { return Looper::of_thread; })
PHONE_NDK(24, AChoreographer_postFrameCallback, [](Looper* looper, void (*callback)(long, void*), void* data) {
  post_frame(name, looper, callback, data, 0);
})
PHONE_NDK(24, AChoreographer_postFrameCallbackDelayed,
          [](Looper* looper, void (*callback)(long, void*), void* data, long delay_ms) {
            post_frame(name, looper, callback, data, delay_ms);
          })
PHONE_NDK(29, AChoreographer_postFrameCallback64, [](Looper* looper, void (*callback)(Nanos, void*), void* data) {
  post_frame(name, looper, callback, data, 0);
})
PHONE_NDK(29, AChoreographer_postFrameCallbackDelayed64,
          [](Looper* looper, void (*callback)(Nanos, void*), void* data, std::uint32_t delay_ms) {
            post_frame(name, looper, callback, data, delay_ms);
          })
PHONE_NDK(30, AChoreographer_registerRefreshRateCallback, [](Looper* looper, RateCallback callback, void* data) {
  const Serving phone{name};
  rate_listeners().push_back({looper, callback, data});
  tell_refresh_rate(*phone);
})
PHONE_NDK(30, AChoreographer_unregisterRefreshRateCallback, [](Looper*, RateCallback callback, void* data) {
  const Serving phone{name};
  std::erase_if(rate_listeners(),
                [&](const RateListener& each) { return each.callback == callback && each.data == data; });
})
PHONE_NDK(33, AChoreographer_postVsyncCallback,
          [](Looper* looper, void (*callback)(const Timelines*, void*), void* data) {
            post_at_vsync(name, looper, 0, [=](const Timelines& all) { callback(&all, data); });
          })
PHONE_NDK(33, AChoreographerFrameCallbackData_getFrameTimeNanos, [](const Timelines* all) { return all->woke; })
PHONE_NDK(33, AChoreographerFrameCallbackData_getFrameTimelinesLength, [](const Timelines* all) { return all->count; })
PHONE_NDK(33, AChoreographerFrameCallbackData_getPreferredFrameTimelineIndex,
          [](const Timelines* all) { return all->preferred; })
PHONE_NDK(33, AChoreographerFrameCallbackData_getFrameTimelineExpectedPresentationTimeNanos,
          [](const Timelines* all, std::size_t index) { return all->presented(index); })
PHONE_NDK(33, AChoreographerFrameCallbackData_getFrameTimelineDeadlineNanos,
          [](const Timelines* all, std::size_t index) { return all->presented(index) - all->lead; })
PHONE_NDK(33, AChoreographerFrameCallbackData_getFrameTimelineVsyncId,
          [](const Timelines* all, std::size_t index) { return all->presented(index); })

}  // namespace phone
