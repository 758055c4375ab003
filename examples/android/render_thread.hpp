// Runs the game on a thread of its own, so that neither Vulkan's start-up nor pacing holds up Android's main thread.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "game.hpp"

class RenderThread {
 public:
  using Message = std::function<void(Game&)>;

  explicit RenderThread(Activity* activity) : thread_([this, activity] { run(activity); }) {}
  RenderThread(const RenderThread&) = delete;
  RenderThread& operator=(const RenderThread&) = delete;
  ~RenderThread() {
    post({});
    thread_.join();
  }

  /// Messages are handled in order, between frames. An empty one ends the thread.
  void post(Message message) {
    const std::scoped_lock guard{mutex_};
    messages_.push_back(std::move(message));
    changed_.notify_all();
  }

  /// Returns once it has been handled.
  void call(Message message) {
    post(std::move(message));
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return messages_.empty(); });
  }

 private:
  void run(Activity* activity) {
    Game game{activity};
    while (handle_messages(game)) game.draw();
  }

  /// It sleeps while there is nothing to draw on.
  bool handle_messages(Game& game) {
    std::unique_lock lock{mutex_};
    while (true) {
      changed_.wait(lock, [&] { return !messages_.empty() || game.wants_frames(); });
      if (messages_.empty()) return true;
      const Message message = std::move(messages_.front());
      if (!message) return false;
      lock.unlock();
      message(game);
      lock.lock();
      messages_.pop_front();
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Message> messages_;
  std::thread thread_;
};
