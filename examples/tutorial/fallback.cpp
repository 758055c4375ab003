// fallback.cpp
#include "desktop.hpp"
#include "gles.hpp"
#include "play.hpp"

int main() try {
  Game game;
  const auto context =
      vkeel::Context::create({.requirements = vkeel::android_broad, .system = vkeel_phone::system_facts()});
  if (context) {
    const Desktop desktop;
    play(context->gpu(), desktop.window(), game, desktop);
    return 0;
  }

  std::cerr << "OpenGL ES, because " << context.error().message() << '\n';
  const Desktop desktop{GLFW_OPENGL_ES_API};
  glfwMakeContextCurrent(desktop.glfw());
  for (double before = glfwGetTime(); desktop.is_open(); glfwSwapBuffers(desktop.glfw())) {
    const double now = glfwGetTime();
    game.step(static_cast<float>(now - std::exchange(before, now)), desktop.finger());
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(desktop.glfw(), &width, &height);
    draw_with_gles(game, width, height);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
