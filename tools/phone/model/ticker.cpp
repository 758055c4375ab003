// The phone's own thread, for what must happen while the program makes no Vulkan call.
#include <dlfcn.h>
#include <pthread.h>

#include <csignal>
#include <thread>
#include <tuple>

#include "phone.hpp"

namespace phone {
namespace {

constexpr std::chrono::milliseconds tick{5};
constexpr Nanos between_reports = one_second / 5;
/// With no frame to draw, a program that leaves the virtual clock alone for this long is waiting for the next step.
constexpr Nanos idle_after = one_second / 10;
constexpr int status_for_giving_up = 124;

/// For how long in real time a value has stayed the same.
template <class T>
class Stillness {
 public:
  Nanos of(const T& value, Nanos now) {
    if (value_ != value) since_ = now;
    value_ = value;
    return now - since_;
  }

 private:
  std::optional<T> value_;
  Nanos since_ = 0;
};

class Ticker {
 public:
  void step(Phone& phone) {
    const Nanos now = Clock{}.now();
    const Nanos clock_stood = clock_.of(phone.clock.now(), now);
    const bool awaits_time = phone.awaits_only_time();
    if (awaits_time && phone.clock.is_virtual && clock_stood > idle_after &&
        (!phone.window.alive() || process.hosts_activity)) {
      phone.clock.skip_to(phone.last_step + std::chrono::nanoseconds{phone.steps.front().delay}.count());
    }
    // While the virtual clock moves, it is the program's calls that do the steps, so that each run is the same.
    if (!phone.clock.is_virtual || clock_stood > idle_after) phone.advance();

    tell_refresh_rate(phone);

    const Nanos stalled = progress_.of({phone.tally.frames, phone.steps.size(), phone.events.size()}, now);
    if (stalled > phone.patience && !awaits_time && (!phone.steps.empty() || !phone.events.empty())) give_up(phone);
    if (now - reported_ > between_reports) {
      reported_ = now;
      phone.tally.has_news = true;
    }
  }

 private:
  [[noreturn]] static void give_up(Phone& phone) {
    if (!phone.callback.empty()) phone.tally.broke(rule::not_responding, std::string{phone.callback});
    phone.gave_up = true;
    phone.tally.live_objects.clear();
    phone.write_report(true);  // First, since a picture needs a GPU that works.
    phone.end_program(status_for_giving_up);
  }

  Stillness<Nanos> clock_;
  Stillness<std::tuple<std::uint64_t, std::size_t, std::size_t>> progress_;
  Nanos reported_ = 0;
};

void look_for_vulkan() {
  if (process.layer_is_loaded || process.vulkan_is_loaded) return;
  void* library = dlopen("libvulkan.so.1", RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return;
  dlclose(library);
  process.vulkan_is_loaded = true;
}

[[noreturn]] void keep_ticking() {
  for (Ticker ticker;; std::this_thread::sleep_for(tick)) {
    look_for_vulkan();
    tell_thermal_listeners();
    const Locked phone;
    if (!process.has_ended) ticker.step(*phone);
  }
}

}  // namespace

void start_ticking() {
  // The program's signals are not for this thread.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread{keep_ticking}.detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  std::atexit(write_last_files);
}

}  // namespace phone
