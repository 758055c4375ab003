// vkeel-bench: times what the manual gives figures for. `tools/dev bench` builds and runs it.
#include <algorithm>
#include <iostream>
#include <vkeel/vkeel.hpp>

namespace {

/// The median of many runs.
template <class Run>
double microseconds(const Run& run) {
  std::vector<double> times(2001);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    run();
    time = std::chrono::duration<double, std::micro>{std::chrono::steady_clock::now() - start}.count();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace

int main() {
  const auto context = vkeel::Context::create({.headless = true});
  if (!context) {
    std::cerr << "vkeel-bench: " << context.error().message() << '\n';
    return 1;
  }
  const vkeel::Profile& profile = vkeel::profiles::android_2022;
  std::size_t unmet = 0;
  const double time = microseconds([&] {
    const auto device = read_capabilities(context->instance(), context->gpu().physical_device, &profile);
    unmet = check_profile(*device, profile).unmet.size();
  });
  std::vector<VkExtensionProperties> room(1000);
  const double listing = microseconds([&] {
    std::uint32_t count = 1000;
    context->gpu().dispatch().vkEnumerateDeviceExtensionProperties(context->gpu().physical_device, nullptr, &count,
                                                                   room.data());
  });
  std::cout << context->gpu().name() << ": reading and checking the 2022 profile takes " << time << " us, and lists "
            << unmet << " unmet items. Of that, " << listing << " us are the loader's, for listing the extensions\n";
}
