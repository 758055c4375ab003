// vkeel-bench: times what the manual gives figures for. `tools/dev bench` builds and runs it.
#include <algorithm>
#include <iostream>

#include "../../tools/info/workbench.hpp"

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

/// A dispatch of about a quarter of a second, by the GPU's timers and by the CPU's clock.
void compare_timers(const vkeel::Gpu& gpu) {
  info::Workbench bench{gpu};
  vkeel::GpuTimers timers = info::checked(vkeel::GpuTimers::create(gpu, {.frames_in_flight = 1}));
  vkeel::Progress progress = info::checked(vkeel::Progress::create(gpu, gpu.graphics));
  using Millis = std::chrono::duration<double, std::milli>;
  Millis wall{};
  std::uint64_t frame = 0;
  for (std::uint32_t rounds = 1000; wall < Millis{200} && rounds < 1U << 30U; rounds *= 2) {
    const vk::CommandBuffer commands = bench.record([&](vk::CommandBuffer each) {
      timers.begin_frame(each, frame++);
      const vkeel::GpuScope scope{timers, each, "hash"};
      bench.dispatch(each, rounds);
    });
    const auto start = std::chrono::steady_clock::now();
    info::checked(progress.wait(info::checked(progress.submit({.commands = commands}))));
    wall = std::chrono::steady_clock::now() - start;
  }
  static_cast<void>(bench.record([&](vk::CommandBuffer each) { timers.begin_frame(each, frame); }));
  for (const vkeel::GpuTiming& each : timers.results()) {
    std::cout << "A long dispatch: " << Millis{each.duration}.count() << " ms by GPU timers, " << wall.count()
              << " ms by the clock\n";
  }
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
  compare_timers(context->gpu());
}
