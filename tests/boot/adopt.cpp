#include <vkeel/core/detail/on_queue.hpp>
#include <vkeel/core/detail/own_features.hpp>
#include <vkeel/core/detail/raw.hpp>
#include "fake_driver.hpp"

namespace adopt_tests {
namespace {

using namespace test;
using namespace vkeel;

AdoptOptions handles_of(const Gpu& gpu) {
  return {.get_instance_proc_addr = gpu.dispatch().vkGetInstanceProcAddr,
          .instance = gpu.instance,
          .physical_device = gpu.physical_device,
          .device = gpu.device,
          .api_version = gpu.instance_version,
          .enabled = gpu.enabled,
          .graphics = gpu.graphics,
          .log = gpu.log};
}

TEST_CASE("adopting says which handle is missing") {
  FakeDriver driver;
  const Context engine = must(Context::create(driver.options()));
  const auto without = [&](auto member) {
    AdoptOptions options = handles_of(engine.gpu());
    options.*member = std::remove_reference_t<decltype(options.*member)>{};
    return refused(adopt_gpu(options), ErrorCode::invalid_argument).message();
  };
  CHECK(without(&AdoptOptions::get_instance_proc_addr) == "adopt_gpu needs get_instance_proc_addr");
  CHECK(without(&AdoptOptions::instance) == "adopt_gpu needs instance");
  CHECK(without(&AdoptOptions::physical_device) == "adopt_gpu needs physical_device");
  CHECK(without(&AdoptOptions::device) == "adopt_gpu needs device");
  CHECK(without(&AdoptOptions::graphics) == "adopt_gpu needs a graphics or a compute queue");
}

TEST_CASE("roles that name one queue share its lock, which is vkeel's if the engine gives none") {
  FakeDriver driver;
  const Context engine = must(Context::create(driver.options()));
  std::mutex mutex;
  std::unique_lock watched{mutex, std::defer_lock};
  AdoptOptions options = handles_of(engine.gpu());
  options.graphics.lock = {};
  CHECK(must(adopt_gpu(options)).transfer.lock);
  options.transfer = {options.graphics.handle, options.graphics.family, &watched};
  const Gpu gpu = must(adopt_gpu(options));
  for (const Queue& queue : {gpu.graphics, gpu.present}) {
    const std::scoped_lock guard{queue.lock};
    CHECK(watched.owns_lock());
  }
}

TEST_CASE("an adopted GPU's version is negotiated too, and core features above it are left alone") {
  FakeDriver driver;
  driver.gpus[0].features = {detail::timeline_feature, detail::synchronization2_feature};
  const Context engine = must(Context::create(driver.options()));
  AdoptOptions options = handles_of(engine.gpu());
  CHECK(must(adopt_gpu(options)).sync.timeline == Provided::core);
  SUBCASE("by the loader") { driver.loader_version = {1, 1}; }
  SUBCASE("by Android") { options.system.android_api_level = 31; }
  SUBCASE("by the engine") { options.api_version = {1, 1}; }
  const Gpu gpu = must(adopt_gpu(options));
  CHECK(gpu.api_version == Version{1, 1});
  CHECK(gpu.sync.timeline == Provided::no);
  CHECK(gpu.sync.synchronization2 == Provided::no);
}

TEST_CASE("the record of an engine's device can be read from its create infos") {
  const char* const names[] = {"a layer", "an instance extension", "a device extension"};
  vk::PhysicalDeviceFeatures base;
  base.wideLines = VK_TRUE;
  const vk::PhysicalDeviceTimelineSemaphoreFeatures timeline{VK_TRUE};
  vk::DeviceCreateInfo device;
  device.setPNext(&timeline).setPEnabledFeatures(&base).setEnabledExtensionCount(1).setPpEnabledExtensionNames(names +
                                                                                                               2);
  const Enabled enabled = enabled_by(vk::InstanceCreateInfo{{}, nullptr, 1, names, 1, names + 1}, device);
  CHECK(enabled.layers == Names{names[0]});
  CHECK(enabled.instance_extensions == Names{names[1]});
  CHECK(enabled.device_extensions == Names{names[2]});
  CHECK(enabled.has_feature(&vk::PhysicalDeviceFeatures::wideLines));
  CHECK(enabled.has_feature(&vk::PhysicalDeviceVulkan12Features::timelineSemaphore));
}

TEST_SUITE("driver") {
  TEST_CASE("an adopted GPU uses the engine's queue under the engine's lock, and owns nothing") {
    Log log;
    const Context engine = must(Context::create(test::options(log)));
    std::mutex mutex;
    std::unique_lock watched{mutex, std::defer_lock};
    AdoptOptions options = handles_of(engine.gpu());
    options.graphics.lock = &watched;
    {
      const Gpu gpu = must(adopt_gpu(options));
      CHECK(gpu.api_version == vulkan_version());
      CHECK(gpu.name() == engine.gpu().name());
      CHECK(gpu.sync.timeline == engine.gpu().sync.timeline);
      const auto wait = [&](VkQueue queue) {
        CHECK(watched.owns_lock());
        return gpu.dispatch().vkQueueWaitIdle(queue);
      };
      for (const Queue& queue : {gpu.graphics, gpu.present, gpu.compute, gpu.transfer})
        CHECK(detail::on_queue(queue, wait) == VK_SUCCESS);
      CHECK_FALSE(watched.owns_lock());
    }
    CHECK(engine.gpu().dispatch().vkDeviceWaitIdle(detail::raw(engine.gpu().device)) == VK_SUCCESS);
  }
}

}  // namespace
}  // namespace adopt_tests
