#include <vkeel/sync/deletion_queue.hpp>
#include <vkeel/sync/progress.hpp>

#include "rig.hpp"

namespace progress_tests {
namespace {

using namespace std::chrono_literals;
using test::must;
using vkeel::Dispatcher;

/// Holds up the queue, so that later submits are certain to be pending.
class Gate {
 public:
  explicit Gate(const test::Rig& rig) : rig_(rig), timeline_(must(vkeel::Timeline::create(rig.gpu))) {}
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;
  ~Gate() {
    while (opened_ < closed_) open();
    rig_.gpu.device.waitIdle(rig_.table);
  }

  void close() {
    must(
        vkeel::submit(rig_.gpu, rig_.gpu.graphics, {.waits = {{.semaphore = timeline_.handle(), .value = ++closed_}}}));
  }
  void open() { CHECK(timeline_.signal(++opened_)); }

 private:
  const test::Rig& rig_;
  vkeel::Timeline timeline_;
  std::uint64_t closed_ = 0;
  std::uint64_t opened_ = 0;
};

/// The gate needs a timeline, so the device has them, and `Progress` is told that it has none.
vkeel::Progress progress_on(const test::Rig& rig, bool fences) {
  vkeel::DeviceRef<> device = rig.gpu;
  if (fences) device.sync.timeline = vkeel::Provided::no;
  return must(vkeel::Progress::create(device, rig.gpu.graphics));
}

/// Answers every wait and poll in the driver's place.
struct WaitHooks {
  test::Hook<&Dispatcher::vkWaitForFences> fences;
  test::Hook<&Dispatcher::vkWaitSemaphores> core;
  test::Hook<&Dispatcher::vkWaitSemaphoresKHR> extension;
  test::Hook<&Dispatcher::vkGetSemaphoreCounterValue> core_value;
  test::Hook<&Dispatcher::vkGetSemaphoreCounterValueKHR> extension_value;

