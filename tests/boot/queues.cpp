#include <thread>

#include "fake_driver.hpp"

namespace queues_tests {
namespace {

using namespace test;
using namespace vkeel;

std::vector<FakeFamily> desktop_families() {
  return {{.count = 4, .presents = false},
          {VK_QUEUE_TRANSFER_BIT, 2, false},
          {VK_QUEUE_COMPUTE_BIT, 2, true},
          {VK_QUEUE_TRANSFER_BIT, 1, false}};
}

TEST_CASE("a memory type has the required flags, and the preferred ones if an allowed type has them") {
  using enum vk::MemoryPropertyFlagBits;
  Gpu gpu;
  for (const auto flags : {eDeviceLocal | eProtected, eHostVisible | eHostCoherent, eHostVisible | eHostCached}) {
    gpu.memory.memoryTypes.at(gpu.memory.memoryTypeCount++).propertyFlags = flags;
  }
  CHECK(must(gpu.memory_type(0b111, eHostVisible)) == 1);
  CHECK(must(gpu.memory_type(0b111, eHostVisible, eHostCached)) == 2);
  CHECK(must(gpu.memory_type(0b011, eHostVisible, eHostCached)) == 1);
  refused(gpu.memory_type(0b1110, eDeviceLocal), ErrorCode::unsupported);
}

TEST_CASE("each role gets a queue of its dedicated family, under the application's lock") {
  FakeDriver driver;
  driver.gpus[0].families = desktop_families();
  std::mutex mutex;
  std::unique_lock watched{mutex, std::defer_lock};
  auto options = driver.options();
  options.window = driver.window();
  options.queue_lock = &watched;
  const Context context = must(Context::create(options));
  const Gpu& gpu = context.gpu();
  CHECK(std::vector{gpu.graphics.family, gpu.present.family, gpu.compute.family, gpu.transfer.family} ==
        std::vector{0U, 2U, 2U, 1U});
  CHECK(driver.device.queues.size() == 3);
  CHECK((gpu.present.handle == gpu.compute.handle && gpu.transfer.handle != gpu.graphics.handle));
  const std::scoped_lock guard{gpu.transfer.lock};
  CHECK(watched.owns_lock());
}

TEST_CASE("queue counts, priorities and families can be chosen, and mistakes in them are refused") {
  FakeDriver driver;
  driver.gpus[0].families = desktop_families();
  const auto options = driver.options();
  const Instance instance = must(Instance::create(options));
  Candidate choice = must(select_device(instance, options));
  choice.families.transfer = 3;
  const auto with = [&](std::vector<QueueRequest> queues) {
    choice.queues = std::move(queues);
    return Context::create(instance, choice, options);
  };
  const Context context = must(with({{0, {1.0F, 0.25F}}, {2}, {3}}));
  CHECK(driver.device.queues == decltype(driver.device.queues){{0, {1.0F, 0.25F}}, {2, {1.0F}}, {3, {1.0F}}});
  CHECK(context.gpu().transfer.family == 3);
  CHECK((context.gpu().queue(0, 1).handle != context.gpu().graphics.handle));

  const auto why = [&](std::vector<QueueRequest> queues) {
    return refused(with(std::move(queues)), ErrorCode::invalid_argument).message();
  };
  CHECK(why({{0}, {2, {1.0F, 1.0F, 1.0F}}, {3}}) == "queue family 2 has 2 queues, but was asked for 3");
  CHECK(why({{0}, {2}, {3}, {9}}) == "queue family 9 has 0 queues, but was asked for 1");
  CHECK(why({{0}, {2}}) == "queue family 3 has a role, so it needs an entry in queues");
  CHECK(why({{0}, {2}, {3}, {1}, {1}}) == "queue family 1 has more than one entry in queues");
  CHECK(why({{0, {1.5F}}, {2}, {3}}) == "a priority in queue family 0 is not between 0 and 1");
  CHECK(why({}) == "a device needs at least one entry in queues");
}

TEST_CASE("headless compute needs no surface, swapchain or graphics") {
  FakeDriver driver;
  driver.gpus = {{.extensions = {}, .families = {{VK_QUEUE_COMPUTE_BIT, 1, false}}}};
  auto options = driver.options();
  options.headless = true;
  options.device.queues.graphics = false;
  const Context context = must(Context::create(options));
  CHECK((context.gpu().compute && context.gpu().transfer));
  CHECK_FALSE((context.gpu().graphics || context.gpu().present));
  CHECK_FALSE(context.gpu().enabled.has_extension("VK_KHR_surface"));
}

TEST_CASE("by default, roles that share a phone's one queue share a lock, which a thread may take twice") {
  FakeDriver driver;
  const Context context = must(Context::create(driver.options()));
  const Gpu& gpu = context.gpu();
  REQUIRE(gpu.transfer.handle == gpu.graphics.handle);
  REQUIRE(gpu.transfer.lock);
  int count = 0;
  const auto add = [&](const Queue& first, const Queue& second) {
    for (int i = 0; i < 200; ++i) {
      const std::scoped_lock outer{first.lock};
      const std::scoped_lock inner{second.lock};
      const int before = count;
      std::this_thread::yield();
      count = before + 1;
    }
  };
  std::thread loader{[&] { add(gpu.transfer, gpu.compute); }};
  add(gpu.graphics, gpu.present);
  loader.join();
  CHECK(count == 400);
}

}  // namespace
}  // namespace queues_tests
