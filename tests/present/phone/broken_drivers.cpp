// Frames on a real driver whose answers are altered to those of public bug reports.
#include <vkeel/boot/context.hpp>
#include <vkeel/debug/labels.hpp>

#include "faults.hpp"
#include "rig.hpp"

namespace broken_driver_tests {
namespace {

using Table = vkeel::Dispatcher;
using test::Hook;
using test::must;
using vkeel::Skip;

/// The phone's window, with the facts of a desktop.
struct Desktop {
  test::CleanPhone clean;
  test::Log log;
  vkeel::Context context = must(vkeel::Context::create(options()));
  const vkeel::Gpu& gpu = context.gpu();

  explicit Desktop(const std::string& script = "") : clean(33, script) {}

  [[nodiscard]] vkeel::ContextOptions options() {
    vkeel::ContextOptions all = test::phone_options(log);
    all.system.android_api_level.reset();
    all.quirks.present = {vkeel::Quirk::naming_swapchain_crashes};
    return all;
  }
  [[nodiscard]] vkeel::FrameLoop loop(const vkeel::FrameLoopOptions& options = {}) const {
    vkeel::FrameLoop made{gpu, test::clearable(options)};
    made.attach(vkeel::headless_window());
    return made;
  }
};

TEST_CASE("a loop whose timeline semaphore cannot be made runs on fences") {
  Desktop rig;
  REQUIRE(rig.gpu.sync.timeline != vkeel::Provided::no);
  const Hook<&Table::vkCreateSemaphore> create{rig.gpu, [](auto real, auto device, auto* info, auto... rest) {
                                                 return info->pNext != nullptr ? VK_ERROR_INITIALIZATION_FAILED
                                                                               : real(device, info, rest...);
                                               }};
  rig.log.expect("use fences");
  vkeel::FrameLoop loop = rig.loop();
  test::draw(loop, 5);
  CHECK_FALSE(loop.progress().timeline());
}

TEST_CASE("an acquire that gives the index of no image costs one rebuild, whatever the overrides say") {
  for (const bool signals : {true, false}) {
    const Desktop rig;
    vkeel::Gpu overridden = rig.gpu;
    overridden.quirk_overrides.absent = {vkeel::Quirk::acquire_gives_bad_index};
    vkeel::FrameLoop loop{overridden, test::clearable()};
    loop.attach(vkeel::headless_window());
    test::draw(loop, 3);
    int lies = 1;
    const Hook<&Table::vkAcquireNextImageKHR> acquire{
        rig.gpu, [&](auto real, auto device, auto chain, auto timeout, auto semaphore, auto fence, auto* index) {
          const bool lie = lies-- > 0;
          const VkResult result = lie && !signals ? VK_SUCCESS : real(device, chain, timeout, semaphore, fence, index);
          if (lie) *index = 32767;
          return result;
        }};
    test::draw(loop, 3);
    CHECK(loop.swapchain().generation == 2);
  }
}

TEST_CASE("no desired time is given on a display clock that has fallen behind, and frames keep their rate") {
  for (const int sleeps_at : {0, 100}) {
    const Desktop rig{"vsync virtual"};
    int frame = 0;
    int timed_before = 0;
    int timed_after = 0;
    const Hook<&Table::vkGetPastPresentationTimingGOOGLE> past{
        rig.gpu, [&](auto real, auto device, auto chain, auto* count, auto* times) {
          const VkResult result = real(device, chain, count, times);
          for (std::uint32_t i = 0; times != nullptr && frame >= sleeps_at && i < *count; ++i)
            times[i].actualPresentTime += 600'000'000'000;
          return result;
        }};
    const Hook<&Table::vkQueuePresentKHR> present{
        rig.gpu, [&](auto real, auto queue, auto* info) {
          for (const auto* link = static_cast<const VkBaseInStructure*>(info->pNext); link != nullptr;
               link = link->pNext) {
            if (link->sType != VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE ||
                reinterpret_cast<const VkPresentTimesInfoGOOGLE*>(link)->pTimes->desiredPresentTime == 0)
              continue;
            if (frame < sleeps_at) ++timed_before;
            if (sleeps_at == 0 || frame > sleeps_at + 8) ++timed_after;
          }
          return real(queue, info);
        }};
    vkeel::FrameLoop loop = rig.loop({.target_fps = 30});
    const vkeel::Time start = rig.gpu.system.clock.now();
    for (; frame < 200; ++frame) test::draw(loop);
    CHECK(std::chrono::duration<double>{rig.gpu.system.clock.now() - start}.count() ==
          doctest::Approx(200 / 30.0).epsilon(0.1));
    CHECK((timed_before > 0) == (sleeps_at > 0));
    CHECK(timed_after == 0);
  }
}

TEST_CASE("on a desktop, results that turn suboptimal cost one rebuild, and no more until a frame has been optimal") {
  const Desktop rig;
  vkeel::FrameLoop loop = rig.loop();
  bool suboptimal = false;
  const Hook<&Table::vkQueuePresentKHR> present{rig.gpu, [&](auto real, auto... all) {
                                                  const VkResult result = real(all...);
                                                  return suboptimal ? VK_SUBOPTIMAL_KHR : result;
                                                }};
  for (const std::uint64_t generation : {2U, 3U}) {
    suboptimal = false;
    test::draw(loop, 3);
    suboptimal = true;
    test::draw(loop, 50);
    CHECK(loop.swapchain().generation == generation);
  }
}

TEST_CASE("whatever code a changing window makes a call give, frames are skipped and then flow again") {
  const auto sweep = [](auto member) {
    for (const VkResult code : {VK_ERROR_INITIALIZATION_FAILED, VK_ERROR_UNKNOWN, VK_ERROR_VALIDATION_FAILED_EXT,
                                VK_ERROR_NATIVE_WINDOW_IN_USE_KHR}) {
      INFO(code);
      Desktop rig;
      vkeel::FrameLoop loop = rig.loop();
      test::draw(loop, 2);
      test::phone("resize 64x64");
      loop.notify();
      {
        const Hook<decltype(member)::value> fail{rig.gpu, [code](auto...) { return code; }};
        rig.log.allow("doing without present feedback");
        for (int i = 0; i < 6; ++i) CHECK_FALSE(test::try_frame(loop).failed());
      }
      loop.notify();
      CHECK(test::recovers(loop));
    }
  };
  sweep(std::integral_constant<decltype(&Table::vkCreateSwapchainKHR), &Table::vkCreateSwapchainKHR>{});
  sweep(std::integral_constant<decltype(&Table::vkGetPhysicalDeviceSurfaceCapabilitiesKHR),
                               &Table::vkGetPhysicalDeviceSurfaceCapabilitiesKHR>{});
  sweep(std::integral_constant<decltype(&Table::vkGetPhysicalDeviceSurfaceFormatsKHR),
                               &Table::vkGetPhysicalDeviceSurfaceFormatsKHR>{});
  sweep(std::integral_constant<decltype(&Table::vkAcquireNextImageKHR), &Table::vkAcquireNextImageKHR>{});
  sweep(std::integral_constant<decltype(&Table::vkQueuePresentKHR), &Table::vkQueuePresentKHR>{});
}

TEST_CASE("a loop that skips frames for long says why, once, unless it merely has no window") {
  Desktop rig;
  vkeel::FrameLoop loop = rig.loop();
  const Hook<&Table::vkGetPhysicalDeviceSurfaceFormatsKHR> formats{rig.gpu,
                                                                   [](auto...) { return VK_ERROR_SURFACE_LOST_KHR; }};
  rig.log.expect("vkGetPhysicalDeviceSurfaceFormatsKHR failed with VK_ERROR_SURFACE_LOST_KHR");
  for (int i = 0; i < 500; ++i) CHECK(loop.begin().skipped() == Skip::no_window);
  loop.detach();
  for (int i = 0; i < 500; ++i) CHECK(loop.begin().skipped() == Skip::no_window);
  CHECK(rig.log.count("") == 1);
}

TEST_CASE(
    "a format, a present mode, a usage or an image count that is offered and fails is done without, and the rest "
    "kept") {
  for (int broken = 0; broken < 4; ++broken) {
    INFO(broken);
    Desktop rig;
    const auto parts = [](const VkSwapchainCreateInfoKHR& info) {
      return std::array{info.imageFormat == VK_FORMAT_R8G8B8A8_SRGB, info.presentMode == VK_PRESENT_MODE_MAILBOX_KHR,
                        (info.imageUsage & VK_IMAGE_USAGE_SAMPLED_BIT) != 0, info.minImageCount == 6};
    };
    std::array<bool, 4> had{};
    const Hook<&Table::vkCreateSwapchainKHR> create{
        rig.gpu, [&](auto real, auto device, auto* info, auto... rest) {
          had = parts(*info);
          return had.at(static_cast<std::size_t>(broken)) ? VK_ERROR_OUT_OF_DEVICE_MEMORY : real(device, info, rest...);
        }};
    rig.log.expect("doing without");
    vkeel::FrameLoop loop = rig.loop({.swapchain = {.present_modes = {vk::PresentModeKHR::eMailbox},
                                                    .optional_usage = vk::ImageUsageFlagBits::eSampled,
                                                    .image_count = 6}});
    test::draw(loop, 40);
    test::phone("rotate 90");
    test::draw(loop, 3);
    CHECK(had == std::array{broken != 0, broken != 1, broken != 2, broken != 3});
    CHECK(rig.log.count("") == 1);
  }
}

TEST_CASE("presents that fail for what is chained to them go on without it") {
  Desktop rig{"vsync virtual"};
  const Hook<&Table::vkQueuePresentKHR> present{rig.gpu, [](auto real, auto queue, auto* info) {
                                                  const VkResult result = real(queue, info);
                                                  return info->pNext != nullptr ? VK_ERROR_UNKNOWN : result;
                                                }};
  rig.log.expect("doing without present feedback");
  vkeel::FrameLoop loop = rig.loop({.target_fps = 60});
  CHECK(test::recovers(loop));
  test::draw(loop, 10);
  CHECK(loop.pacing().source == vkeel::FeedbackSource::clock);
}

TEST_CASE("a colour space or a present mode whose extension is not enabled is not used") {
  const Desktop rig;
  vkeel::Gpu gpu = rig.gpu;
  std::erase(gpu.enabled.instance_extensions, "VK_EXT_swapchain_colorspace");
  const auto latest_ready = std::bit_cast<VkPresentModeKHR>(1000361000);
  const Hook<&Table::vkGetPhysicalDeviceSurfacePresentModesKHR> modes{gpu,
                                                                      [&](auto, auto, auto, auto* count, auto* list) {
                                                                        *count = 1;
                                                                        if (list != nullptr) *list = latest_ready;
                                                                        return VK_SUCCESS;
                                                                      }};
  const Hook<&Table::vkGetPhysicalDeviceSurfaceFormatsKHR> formats{
      gpu, [&](auto real, auto device, auto surface, auto* count, auto* list) {
        const VkResult result = real(device, surface, count, list);
        if (list != nullptr) list[0] = {VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT};
        return result;
      }};
  vkeel::FrameLoop loop{
      gpu, test::clearable(
               {.swapchain = {.formats = {{vk::Format::eR8G8B8A8Unorm, vk::ColorSpaceKHR::eDisplayP3NonlinearEXT}},
                              .present_modes = {static_cast<vk::PresentModeKHR>(latest_ready)}}})};
  loop.attach(vkeel::headless_window());
  test::draw(loop);
  CHECK(loop.swapchain().color_space == vk::ColorSpaceKHR::eSrgbNonlinear);
  CHECK(loop.swapchain().present_mode == vk::PresentModeKHR::eFifo);
}

TEST_CASE("a swapchain with no images, a list that outgrows its room and limits of zero do no harm") {
  const Desktop rig;
  int lies = 1;
  const Hook<&Table::vkGetSwapchainImagesKHR> images{rig.gpu,
                                                     [&](auto real, auto device, auto chain, auto* count, auto* list) {
                                                       const VkResult result = real(device, chain, count, list);
                                                       if (list != nullptr) *count = lies-- > 0 ? 0 : *count + 5;
                                                       return result;
                                                     }};
  const Hook<&Table::vkGetPhysicalDeviceSurfaceCapabilitiesKHR> limits{
      rig.gpu, [](auto real, auto device, auto surface, auto* all) {
        const VkResult result = real(device, surface, all);
        all->maxImageArrayLayers = 0;
        all->maxImageCount = 1;
        return result;
      }};
  vkeel::FrameLoop loop = rig.loop();
  test::draw(loop, 5);
  for (const vk::Image image : loop.swapchain().images) CHECK(image);
}

TEST_CASE("an endless wait that times out is made again, rather than taken for the end of the work") {
  const Desktop rig;
  int early = 2;
  int real_waits = 0;
  const Hook<&Table::vkWaitSemaphores> wait{
      rig.gpu, [&](auto real, auto... all) { return early-- > 0 ? VK_TIMEOUT : (++real_waits, real(all...)); }};
  vkeel::Progress progress = must(vkeel::Progress::create(rig.gpu, rig.gpu.graphics));
  must(progress.submit({}));
  progress.finish();
  CHECK(real_waits == 1);
}

TEST_CASE("a dropped frame's semaphore is never waited for by a submit with no command buffer") {
  const Desktop rig;
  vkeel::FrameLoop loop = rig.loop();
  int submits = 0;
  const Hook<&Table::vkQueueSubmit2> submit{rig.gpu, [&](auto real, auto queue, auto count, auto* batch, auto fence) {
                                              ++submits;
                                              CHECK(batch->commandBufferInfoCount > 0);
                                              return real(queue, count, batch, fence);
                                            }};
  test::begin(loop);
  loop.detach();
  CHECK(submits == 1);
}

TEST_CASE("on Android objects are named only when a layer could see it") {
  for (const vkeel::Validation validation : {vkeel::Validation::off, vkeel::Validation::required}) {
    const test::CleanPhone clean{36};
    test::Log log;
    vkeel::ContextOptions options = test::phone_options(log);
    options.validation = validation;
    const vkeel::Context context = must(vkeel::Context::create(options));
    REQUIRE(context.gpu().has_labels);
    const test::Count<&Table::vkSetDebugUtilsObjectNameEXT> names{context.gpu()};
    vkeel::FrameLoop loop{context.gpu(), test::clearable()};
    loop.attach(vkeel::headless_window());
    test::draw(loop, 3);
    CHECK((names.calls > 0) == (validation == vkeel::Validation::required));
  }
}

}  // namespace
}  // namespace broken_driver_tests
