// Timed CPU scopes, which go to ATrace on Android. A `Trace` can also store them with the results of GPU timers, and
// extras/json_trace.hpp saves both for Perfetto.
//
//   vkeel::Trace trace{100'000};
//   { const vkeel::CpuScope scope{trace, "cull"}; cull(); }
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../core/detail/pinned.hpp"
#include "../platform/detail/atrace.hpp"
#include "../platform/system.hpp"
#include "detail/scope_name.hpp"

namespace vkeel {
namespace detail {
struct TraceEvents;
}

/// Collects CPU and GPU scopes.
/// A trace allocates once, and drops the events that do not fit. Scopes on any thread may use it. Save or clear it only
/// while no scope does.
class Trace {
 public:
  /// Creates a trace that stores up to `capacity` events. With a capacity of 0, scopes go only to ATrace.
  explicit Trace(std::size_t capacity = 0) : events_(capacity) {}

  /// Returns how many events did not fit.
  [[nodiscard]] std::uint64_t dropped() const { return added_ > events_.size() ? added_ - events_.size() : 0; }
  /// Discards all stored events.
  void clear() { added_ = 0; }

 private:
  friend class CpuScope;
  friend struct detail::TraceEvents;

  /// One scope that has ended.
  struct Event {
    detail::ScopeName name{};  ///< As the scope was given it.
    Time start{};              ///< On the steady clock.
    Duration duration{};       ///< From the scope's start to its end.
    std::uintptr_t track = 0;  ///< Tells threads apart; 0 is the GPU.
  };

  void add(const Event& event) {
    if (events_.empty()) return;
    if (const std::uint64_t at = added_.fetch_add(1, std::memory_order_relaxed); at < events_.size()) {
      events_[static_cast<std::size_t>(at)] = event;
    }
  }

  /// In the order in which they ended.
  [[nodiscard]] std::span<const Event> events() const {
    return {events_.data(), static_cast<std::size_t>(added_ - dropped())};
  }

  std::vector<Event> events_;
  std::atomic<std::uint64_t> added_{0};
  detail::ATrace atrace_;
};

/// Times the calling thread during its lifetime.
/// Destroy the scope on the thread that created it.
class CpuScope : detail::Pinned {
 public:
  /// Times the calling thread until this object is destroyed.
  [[nodiscard]] CpuScope(Trace& trace, const char* name) : trace_(trace) {
    trace.atrace_.begin(name);
    if (trace.events_.empty()) return;
    static thread_local char this_thread = 0;  // Only its address is used.
    event_ = {name, std::chrono::steady_clock::now(), {}, reinterpret_cast<std::uintptr_t>(&this_thread)};
  }
  ~CpuScope() {
    trace_.atrace_.end();
    if (trace_.events_.empty()) return;
    event_.duration = std::chrono::steady_clock::now() - event_.start;
    trace_.add(event_);
  }

 private:
  Trace& trace_;
  Trace::Event event_;
};

}  // namespace vkeel