  WaitHooks(const vkeel::Gpu& gpu, const auto& hook)
      : fences(gpu, hook), core(gpu, hook), extension(gpu, hook), core_value(gpu, hook), extension_value(gpu, hook) {}
};

TEST_SUITE("driver") {
  TEST_CASE("progress numbers its submits and runs joined parts in order, by a timeline or by fences") {
    test::on_every_path([](test::Rig& rig) {
      const test::Buffer from = rig.buffer();
      const test::Buffer to = rig.buffer();
      auto progress = must(vkeel::Progress::create(rig.gpu, rig.gpu.graphics));
      CHECK(static_cast<bool>(progress.timeline()) == (rig.gpu.sync.timeline != vkeel::Provided::no));
      CHECK(progress.wait(0, 0ns));
      CHECK(must(progress.submit({})) == 1);
      const auto write = rig.record([&](vk::CommandBuffer commands) { rig.fill(commands, from, 9); });
      const auto read = rig.record([&](vk::CommandBuffer commands) {
        vkeel::pipeline_barrier(rig.gpu, commands,
                                vkeel::memory_barrier(vkeel::use::transfer_write, vkeel::use::transfer_read));
        rig.copy(commands, from, to);
      });
      CHECK(must(progress.submit({.commands = {write, read}})) == 2);
      must(progress.wait(2, test::patience));
      CHECK(progress.completed() == 2);
      CHECK(to.words.front() == 9);

      const auto early = progress.wait(3);
      REQUIRE(early.failed());
      CHECK(early.error().code() == vkeel::ErrorCode::invalid_argument);
      CHECK(vkeel::Progress::create(rig.gpu, {}).failed());
    });
  }

  TEST_CASE("progress never runs ahead of the GPU, and a wait that times out can be repeated") {
    const test::Rig rig;
    for (const bool fences : {false, true}) {
      CAPTURE(fences);
      vkeel::Progress progress = progress_on(rig, fences);
      Gate gate{rig};
      for (int pair = 0; pair < 2; ++pair) {
        gate.close();
        must(progress.submit({}));
        must(progress.submit({}));
      }
      CHECK(must(progress.poll()) == 0);
      CHECK(progress.wait(1, 2ms).skipped() == vkeel::Skip::timeout);
      gate.open();
      must(progress.wait(2, test::patience));
      CHECK(progress.wait(4, 2ms).skipped() == vkeel::Skip::timeout);
      CHECK(must(progress.poll()) == 2);
      gate.open();
      rig.run({});
      CHECK(progress.completed() == 2);
      CHECK(must(progress.poll()) == 4);
    }
  }

  TEST_CASE("a wait on fences spends its timeout once, however many submits are pending") {
    const test::Rig rig;
    vkeel::Progress progress = progress_on(rig, true);
    Gate gate{rig};
    gate.close();
    std::vector<VkFence> fences;
    {
      const test::Hook<&Dispatcher::vkCreateFence> note{
          rig.gpu, [&](auto real, auto device, auto info, auto allocator, auto fence) {
            const VkResult result = real(device, info, allocator, fence);
            fences.push_back(*fence);
            return result;
          }};
      for (int i = 0; i < 4; ++i) must(progress.submit({}));
    }
    // A GPU on which each submit takes 8 ms.
    std::uint64_t now = 0;
    const test::Hook<&Dispatcher::vkWaitForFences> slow{
        rig.gpu, [&](auto, auto, auto, const VkFence* fence, auto, std::uint64_t timeout) {
          const auto due =
              static_cast<std::uint64_t>(std::ranges::find(fences, *fence) - fences.begin() + 1) * 8'000'000;
          now = std::clamp(due, now, now + timeout);
          return now >= due ? VK_SUCCESS : VK_TIMEOUT;
        }};
    CHECK(progress.wait(4, 10ms).skipped() == vkeel::Skip::timeout);
    CHECK(now == 10'000'000);
    CHECK(progress.completed() == 1);
  }

  TEST_CASE("steady submits reuse their fences, even if nobody waits") {
    const test::Rig rig{{.builtins = {.timeline_semaphore = false}}};
    auto progress = must(vkeel::Progress::create(rig.gpu, rig.gpu.graphics));
    const test::Count<&Dispatcher::vkCreateFence> made{rig.gpu};
    for (int frame = 0; frame < 20; ++frame) {
      must(progress.submit({}));
      rig.gpu.graphics.handle.waitIdle(rig.table);
    }
    CHECK(made.calls == 1);
    for (int frame = 0; frame < 50; ++frame) must(progress.wait(must(progress.submit({})) - 2, test::patience));
    CHECK(made.calls <= 3);
  }

  TEST_CASE("a failed submit uses no ticket and leaves nothing to wait for") {
    test::on_every_path([](test::Rig& rig) {
      auto progress = must(vkeel::Progress::create(rig.gpu, rig.gpu.graphics));
      must(progress.submit({}));
      {
        const test::SubmitHooks full{rig.gpu, [] { return VK_ERROR_OUT_OF_HOST_MEMORY; }};
        const auto ticket = progress.submit({});
        REQUIRE(ticket.failed());
        CHECK(ticket.error().code() == vkeel::ErrorCode::out_of_memory);
      }
      must(progress.wait(progress.submitted(), test::patience));
      CHECK(progress.completed() == 1);
      CHECK(must(progress.submit({})) == 2);
      CHECK(progress.wait(2, test::patience));
    });
  }

  TEST_CASE("a lost device is an error from every wait, passes no ticket and does not hold up destruction") {
    test::on_every_path([](test::Rig& rig) {
      auto progress = must(vkeel::Progress::create(rig.gpu, rig.gpu.graphics));
      must(progress.submit({}));
      rig.gpu.device.waitIdle(rig.table);
      int calls = 0;
      const WaitHooks lost{rig.gpu, [&](auto...) {
                             ++calls;
                             return VK_ERROR_DEVICE_LOST;
                           }};
      const auto waited = progress.wait(1);
      REQUIRE(waited.failed());
      CHECK(waited.error().code() == vkeel::ErrorCode::device_lost);
      CHECK(progress.poll().failed());
      CHECK(progress.completed() == 0);
      progress = {};
      CHECK(calls == 3);
    });
  }

  TEST_CASE("a counter that reads as the highest value passes only the tickets given out") {
    const test::Rig rig;
    vkeel::Progress progress = progress_on(rig, false);
    must(progress.submit({}));
    rig.run({});
    const auto highest = [](auto, auto, auto, std::uint64_t* value) {
      *value = UINT64_MAX;
      return VK_SUCCESS;
    };
    const test::Hook<&Dispatcher::vkGetSemaphoreCounterValue> core{rig.gpu, highest};
    const test::Hook<&Dispatcher::vkGetSemaphoreCounterValueKHR> extension{rig.gpu, highest};
    CHECK(must(progress.poll()) == 1);
  }

  TEST_CASE("destroying progress waits for its work, even if the wait first runs out of memory") {
    test::on_every_path([](test::Rig& rig) {
      const test::Buffer buffer = rig.buffer();
      int calls = 0;
      const WaitHooks short_of_memory{rig.gpu, [&](auto real, auto... arguments) {
                                        return ++calls <= 2 ? VK_ERROR_OUT_OF_HOST_MEMORY : real(arguments...);
                                      }};
      {
        auto progress = must(vkeel::Progress::create(rig.gpu, rig.gpu.graphics));
        must(progress.submit({.commands = rig.record([&](vk::CommandBuffer each) { rig.fill(each, buffer, 5); })}));
      }
      CHECK(calls == 3);
      CHECK(buffer.words.back() == 5);
    });
  }

  TEST_CASE("a retired buffer lives until the GPU has passed the submit that uses it") {
    const test::Rig rig;
    for (const bool fences : {false, true}) {
      vkeel::DeletionQueue trash;
      vkeel::Progress progress = progress_on(rig, fences);
      Gate gate{rig};
      const test::Count<&Dispatcher::vkDestroyBuffer> destroyed{rig.gpu};
      test::Buffer buffer = rig.buffer();
      gate.close();
      const auto work = rig.record([&](vk::CommandBuffer commands) { rig.fill(commands, buffer, 1); });
      const vkeel::Ticket ticket = must(progress.submit({.commands = work}));
      trash.retire(ticket, std::move(buffer));
      trash.collect(must(progress.poll()));
      CHECK(destroyed.calls == 0);
      gate.open();
      must(progress.wait(ticket, test::patience));
      trash.collect(progress.completed());
      CHECK(destroyed.calls == 1);
    }
  }
}

TEST_CASE("a submit with a handle that is null on some devices is refused, and does not reach the driver") {
  const test::Rig rig{{.builtins = {false, false}}};
  vkeel::Progress progress = must(vkeel::Progress::create(rig.gpu, rig.gpu.graphics));
  int calls = 0;
  const test::Hook<&Dispatcher::vkQueueSubmit> driver{rig.gpu, [&](auto...) { return ++calls, VK_ERROR_UNKNOWN; }};
  const auto why = [](const auto& result) { return result.failed() ? result.error().message() : ""; };
  const vkeel::SemaphoreUse tick{.semaphore = progress.timeline(), .value = 1};
  CHECK(why(vkeel::submit(rig.gpu, rig.gpu.compute, {.waits = tick})).find("no timeline") != std::string::npos);
  CHECK(why(progress.submit({.signals = tick})).find("no timeline") != std::string::npos);
  CHECK(why(progress.submit({.commands = vk::CommandBuffer{}})).find("command buffer") != std::string::npos);
  CHECK(why(vkeel::submit(rig.gpu, rig.gpu.second_graphics, {})).find("queue") != std::string::npos);
  CHECK(calls == 0);
  CHECK(progress.submitted() == 0);
}

}  // namespace
}  // namespace progress_tests
