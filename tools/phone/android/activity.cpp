// Stands in for NativeActivity: it loads an app's library, and calls it on the main thread in the order that Android
// does.
#include <dlfcn.h>

#include <utility>

#include "../layer/exports.hpp"
#include "input.hpp"
#include "ndk.hpp"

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

class Host {
 public:
  explicit Host(CreateActivity entry) : entry_(entry) {}

  [[noreturn]] void run() {
    Looper& looper = *Looper::prepare();
    create();
    for (;;) {
      if (const std::optional<Event> event = next_event()) {
        handle(*event);
        const Locked phone;
        phone->events.pop_front();
        phone->mark_step();
        phone->advance();
      } else {
        Looper::Answer unused;
        looper.poll(2, unused);
      }
      follow_size();
    }
  }

 private:
  static std::optional<Event> next_event() {
    const Locked phone;
    return phone->events.empty() ? std::nullopt : std::optional{phone->events.front()};
  }

  /// The report can name a callback that never returns.
  template <class Function, class... More>
  void call(const char* name, Function* callback, More... more) {
    if (callback == nullptr) return;
    Locked()->callback = name;
    callback(&activity_, more...);
    Locked { } -> callback = {}; }

  void create() {
    on_ = {};
    activity_ = {.callbacks = &on_,
                 .internal_folder = folder_.c_str(),
                 .external_folder = folder_.c_str(),
                 .api_level = current_personality().level,
                 .assets = this,
                 .obb_folder = folder_.c_str()};
    size_ = Locked()->window.shape().size;
    call("ANativeActivity_onCreate", entry_, state_.empty() ? nullptr : state_.data(), state_.size());
    call("onStart", on_.start);
    resume();
    call("onInputQueueCreated", on_.input_created, &input_);
    show_window();
  }

  void destroy() {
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

  /// A turn by 180 degrees changes no size, and Android has no callback for it.
  void follow_size() {
    const Size size = Locked()->window.shape().size;
    if (std::exchange(size_, size) == size) return;
    call("onConfigurationChanged", on_.configuration_changed);
    if (window_ != nullptr) tell_of_size();
  }

  void go_to_background() {
    if (window_ == nullptr) return;
    pause();
    call("onNativeWindowDestroyed", on_.window_destroyed, std::exchange(window_, nullptr));
    Locked()->lose_window();
    // Android 9 swapped these two.
    if (activity_.api_level < 28) save_state();
    call("onStop", on_.stop);
    if (activity_.api_level >= 28) save_state();
  }

  void save_state() {
    if (on_.save_state == nullptr) return;
    std::size_t size = 0;
    Locked()->callback = "onSaveInstanceState";
    void* state = on_.save_state(&activity_, &size);
    Locked()->callback = {};
    state_.assign(static_cast<const char*>(state), state != nullptr ? size : 0);
    std::free(state);
  }

  void come_to_foreground() {
    if (window_ != nullptr) return;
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
      case Event::Kind::key: return input_.press_and_release(event, vkeel_phone_now());
      case Event::Kind::recreate: destroy(); return create();
      case Event::Kind::quit: {
        destroy();
        const Locked phone;
        phone->end_program(0);
      }
    }
  }

  CreateActivity entry_;
  std::string folder_ = from_environment("VKEEL_PHONE_FILES");
  std::string state_;
  Callbacks on_{};
  NativeActivity activity_;
  InputQueue input_;
  NativeWindow* window_ = nullptr;
  Size size_;
  bool is_resumed_ = false;
};

}  // namespace

PHONE_NDK(24, ANativeActivity_finish, [](NativeActivity*) {
  Serving { name } -> events.push_back({Event::Kind::quit});
})
PHONE_NDK(24, ANativeActivity_setWindowFlags,
          [](NativeActivity*, std::uint32_t, std::uint32_t) { const Serving counted{name}; })
PHONE_NDK(24, ANativeActivity_setWindowFormat, [](NativeActivity*, std::int32_t) { const Serving counted{name}; })
PHONE_NDK(24, ANativeActivity_showSoftInput, [](NativeActivity*, std::uint32_t) { const Serving counted{name}; })
PHONE_NDK(24, ANativeActivity_hideSoftInput, [](NativeActivity*, std::uint32_t) { const Serving counted{name}; })

}  // namespace phone

extern "C" const char* vkeel_phone_host(const char* library) {
  phone::process.hosts_activity = true;
  void* app = dlopen(library, RTLD_NOW);
  void* entry = app != nullptr ? dlsym(app, "ANativeActivity_onCreate") : nullptr;
  if (entry == nullptr) return dlerror();
  phone::Host{reinterpret_cast<phone::CreateActivity>(entry)}.run();
}
