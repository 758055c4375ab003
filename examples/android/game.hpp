// The game's state, and the choice of its renderer. It lives on the render thread.
#pragma once

#include <memory>

#include "activity.hpp"
#include "gles_renderer.hpp"
#include "vulkan_renderer.hpp"

class Game {
 public:
  std::optional<vkeel::Vec2> finger;

  explicit Game(Activity* activity)
      : activity_(activity), marker_({.folder = activity->internalDataPath, .app_version = APP_VERSION}) {
    if (const auto last = marker_.last_loss()) {
      say("An earlier launch lost the device: " + last->signature);  // A game would send `report`.
      marker_.forget_last_loss();
    }
    start_vulkan();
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
  /// After a device loss: report it, tear everything down, and try once more. The marker has counted it already. Any
  /// other failure of Vulkan leads to OpenGL ES, and a failure of that ends the activity.
  template <class Step>
  void attempt(const Step& step) try {
    step();
  } catch (const std::exception& error) {
    const std::optional<std::string> report = renderer_ ? renderer_->loss_report() : std::nullopt;
    if (report) vkeel::default_log({.text = *report});
    renderer_.reset();  // First, since a window takes one Vulkan surface or EGL surface at a time.
    if (report && !std::exchange(has_restarted_, true)) {
      start_vulkan();
    } else if (std::exchange(has_fallen_back_, true)) {
      say(error.what(), ANDROID_LOG_ERROR);
      finish(activity_);
    } else {
      // A refusal can be longer than one entry of logcat, and this sink splits it.
      vkeel::default_log({.text = std::string{"Not Vulkan: "} + error.what()});
      fall_back();
    }
  }

  void start_vulkan() {
    attempt([&] {
      renderer_ = std::make_unique<VulkanRenderer>(activity_->internalDataPath, marker_);
      renderer_->set_window(window_);
    });
  }

  void fall_back() {
    marker_.clear();
    attempt([&] { renderer_ = std::make_unique<GlesRenderer>(); });
    set_window(window_);
  }

  Activity* activity_;
  vkeel::CrashMarker marker_;
  ANativeWindow* window_ = nullptr;
  bool visible_ = false;
  bool has_restarted_ = false;
  bool has_fallen_back_ = false;
  std::unique_ptr<Renderer> renderer_;
};
