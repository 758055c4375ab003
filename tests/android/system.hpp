// The state of the stand-in for Android, which its two libraries and the tests share.
#pragma once

#include <android/native_activity.h>

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <vector>

struct ANativeWindow {
  std::atomic<bool> connected = false;  ///< To Vulkan or to EGL. It cannot have both.
  std::atomic<float> frame_rate = 0;
  std::atomic<int> gles_frames = 0;
  std::atomic<int> gles_pixel = 0;  ///< 0xRRGGBB in the middle of the last one.
};

struct AInputEvent {
  std::int32_t type = AINPUT_EVENT_TYPE_MOTION;
  float x = 0;
  float y = 0;
};

struct AInputQueue {
  ALooper_callbackFunc callback = nullptr;
  void* data = nullptr;
  AInputEvent* pending = nullptr;
  std::vector<int> handled;
};

namespace stand_in {

struct LogLine {
  int priority = 0;
  std::string text;  ///< "tag: message"
};

struct System {
  /// Set these two while no activity exists.
  std::map<std::string, std::string> properties;
  bool driver_crashes = false;

  std::atomic<int> vulkan_instances = 0;  ///< How many were asked for.
  std::atomic<int> trace_sections = 0;
  std::atomic<bool> finished = false;

  std::mutex log_mutex;
  std::vector<LogLine> log;

  [[nodiscard]] int api_level() const { return std::stoi(properties.at("ro.build.version.sdk")); }
};

extern System* current;

}  // namespace stand_in
