// A user's program: it compiles, links and starts Vulkan with nothing but what the package gave it.
#include <iostream>
#include <vkeel/vkeel.hpp>

int main() {
  const auto context = vkeel::Context::create({.app_name = "consumer"});
  if (!context) std::cerr << context.error().message() << '\n';
  return context ? 0 : 1;
}
