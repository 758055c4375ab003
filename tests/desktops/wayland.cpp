// GLFW and SDL windows on Wayland. tests/desktops/run builds this for each SDL, and starts Weston for it.
#if __has_include(<SDL3/SDL.h>)
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

#include <csignal>
#include <thread>
#include <vkeel/extras/glfw.hpp>
#include <vkeel/extras/sdl.hpp>
#include <vkeel/vkeel.hpp>

#include "harness/frames.hpp"

namespace {

using namespace std::chrono_literals;

struct Glfw {
  GLFWwindow* native = open();

  Glfw() = default;
  Glfw(const Glfw&) = delete;
  Glfw& operator=(const Glfw&) = delete;
  ~Glfw() { glfwTerminate(); }

  [[nodiscard]] vkeel::Window window() const { return vkeel::glfw_window(native); }
  static void poll() { glfwPollEvents(); }
  void resize(int width, int height) const { glfwSetWindowSize(native, width, height); }
  void minimise() const { glfwIconifyWindow(native); }
  void hide() const { glfwHideWindow(native); }
  void show() const { glfwShowWindow(native); }

  static GLFWwindow* open() {
    REQUIRE(glfwInit() == GLFW_TRUE);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_DECORATED, GLFW_FALSE);
    return glfwCreateWindow(160, 120, "vkeel test", nullptr, nullptr);
  }
};

struct Sdl {
  SDL_Window* native = open();

  Sdl() = default;
  Sdl(const Sdl&) = delete;
  Sdl& operator=(const Sdl&) = delete;
  ~Sdl() { SDL_Quit(); }

  [[nodiscard]] vkeel::Window window() const { return vkeel::sdl_window(native); }
  static void poll() {
    for (SDL_Event event; SDL_PollEvent(&event);) {
    }
  }
  void resize(int width, int height) const { SDL_SetWindowSize(native, width, height); }
  void minimise() const { SDL_MinimizeWindow(native); }
  void hide() const { SDL_HideWindow(native); }
  void show() const {
    SDL_RestoreWindow(native);
    SDL_ShowWindow(native);
  }

  static SDL_Window* open() {
    SDL_Init(SDL_INIT_VIDEO);
#if SDL_MAJOR_VERSION == 3
    return SDL_CreateWindow("vkeel test", 160, 120, SDL_WINDOW_VULKAN | SDL_WINDOW_BORDERLESS);
#else
    return SDL_CreateWindow("vkeel test", 0, 0, 160, 120, SDL_WINDOW_VULKAN | SDL_WINDOW_BORDERLESS);
#endif
  }
};

template <class Library>
struct Game {
  test::Log log;
  Library screen;
  vkeel::Context context = open();
  vkeel::FrameLoop loop{context.gpu(),
                        {.swapchain = {.usage = vk::ImageUsageFlagBits::eTransferDst, .timeout = 100ms}}};

  Game() {
    log.allow("frames_skipped");
    loop.attach(screen.window());
    REQUIRE(goes_on());
  }

  /// A present that blocks never returns, and the run's time limit fails the test.
  bool frame() {
    Library::poll();
    const vkeel::Outcome<vkeel::Frame> begun = loop.begin();
    REQUIRE_FALSE(begun.failed());
    if (begun) test::clear(*begun);
    return begun && loop.present(*begun);
  }
  bool has_run_of(int wanted, bool shown) {
    int run = 0;
    for (int i = 0; i < 400 && run < wanted; ++i) run = frame() == shown ? run + 1 : 0;
    return run == wanted;
  }
  bool goes_on() { return has_run_of(10, true); }
  bool skips() { return has_run_of(4, false); }

 private:
  vkeel::Context open() {
    REQUIRE(screen.native != nullptr);
    vkeel::ContextOptions options = test::options(log);
    options.window = screen.window();
    options.lock_each_queue = true;
    return test::must(vkeel::Context::create(options));
  }
};

TEST_CASE_TEMPLATE("a resized window gets a swapchain of its size, which cannot be scaled", Library, Glfw, Sdl) {
  Game<Library> game;
  game.loop.set_swapchain_options({.usage = vk::ImageUsageFlagBits::eTransferDst, .size_scale = 0.5F});
  for (const vk::Extent2D size : {vk::Extent2D{300, 200}, vk::Extent2D{90, 400}}) {
    game.screen.resize(static_cast<int>(size.width), static_cast<int>(size.height));
    CHECK(game.goes_on());
    CHECK(game.loop.swapchain().extent == size);
  }
  CHECK(game.loop.swapchain().size_scale == 1);
  CHECK_FALSE(game.loop.offers().size_scale);
  CHECK(game.screen.window().refresh_rate() == doctest::Approx(60));
}

TEST_CASE_TEMPLATE("a minimised or hidden window skips frames, holds up no upload, and goes on", Library, Glfw, Sdl) {
  Game<Library> game;
  const vkeel::Gpu& gpu = game.context.gpu();
  for (const bool minimises : {true, false}) {
    minimises ? game.screen.minimise() : game.screen.hide();
    std::jthread uploads{[&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        CHECK(run_once(gpu, gpu.graphics, [](vk::CommandBuffer /*commands*/) {}));
        std::this_thread::sleep_for(5ms);
      }
    }};
    CHECK(game.skips());
    uploads = {};
    // Wayland gives a program no other way back from being minimised.
    game.screen.hide();
    game.screen.show();
    CHECK(game.goes_on());
  }
}

TEST_CASE_TEMPLATE("frames go on as soon as the compositor asks for one again", Library, Glfw, Sdl) {
  Game<Library> game;
  const char* const weston = std::getenv("WESTON_PID");
  REQUIRE(weston != nullptr);
  kill(std::stoi(weston), SIGSTOP);
  const bool skipped = game.has_run_of(2, false);
  kill(std::stoi(weston), SIGCONT);
  CHECK(skipped);
  CHECK(game.goes_on());
}

}  // namespace
