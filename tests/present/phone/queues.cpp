// Several queues, on the phone's families or a hardware driver's own. `tools/dev test-threads` runs these too.
#include <future>
#include <map>
#include <set>
#include <thread>
#include <vkeel/vkeel.hpp>

#include "rig.hpp"

namespace queue_tests {
namespace {

using test::must;
using vkeel::Dispatcher;
using vkeel::QueueNeed;

struct Rig {
  test::Log log;
  vkeel::Context context;
  const vkeel::Gpu& gpu = context.gpu();
  vkeel::Candidate choice;

  Rig(const std::string& families, const vkeel::QueueNeeds& needs) : context(open(families, needs)) {
    choice = must(vkeel::select_device(context.instance(), options(needs)));
  }

  [[nodiscard]] std::size_t distinct() const {
    std::set<VkQueue> all{gpu.graphics.handle, gpu.present.handle, gpu.compute.handle, gpu.transfer.handle,
                          gpu.second_graphics.handle};
    all.erase(nullptr);
    return all.size();
  }

 private:
  vkeel::ContextOptions options(const vkeel::QueueNeeds& needs) {
    vkeel::ContextOptions wishes = test::phone_options(log);
    wishes.device.queues = needs;
    wishes.device.builtins.synchronization2 = false;
    wishes.lock_each_queue = true;
    return wishes;
  }
  vkeel::Context open(const std::string& families, const vkeel::QueueNeeds& needs) {
    test::new_phone(33, "queues " + families);
    return must(vkeel::Context::create(options(needs)));
  }
};

TEST_CASE("compute and transfer get families of their own, unless they are declined") {
  {
    const Rig rig{"2 1 1", {}};
    CHECK(std::set{rig.gpu.graphics.family, rig.gpu.compute.family, rig.gpu.transfer.family}.size() == 3);
    CHECK(rig.distinct() == 3);
  }
  const Rig rig{"2 1 1", {.compute = QueueNeed::none, .transfer = QueueNeed::none}};
  CHECK(rig.choice.queues.size() == 1);
  CHECK(rig.distinct() == 1);
  CHECK(rig.gpu.transfer.handle == rig.gpu.graphics.handle);
}

TEST_CASE("frames wait for a compute queue's tickets with or without timelines, and a dropped frame leaves nothing") {
  for (const bool timeline : {false, true}) {
    const test::CleanPhone clean{33, "queues 1 1 0"};
    test::Log log;
    vkeel::ContextOptions options = test::phone_options(log);
    options.device.builtins.timeline_semaphore = timeline;
    const vkeel::Context context = must(vkeel::Context::create(options));
    const vkeel::Gpu& gpu = context.gpu();
    vkeel::CommandAllocator allocator{gpu, gpu.compute};
    vkeel::Progress compute = must(vkeel::Progress::create(gpu, gpu.compute));
    vkeel::FrameLoop loop{gpu, test::clearable()};
    loop.attach(vkeel::headless_window());
    for (int i = 0; i < 30; ++i) {
      const vkeel::Frame frame = test::begin(loop);
      allocator.recycle(compute);
      const vk::CommandBuffer commands = must(allocator.begin());
      commands.end(gpu.dispatch());
      const vkeel::Ticket computed = must(compute.submit({commands}));
      if (i % 3 == 1) continue;
      test::clear(frame);
      CHECK(loop.submit_now({}, compute.wait_for(computed + 1)).failed());
      must(loop.wait(must(loop.submit(frame, {.tickets = compute.wait_for(computed)}))));
      CHECK(must(compute.poll()) == computed);
      must(loop.present(frame));
    }
    CHECK(test::living("VkSemaphore") < 16);
  }
}

TEST_CASE("a second graphics queue is made with its priority") {
  const Rig rig{"2 1 1", {.second_graphics = true, .priorities = {.second_graphics = 0.25F, .transfer = 0.5F}}};
  CHECK(rig.gpu.second_graphics.family == rig.gpu.graphics.family);
  CHECK(rig.distinct() == 4);
  for (const vkeel::QueueRequest& each : rig.choice.queues) {
    if (each.family == rig.gpu.graphics.family) CHECK(each.priorities == std::vector{1.0F, 0.25F});
    if (each.family == rig.gpu.transfer.family) CHECK(each.priorities == std::vector{0.5F});
  }
}

TEST_CASE("on one family, roles get queues of their own as far as it has them") {
  for (const std::uint32_t count : {1U, 2U, 4U}) {
    const Rig rig{std::to_string(count) + " 0 0",
                  {.compute = QueueNeed::own, .transfer = QueueNeed::own, .second_graphics = count != 2}};
    if (rig.choice.queue_families.size() > 1) return;  // A hardware driver shows its own.
    CHECK(rig.distinct() == count);
    CHECK(static_cast<bool>(rig.gpu.second_graphics) == (count == 4));
    CHECK((rig.gpu.transfer.handle != rig.gpu.graphics.handle) == (count > 1));
    CHECK(rig.gpu.present.handle == rig.gpu.graphics.handle);
  }
}

TEST_CASE("no other queue waits for a present") {
  const Rig rig{"2 1 1", {.second_graphics = true}};
  const vkeel::Gpu& gpu = rig.gpu;
  vkeel::FrameLoop loop{gpu, {.swapchain = {.usage = vk::ImageUsageFlagBits::eTransferDst}}};
  loop.attach(vkeel::headless_window());
  std::vector<std::future<bool>> uploads;
  const test::Hook<&Dispatcher::vkQueuePresentKHR> present{
      gpu, [&](auto real, auto... arguments) {
        for (const vkeel::Queue& queue : {gpu.transfer, gpu.compute, gpu.second_graphics}) {
          uploads.push_back(std::async(std::launch::async, [&gpu, queue] {
            return static_cast<bool>(run_once(gpu, queue, [](vk::CommandBuffer /*commands*/) {}));
          }));
          CHECK(uploads.back().wait_for(std::chrono::seconds{30}) == std::future_status::ready);
        }
        return real(arguments...);
      }};
  test::draw(loop, 2);
  for (std::future<bool>& each : uploads) CHECK(each.get());
  CHECK(uploads.size() == 6);
}

TEST_CASE("each distinct queue has one lock, which all of its roles share") {
  const Rig rig{"2 0 1", {.compute = QueueNeed::none, .second_graphics = true}};
  const vkeel::Gpu& gpu = rig.gpu;
  // Plain numbers stand for the driver's queues, so that ThreadSanitizer sees each use of them.
  std::map<VkQueue, int> uses{{gpu.graphics.handle, 0}, {gpu.second_graphics.handle, 0}, {gpu.transfer.handle, 0}};
  const auto use = [&](auto real, VkQueue queue, auto... arguments) {
    return ++uses.at(queue), real(queue, arguments...);
  };
  const test::Hook<&Dispatcher::vkQueueSubmit> submits{gpu, use};
  const test::Hook<&Dispatcher::vkQueuePresentKHR> presents{gpu, use};
  {
    std::vector<std::jthread> threads;
    for (const vkeel::Queue& queue :
         {gpu.compute, gpu.transfer, gpu.second_graphics, gpu.queue(gpu.graphics.family, 1)}) {
      threads.emplace_back([&gpu, queue] {
        for (int i = 0; i < 20; ++i) CHECK(run_once(gpu, queue, [](vk::CommandBuffer /*commands*/) {}));
      });
    }
    vkeel::FrameLoop loop{gpu, {.swapchain = {.usage = vk::ImageUsageFlagBits::eTransferDst}}};
    loop.attach(vkeel::headless_window());
    test::draw(loop, 20);
  }
  CHECK(uses[gpu.graphics.handle] >= 60);
  CHECK(uses[gpu.second_graphics.handle] == 40);
  CHECK(uses[gpu.transfer.handle] == 20);
}

}  // namespace
}  // namespace queue_tests
