// The same start-up with vkeel. An argument adds the 2022 profile and the driver rules, so that its size includes them.
#include <unistd.h>

#include <vkeel/boot/context.hpp>

int main(int argc, char** /*argv*/) {
  const auto context = vkeel::Context::create(
      {.requirements = argc > 1 ? vkeel::android_recommended : vkeel::Requirements{}, .headless = true});
  _exit(context ? 0 : 1);  // The time ends here.
}
