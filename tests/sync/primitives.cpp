#include <vkeel/sync/detail/wait.hpp>
#include <vkeel/sync/event.hpp>
#include <vkeel/sync/semaphore.hpp>
#include <vkeel/sync/timeline.hpp>

#include "rig.hpp"

namespace primitives {
namespace {

using namespace std::chrono_literals;
using test::must;
using vkeel::Dispatcher;

static_assert(vkeel::detail::raw_timeout(vkeel::forever) == UINT64_MAX);
static_assert(vkeel::detail::raw_timeout(-1ns) == 0);
static_assert(vkeel::detail::raw_timeout(2ms) == 2'000'000);

TEST_SUITE("driver") {
  TEST_CASE("a fence times out until a submit signals it, and again after a reset") {
    test::on_every_path([](test::Rig& rig) {
      auto fence = must(vkeel::Fence::create(rig.gpu));
      CHECK(fence.wait(0ns).skipped() == vkeel::Skip::timeout);
      must(vkeel::submit(rig.gpu, rig.gpu.graphics, {}, fence.handle()));
      must(fence.wait(test::patience));
      must(fence.reset());
      CHECK(fence.wait(1ms).skipped() == vkeel::Skip::timeout);
      CHECK(must(vkeel::Fence::create(rig.gpu, {vk::FenceCreateFlagBits::eSignaled})).wait(0ns));
    });
  }

  TEST_CASE("an object is destroyed once, by its last owner, with the allocator that made it") {
    const test::Rig rig;
    const vk::AllocationCallbacks allocator{};
    std::vector<const void*> given;
    const test::Hook<&Dispatcher::vkCreateFence> create{
        rig.gpu, [&](auto real, auto device, auto info, auto callbacks, auto fence) {
          given.push_back(callbacks);
          return real(device, info, nullptr, fence);
        }};
    const test::Hook<&Dispatcher::vkDestroyFence> destroy{rig.gpu,
                                                          [&](auto real, auto device, auto fence, auto callbacks) {
                                                            given.push_back(callbacks);
                                                            real(device, fence, nullptr);
                                                          }};
    vkeel::DeviceRef<> device = rig.gpu;
    device.allocator = &allocator;
    {
      auto kept = must(vkeel::Fence::create(device));
      auto other = must(vkeel::Fence::create(device));
      const vk::Fence handle = other.handle();
      kept = std::move(other);
      CHECK(kept.handle() == handle);
      CHECK(given.size() == 3);
    }
    CHECK(given == std::vector<const void*>(4, &allocator));
  }

  TEST_CASE("a failed creation names the call and destroys nothing") {
    const test::Rig rig;
    const test::Hook<&Dispatcher::vkCreateSemaphore> refuse{rig.gpu,
                                                            [](auto...) { return VK_ERROR_OUT_OF_DEVICE_MEMORY; }};
    const test::Count<&Dispatcher::vkDestroySemaphore> destroyed{rig.gpu};
    CHECK(vkeel::Timeline::create(rig.gpu).failed());
    const auto semaphore = vkeel::Semaphore::create(rig.gpu);
    REQUIRE(semaphore.failed());
    CHECK(semaphore.error().code() == vkeel::ErrorCode::out_of_memory);
    CHECK(semaphore.error().message().starts_with("vkCreateSemaphore"));
    CHECK(destroyed.calls == 0);
  }

  TEST_CASE("the caller's pNext reaches each create-info") {
    const test::Rig rig;
    const VkBaseInStructure marker{};
    std::vector<const void*> seen;
    const auto note = [&](auto, auto, auto info, auto...) {
      const auto* last = static_cast<const VkBaseInStructure*>(info->pNext);
      while (last != nullptr && last->pNext != nullptr) last = last->pNext;
      seen.push_back(last);
      return VK_ERROR_UNKNOWN;
    };
    const test::Hook<&Dispatcher::vkCreateFence> fences{rig.gpu, note};
    const test::Hook<&Dispatcher::vkCreateSemaphore> semaphores{rig.gpu, note};
    const test::Hook<&Dispatcher::vkCreateEvent> events{rig.gpu, note};
    CHECK(vkeel::Fence::create(rig.gpu, {{}, &marker}).failed());
    CHECK(vkeel::Semaphore::create(rig.gpu, {{}, &marker}).failed());
    CHECK(vkeel::Timeline::create(rig.gpu, 0, &marker).failed());
    CHECK(vkeel::Event::create(rig.gpu, {{}, &marker}).failed());
    CHECK(seen == std::vector<const void*>(4, &marker));
  }

  TEST_CASE("a timeline holds a submit until the CPU raises it, and is refused where it is not enabled") {
    test::on_every_path([](test::Rig& rig) {
      const auto timeline = vkeel::Timeline::create(rig.gpu, 3);
      if (rig.gpu.sync.timeline == vkeel::Provided::no) {
        REQUIRE(timeline.failed());
        CHECK(timeline.error().code() == vkeel::ErrorCode::unsupported);
        return;
      }
      REQUIRE(timeline);
      constexpr std::uint64_t wide = 0x1'0000'0007;
      const auto gate = must(vkeel::Timeline::create(rig.gpu));
      must(vkeel::submit(rig.gpu, rig.gpu.graphics,
                         {.waits = {{.semaphore = gate.handle(), .value = 2}},
                          .signals = {{.semaphore = timeline->handle(), .value = wide}}}));
      must(gate.signal(1));
      CHECK(timeline->wait(wide, 5ms).skipped() == vkeel::Skip::timeout);
      CHECK(must(timeline->value()) == 3);
      must(gate.signal(2));
      must(timeline->wait(wide, test::patience));
      CHECK(must(timeline->value()) == wide);
      rig.run({});
    });
  }

  TEST_CASE("an event is set and reset by the CPU and by the GPU") {
    test::on_every_path([](test::Rig& rig) {
      auto event = must(vkeel::Event::create(rig.gpu));
      CHECK_FALSE(event.is_set());
      must(event.set());
      CHECK(event.is_set());
      rig.run({.commands = rig.record([&](vk::CommandBuffer commands) {
        event.record_reset(commands, vk::PipelineStageFlagBits2::eCopy);
      })});
      CHECK_FALSE(event.is_set());
      rig.run({.commands = rig.record([&](vk::CommandBuffer commands) {
        event.record_set(commands,
                         {.memory = vkeel::memory_barrier(vkeel::use::transfer_write, vkeel::use::transfer_read)});
      })});
      CHECK(event.is_set());
      must(event.reset());
      CHECK_FALSE(event.is_set());
    });
  }

  TEST_CASE("a submit holds the queue's lock for the call, also when the call fails") {
    struct Mutex {
      int depth = 0;
      void lock() { ++depth; }
      void unlock() { --depth; }
    };
    test::on_every_path([](test::Rig& rig) {
      Mutex mutex;
      vkeel::Queue queue = rig.gpu.graphics;
      queue.lock = &mutex;
      int during = 0;
      const test::SubmitHooks hooks{rig.gpu, [&] {
                                      during = mutex.depth;
                                      return VK_ERROR_DEVICE_LOST;
                                    }};
      const auto result = vkeel::submit(rig.gpu, queue, {});
      REQUIRE(result.failed());
      CHECK(result.error().code() == vkeel::ErrorCode::device_lost);
      CHECK(during == 1);
      CHECK(mutex.depth == 0);
    });
  }
}

}  // namespace
}  // namespace primitives
