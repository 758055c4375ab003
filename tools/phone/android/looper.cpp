#include "looper.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <atomic>

#include "ndk.hpp"

namespace phone {
namespace {

/// `ALOOPER_EVENT_INPUT`, `OUTPUT`, `ERROR`, `HANGUP` and `INVALID` are the bits 0 to 4.
int looper_events(int poll_events) {
  constexpr int poll_bits[] = {POLLIN, POLLOUT, POLLERR, POLLHUP, POLLNVAL};
  int events = 0;
  for (std::size_t bit = 0; bit < std::size(poll_bits); ++bit)
    events |= (poll_events & poll_bits[bit]) != 0 ? 1 << bit : 0;
  return events;
}

int poll_once(int timeout_ms, int* descriptor, int* events, void** data) {
  Looper::Answer answer;
  const int result = Looper::of_thread != nullptr ? Looper::of_thread->poll(timeout_ms, answer) : Looper::failed;
  if (descriptor != nullptr) *descriptor = answer.descriptor;
  if (events != nullptr) *events = answer.events;
  if (data != nullptr) *data = answer.data;
  return result;
}

}  // namespace

Looper::Looper() : alarm_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

Looper* Looper::prepare() {
  if (of_thread == nullptr) {
    static std::atomic<Looper*> newest;
    of_thread = new Looper;
    of_thread->older_ = newest.exchange(of_thread);
  }
  return of_thread;
}

void Looper::watch(int descriptor, const Watch& watch) {
  const std::scoped_lock guard{mutex_};
  watches_[descriptor] = watch;
  if (of_thread != this) wake();
}

bool Looper::forget(int descriptor) {
  const std::scoped_lock guard{mutex_};
  return watches_.erase(descriptor) != 0;
}

void Looper::wake() const { eventfd_write(alarm_, 1); }

void Looper::post(Nanos time, std::function<void()> task) {
  const std::scoped_lock guard{mutex_};
  tasks_.emplace(time, std::move(task));
  if (of_thread != this) wake();
}

Nanos Looper::next_task() {
  const std::scoped_lock guard{mutex_};
  return tasks_.empty() ? never : tasks_.begin()->first;
}

bool Looper::run_due_tasks() {
  const Nanos now = Locked()->clock.now();
  std::vector<std::function<void()>> due;
  {
    const std::scoped_lock guard{mutex_};
    while (!tasks_.empty() && tasks_.begin()->first <= now)
      due.push_back(std::move(tasks_.extract(tasks_.begin()).mapped()));
  }
  for (const auto& task : due) task();
  return !due.empty();
}

int Looper::poll_descriptors(int timeout_ms, Answer& answer) {
  std::vector<pollfd> list{{alarm_, POLLIN, 0}};
  std::unique_lock lock{mutex_};
  for (const auto& [descriptor, each] : watches_) {
    list.push_back({descriptor,
                    static_cast<short>(((each.events & 1) != 0 ? POLLIN : 0) | ((each.events & 2) != 0 ? POLLOUT : 0)),
                    0});
  }
  lock.unlock();
  if (::poll(list.data(), list.size(), timeout_ms) <= 0) return timed_out;
  eventfd_t rings = 0;
  int result = eventfd_read(alarm_, &rings) == 0 ? woken : timed_out;
  for (const pollfd& ready : list) {
    lock.lock();
    const auto found = ready.revents != 0 ? watches_.find(ready.fd) : watches_.end();
    const std::optional<Watch> watch = found != watches_.end() ? std::optional{found->second} : std::nullopt;
    lock.unlock();
    if (!watch) continue;
    const int events = looper_events(ready.revents);
    if (watch->callback != nullptr) {
      if (watch->callback(ready.fd, events, watch->data) == 0) forget(ready.fd);
      if (result < 0) result = called_back;
    } else if (result < 0) {
      answer = {ready.fd, events, watch->data};
      result = watch->identifier;
    }
  }
  return result;
}

int Looper::poll(int timeout_ms, Answer& answer) {
  constexpr Nanos millisecond = one_second / 1000;
  const Nanos end = timeout_ms < 0 ? never : Clock{}.now() + timeout_ms * millisecond;
  for (;;) {
    // As on Android, a descriptor is told of first. Otherwise a callback in every frame would hide the activity's
    // events.
    if (run_due_tasks()) {
      const int identifier = poll_descriptors(0, answer);
      return identifier >= 0 ? identifier : called_back;
    }
    if (const int result = poll_descriptors(0, answer); result != timed_out || Clock{}.now() >= end) return result;
    const Nanos task = next_task();
    Nanos wait = end - Clock{}.now();
    if (task != never) {
      const Locked phone;
      if (phone->clock.is_virtual) {
        phone->clock.skip_to(timeout_ms < 0 ? task : std::min(task, phone->clock.now() + timeout_ms * millisecond));
        if (phone->clock.now() < task) return timed_out;
      }
      wait = std::min(wait, task - phone->clock.now());
    }
    const Nanos rounded_up = std::clamp<Nanos>((wait + millisecond - 1) / millisecond, 0, 1000);
    if (const int result = poll_descriptors(static_cast<int>(rounded_up), answer); result != timed_out) return result;
  }
}

PHONE_NDK(24, ALooper_forThread, [] { return Looper::of_thread; })
PHONE_NDK(24, ALooper_prepare, [](int /*options*/) { return Looper::prepare(); })
PHONE_NDK(24, ALooper_acquire, [](Looper*) {})
PHONE_NDK(24, ALooper_release, [](Looper*) {})
PHONE_NDK(24, ALooper_wake, [](const Looper* looper) { looper->wake(); })
PHONE_NDK(24, ALooper_pollOnce, poll_once)
PHONE_NDK(24, ALooper_pollAll, [](int timeout_ms, int* descriptor, int* events, void** data) {
  const Nanos end = Clock{}.now() + Nanos{timeout_ms} * 1'000'000;
  int result = poll_once(timeout_ms, descriptor, events, data);
  while (result == Looper::called_back) {
    const auto left = static_cast<int>((end - Clock{}.now()) / 1'000'000);
    if (timeout_ms >= 0 && left <= 0) return Looper::timed_out;
    result = poll_once(timeout_ms < 0 ? -1 : left, descriptor, events, data);
  }
  return result;
})
PHONE_NDK(24, ALooper_addFd,
          [](Looper* looper, int descriptor, int identifier, int events, Looper::Callback callback, void* data) {
            if (callback == nullptr && identifier < 0) return -1;
            looper->watch(descriptor, {identifier, events, callback, data});
            return 1;
          })
PHONE_NDK(24, ALooper_removeFd, [](Looper* looper, int descriptor) { return looper->forget(descriptor) ? 1 : 0; })

}  // namespace phone
