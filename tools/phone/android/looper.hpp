// `ALooper`: one for each thread that prepares it.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "../model/clock.hpp"

namespace phone {

class Looper {
 public:
  using Callback = int (*)(int descriptor, int events, void* data);
  struct Watch {
    int identifier = 0;
    int events = 0;
    Callback callback = nullptr;
    void* data = nullptr;
  };
  struct Answer {
    int descriptor = 0;
    int events = 0;
    void* data = nullptr;
  };
  // What `poll` gives when it is not an identifier.
  static constexpr int woken = -1;
  static constexpr int called_back = -2;
  static constexpr int timed_out = -3;
  static constexpr int failed = -4;

  /// Null until this thread has prepared one. It is never freed, since other threads may hold it.
  static inline thread_local Looper* of_thread = nullptr;
  static Looper* prepare();

  // Any thread may call these.
  void watch(int descriptor, const Watch& watch);
  bool forget(int descriptor);
  void wake() const;
  /// The task runs in a `poll` once the phone's clock has reached the time.
  void post(Nanos time, std::function<void()> task);

  /// A timeout below 0 is endless. Waiting for a task moves the virtual clock to it.
  int poll(int timeout_ms, Answer& answer);

 private:
  Looper();
  bool run_due_tasks();
  Nanos next_task();
  /// `timed_out` if there was no news.
  int poll_descriptors(int timeout_ms, Answer& answer);

  int alarm_;
  Looper* older_ = nullptr;  ///< Keeps every looper in reach, so that a leak checker does not blame the program.
  std::mutex mutex_;
  std::map<int, Watch> watches_;
  std::multimap<Nanos, std::function<void()>> tasks_;
};

}  // namespace phone
