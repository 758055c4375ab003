// The game's state, and the choice of its renderer. It lives on the render thread.
#pragma once

#include <memory>

#include "activity.hpp"
#include "gles_renderer.hpp"
#include "vulkan_renderer.hpp"

class Game {
 public:
  std::optional<vkeel::Vec2> finger;

  explicit Game(Activity* activity) : activity_(activity) {
    attempt([&] { renderer_ = std::make_unique<VulkanRenderer>(activity->internalDataPath); });
  }

  void set_window(ANativeWindow* window) {
    window_ = window;
    if (renderer_) renderer_->set_window(window);
  }
  void window_changed() {
    if (renderer_) renderer_->window_changed();
  }
  /// A paused activity may still be in view, in split screen. Only a stopped one is not.
  void set_visible(bool visible) { visible_ = visible; }
  void pause() {
    if (renderer_) renderer_->pause();
  }

  [[nodiscard]] bool wants_frames() const { return visible_ && window_ != nullptr && renderer_; }
  void draw() {
    if (window_ != nullptr && renderer_) attempt([&] { renderer_->draw(finger); });
  }

 private:
  /// Vulkan's failure, at the start or later, leads to OpenGL ES. That one's ends the activity.
  template <class Step>
  void attempt(const Step& step) try {
    step();
  } catch (const std::exception& error) {
    renderer_.reset();  // First, since EGL cannot have a window that has a Vulkan surface.
    if (std::exchange(has_fallen_back_, true)) {
      say(error.what(), ANDROID_LOG_ERROR);
      finish(activity_);
    } else {
      // A refusal can be longer than one entry of logcat, and this sink splits it.
      vkeel::default_log({.text = std::string{"Not Vulkan: "} + error.what()});
      fall_back();
    }
  }

  void fall_back() {
    attempt([&] { renderer_ = std::make_unique<GlesRenderer>(); });
    set_window(window_);
  }

  Activity* activity_;
  ANativeWindow* window_ = nullptr;
  bool visible_ = false;
  bool has_fallen_back_ = false;
  std::unique_ptr<Renderer> renderer_;
};
