// For callgrind: 1000 frames on the driver that does nothing. Usage: bench-c c|c++ FPS
#include <valgrind/callgrind.h>
#include <vkeel/vkeel.h>

#include <iostream>

#include "../null_driver.hpp"

namespace {

namespace driver = bench::null_driver;

// These stand for the engine's code and the system's clock, which neither way can inline.
[[gnu::noinline]] VkResult wait_for(void* /*user*/, std::uint64_t ticket, std::uint64_t timeout) {
  __asm__ volatile("" : : "r"(ticket), "r"(timeout));
  return VK_SUCCESS;
}
[[gnu::noinline]] std::uint64_t submit(std::int64_t step, VkImageView view, VkSemaphore wait, VkSemaphore signal) {
  __asm__ volatile("" : : "r"(step), "r"(view), "r"(wait), "r"(signal));
  static std::uint64_t frames = 0;
  return ++frames;
}
[[gnu::noinline]] std::int64_t now() { return static_cast<std::int64_t>(driver::clock += 1000); }
[[gnu::noinline]] void sleep_until(std::int64_t time) { driver::clock = static_cast<std::uint64_t>(time); }

constexpr const char* timing = "VK_GOOGLE_display_timing";

/// As in an engine, the frame is a function of its own that an event loop calls.
[[gnu::noinline]] void count(const std::function<bool()>& frame) {
  for (int i = 0; i < 2000; ++i) {
    if (i == 1000) {
      CALLGRIND_START_INSTRUMENTATION;
    }
    if (!frame()) throw std::runtime_error{"a frame was not presented"};
  }
  CALLGRIND_STOP_INSTRUMENTATION;
}

/// Each of these two returns how many frames the display told of.
std::uint64_t through_swapchain(vkeel::Gpu gpu, double fps) {
  gpu.system.clock = {[] { return vkeel::Time{vkeel::Duration{now()}}; },
                      [](vkeel::Time time) { sleep_until(time.time_since_epoch().count()); }};
  const auto wait = [](vkeel::Ticket ticket, vkeel::Duration timeout) {
    return wait_for(nullptr, ticket, static_cast<std::uint64_t>(timeout.count()));
  };
  vkeel::Swapchain swapchain{gpu, wait};
  swapchain.attach(vkeel::headless_window({64, 64}));
  swapchain.set_target_fps(fps);
  count([&] {
    const auto plan = swapchain.pace();
    if (!plan) return false;
    const auto image = swapchain.acquire();
    return image && swapchain.present(*image, submit(plan->step.count(), image->view, image->wait.semaphore,
                                                     image->signal.semaphore));
  });
  return swapchain.statistics().measured;
}

std::uint64_t through_c(const vkeel::Gpu& gpu, double fps) {
  const VkeelSystem system{0, nullptr, nullptr, now, sleep_until};
  const VkeelOptions options{nullptr, nullptr, nullptr, nullptr, &system};
  const std::unique_ptr<Vkeel, void (*)(Vkeel*)> launch{vkeel_create(&options), vkeel_destroy};
  VkDeviceCreateInfo enabled{};
  enabled.enabledExtensionCount = 1;
  enabled.ppEnabledExtensionNames = &timing;
  VkeelDevice device{};
  device.get_instance_proc_addr = driver::find;
  device.instance = gpu.instance;
  device.physical_device = gpu.physical_device;
  device.device = gpu.device;
  device.queue = gpu.graphics.handle;
  device.api_version = VK_API_VERSION_1_3;
  device.device_info = &enabled;
  VkeelSwapchainOptions wanted{};
  wanted.wait = wait_for;
  wanted.target_fps = fps;
  VkeelWindow window{};
  window.create_surface = [](void*, VkInstance, const VkAllocationCallbacks*, VkSurfaceKHR* made) {
    return driver::fill(1, made);
  };
  window.size = [](void*) { return VkExtent2D{64, 64}; };
  VkeelSwapchain* swapchain = nullptr;
  if (vkeel_adopt(launch.get(), &device) < 0 || vkeel_create_swapchain(launch.get(), &wanted, &swapchain) < 0)
    throw std::runtime_error{vkeel_error(launch.get()).message};
  vkeel_attach(swapchain, &window);
  count([swapchain] {
    VkeelFrame frame;
    VkeelImage image;
    return vkeel_pace(swapchain, &frame) == VKEEL_OK && vkeel_acquire(swapchain, &image) == VKEEL_OK &&
           vkeel_present(swapchain, submit(frame.time_step, image.view, image.wait, image.signal), nullptr) == VKEEL_OK;
  });
  const std::uint64_t measured = vkeel_statistics(swapchain).measured;
  vkeel_destroy_swapchain(swapchain);
  return measured;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error{"usage: bench-c c|c++ FPS"};
  const double fps = std::stod(argv[2]);
  const vkeel::Gpu gpu = driver::open();
  const std::uint64_t measured = std::string_view{argv[1]} == "c" ? through_c(gpu, fps) : through_swapchain(gpu, fps);
  if ((measured > 1900) != (fps > 0)) throw std::runtime_error{"the frames were not as asked"};
  return 0;
} catch (const std::exception& error) {
  std::cerr << "bench-c: " << error.what() << '\n';
  return 1;
}
