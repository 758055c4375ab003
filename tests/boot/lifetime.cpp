#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "fake_driver.hpp"

namespace lifetime_tests {
namespace {

using namespace test;
using namespace vkeel;

/// Allocation callbacks that know which blocks are out.
struct Ledger {
  std::mutex mutex;
  std::map<void*, std::size_t> blocks;
  std::set<VkSystemAllocationScope> scopes;
  int strangers = 0;

  static void* reallocate(void* self, void* old, std::size_t size, std::size_t alignment,
                          VkSystemAllocationScope scope) {
    Ledger& ledger = *static_cast<Ledger*>(self);
    const std::scoped_lock guard{ledger.mutex};
    constexpr std::align_val_t widest{256};
    CHECK(std::align_val_t{alignment} <= widest);
    void* block = size != 0 ? ::operator new(size, widest) : nullptr;
    if (block != nullptr) {
      ledger.blocks[block] = size;
      ledger.scopes.insert(scope);
    }
    if (old == nullptr) return block;
    const auto known = ledger.blocks.extract(old);
    if (!known) ++ledger.strangers;
    if (known && block != nullptr) std::memcpy(block, old, std::min(size, known.mapped()));
    ::operator delete(old, widest);
    return block;
  }

  vk::AllocationCallbacks callbacks() {
    return VkAllocationCallbacks{
        this,       [](void* self, auto... rest) { return reallocate(self, nullptr, rest...); },
        reallocate, [](void* self, void* block) { reallocate(self, block, 0, 0, {}); },
        nullptr,    nullptr};
  }
};

TEST_CASE("an instance and a context made step by step may go in either order") {
  FakeDriver driver;
  const auto options = driver.options();
  std::optional<Instance> instance = must(Instance::create(options));
  std::optional<Context> context = must(Context::create(*instance, must(select_device(*instance, options)), options));
  const Gpu* gpu = &context->gpu();
  instance.reset();
  CHECK(driver.instances == 1);

  std::optional<Context> moved = std::exchange(context, std::nullopt);
  CHECK(&moved->gpu() == gpu);
  CHECK(driver.devices == 1);
  moved.reset();
  CHECK(driver.devices + driver.instances == 0);
}

TEST_SUITE("driver") {
  TEST_CASE("all that is allocated through the callbacks is freed through them") {
    Log log;
    Ledger ledger;
    const vk::AllocationCallbacks callbacks = ledger.callbacks();
    auto options = test::options(log);
    options.allocator = &callbacks;
    CHECK(must(Context::create(options)).gpu().allocator == &callbacks);
    CHECK(ledger.scopes.contains(VK_SYSTEM_ALLOCATION_SCOPE_INSTANCE));
    CHECK(ledger.scopes.contains(VK_SYSTEM_ALLOCATION_SCOPE_DEVICE));
    CHECK(ledger.blocks.size() == 0);
    CHECK(ledger.strangers == 0);
  }
}

TEST_CASE("an instance's and a device's functions are those that Vulkan-Hpp would load" *
          doctest::test_suite("driver")) {
  Log log;
  const Context context = must(Context::create(options(log)));
  const Gpu& gpu = context.gpu();
  Dispatcher expected;
  expected.init(gpu.dispatch().vkGetInstanceProcAddr);
  expected.init(gpu.instance);
  expected.init(gpu.device);
  CHECK(static_cast<bool>(expected.vkCmdDraw));
  // The functions follow a header with padding.
  const auto functions = [](const Dispatcher& table) {
    return std::vector(reinterpret_cast<const char*>(&table.vkCreateInstance),
                       reinterpret_cast<const char*>(&table + 1));
  };
#ifdef VK_KHR_calibrated_timestamps
  // Vulkan-Hpp falls back on the older name, and then overwrites the result.
  if (expected.vkGetPhysicalDeviceCalibrateableTimeDomainsKHR == nullptr)
    expected.vkGetPhysicalDeviceCalibrateableTimeDomainsKHR = expected.vkGetPhysicalDeviceCalibrateableTimeDomainsEXT;
#endif
  CHECK(functions(expected) == functions(gpu.dispatch()));
}

}  // namespace
}  // namespace lifetime_tests
