// SDL's Android backend, as a stand-in on the phone. It is built for SDL3, and with SDL2's own headers.
#include <vkeel/extras/sdl.hpp>

#include "harness/phone.hpp"

namespace sdl_tests {
namespace {

/// Android's UI thread takes the native window away at once, and SDL tells of it at the next poll.
struct Backend {
  int patch = 12;  ///< Of SDL 3.4. Up to 12, the window's property keeps a native window that is gone.
  bool is_main_thread = true;
  bool has_native_window = true;
  bool is_minimised = false;
  int crashes = 0;
  std::vector<float> votes;
  PFN_vkGetInstanceProcAddr find = nullptr;

  void press_home() {
    test::phone("lose-window");
    has_native_window = false;
  }
  void come_back() {
    test::phone("regain-window");
    has_native_window = true;
  }
  void poll() { is_minimised = !has_native_window; }

  bool create_surface(VkInstance instance, VkSurfaceKHR* surface) {
    if (!has_native_window) ++crashes;
    return has_native_window && vkeel::headless_window().create_surface({instance, find}, surface) == VK_SUCCESS;
  }
} sdl;

}  // namespace
}  // namespace sdl_tests

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" std::int32_t ANativeWindow_setFrameRate(void* window, float rate, std::int8_t /*compatibility*/) {
  CHECK(window == &sdl_tests::sdl);
  sdl_tests::sdl.votes.push_back(rate);
  return 0;
}
#if __has_include(<SDL_vulkan.h>)
Uint32 SDL_GetWindowFlags(SDL_Window* /*window*/) { return sdl_tests::sdl.is_minimised ? SDL_WINDOW_MINIMIZED : 0; }
int SDL_GetWindowDisplayIndex(SDL_Window* /*window*/) { return 0; }
int SDL_GetCurrentDisplayMode(int /*display*/, SDL_DisplayMode* /*mode*/) { return -1; }
void SDL_Vulkan_GetDrawableSize(SDL_Window* /*window*/, int* width, int* height) {
  *width = 96;
  *height = 160;
}
SDL_bool SDL_GetWindowWMInfo(SDL_Window* /*window*/, SDL_SysWMinfo* info) {
  struct Android {
    SDL_version version;
    int subsystem;
    void* window;
  };
  *reinterpret_cast<Android*>(info) = {{}, 9, sdl_tests::sdl.has_native_window ? &sdl_tests::sdl : nullptr};
  return SDL_TRUE;
}
SDL_bool SDL_Vulkan_CreateSurface(SDL_Window* /*window*/, VkInstance instance, VkSurfaceKHR* surface) {
  return sdl_tests::sdl.create_surface(instance, surface) ? SDL_TRUE : SDL_FALSE;
}
#else
int SDL_GetVersion() { return SDL_VERSIONNUM(3, 4, sdl_tests::sdl.patch); }
bool SDL_IsMainThread() { return sdl_tests::sdl.is_main_thread; }
void SDL_PumpEvents() {
  CHECK(sdl_tests::sdl.is_main_thread);
  CHECK(sdl_tests::sdl.patch <= 12);
  sdl_tests::sdl.poll();
}
std::uint64_t SDL_GetWindowFlags(SDL_Window* /*window*/) {
  return sdl_tests::sdl.is_minimised ? SDL_WINDOW_MINIMIZED : 0;
}
void* SDL_GetPointerProperty(SDL_PropertiesID /*all*/, const char* name, void* otherwise) {
  const bool is_set = sdl_tests::sdl.has_native_window || sdl_tests::sdl.patch <= 12;
  return is_set && std::string_view{name} == SDL_PROP_WINDOW_ANDROID_WINDOW_POINTER ? &sdl_tests::sdl : otherwise;
}
bool SDL_Vulkan_CreateSurface(SDL_Window* /*window*/, VkInstance instance, const VkAllocationCallbacks* /*allocator*/,
                              VkSurfaceKHR* surface) {
  return sdl_tests::sdl.create_surface(instance, surface);
}
#endif
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

namespace sdl_tests {
namespace {

/// On a new phone.
vkeel::Window open_window() {
  test::new_phone(33);
  sdl = {};
  SUBCASE("SDL 3.4.12") {}
  SUBCASE("SDL 3.4.14") { sdl.patch = 14; }
  return vkeel::sdl_window(reinterpret_cast<SDL_Window*>(&sdl));
}

TEST_CASE("with Home pressed between the poll and begin, frames are skipped until the native window is back") {
  const vkeel::Window window = open_window();
  test::Log log;
  const vkeel::Context context = test::must(vkeel::Context::create(test::phone_options(log)));
  sdl.find = context.gpu().dispatch().vkGetInstanceProcAddr;
  vkeel::FrameLoop loop{context.gpu(), {.swapchain = {.usage = vk::ImageUsageFlagBits::eTransferDst}}};
  loop.attach(window);
  for (const bool is_main_thread : {true, false}) {
    sdl.is_main_thread = is_main_thread;
    test::draw(loop, 2);
    sdl.press_home();
    if (!is_main_thread) sdl.poll();
    for (int i = 0; i < 3; ++i) {
      const vkeel::Outcome<vkeel::Frame> frame = loop.begin();
      CHECK((!frame && !frame.failed()));
    }
    CHECK(sdl.crashes == 0);
    sdl.come_back();
    sdl.poll();
    for (int i = 0; i < 100 && !loop.prepare(); ++i) continue;
    test::draw(loop, 2);
  }
}

TEST_CASE("a paced loop votes for its rate through SDL's window, and withdraws the vote when it ends") {
  const vkeel::Window window = open_window();
  test::Log log;
  const vkeel::Context context = test::must(vkeel::Context::create(test::phone_options(log)));
  sdl.find = context.gpu().dispatch().vkGetInstanceProcAddr;
  {
    vkeel::FrameLoop loop{context.gpu(),
                          {.target_fps = 30, .swapchain = {.usage = vk::ImageUsageFlagBits::eTransferDst}}};
    loop.attach(window);
    test::draw(loop, 2);
  }
  CHECK(sdl.votes == std::vector{30.0F, 0.0F});
}

TEST_CASE("a context for a window that has no native window is made all the same") {
  const vkeel::Window window = open_window();
  sdl.press_home();
  test::Log log;
  vkeel::ContextOptions options = test::phone_options(log);
  options.window = window;
  const vkeel::Result<vkeel::Context> context = vkeel::Context::create(options);
  CHECK(sdl.crashes == 0);
  CHECK(context);
}

}  // namespace
}  // namespace sdl_tests
