#include <map>
#include <set>

#include "desktop.hpp"

namespace swapchain {

using vkeel::Dispatcher;
using vkeel::Skip;

/// An engine with its own command buffers, fences and frame numbers, in plain Vulkan 1.0. It never waits of itself.
class Engine {
 public:
  explicit Engine(const vkeel::Gpu& gpu)
      : gpu_(gpu), pool_(gpu.device.createCommandPoolUnique({{}, gpu.graphics.family}, nullptr, gpu.dispatch())) {}

  [[nodiscard]] vkeel::Swapchain swapchain(const vkeel::Gpu& gpu, const vkeel::Window& window) {
    const auto wait = [this](vkeel::Ticket ticket, vkeel::Duration timeout) {
      const auto done = fences_.at(static_cast<std::size_t>(ticket - 1)).wait(timeout);
      return done ? VK_SUCCESS : VK_TIMEOUT;
    };
    vkeel::Swapchain made{gpu, wait, {.usage = vk::ImageUsageFlagBits::eTransferDst, .timeout = vkeel::forever}};
    made.attach(window);
    return made;
  }

  void draw(vkeel::Swapchain& swapchain, const test::Color& color) {
    const vkeel::SwapchainImage image = test::must(swapchain.acquire());
    const vk::CommandBuffer commands = gpu_.device.allocateCommandBuffers({*pool_, {}, 1}, gpu_.dispatch()).front();
    commands.begin(vk::CommandBufferBeginInfo{}, gpu_.dispatch());
    vkeel::pipeline_barrier(gpu_, commands,
                            vkeel::image_barrier(image.image, {image.wait.stages}, vkeel::use::transfer_write));
    test::clear(gpu_.dispatch(), commands, image.image, color);
    vkeel::pipeline_barrier(gpu_, commands,
                            vkeel::image_barrier(image.image, vkeel::use::transfer_write, vkeel::use::present));
    commands.end(gpu_.dispatch());
    const vk::PipelineStageFlags stage = vk::PipelineStageFlagBits::eTransfer;
    fences_.push_back(test::must(vkeel::Fence::create(gpu_)));
    gpu_.graphics.handle.submit(vk::SubmitInfo{image.wait.semaphore, stage, commands, image.signal.semaphore},
                                fences_.back().handle(), gpu_.dispatch());
    test::must(swapchain.present(image, fences_.size()));
  }

