// Stands in for NativeActivity: it loads an app's library, and calls it on the main thread in the order that Android
// does. GameActivity's stand-in, in agdk/, is a part of the app that takes the same calls.
#include <dlfcn.h>

#include <cerrno>
#include <utility>

#include "../layer/exports.hpp"
#include "input.hpp"
#include "java.hpp"
#include "ndk.hpp"
#include "relaunch.hpp"

namespace phone {
namespace {

// These two are laid out as the NDK's ANativeActivity and ANativeActivityCallbacks.
struct NativeActivity {
  struct Callbacks* callbacks = nullptr;
  void* java_machine = nullptr;
  void* java_environment = nullptr;
  void* java_object = nullptr;
  const char* internal_folder = nullptr;
  const char* external_folder = nullptr;
  std::int32_t api_level = 0;
  void* instance = nullptr;
  void* assets = nullptr;
  const char* obb_folder = nullptr;
};

struct Callbacks {
  template <class... More>
  using Of = void (*)(NativeActivity*, More...);

  Of<> start;
  Of<> resume;
  void* (*save_state)(NativeActivity*, std::size_t*);
  Of<> pause;
  Of<> stop;
  Of<> destroy;
  Of<int> focus;
  Of<NativeWindow*> window_created;
  Of<NativeWindow*> window_resized;
  Of<NativeWindow*> redraw_needed;
  Of<NativeWindow*> window_destroyed;
  Of<InputQueue*> input_created;
  Of<InputQueue*> input_destroyed;
  Of<const std::uint32_t*> content_changed;
  Of<> configuration_changed;
  Of<> low_memory;
};

using CreateActivity = void (*)(NativeActivity*, void* state, std::size_t size);

/// The one whose `finish` counts. Android handles that call later on the main thread, so it drops the call of an
/// activity that is being destroyed.
std::atomic<const NativeActivity*> living_activity;

class Host {
 public:
  Host(CreateActivity entry, bool is_game_activity) : entry_(entry), is_game_activity_(is_game_activity) {}

  [[noreturn]] void run() {
    create();
    for (;;) {
      if (const std::optional<Event> event = next_event()) {
        handle(*event);
        const Locked phone;
        phone->events.pop_front();
        phone->mark_step();
        phone->advance();
      } else {
        poll(2);
      }
      follow_size();
    }
  }

 private:
  static void poll(int timeout_ms) {
    Looper::Answer unused;
    Looper::prepare()->poll(timeout_ms, unused);
  }

  static std::optional<Event> next_event() {
    const Locked phone;
    return phone->events.empty() ? std::nullopt : std::optional{phone->events.front()};
  }

  /// The report can name a callback that never returns.
  template <class Function, class... More>
  void call(const char* name, Function* callback, More... more) {
    if (callback == nullptr) return;
    Locked()->callback = name;
    callback(activity_, more...);
    Locked()->callback = {};
  }

  void create() {
    on_ = {};
    activity_ = &activities_.emplace_back();
    living_activity = activity_;
    *activity_ = {.callbacks = &on_,
                  .java_machine = java_machine(),
                  .java_environment = attach_to_java(),
                  .java_object = java_object(is_game_activity_ ? "com/google/androidgamesdk/GameActivity"
                                                               : "android/app/NativeActivity"),
                  .internal_folder = folder_.c_str(),
                  .external_folder = folder_.c_str(),
                  .api_level = current_personality().level,
                  .assets = this,
                  .obb_folder = folder_.c_str()};
    size_ = Locked()->window.shape().size;
    call(is_game_activity_ ? "GameActivity_onCreate" : "ANativeActivity_onCreate", entry_,
         state_.empty() ? nullptr : state_.data(), state_.size());
    call("onStart", on_.start);
    resume();
    call("onInputQueueCreated", on_.input_created, &input_);
    show_window();
  }

  void destroy() {
    living_activity = nullptr;
    go_to_background();
    call("onInputQueueDestroyed", on_.input_destroyed, &input_);
    input_.detach();
    call("onDestroy", on_.destroy);
  }

  void resume() {
    if (std::exchange(is_resumed_, true)) return;
    call("onResume", on_.resume);
    if (window_ != nullptr) call("onWindowFocusChanged", on_.focus, 1);
  }

  void pause() {
    if (!std::exchange(is_resumed_, false)) return;
    call("onPause", on_.pause);
    call("onWindowFocusChanged", on_.focus, 0);
  }

  void show_window() {
    {
      const Locked phone;
      phone->window.regain();
      window_ = NativeWindow::current(*phone);
    }
    call("onNativeWindowCreated", on_.window_created, window_);
    tell_of_size();
    call("onWindowFocusChanged", on_.focus, 1);
  }

  void tell_of_size() {
    const std::uint32_t content[] = {0, 0, size_.width, size_.height};
    call("onNativeWindowResized", on_.window_resized, window_);
    call("onContentRectChanged", on_.content_changed, +content);
    call("onNativeWindowRedrawNeeded", on_.redraw_needed, window_);
  }

