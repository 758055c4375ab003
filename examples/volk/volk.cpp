// An existing engine keeps its loader, device and submit code, and takes only vkeel's swapchain and pacer.
#define VOLK_IMPLEMENTATION
#include "engine.hpp"

// After volk, unless the whole program is built with VK_NO_PROTOTYPES.
#include <vkeel-phone/phone.hpp>
#include <vkeel/boot/adopt.hpp>
#include <vkeel/present/present_feedback.hpp>
#include <vkeel/present/swapchain.hpp>

#include "../common/glfw_window.hpp"
#include "../common/run_example.hpp"

namespace {

vkeel::Time now() { return std::chrono::steady_clock::now(); }

class PacedOutput {
 public:
  PacedOutput(Engine& engine, const vkeel::Gpu& gpu, const vkeel::Window& window)
      : engine_(engine),
        swapchain_(gpu, [this](vkeel::Ticket frame, vkeel::Duration timeout) { return wait_for(frame, timeout); },
                   {.usage = vk::ImageUsageFlagBits::eTransferDst}),
        feedback_(gpu) {
    swapchain_.attach(window);
  }

  /// True if a frame was shown.
  bool draw() {
    const auto image = or_throw(swapchain_.acquire());
    if (!image) return false;
    if (std::exchange(generation_, swapchain_.info().generation) != swapchain_.info().generation) {
      // Display timing needs no flags. With other sources, they go into the swapchain's options.
      static_cast<void>(feedback_.choose(swapchain_.surface()));
      feedback_.attach(swapchain_.info().handle);
      pacer_.restart();
    }
    wait_for_start();

    const vkeel::FramePlan plan = pacer_.begin(now());
    frames_ = engine_.draw(image->image, image->wait.semaphore, image->signal.semaphore, {{0, 1, 0, 1}});
    submitted_at_ = now();
    const void* timing = feedback_.before_present(pacer_, plan.id, pacer_.submitted(plan.id, submitted_at_));
    if (!or_throw(swapchain_.present(*image, frames_, timing))) return false;
    feedback_.presented(plan.id);
    while (const auto record = pacer_.take_record()) measured_ += record->measured ? 1 : 0;
    return true;
  }

  void report() const { std::cout << to_string(feedback_.source()) << " told of " << measured_ << " frames\n"; }

 private:
  [[nodiscard]] VkResult wait_for(std::uint64_t frame, vkeel::Duration timeout) const {
    return engine_.wait_for_frame(frame, static_cast<std::uint64_t>(std::max(timeout, vkeel::Duration{0}).count()));
  }

  /// It sleeps on the engine's fence while there is one, and so learns when the GPU finishes.
  void wait_for_start() {
    while (true) {
      feedback_.poll(pacer_);
      const vkeel::PacerWait wait = pacer_.advise(now());
      if (finished_ < frames_ && wait_for(finished_ + 1, wait.until - now()) == VK_SUCCESS) {
        pacer_.gpu_done(++finished_, now(), now() - submitted_at_);
      } else if (wait) {
        feedback_.wait(pacer_, wait.until);
      } else {
        return;
      }
    }
  }

  Engine& engine_;
  vkeel::Swapchain swapchain_;
  vkeel::PresentFeedback feedback_;
  vkeel::Pacer pacer_{{.target_fps = 60}};
  std::uint64_t generation_ = 0;
  std::uint64_t frames_ = 0;  ///< The engine's frame numbers and the pacer's both count the submits.
  std::uint64_t finished_ = 0;
  int measured_ = 0;
  vkeel::Time submitted_at_;
};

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
  PacedOutput output{engine, gpu, vkeel::glfw_window(window.get())};
  while (frames > 0 && stays_open(window)) {
    if (output.draw()) --frames;
  }
  output.report();
}

}  // namespace

int main(int argc, char** argv) { return run_example(argc, argv, show); }
