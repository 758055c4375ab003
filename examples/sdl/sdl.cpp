// The triangle in an SDL2 window.
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <vkeel-phone/phone.hpp>
#include <vkeel/extras/sdl.hpp>

#include "../common/run_example.hpp"
#include "../triangle/triangle.hpp"

namespace {

bool handle_events(const vkeel::FrameLoop& loop) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) return false;
    if (event.type == SDL_WINDOWEVENT || event.type == SDL_DISPLAYEVENT) loop.notify();
  }
  return true;
}

void show(std::uint64_t frames) {
  const std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window{
      SDL_CreateWindow("vkeel with SDL", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 800, 600,
                       SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE),
      SDL_DestroyWindow};
  if (!window) throw std::runtime_error{SDL_GetError()};
  const auto context = or_throw(
      vkeel::Context::create({.window = vkeel::sdl_window(window.get()), .system = vkeel_phone::system_facts()}));

  Triangle triangle{context.gpu()};
  vkeel::FrameLoop loop{context.gpu()};
  loop.attach(vkeel::sdl_window(window.get()));
  while (frames > 0 && handle_events(loop)) {
    const auto frame = or_throw(loop.begin());
    if (!frame) continue;
    triangle.draw(loop, *frame);
    if (or_throw(loop.present(*frame))) --frames;
  }
}

}  // namespace

int main(int argc, char** argv) {
  const int status = run_example(argc, argv, show);
  SDL_Quit();
  return status;
}
