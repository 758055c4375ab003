// An existing engine keeps its loader, device and submit code, and takes only vkeel's swapchain and its pacing.
#define VOLK_IMPLEMENTATION
#include "engine.hpp"

// After volk, unless the whole program is built with VK_NO_PROTOTYPES.
#include <vkeel-phone/phone.hpp>
#include <vkeel/boot/adopt.hpp>
#include <vkeel/present/swapchain.hpp>

#include "../common/glfw_window.hpp"
#include "../common/run_example.hpp"

namespace {

void show(std::uint64_t frames) {
  const Glfw glfw;
  const GlfwWindow window = open_window("vkeel in an engine");
  std::uint32_t count = 0;
  const char** extensions = glfwGetRequiredInstanceExtensions(&count);
  Engine engine{extensions, count};

  const vkeel::Gpu gpu = or_throw(vkeel::adopt_gpu(
      {.get_instance_proc_addr = vkGetInstanceProcAddr,
       .instance = engine.instance,
       .physical_device = engine.physical_device,
       .device = engine.device,
       .enabled = {.device_extensions = {engine.device_extensions.begin(), engine.device_extensions.end()}},
       .graphics = {engine.queue, engine.family},
       .system = vkeel_phone::system_facts()}));
  const auto wait_for = [&](vkeel::Ticket frame, vkeel::Duration timeout) {
    return engine.wait_for_frame(frame, static_cast<std::uint64_t>(timeout.count()));
  };
  vkeel::Swapchain swapchain{gpu, wait_for, {.usage = vk::ImageUsageFlagBits::eTransferDst}};
  swapchain.attach(vkeel::glfw_window(window.get()));
  swapchain.set_target_fps(60);

  while (frames > 0 && stays_open(window)) {
    if (!or_throw(swapchain.pace())) continue;
    const auto image = or_throw(swapchain.acquire());
    if (!image) continue;
    const std::uint64_t frame =
        engine.draw(image->image, image->wait.semaphore, image->signal.semaphore, {{0, 1, 0, 1}});
    if (or_throw(swapchain.present(*image, frame))) --frames;
  }
  std::cout << to_string(swapchain.pacing().source) << " told of " << swapchain.statistics().measured << " frames\n";
}

}  // namespace

int main(int argc, char** argv) { return run_example(argc, argv, show); }
