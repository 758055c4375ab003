// The same start-up with vkeel. An argument adds `android_recommended`, and its profile as a tier so that a desktop
// checks it too. The program's size includes both.
#include <unistd.h>

#include <vkeel/boot/context.hpp>

int main(int argc, char** /*argv*/) {
  static constexpr const vkeel::Profile* tiers[] = {&vkeel::profiles::android_2022, &vkeel::profiles::none};
  vkeel::ContextOptions options{.headless = true};
  options.device.queues.compute = options.device.queues.transfer = vkeel::QueueNeed::none;
  if (argc > 1) {
    options.requirements = vkeel::android_recommended;
    options.requirements.tiers = tiers;
  }
  _exit(vkeel::Context::create(options) ? 0 : 1);  // The time ends here.
}
