// Frames in flight on a window: waits, acquires, rebuilds, submits and presents.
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
// `begin` is `pace` and `acquire`, and `present` includes `submit`. Each can be called by itself.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "../sync/deletion_queue.hpp"
#include "frame.hpp"
#include "frame_options.hpp"
#include "swapchain.hpp"

namespace vkeel {

/// Runs frames on a window: it paces, acquires, rebuilds, submits and presents.
/// It bounds the CPU's lead by waiting for the GPU itself, and never counts on acquire or present to block.
/// Destroying it waits for the GPU, so declare it after whatever its frames use. One thread at a time, `notify` aside.
class FrameLoop : public PresentControls {
 public:
  /// Copies the `Gpu` and makes no Vulkan call. The first `begin` reports whatever is wrong.
  explicit FrameLoop(const Gpu& gpu, FrameLoopOptions options = {});
  /// The other is then fit only to be destroyed or assigned to.
  FrameLoop(FrameLoop&& other) noexcept;
  /// First ends the loop that it was, as the destructor does.
  FrameLoop& operator=(FrameLoop&& other) noexcept;
  ~FrameLoop();

  /// Detaches any earlier window. The surface and the swapchain are made by the next frame.
  void attach(Window window);
  /// Waits for the GPU, and destroys the swapchain and then the surface. The window is never touched again.
  /// The device and the loop stay as they are, ready for another window.
  ///
  /// A frame under way can still be recorded and submitted, and its `acquire` and `present` are skipped. If it had its
  /// image already, its own commands and `FrameSubmit::after` are left out. Its `per_swapchain` objects last until the
  /// next `begin` or `pace`.
  void detach() { attach({}); }

  /// Optional: makes the surface and the swapchain now, so that pipelines can be built for `swapchain().format` before
  /// the first frame. It is skipped as `begin` would be, but does not sleep. During a frame it changes nothing.
  [[nodiscard]] Outcome<> prepare();

  /// A frame with its image. When it is skipped, handle the window's events and call again.
  [[nodiscard]] Outcome<Frame> begin() { return start(true, nullptr); }

  /// A frame with no image yet. Read input after this, record, and `acquire` as late as you can.
  [[nodiscard]] Outcome<Frame> pace() { return start(false, nullptr); }
  /// `begin`, for the frame that draws a tick of `simulation()`.
  [[nodiscard]] Outcome<Frame> begin(const Tick& tick) { return start(true, &tick); }
  /// `pace`, for the frame that draws a tick.
  [[nodiscard]] Outcome<Frame> pace(const Tick& tick) { return start(false, &tick); }
  /// It never changes the frame's swapchain. If it is skipped, drop the frame, or submit the work that needs no image.
  [[nodiscard]] Outcome<> acquire(const Frame& frame);

  /// Ends and submits the frame's commands. Call it only to add something or to learn the ticket.
  /// After a failure the frame counts as dropped.
  [[nodiscard]] Result<Ticket> submit(const Frame& frame, const FrameSubmit& extras = {});

  /// Submits if that is still to do, and presents. `next` goes on `VkPresentInfoKHR`. Skipped means that the frame was
  /// not shown. The result may be ignored, because the next `begin` or `pace` fails with the same error.
  Outcome<> present(const Frame& frame, const void* next = nullptr);

  /// Submits work to the graphics queue now, apart from any frame. It shares the frames' tickets.
  [[nodiscard]] Result<Ticket> submit_now(const Submit& batch, detail::List<detail::TicketWait> tickets = {});
  /// The tickets so far, and their timeline semaphore if there is one.
  [[nodiscard]] const Progress& progress() const;
  /// Until the GPU has passed the ticket; otherwise `Skip::timeout` or an error.
  [[nodiscard]] Outcome<> wait(Ticket ticket, Duration timeout = forever);
  /// Returns when the GPU has done all that the loop submitted, or the device is lost.
  void finish();

  /// Takes an object, and destroys it once the GPU has finished every frame up to the one being recorded. Between
  /// frames, that is the next submit; or the last, if the next frame is skipped.
  template <class T>
  void retire(T object) {
    trash().retire(detail::DeletionList::unstamped, std::move(object));
  }
  /// Calls the function at that time instead. It may use the loop, and may throw unless the loop is being destroyed.
  template <class Function>
  void defer(Function function) {
    trash().defer(detail::DeletionList::unstamped, std::move(function));
  }

  /// The loop's copy.
  [[nodiscard]] const Gpu& gpu() const;
  /// As in the options.
  [[nodiscard]] std::uint32_t frames_in_flight() const;
  /// The reference lasts until the next `prepare`, `begin`, `pace`, `attach` or `detach`.
  [[nodiscard]] const SwapchainInfo& swapchain() const;
  /// As they were last set. `swapchain()` has what was granted.
  [[nodiscard]] const SwapchainOptions& swapchain_options() const;
  /// Takes effect at the next frame, with a rebuild if the swapchain would differ.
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
