// paced.cpp
#include "desktop.hpp"
#include "play.hpp"

int main() try {
  const Desktop desktop;
  const auto context = or_throw(
      vkeel::Context::create({.validation = vkeel::Validation::if_present, .system = vkeel_phone::system_facts()}));
  Game game;
  play(context.gpu(), desktop.window(), game, desktop);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