  [[nodiscard]] bool needs_relaunch(Size size) const {
    return is_relaunched(std::getenv("VKEEL_PHONE_CONFIG_CHANGES"), size_, size, is_game_activity_);
  }

  /// A turn by 180 degrees changes no size, and Android has no callback for it.
  void follow_size() {
    const Size size = Locked()->window.shape().size;
    if (size == size_) return;
    if (needs_relaunch(size)) {
      if (window_ == nullptr) return;  // Android waits until the activity is in view again.
      // As events, these hold up the script's next step.
      const Locked phone;
      if (!is_resumed_) phone->events.push_front({Event::Kind::pause});
      phone->events.push_front({Event::Kind::recreate});
      return;
    }
    size_ = size;
    call("onConfigurationChanged", on_.configuration_changed);
    if (window_ != nullptr) tell_of_size();
  }

  void go_to_background() {
    if (window_ == nullptr) return;
    pause();
    call("onNativeWindowDestroyed", on_.window_destroyed, std::exchange(window_, nullptr));
    Locked()->lose_window();
    // Android 9 swapped these two.
    if (activity_->api_level < 28) save_state();
    call("onStop", on_.stop);
    if (activity_->api_level >= 28) save_state();
  }

  void save_state() {
    if (on_.save_state == nullptr) return;
    std::size_t size = 0;
    Locked()->callback = "onSaveInstanceState";
    void* state = on_.save_state(activity_, &size);
    Locked()->callback = {};
    state_.assign(static_cast<const char*>(state), state != nullptr ? size : 0);
    std::free(state);
  }

  void come_to_foreground() {
    if (window_ != nullptr) return;
    const Size size = Locked()->window.shape().size;
    if (needs_relaunch(size)) {
      destroy();
      return create();
    }
    call("onStart", on_.start);
    resume();
    show_window();
  }

  void handle(const Event& event) {
    switch (event.kind) {
      case Event::Kind::background: return go_to_background();
      case Event::Kind::foreground: return come_to_foreground();
      case Event::Kind::pause: return pause();
      case Event::Kind::resume: return window_ != nullptr ? resume() : come_to_foreground();
      case Event::Kind::low_memory: return call("onLowMemory", on_.low_memory);
      case Event::Kind::touch:
      case Event::Kind::key:
        input_.press_and_release(event, vkeel_phone_now());
        return poll(0);  // An activity that reads input on this thread has it before the next step.
      case Event::Kind::recreate: destroy(); return create();
      case Event::Kind::quit: {
        destroy();
        const Locked phone;
        phone->end_program(0);
      }
    }
  }

  CreateActivity entry_;
  bool is_game_activity_;
  std::string folder_ = from_environment("VKEEL_PHONE_FILES");
  std::string state_;
  Callbacks on_{};
  std::deque<NativeActivity> activities_;  ///< The old ones stay, so that a late call is not taken for the new one's.
  NativeActivity* activity_ = nullptr;
  InputQueue input_;
  NativeWindow* window_ = nullptr;
  Size size_;
  bool is_resumed_ = false;
};

}  // namespace

PHONE_NDK(24, ANativeActivity_finish, [](const NativeActivity* activity) {
  const Serving phone{name};
  if (activity == living_activity) phone->events.push_back({Event::Kind::quit});
})
PHONE_NDK(24, ANativeActivity_setWindowFlags,
          [](NativeActivity*, std::uint32_t, std::uint32_t) { const Serving counted{name}; })
PHONE_NDK(24, ANativeActivity_setWindowFormat, [](NativeActivity*, std::int32_t) { const Serving counted{name}; })
PHONE_NDK(24, ANativeActivity_showSoftInput, [](NativeActivity*, std::uint32_t) { const Serving counted{name}; })
PHONE_NDK(24, ANativeActivity_hideSoftInput, [](NativeActivity*, std::uint32_t) { const Serving counted{name}; })

}  // namespace phone

extern "C" const char* vkeel_phone_host(const char* library) {
  phone::process.hosts_activity = true;
  // `assert` starts its message with this, and under the launcher's name it would pass for the phone's own.
  static char own_name[] = "activity";
  program_invocation_short_name = own_name;
  void* app = dlopen(library, RTLD_NOW);
  if (app == nullptr) return dlerror();
  void* native = dlsym(app, "ANativeActivity_onCreate");
  void* entry =
      native != nullptr ? native : dlsym(app, "Java_com_google_androidgamesdk_GameActivity_initializeNativeCode");
  if (entry == nullptr) {
    return "the library exports neither ANativeActivity_onCreate nor "
           "Java_com_google_androidgamesdk_GameActivity_initializeNativeCode. If it is in a static library, name it "
           "with the linker's -u";
  }
  phone::Looper::prepare();
  // Java loads a GameActivity's library, and so calls this. It does not load a NativeActivity's.
  if (void* on_load = dlsym(app, "JNI_OnLoad"); on_load != nullptr && native == nullptr) {
    static_cast<void>(phone::attach_to_java());
    reinterpret_cast<int (*)(void*, void*)>(on_load)(phone::java_machine(), nullptr);
  }
  phone::Host{reinterpret_cast<phone::CreateActivity>(entry), native == nullptr}.run();
}
