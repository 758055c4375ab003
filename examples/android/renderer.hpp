// What the game asks of Vulkan and of OpenGL ES alike. Failures throw.
#pragma once

#include <android/log.h>
#include <android/native_window.h>

#include <optional>
#include <string>
#include <vkeel/display/rotation.hpp>

inline void say(const std::string& text, int priority = ANDROID_LOG_INFO) {
  __android_log_write(priority, "triangle", text.c_str());
}

class Renderer {
 public:
  Renderer() = default;
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  virtual ~Renderer() = default;

  /// Null takes the window away. When it returns, the earlier window is no longer in use.
  virtual void set_window(ANativeWindow* window) = 0;
  virtual void window_changed() {}
  /// The bug report, if the device has been lost.
  [[nodiscard]] virtual std::optional<std::string> loss_report() const { return std::nullopt; }
  /// Android may kill the process at any time after this.
  virtual void pause() {}
  /// The finger is in pixels, as the user sees the window.
  virtual void draw(std::optional<vkeel::Vec2> finger) = 0;
};
