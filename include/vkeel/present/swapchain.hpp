// A swapchain that follows its window, for an engine that records and submits on its own. `FrameLoop` does that too.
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
// To pace it, call `set_target_fps` once and `pace` at the top of each frame.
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

/// Waits until the GPU has passed a ticket, as `vkWaitSemaphores` or `vkWaitForFences` would: `VK_SUCCESS`,
/// `VK_TIMEOUT` or an error. The timeout may be zero or `forever`. Tickets are the engine's own numbers, above 0 and
/// never falling, and passing one means having passed all before it.
using GpuWait = std::function<VkResult(Ticket ticket, Duration timeout)>;

/// What `Swapchain` and `FrameLoop` have in common. A function that takes one, such as a settings menu, serves both.
class PresentControls {
 public:
  /// Says that the window may have been resized or rotated. Any thread may call it, at any time.
  void notify() const;
  /// The window's surface, or null while there is none.
  [[nodiscard]] vk::SurfaceKHR surface() const;
  /// What the surface offers, for a settings menu.
  [[nodiscard]] SurfaceOffers offers() const;

  /// Sets the cap, from the next frame on. The swapchain is rebuilt only for a source of feedback that needs flags.
  void set_target_fps(double target_fps);
  /// Replaces the pacing options, from the next frame on.
  void set_pacing_options(PacingOptions options);
  /// The cap as it was last set. `pacing()` has the rate that is held.
  [[nodiscard]] double target_fps() const;
  /// The pacing options as they were last set.
  [[nodiscard]] const PacingOptions& pacing_options() const;
  /// Which feedback is in use, the rate that frames are held to, and the render scale.
  [[nodiscard]] PacingStatus pacing() const;
  /// Statistics since the start, or since `reset_statistics`. The last few frames are still missing. Without pacing or
  /// `measure_uncapped`, only `session` is kept.
  [[nodiscard]] const FrameStatistics& statistics() const;
  /// Clears the statistics, except for `session`, which lasts as long as the loop.
  void reset_statistics();
  /// The pacer for a simulation that runs ahead on another thread. A window has one.
  [[nodiscard]] SimulationPacer simulation();
  /// Lets the system raise the clocks before the load comes.
  void announce(const ComingLoad& load);

 private:
  friend class FrameLoop;
  friend class Swapchain;
  PresentControls() = default;

  detail::Presenter* presenter_ = nullptr;
};

/// A window's swapchain, for an engine that makes its own submits.
/// Owns the surface, the images' views and the semaphores. It is rebuilt when it would differ or no longer works, and
/// old ones go when the GPU and the display are done with them. Make one for each window. One thread at a time,
/// `notify` aside. Destroying it, or assigning to it, waits for its images' last use. One that was moved from is fit
/// only for that.
class Swapchain : public PresentControls {
 public:
  /// Makes no Vulkan call. It copies the `Gpu`; what `wait` refers to must outlive it.
  Swapchain(const Gpu& gpu, GpuWait wait, SwapchainOptions options = {});
  /// `progress` must outlive it, and not be moved.
  template <class Dispatch>
  Swapchain(const Gpu& gpu, BasicProgress<Dispatch>& progress, SwapchainOptions options = {})
      : Swapchain(std::make_unique<detail::TicketProgress<Dispatch>>(progress), gpu, std::move(options)) {}

  /// Detaches any earlier window. The surface is made by the next `prepare` or `acquire`, which report what goes wrong.
  void attach(Window window);
  /// Waits for the GPU, and destroys the swapchain and then the surface. The window is never touched again.
  /// Present what has been submitted first: an image that is still held counts as unused.
  void detach();

  /// As they were last set. `info()` has what was granted.
  [[nodiscard]] const SwapchainOptions& options() const;
  /// Takes effect at the next frame, with a rebuild if the swapchain would differ.
  void set_options(SwapchainOptions options);

  /// Optional: makes or rebuilds the swapchain now, so that `info()` holds for a frame whose image is acquired late.
  /// The next `acquire` then skips with `Skip::out_of_date` rather than rebuild.
  [[nodiscard]] Outcome<> prepare();

  /// Rebuilds if it must, and acquires. An image that was never submitted to is given again, so dropping one is safe.
  /// Calls of this and `pace` that give nothing return at least 10 ms apart, unless the thread draws to another window.
  [[nodiscard]] Outcome<SwapchainImage> acquire();

  /// Call it once for each image that was submitted to. `ticket` is that submit's; `next` goes on `VkPresentInfoKHR`.
  /// Skipped means that the image was not shown, which the next `acquire` puts right.
  [[nodiscard]] Outcome<> present(const SwapchainImage& image, Ticket ticket, const void* next = nullptr);

  /// The reference lasts until the next `prepare`, `pace`, `acquire`, `attach` or `detach`.
  [[nodiscard]] const SwapchainInfo& info() const { return target().info; }

  /// Keeps framebuffers, depth images and the like in step. It calls `make(info())` once for each swapchain and gives
  /// the same object from then on. The object is destroyed with its swapchain, when the GPU is done with both.
  ///
  /// Each lambda in the source has an object of its own. If it returns `T` this gives `T&`; if `Result<T>`, this gives
  /// `Result<T*>` and tries again after a failure. Only after `prepare` or `acquire` has succeeded.
  template <class Make>
  decltype(auto) per_swapchain(const Make& make) {
    return per_swapchain(detail::NoKey{}, make);
  }
  /// The same, with an object for each `key`, which is any value that can be copied and compared: a render pass, or a
  /// scale. Keys may take turns. An object is destroyed early only once 16 presented frames have asked its lambda for
  /// other keys alone, the GPU is done with it, and no object is left whose `make` asked for it.
  template <class Key, class Make>
  decltype(auto) per_swapchain(const Key& key, const Make& make) {
    return target().dependents.get(key, make, info());
  }
  /// Says that this submit uses such objects, if it is not given to `present`. With a `Progress` there is no need.
  void used_by(Ticket ticket);

  /// Does what `prepare` does, and sleeps until the frame should start. Then read input, record, acquire, submit, and
  /// present at once: that call stands for the submit. GPU time comes from the waits for its ticket.
  [[nodiscard]] Outcome<FramePlan> pace() { return start(nullptr); }
  /// For the frame that draws a tick of `simulation()`.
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
