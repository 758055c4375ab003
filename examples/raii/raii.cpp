// An application whose instance and device are vk::raii's. vkeel adopts them, and runs the frames.
#include <vkeel-phone/phone.hpp>
#include <vkeel/vkeel.hpp>
#include <vulkan/vulkan_raii.hpp>

#include "../common/glfw_window.hpp"
#include "../common/run_example.hpp"
#include "../triangle/triangle.hpp"

namespace {

void draw(const vkeel::Gpu& gpu, const vk::raii::Device& device, const GlfwWindow& window, std::uint64_t frames) {
  const vk::raii::PipelineCache cache{device, vk::PipelineCacheCreateInfo{}};
  Triangle triangle{gpu, *cache};
  vkeel::FrameLoop loop{gpu};
  loop.attach(vkeel::glfw_window(window.get()));
  while (frames > 0 && stays_open(window)) {
    const auto frame = or_throw(loop.begin());
    if (!frame) continue;
    triangle.draw(loop, *frame);

    // A vk::raii object that this frame uses. The loop destroys it when the GPU is done with the frame.
    vk::raii::Event drawn{device, vk::EventCreateInfo{}};
    frame->commands().setEvent(*drawn, vk::PipelineStageFlagBits::eBottomOfPipe, *device.getDispatcher());
    loop.retire(std::move(drawn));
    if (or_throw(loop.present(*frame))) --frames;
  }
}

void show(std::uint64_t frames) {
  const Glfw glfw;
  const GlfwWindow window = open_window("vkeel with vk::raii");

  const vk::raii::Context library;
  vk::InstanceCreateInfo instance_info;
  instance_info.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&instance_info.enabledExtensionCount);
  const vk::raii::Instance instance{library, instance_info};
  const vk::raii::PhysicalDevice physical = vk::raii::PhysicalDevices{instance}.at(0);

  const auto families = physical.getQueueFamilyProperties();
  std::uint32_t family = 0;
  while (!(families.at(family).queueFlags & vk::QueueFlagBits::eGraphics)) ++family;
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue_info{{}, family, 1, &priority};
  const char* const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const vk::DeviceCreateInfo device_info{{}, queue_info, {}, swapchain};
  const vk::raii::Device device{physical, device_info};

  const vkeel::Gpu gpu =
      or_throw(vkeel::adopt_gpu({.get_instance_proc_addr = library.getDispatcher()->vkGetInstanceProcAddr,
                                 .instance = *instance,
                                 .physical_device = *physical,
                                 .device = *device,
                                 .enabled = vkeel::enabled_by(instance_info, device_info),
                                 .graphics = {*device.getQueue(family, 0), family},
                                 .system = vkeel_phone::system_facts()}));
  draw(gpu, device, window, frames);
}

}  // namespace

int main(int argc, char** argv) { return run_example(argc, argv, show); }
