// A user's program. Under every setting of the compiler and of Vulkan-Hpp it must print expected.txt, so it uses none
// of Vulkan-Hpp's conveniences. The simulated phone turns it, and makes its calls fail.
#include <cstdio>
#include <cstdlib>
#include <vkeel/vkeel.hpp>

#ifdef EXPECTED_HEADERS
static_assert(VK_HEADER_VERSION == EXPECTED_HEADERS, "the build took other Vulkan headers");
#endif

namespace {

namespace hpp = vkeel::vk;

void say(const char* what, const std::string& value) { std::printf("%s: %s\n", what, value.c_str()); }
void say(const char* what, long long value) { say(what, std::to_string(value)); }

template <class Result>
auto must(Result result) {
  if (result) return *std::move(result);
  say("unexpected", result.failed() ? result.error().message() : "skipped");
  std::exit(1);
}

void synchronise(const vkeel::Gpu& gpu) {
  vkeel::Fence fence = must(vkeel::Fence::create(gpu));
  say("a new fence", to_string(fence.wait(vkeel::Duration{0}).skipped()));
  const vkeel::Semaphore semaphore = must(vkeel::Semaphore::create(gpu));
  must(submit(gpu, gpu.graphics, {.signals = {{semaphore.handle()}}}, fence.handle()));
  vkeel::Progress progress = must(vkeel::Progress::create(gpu, gpu.graphics));
  must(progress.wait(must(progress.submit({.waits = {{semaphore.handle()}}}))));
  must(fence.wait());
  must(fence.reset());
  say("tickets passed", static_cast<long long>(must(progress.poll())));
  vkeel::Event event = must(vkeel::Event::create(gpu));
  must(event.set());
  say("the event is set", event.is_set() ? "yes" : "no");
  vkeel::Swapchain swapchain{gpu, progress};
  say("a swapchain with no window", to_string(swapchain.acquire().skipped()));
}

void keep_shaders(const vkeel::Gpu& gpu) {
  say("shader text", vkeel::ShaderModule::create(gpu, std::string_view{"#version 450"}).error().message());
  must(must(vkeel::PipelineCache::open(gpu, "pipelines")).save());
  say("the cache came back", must(vkeel::PipelineCache::open(gpu, "pipelines")).loaded_size() > 0 ? "yes" : "no");
}

void clear(const vkeel::Frame& frame, vkeel::GpuTimers& timers) {
  timers.begin_frame(frame.commands(), frame.number());
  const vkeel::GpuScope scope{timers, frame.commands(), "clear"};
  frame.transition(vkeel::use::transfer_write);
  const VkClearColorValue green{{0, 1, 0, 1}};
  const VkImageSubresourceRange all = vkeel::whole_image();
  frame.dispatch().vkCmdClearColorImage(static_cast<VkCommandBuffer>(frame.commands()),
                                        static_cast<VkImage>(frame.image()), VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                        &green, 1, &all);
}

void draw_until_the_device_is_lost(const vkeel::Gpu& gpu) {
  vkeel::GpuTimers timers = must(vkeel::GpuTimers::create(gpu));
  vkeel::FrameLoop loop{gpu, {.target_fps = 60, .swapchain = {.usage = hpp::ImageUsageFlagBits::eTransferDst}}};
  loop.attach(vkeel::headless_window());
  loop.defer([] { say("deferred", "done"); });
  for (int round = 0; round < 1000; ++round) {
    const vkeel::Outcome<vkeel::Frame> frame = loop.begin();
    if (frame.failed()) return say("the end", to_string(frame.error().code()));
    if (!frame) continue;
    if (frame->rebuilt()) {
      const auto scissor = frame->rotation().to_image(frame->rotation().full_rect<hpp::Rect2D>());
      std::printf("frame %d: turned by %d, %u wide\n", static_cast<int>(frame->number()), frame->rotation().degrees(),
                  scissor.extent.width);
    }
    static_cast<void>(frame->per_swapchain([](const vkeel::SwapchainInfo& info) { return info.generation; }));
    clear(*frame, timers);
    const vkeel::Outcome<> shown = loop.present(*frame);
    if (shown.skipped() != vkeel::Skip::none) say("present", to_string(shown.skipped()));
  }
}

}  // namespace

int main() {
  std::printf("vkeel %u.%u.%u\n", vkeel::library_version.major, vkeel::library_version.minor,
              vkeel::library_version.patch);
  vkeel::ContextOptions options{.requirements = vkeel::android_recommended,
                                .validation = vkeel::Validation::required,
                                .device = {.optional_features = {&hpp::PhysicalDeviceFeatures::depthClamp}},
                                .system = {.android_api_level = 30}};
  say("recommended", to_string(vkeel::decide(options).verdict().api));
  options.requirements = {};
  const vkeel::Context context = must(vkeel::Context::create(options));
  say("Vulkan", to_string(context.gpu().api_version));
  say("depthClamp", context.gpu().enabled.has_feature(&VkPhysicalDeviceFeatures::depthClamp) ? "on" : "off");
  say("a bug report", bug_report(context).substr(0, 16));
  synchronise(context.gpu());
  keep_shaders(context.gpu());
  draw_until_the_device_is_lost(context.gpu());
  say("validation errors", context.instance().message_counts().errors);
}
