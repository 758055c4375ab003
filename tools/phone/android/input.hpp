// `AInputQueue`, with taps and keys.
#pragma once

#include <deque>
#include <mutex>

#include "../model/phone.hpp"
#include "looper.hpp"

namespace phone {

struct InputEvent {
  Event what;
  std::int32_t action = 0;  ///< 0 is down and 1 is up.
  Nanos time = 0;
};

/// Any thread may use it.
class InputQueue {
 public:
  InputQueue();

  void press_and_release(const Event& event, Nanos time);
  void attach(Looper* looper, const Looper::Watch& watch);
  void detach();
  /// Null if there is none. The caller deletes it.
  [[nodiscard]] InputEvent* take();
  [[nodiscard]] bool has_events();

 private:
  int count_;  ///< A descriptor that can be read once for each event.
  std::mutex mutex_;
  std::deque<InputEvent> events_;
  Looper* looper_ = nullptr;
};

}  // namespace phone
