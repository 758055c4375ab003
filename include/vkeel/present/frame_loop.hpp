// The frame loop of one window. It waits for the GPU, acquires, recreates the swapchain, submits and presents.
//
//   vkeel::FrameLoop loop{gpu, {.target_fps = 60}};
//   loop.attach(window);
//   while (running) {
//     auto frame = loop.begin();
//     if (frame.failed()) return report(frame.error());   // device lost, out of memory
//     if (!frame) continue;                               // no window, zero size, timed out
//     draw(frame->commands(), frame->view(), frame->rotation());
//     loop.present(*frame);
//   }
//
// `begin` combines `pace` and `acquire`, and `present` includes `submit`. You can also call each step separately.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "../sync/deletion_queue.hpp"
#include "frame.hpp"
#include "frame_options.hpp"
#include "swapchain.hpp"

namespace vkeel {

/// The frame loop of one window: it paces, acquires, recreates the swapchain, submits and presents.
/// The loop limits the frames in flight by waiting for the GPU, and never relies on acquire or present to block.
/// The destructor waits for the GPU, so declare the loop after the resources that its frames use.
/// Use the loop from one thread at a time. Only `notify` may be called from any thread.
class FrameLoop : public PresentControls {
 public:
  /// Copies the `Gpu` and makes no Vulkan call. The first `begin` reports any error.
  explicit FrameLoop(const Gpu& gpu, FrameLoopOptions options = {});
  /// Moves the loop. Afterwards `other` may only be destroyed or assigned to.
  FrameLoop(FrameLoop&& other) noexcept;
  /// Shuts this loop down as the destructor does, and takes over `other`.
  FrameLoop& operator=(FrameLoop&& other) noexcept;
  ~FrameLoop();

  /// Attaches a window and detaches any earlier one. The next frame creates the surface and the swapchain.
  void attach(Window window);
  /// Waits for the GPU, and destroys the swapchain and then the surface. vkeel never touches the window again.
  /// The device and the loop remain, ready for another window.
  ///
  /// A frame in progress can still be recorded and submitted, but its `acquire` and `present` are skipped. If the frame
  /// already had its image, the submit omits the frame's own commands and `FrameSubmit::after`. The frame's
  /// `per_swapchain` objects last until the next `begin` or `pace`.
  void detach() { attach({}); }

  /// Creates the surface and the swapchain now, so that you can build pipelines for `swapchain().format` before the
  /// first frame. The call is optional. It skips when `begin` would, but never sleeps. During a frame it does nothing.
  [[nodiscard]] Outcome<> prepare();

  /// Begins a frame and acquires its image. If the frame is skipped, handle the window's events and call again.
  [[nodiscard]] Outcome<Frame> begin() { return start(true, nullptr); }

  /// Begins a frame without acquiring an image. Then read input, record, and call `acquire` as late as you can.
  [[nodiscard]] Outcome<Frame> pace() { return start(false, nullptr); }
  /// Begins the frame that draws a tick of `simulation()`, and acquires its image.
  [[nodiscard]] Outcome<Frame> begin(const Tick& tick) { return start(true, &tick); }
  /// Begins the frame that draws a tick of `simulation()`, without acquiring an image.
  [[nodiscard]] Outcome<Frame> pace(const Tick& tick) { return start(false, &tick); }
  /// Acquires the image of a frame from `pace`. The call never changes the frame's swapchain.
  /// If it is skipped, drop the frame, or submit the work that needs no image.
  [[nodiscard]] Outcome<> acquire(const Frame& frame);

  /// Ends and submits the frame's commands. `present` also does this, so call it only to add `extras` or to get the
  /// ticket. After a failure the frame counts as dropped.
  [[nodiscard]] Result<Ticket> submit(const Frame& frame, const FrameSubmit& extras = {});

  /// Submits the frame if necessary, and presents it. `next` is chained to `VkPresentInfoKHR`. A skip means that the
  /// frame was not shown. You may ignore the result, because the next `begin` or `pace` fails with the same error.
  Outcome<> present(const Frame& frame, const void* next = nullptr);

  /// Submits work to the graphics queue now, outside any frame. Its ticket is in the same sequence as the frames'.
  [[nodiscard]] Result<Ticket> submit_now(const Submit& batch, detail::List<detail::TicketWait> tickets = {});
  /// Returns the loop's `Progress`, which has the tickets so far and their timeline semaphore, if there is one.
  [[nodiscard]] const Progress& progress() const;
  /// Waits until the GPU has completed the ticket. Returns true, `Skip::timeout` or an error.
  [[nodiscard]] Outcome<> wait(Ticket ticket, Duration timeout = forever);
  /// Waits until the GPU has completed everything that the loop submitted, or the device is lost.
  void finish();

  /// Takes ownership of an object, and destroys it once the GPU has finished every frame up to the one being recorded.
  /// Between frames, the object waits for the next submit, or for the last submit if the next frame is skipped.
  template <class T>
  void retire(T object) {
    trash().retire(detail::DeletionList::unstamped, std::move(object));
  }
  /// Calls the function at the time when `retire` would destroy an object. The function may use the loop. It may throw,
  /// except while the loop is being destroyed.
  template <class Function>
  void defer(Function function) {
    trash().defer(detail::DeletionList::unstamped, std::move(function));
  }

  /// Returns the loop's copy of the `Gpu`.
  [[nodiscard]] const Gpu& gpu() const;
  /// Returns `FrameLoopOptions::frames_in_flight`.
  [[nodiscard]] std::uint32_t frames_in_flight() const;
  /// Returns the current swapchain. The reference lasts until the next `prepare`, `begin`, `pace`, `attach` or
  /// `detach`.
  [[nodiscard]] const SwapchainInfo& swapchain() const;
  /// Returns the swapchain options as last set. `swapchain()` reports what was granted.
  [[nodiscard]] const SwapchainOptions& swapchain_options() const;
  /// Replaces the swapchain options from the next frame on. The swapchain is recreated if it would differ.
  void set_swapchain_options(SwapchainOptions options);

 private:
  [[nodiscard]] detail::DeletionList& trash();
  Outcome<Frame> start(bool with_image, const Tick* tick);

  std::unique_ptr<detail::FrameLoopState> state_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/frame_loop.ipp"
#endif
