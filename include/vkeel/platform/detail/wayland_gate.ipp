// A driver's FIFO present waits, with no timeout, for the frame callback of the present before. This asks for a
// callback of its own with each, which comes at the same moment, and waits for that first.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <utility>

#include "../wayland_gate.hpp"
#include "dynamic_library.hpp"

#if defined(__unix__) && !defined(__ANDROID__)
#include <poll.h>
#endif

#include "../../core/detail/begin.ipp"

namespace vkeel {

#if defined(__unix__) && !defined(__ANDROID__)
namespace detail {

/// It has an event queue of its own, so it neither needs nor disturbs the application's thread.
class WaylandGate final : public PresentGate {
 public:
  WaylandGate(void* display, void* surface) : display_(display) {
    if (!has_all_) return;
    queue_ = create_queue_(display);
    if (queue_ != nullptr) surface_ = create_wrapper_(surface);
    if (surface_ != nullptr) set_queue_(surface_, queue_);
  }
  ~WaylandGate() override {
    if (callback_ != nullptr) destroy_(callback_);
    if (surface_ != nullptr) destroy_wrapper_(surface_);
    if (queue_ != nullptr) destroy_queue_(queue_);
  }

  /// A broken connection is left for the present to report.
  bool wait(Duration timeout) override {
    constexpr Duration longest_poll = std::chrono::seconds{1};
    const Time start = std::chrono::steady_clock::now();
    for (bool has_looked = false; callback_ != nullptr;) {
      if (dispatch_(display_, queue_) < 0 || callback_ == nullptr) break;
      const Duration left = timeout - (std::chrono::steady_clock::now() - start);
      if (has_looked && left <= Duration{0}) return false;
      if (prepare_read_(display_, queue_) != 0) continue;
      has_looked = true;
      flush_(display_);
      pollfd socket{descriptor_(display_), POLLIN, 0};
      const auto ms = std::chrono::ceil<std::chrono::milliseconds>((std::min)(left, longest_poll)).count();
      if (::poll(&socket, 1, ms > 0 ? static_cast<int>(ms) : 0) <= 0) {
        cancel_read_(display_);
      } else if (read_(display_) < 0) {
        break;
      }
    }
    return true;
  }

  void presenting() override {
    constexpr std::uint32_t frame_request = 3;
    if (surface_ == nullptr || callback_ != nullptr) return;
    callback_ = request_(surface_, frame_request, callback_interface_, nullptr);
    if (callback_ != nullptr) add_listener_(callback_, &listener_, this);
  }

 private:
  template <class Pointer>
  Pointer find(const char* name) {
    const AnyFunction found = find_in_loaded("libwayland-client.so.0", name);
    has_all_ = has_all_ && found != nullptr;
    return reinterpret_cast<Pointer>(found);
  }
  using Make = void* (*)(void*);
  using Act = void (*)(void*);
  using Ask = int (*)(void*);
  using AskQueue = int (*)(void*, void*);

  bool has_all_ = true;
  Make create_queue_ = find<Make>("wl_display_create_queue");
  Act destroy_queue_ = find<Act>("wl_event_queue_destroy");
  Make create_wrapper_ = find<Make>("wl_proxy_create_wrapper");
  Act destroy_wrapper_ = find<Act>("wl_proxy_wrapper_destroy");
  Act destroy_ = find<Act>("wl_proxy_destroy");
  void (*set_queue_)(void*, void*) = find<decltype(set_queue_)>("wl_proxy_set_queue");
  void* (*request_)(void*, std::uint32_t, const void*, ...) = find<decltype(request_)>("wl_proxy_marshal_constructor");
  int (*add_listener_)(void*, void*, void*) = find<decltype(add_listener_)>("wl_proxy_add_listener");
  void* callback_interface_ = find<void*>("wl_callback_interface");
  AskQueue dispatch_ = find<AskQueue>("wl_display_dispatch_queue_pending");
  AskQueue prepare_read_ = find<AskQueue>("wl_display_prepare_read_queue");
  Ask read_ = find<Ask>("wl_display_read_events");
  Act cancel_read_ = find<Act>("wl_display_cancel_read");
  Ask flush_ = find<Ask>("wl_display_flush");
  Ask descriptor_ = find<Ask>("wl_display_get_fd");

  void* display_;
  void* queue_ = nullptr;
  void* surface_ = nullptr;
  void* callback_ = nullptr;
  void (*listener_)(void*, void*, std::uint32_t) = [](void* data, void* /*callback*/, std::uint32_t /*time*/) {
    auto* gate = static_cast<WaylandGate*>(data);
    gate->destroy_(std::exchange(gate->callback_, nullptr));
  };
};

}  // namespace detail
#endif

VKEEL_INLINE std::shared_ptr<detail::PresentGate> wayland_gate([[maybe_unused]] void* display,
                                                               [[maybe_unused]] void* surface) {
#if defined(__unix__) && !defined(__ANDROID__)
  if (display != nullptr && surface != nullptr) return std::make_shared<detail::WaylandGate>(display, surface);
#endif
  return nullptr;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
