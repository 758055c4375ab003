// A real window and a context that can present to it.
#pragma once

#include <memory>
#include <vkeel/vkeel.hpp>

#include "harness/frames.hpp"

namespace test {

/// On X11 or on Win32.
class DesktopWindow {
 public:
  explicit DesktopWindow(int width = 160, int height = 120, int left = 0);
  DesktopWindow(const DesktopWindow&) = delete;
  DesktopWindow& operator=(const DesktopWindow&) = delete;
  ~DesktopWindow();

  [[nodiscard]] vkeel::Window window() const;
  void resize(vk::Extent2D size) const;
  void set_minimised(bool wanted) const;
  /// As the window system has it: 0xRRGGBB.
  [[nodiscard]] unsigned long middle_pixel() const;

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

struct Desktop {
  Log log;
  DesktopWindow screen;
  vkeel::Context context;
  const vkeel::Gpu& gpu = context.gpu();

  explicit Desktop(const vkeel::Builtins& builtins = {}) : context(create(builtins)) {}

  /// A loop on the window, for `clear` to draw in.
  [[nodiscard]] vkeel::FrameLoop loop(vkeel::FrameLoopOptions settings = {}) const {
    settings.swapchain.usage |= vk::ImageUsageFlagBits::eTransferDst;
    vkeel::FrameLoop made{gpu, settings};
    made.attach(screen.window());
    return made;
  }

 private:
  vkeel::Context create(const vkeel::Builtins& builtins) {
    vkeel::ContextOptions wishes = options(log);
    wishes.window = screen.window();
    wishes.device.builtins = builtins;
    return must(vkeel::Context::create(wishes));
  }
};

/// The fallbacks that two thirds of phones need, and then whatever the driver has.
inline constexpr vkeel::Builtins bare_and_full[] = {{false, false, false}, {}};

}  // namespace test
