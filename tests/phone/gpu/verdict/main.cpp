// Prints what Context::create makes of the phone under each preset: its name, vulkan or gles, and why.
#include <iostream>
#include <vkeel-phone/phone.hpp>
#include <vkeel/boot/context.hpp>

int main() {
  for (const auto& [name, preset] : {std::pair{"recommended", vkeel::android_recommended},
                                     {"broad", vkeel::android_broad},
                                     {"legacy", vkeel::android_legacy}}) {
    const auto context = vkeel::Context::create({.requirements = preset, .system = vkeel_phone::system_facts()});
    std::cout << name << (context ? " vulkan" : " gles " + context.error().message()) << '\n';
  }
}
