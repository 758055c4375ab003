// Passes values from one thread to another, one at a time.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>

template <class Value>
class Handover {
 public:
  /// Waits until the last has been taken. False once it is closed.
  bool give(const Value& value) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return !value_ || is_closed_; });
    value_ = value;
    changed_.notify_all();
    return !is_closed_;
  }

  Value take() {
    std::unique_lock lock{mutex_};
    while (!value_) changed_.wait(lock);
    const Value value = *value_;
    value_.reset();
    changed_.notify_all();
    return value;
  }

  void close() {
    const std::scoped_lock guard{mutex_};
    is_closed_ = true;
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Value> value_;
  bool is_closed_ = false;
};
