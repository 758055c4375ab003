// Opens Vulkan, and prints the releases of vkeel and of the Vulkan headers that the package manager gave it.
#include <cstdio>
#include <vkeel/boot/loader.hpp>

int main() {
  constexpr vkeel::Version ours = vkeel::library_version;
  std::printf("%u.%u.%u on %d\n", ours.major, ours.minor, ours.patch, VK_HEADER_VERSION);
  return vkeel::Loader::open() ? 0 : 1;
}