 private:
  const vkeel::Gpu& gpu_;
  vk::UniqueHandle<vk::CommandPool, Dispatcher> pool_;
  std::vector<vkeel::Fence> fences_;
};

TEST_SUITE("window") {
  TEST_CASE("a composite alpha that is not on offer is reported once") {
    test::Desktop desktop;
    const test::Hook<&vkeel::Dispatcher::vkGetPhysicalDeviceSurfaceCapabilitiesKHR> only_opaque{
        desktop.gpu, [](auto real, auto gpu, auto surface, auto* limits) {
          const VkResult result = real(gpu, surface, limits);
          limits->supportedCompositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR;
          return result;
        }};
    desktop.log.expect("composite alpha");
    vkeel::FrameLoop loop = desktop.loop({.swapchain = {.alpha = vk::CompositeAlphaFlagBitsKHR::ePreMultiplied}});
    test::draw(loop, 3);
    CHECK(desktop.log.count("composite alpha") == 1);
    CHECK(loop.swapchain().alpha == vk::CompositeAlphaFlagBitsKHR::eOpaque);
  }

  TEST_CASE("an engine with its own submits draws to two windows, and resizing one leaves the other alone") {
    for (const vkeel::Builtins& builtins : test::bare_and_full) {
      const test::Desktop desktop{builtins};
      const test::DesktopWindow second{64, 48, 300};
      Engine engine{desktop.gpu};
      vkeel::Swapchain left = engine.swapchain(desktop.gpu, desktop.screen.window());
      vkeel::Swapchain right = engine.swapchain(desktop.gpu, second.window());
      for (int i = 0; i < 30; ++i) {
        if (i == 10) second.resize({80, 90});
        engine.draw(left, test::red);
        engine.draw(right, test::green);
      }
      CHECK(left.info().generation == 1);
      CHECK(right.info().generation == 2);
      CHECK(right.info().extent == vk::Extent2D{80, 90});
      CHECK(desktop.screen.middle_pixel() == 0xFF0000);
      CHECK(second.middle_pixel() == 0x00FF00);
    }
  }

  TEST_CASE("the semaphore that present waits for belongs to the image, in whatever order images come") {
    const test::Desktop desktop{test::bare_and_full[0]};
    const vkeel::Gpu& gpu = desktop.gpu;
    const std::vector<std::uint32_t> order{0, 1, 0, 1, 0, 1, 0, 0, 2, 1, 0, 2, 1, 2, 1};
    std::size_t turn = 0;
    std::map<std::uint32_t, std::set<vk::Semaphore>> waited_for;
    const test::Hook<&Dispatcher::vkAcquireNextImageKHR> acquire{
        gpu, [&](auto, auto, auto, auto, VkSemaphore semaphore, auto, std::uint32_t* index) {
          *index = order[turn++];
          test::must(vkeel::submit(gpu, gpu.graphics, {.signals = {{vk::Semaphore{semaphore}}}}));
          return VK_SUCCESS;
        }};
    const test::Hook<&Dispatcher::vkQueuePresentKHR> present{
        gpu, [&](auto, auto, const VkPresentInfoKHR* info) {
          const vk::Semaphore semaphore{*info->pWaitSemaphores};
          waited_for[*info->pImageIndices].insert(semaphore);
          test::must(vkeel::submit(gpu, gpu.graphics, {.waits = {{semaphore}}}));
          return VK_SUCCESS;
        }};
    vkeel::Progress progress = test::must(vkeel::Progress::create(gpu, gpu.graphics));
    vkeel::Swapchain swapchain{gpu, progress};
    swapchain.attach(desktop.screen.window());
    for (const std::uint32_t index : order) {
      const vkeel::SwapchainImage image = test::must(swapchain.acquire());
      CHECK(image.image == swapchain.info().images[index]);
      CHECK(swapchain.present(image, test::must(progress.submit({.waits = image.wait, .signals = image.signal}))));
    }
    std::set<vk::Semaphore> all;
    for (const auto& [index, semaphores] : waited_for) {
      CHECK(semaphores.size() == 1);
      all.insert(*semaphores.begin());
    }
    CHECK(all.size() == 3);
  }

  TEST_CASE("an old swapchain and its dependents stay until the engine says that the GPU has passed them") {
    const test::Desktop desktop;
    const vkeel::Gpu& gpu = desktop.gpu;
    const test::Hook<&Dispatcher::vkQueuePresentKHR> unseen{
        gpu, [&](auto, auto, const VkPresentInfoKHR* info) {
          test::must(vkeel::submit(gpu, gpu.graphics, {.waits = {{vk::Semaphore{*info->pWaitSemaphores}}}}));
          return VK_ERROR_FULL_SCREEN_EXCLUSIVE_MODE_LOST_EXT;
        }};
    const test::Tracked dependent;
    vkeel::Progress progress = test::must(vkeel::Progress::create(gpu, gpu.graphics));
    bool waited_without_limit = false;
    vkeel::Swapchain swapchain{gpu, [&](vkeel::Ticket /*ticket*/, vkeel::Duration timeout) {
                                 if (timeout != vkeel::forever) return VK_TIMEOUT;
                                 CHECK(dependent.alive() == 1);
                                 waited_without_limit = true;
                                 progress.finish();
                                 return VK_SUCCESS;
                               }};
    swapchain.attach(desktop.screen.window());
    const vkeel::SwapchainImage image = test::must(swapchain.acquire());
    swapchain.per_swapchain([&](const vkeel::SwapchainInfo& /*swapchain*/) { return dependent.token; });
    const vkeel::Ticket ticket = test::must(progress.submit({.waits = image.wait, .signals = image.signal}));
    CHECK(swapchain.present(image, ticket).skipped() == Skip::out_of_date);
    CHECK(swapchain.present(image, ticket).error().code() == vkeel::ErrorCode::invalid_argument);
    for (int i = 0; i < 5; ++i) test::must(swapchain.prepare());
    CHECK(swapchain.info().generation == 2);
    CHECK(dependent.alive() == 1);
    CHECK_FALSE(waited_without_limit);
    swapchain.detach();
    CHECK(waited_without_limit);
    CHECK(dependent.alive() == 0);
  }

  TEST_CASE("with separate graphics and present families the images are shared, and present uses its own queue") {
    const test::Desktop desktop;
    struct Lock {
      int taken = 0;
      void lock() { ++taken; }
      void unlock() const {}
    } present_lock;
    vkeel::Gpu gpu = desktop.gpu;
    gpu.present = {gpu.graphics.handle, 7, &present_lock};
    const test::Hook<&Dispatcher::vkGetPhysicalDeviceSurfaceSupportKHR> support{
        gpu, [&](auto real, auto physical, std::uint32_t family, auto... rest) {
          CHECK(family == 7);
          return real(physical, gpu.graphics.family, rest...);
        }};
    std::vector<std::uint32_t> sharers;
    const test::Hook<&Dispatcher::vkCreateSwapchainKHR> create{
        gpu, [&](auto real, auto device, const VkSwapchainCreateInfoKHR* info, auto... rest) {
          CHECK(info->imageSharingMode == VK_SHARING_MODE_CONCURRENT);
          sharers.assign(info->pQueueFamilyIndices, info->pQueueFamilyIndices + info->queueFamilyIndexCount);
          VkSwapchainCreateInfoKHR one_family = *info;
          one_family.imageSharingMode = VK_SHARING_MODE_EXCLUSIVE;
          return real(device, &one_family, rest...);
        }};
    Engine engine{desktop.gpu};
    vkeel::Swapchain swapchain = engine.swapchain(gpu, desktop.screen.window());
    for (int i = 0; i < 5; ++i) engine.draw(swapchain, test::red);
    CHECK(sharers == std::vector<std::uint32_t>{gpu.graphics.family, 7});
    CHECK(present_lock.taken == 5);
  }

  TEST_CASE("a queue that cannot present to the window is named, with the way out") {
    const test::Desktop desktop;
    const test::Hook<&Dispatcher::vkGetPhysicalDeviceSurfaceSupportKHR> support{
        desktop.gpu, [](auto, auto, auto, auto, VkBool32* supported) {
          *supported = VK_FALSE;
          return VK_SUCCESS;
        }};
    const auto frame = desktop.loop().begin();
    REQUIRE(frame.failed());
    CHECK(frame.error().code() == vkeel::ErrorCode::unsupported);
    CHECK(frame.error().message().find("set ContextOptions::window") != std::string::npos);
  }

  TEST_CASE("a borrowed surface is used and left to its owner") {
    const test::Desktop desktop;
    const vkeel::Gpu& gpu = desktop.gpu;
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    const vkeel::SurfaceRequest request{gpu.instance, gpu.dispatch().vkGetInstanceProcAddr};
    REQUIRE(desktop.screen.window().create_surface(request, &surface) == VK_SUCCESS);
    const test::Count<&Dispatcher::vkDestroySurfaceKHR> destroyed{gpu};
    vkeel::FrameLoop loop = desktop.loop();
    loop.attach({.borrowed_surface = vk::SurfaceKHR{surface}});
    test::draw(loop, 3);
    CHECK(loop.surface() == vk::SurfaceKHR{surface});
    loop.detach();
    CHECK(destroyed.calls == 0);
    gpu.instance.destroySurfaceKHR(vk::SurfaceKHR{surface}, nullptr, gpu.dispatch());
  }

  TEST_CASE("after detach the surface is gone and nothing of the window is kept") {
    const test::Desktop desktop;
    const test::Tracked captured;
    const test::Count<&Dispatcher::vkDestroySurfaceKHR> destroyed{desktop.gpu};
    vkeel::FrameLoop loop = desktop.loop({.idle_sleep = {}});
    loop.attach({.create_surface = desktop.screen.window().create_surface,
                 .size = [token = captured.token] { return vk::Extent2D{160, 120}; }});
    test::draw(loop, 3);
    loop.detach();
    CHECK(destroyed.calls == 1);
    CHECK(captured.alive() == 0);
    CHECK(loop.swapchain().generation == 0);
    CHECK(loop.begin().skipped() == Skip::no_window);
  }

  TEST_CASE("presents carry a fence exactly where present fences are enabled") {
    const test::Desktop desktop;
    int fenced = 0;
    const test::Hook<&Dispatcher::vkQueuePresentKHR> present{
        desktop.gpu, [&](auto real, auto queue, const VkPresentInfoKHR* info) {
          const auto* next = static_cast<const VkBaseInStructure*>(info->pNext);
          fenced += next != nullptr && next->sType == VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_FENCE_INFO_EXT ? 1 : 0;
          return real(queue, info);
        }};
    vkeel::FrameLoop loop = desktop.loop();
    test::draw(loop, 50);
    using Maintenance = vk::PhysicalDeviceSwapchainMaintenance1FeaturesEXT;
    CHECK(fenced == (desktop.gpu.enabled.has_feature(&Maintenance::swapchainMaintenance1) ? 50 : 0));
  }
}

}  // namespace swapchain
