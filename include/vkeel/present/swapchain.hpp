// A swapchain that follows its window, for an engine that records and submits by itself. Otherwise use `FrameLoop`.
//
//   vkeel::Swapchain swapchain{gpu, progress};        // or a function that waits for the engine's own frame numbers
//   swapchain.attach(window);
//
//   if (auto image = swapchain.acquire()) {
//     record(commands, *image, swapchain.info().rotation);
//     auto ticket = progress.submit({.commands = commands, .waits = image->wait, .signals = image->signal});
//     if (ticket) presented = swapchain.present(*image, *ticket);
//   }
//
// For frame pacing, call `set_target_fps` once, and `pace` at the start of each frame.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "../core/detail/opaque.hpp"
#include "../core/window.hpp"
#include "../display/frame_statistics.hpp"
#include "detail/frame_state.hpp"
#include "detail/gpu_progress.hpp"
#include "pacing_options.hpp"
#include "simulation_pacer.hpp"

namespace vkeel {
namespace detail {
struct FrameLoopState;
class Presenter;
}  // namespace detail

/// A function that waits until the GPU has completed a ticket. Like `vkWaitForFences`, it returns `VK_SUCCESS`,
/// `VK_TIMEOUT` or an error. The timeout may be zero or `forever`. Tickets are the engine's own submit numbers. They
/// are above 0 and never decrease, and a completed ticket implies that all earlier tickets are complete.
using GpuWait = std::function<VkResult(Ticket ticket, Duration timeout)>;

/// The base class of `Swapchain` and `FrameLoop`. Code that takes it, such as a settings menu, works with both.
class PresentControls {
 public:
  /// Reports that the window may have been resized or rotated. Any thread may call this at any time.
  void notify() const;
  /// Returns the window's surface, or null while there is none.
  [[nodiscard]] vk::SurfaceKHR surface() const;
  /// Returns the formats, present modes and limits that the surface supports, for a settings menu.
  [[nodiscard]] SurfaceOffers offers() const;

  /// Sets the frame rate cap from the next frame on. The swapchain is recreated only if present feedback needs flags.
  void set_target_fps(double target_fps);
  /// Replaces the pacing options, from the next frame on.
  void set_pacing_options(PacingOptions options);
  /// Returns the frame rate cap as last set. `pacing()` reports the rate in effect.
  [[nodiscard]] double target_fps() const;
  /// Returns the pacing options as last set.
  [[nodiscard]] const PacingOptions& pacing_options() const;
  /// Returns the state of frame pacing: the source of present feedback, the rate in effect and the render scale.
  [[nodiscard]] PacingStatus pacing() const;
  /// Returns the statistics since the start or since `reset_statistics`. They do not yet include the last few frames.
  /// Without frame pacing or `measure_uncapped`, only `session` is updated.
  [[nodiscard]] const FrameStatistics& statistics() const;
  /// Clears the statistics, except for `session`, which lasts as long as the loop.
  void reset_statistics();
  /// Returns the pacer for a simulation that runs ahead on another thread. Each window has one such pacer.
  [[nodiscard]] SimulationPacer simulation();
  /// Announces a coming load, so that the system can raise the clocks in advance.
  void announce(const ComingLoad& load);

 private:
  friend class FrameLoop;
  friend class Swapchain;
  PresentControls() = default;

  detail::Presenter* presenter_ = nullptr;
};

/// A window's swapchain, for an engine that makes its own submits. Create one for each window.
/// The object owns the surface, the image views and the semaphores. It recreates the swapchain when that would differ
/// or no longer works, and destroys old swapchains when the GPU and the display are done with them.
/// Use it from one thread at a time. Only `notify` may be called from any thread. Destruction and assignment wait for
/// the last use of the images. A moved-from object may only be destroyed or assigned to.
class Swapchain : public PresentControls {
 public:
  /// Copies the `Gpu` and makes no Vulkan call. Whatever `wait` refers to must outlive the `Swapchain`.
  Swapchain(const Gpu& gpu, GpuWait wait, SwapchainOptions options = {});
  /// Creates a `Swapchain` that waits through `progress`, which must outlive it and must not be moved.
  template <class Dispatch>
  Swapchain(const Gpu& gpu, BasicProgress<Dispatch>& progress, SwapchainOptions options = {})
      : Swapchain(std::make_unique<detail::TicketProgress<Dispatch>>(progress), gpu, std::move(options)) {}

