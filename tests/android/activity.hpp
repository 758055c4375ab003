// Stands in for NativeActivity: it loads the app's library, and calls it in the order that Android does.
#pragma once

#include <android/log.h>
#include <dlfcn.h>

#include <thread>

#include "harness/folder.hpp"
#include "harness/phone.hpp"
#include "system.hpp"

namespace stand_in {

inline void wait_until(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 12'000 && !condition(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  REQUIRE(condition());
}

/// A new phone with the app installed. A warning or an error in its log fails the test.
struct Phone : System {
  test::Folder files;
  std::string allowed = "Loader Message";

  Phone(int level, bool any_driver) {
    properties = {{"ro.build.version.sdk", std::to_string(level)}, {"debug.vkeel.any_driver", any_driver ? "1" : ""}};
    test::new_phone(level, "capture on");
    current = this;
  }
  Phone(const Phone&) = delete;
  Phone& operator=(const Phone&) = delete;
  ~Phone() {
    for (const auto& [priority, text] : log) {
      // The second is layer 1.3.239's own race: see harness/phone.hpp.
      const auto has = [&line = text](const std::string& part) { return line.find(part) != std::string::npos; };
      if (priority >= ANDROID_LOG_WARN && !has(allowed) && !has("semaphore-01137")) FAIL_CHECK(text);
    }
    current = nullptr;
  }

  [[nodiscard]] bool logged(std::string_view part) {
    const std::scoped_lock guard{log_mutex};
    return std::ranges::any_of(log, [&](const LogLine& line) { return line.text.find(part) != std::string::npos; });
  }
};

class Activity {
 public:
  std::unique_ptr<ANativeWindow> window;
  AInputQueue input;

  explicit Activity(const Phone& phone, std::string state = {}) : folder_(phone.files.path()) {
    void* library = dlopen(APP_LIBRARY, RTLD_NOW);
    REQUIRE_MESSAGE(library != nullptr, std::string{dlerror()});
    activity_.callbacks = &on_;
    activity_.internalDataPath = folder_.c_str();
    activity_.sdkVersion = phone.api_level();
    reinterpret_cast<ANativeActivity_createFunc*>(dlsym(library, "ANativeActivity_onCreate"))(&activity_, state.data(),
                                                                                              state.size());
    on_.onInputQueueCreated(&activity_, &input);
    come_forward();
  }
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity() {
    if (window) go_back();
    on_.onInputQueueDestroyed(&activity_, &input);
    on_.onDestroy(&activity_);
  }

  void come_forward() {
    on_.onStart(&activity_);
    on_.onResume(&activity_);
    if (std::exchange(was_shown_, true)) test::phone("regain-window");
    window = std::make_unique<ANativeWindow>();
    on_.onNativeWindowCreated(&activity_, window.get());
    tell_of_size();
    on_.onWindowFocusChanged(&activity_, 1);
  }

  /// Gives the saved state. The window is freed, so AddressSanitizer would report a later use.
  std::string go_back() {
    on_.onPause(&activity_);
    on_.onWindowFocusChanged(&activity_, 0);
    on_.onNativeWindowDestroyed(&activity_, window.get());
    CHECK_FALSE(window->connected);
    window.reset();
    test::phone("lose-window");
    on_.onStop(&activity_);
    std::size_t size = 0;
    const std::unique_ptr<void, void (*)(void*)> state{on_.onSaveInstanceState(&activity_, &size), std::free};
    on_.onLowMemory(&activity_);
    return state ? std::string{static_cast<const char*>(state.get()), size} : "";
  }

  void rotate(int degrees) {
    test::phone("rotate " + std::to_string(degrees));
    on_.onConfigurationChanged(&activity_);
    tell_of_size();
  }

  void send(AInputEvent event) {
    input.pending = &event;
    CHECK(input.callback(0, ALOOPER_EVENT_INPUT, input.data) == 1);
  }

 private:
  void tell_of_size() {
    const ARect content{};
    on_.onNativeWindowResized(&activity_, window.get());
    on_.onContentRectChanged(&activity_, &content);
    on_.onNativeWindowRedrawNeeded(&activity_, window.get());
  }

  std::string folder_;
  ANativeActivityCallbacks on_{};
  ANativeActivity activity_{};
  bool was_shown_ = false;
};

}  // namespace stand_in