  /// Attaches a window and detaches any earlier one. The next `prepare` or `acquire` creates the surface and reports
  /// any error.
  void attach(Window window);
  /// Waits for the GPU, and destroys the swapchain and then the surface. vkeel never touches the window again.
  /// Present any submitted image first, because an image that is still acquired counts as unused.
  void detach();

  /// Returns the options as last set. `info()` reports what was granted.
  [[nodiscard]] const SwapchainOptions& options() const;
  /// Replaces the options from the next frame on. The swapchain is recreated if it would differ.
  void set_options(SwapchainOptions options);

  /// Creates or recreates the swapchain now, so that `info()` is valid for a frame that acquires its image late.
  /// The call is optional. After it, the next `acquire` skips with `Skip::out_of_date` instead of recreating.
  [[nodiscard]] Outcome<> prepare();

  /// Recreates the swapchain if necessary, and acquires an image. Dropping an image without a submit is safe: the next
  /// call returns it again. Calls of `acquire` and `pace` that skip or fail return at least 10 ms apart, unless the
  /// thread draws to another window.
  [[nodiscard]] Outcome<SwapchainImage> acquire();

  /// Presents the image. Call it once for each image that a submit has used, with the `ticket` of that submit. `next`
  /// is chained to `VkPresentInfoKHR`. A skip means that the image was not shown, and the next `acquire` recovers.
  [[nodiscard]] Outcome<> present(const SwapchainImage& image, Ticket ticket, const void* next = nullptr);

  /// Returns the current swapchain. The reference lasts until the next `prepare`, `pace`, `acquire`, `attach` or
  /// `detach`.
  [[nodiscard]] const SwapchainInfo& info() const { return target().info; }

  /// Returns an object that depends on the swapchain, such as framebuffers or a depth image. Calls `make(info())` once
  /// per swapchain and caches the result. The object is destroyed with its swapchain, when the GPU is done with both.
  ///
  /// Each lambda in the source has its own object. If `make` returns `T`, this function returns `T&`. If `make` returns
  /// `Result<T>`, this function returns `Result<T*>`, and calls `make` again after a failure.
  /// Call it only after `prepare` or `acquire` has succeeded.
  template <class Make>
  decltype(auto) per_swapchain(const Make& make) {
    return per_swapchain(detail::NoKey{}, make);
  }
  /// Returns an object that `make` creates once per swapchain and `key`. A key is any value that can be copied and
  /// compared, such as a render pass or a scale. Keys may alternate. An object is destroyed before its swapchain only
  /// when 16 presented frames have called its lambda with other keys only, the GPU is done with it, and no remaining
  /// object requested it from inside its own `make`.
  template <class Key, class Make>
  decltype(auto) per_swapchain(const Key& key, const Make& make) {
    return target().dependents.get(key, make, info());
  }
  /// Declares that a submit uses `per_swapchain` objects and is not passed to `present`. A `Progress` needs no such
  /// call.
  void used_by(Ticket ticket);

  /// Calls `prepare`, and sleeps until the frame should start. Then read input, record, acquire and submit. Present
  /// straight after the submit, because pacing takes that as the submit time. GPU time comes from waits for the ticket.
  [[nodiscard]] Outcome<FramePlan> pace() { return start(nullptr); }
  /// Paces the frame that draws a tick of `simulation()`. See `pace()`.
  [[nodiscard]] Outcome<FramePlan> pace(const Tick& tick) { return start(&tick); }

 private:
  friend struct detail::FrameLoopState;
  friend class TurnedCopy;
  static constexpr Duration idle_sleep = std::chrono::milliseconds{10};

  Swapchain(std::unique_ptr<detail::GpuProgress> progress, const Gpu& gpu, SwapchainOptions options);
  [[nodiscard]] detail::RenderTarget& target() const;
  [[nodiscard]] Outcome<FramePlan> start(const Tick* tick);

  detail::Opaque<detail::Presenter> owned_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/swapchain.ipp"
#endif
