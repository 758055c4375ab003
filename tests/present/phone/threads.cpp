// The thread rules. `tools/dev test-threads` runs these under ThreadSanitizer.
#include <atomic>
#include <thread>
#include <vkeel/debug/detail/trace_events.hpp>
#include <vkeel/vkeel.hpp>

#include "harness/folder.hpp"
#include "harness/phone.hpp"

namespace thread_tests {
namespace {

using test::must;
using vkeel::Dispatcher;

struct Rig {
  test::Log log;
  std::mutex queue_mutex;
  vkeel::Context context = open();
  const vkeel::Gpu& gpu = context.gpu();

  [[nodiscard]] vkeel::FrameLoop loop(double target_fps = 0) const {
    vkeel::FrameLoop made{
        gpu,
        {.target_fps = target_fps, .swapchain = {.usage = vk::ImageUsageFlagBits::eTransferDst, .poll_interval = 0}}};
    made.attach(vkeel::headless_window());
    return made;
  }

 private:
  vkeel::Context open() {
    test::new_phone(28);  // No result code tells of a turn.
    vkeel::ContextOptions options = test::phone_options(log);
    options.queue_lock = &queue_mutex;
    options.device.builtins.synchronization2 = false;
    return must(vkeel::Context::create(options));
  }
};

TEST_CASE("a simulation ticks on one thread while another draws, changes the cap and destroys the loop") {
  const Rig rig;
  std::optional<vkeel::FrameLoop> loop{rig.loop(240)};
  constexpr std::size_t count = 60;
  vkeel::Tick ticks[count];
  std::atomic<std::size_t> ended = 0;
  // Nothing else orders the loop's writes before the simulation's reads.
  const std::jthread simulation{[&, pacer = loop->simulation()]() mutable {
    for (vkeel::Tick& tick : ticks) {
      tick = pacer.end(pacer.begin());
      ++ended;
      ended.notify_one();
      std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
  }};
  for (std::size_t i = 0; i < count - 10; ++i) {
    ended.wait(i);
    if (i % 20 == 19) loop->set_target_fps(i < 20 ? 0 : 120);
    const vkeel::Outcome<vkeel::Frame> frame = loop->begin(ticks[i]);
    if (frame.skipped() == vkeel::Skip::timeout) continue;
    CHECK(must(frame).on_screen() == ticks[i].on_screen);
    CHECK(ticks[i].id == i + 1);
    test::clear(*frame);
    must(loop->present(*frame));
  }
  loop.reset();
}

TEST_CASE("several threads record for one frame, with barriers, names, labels and timers") {
  const Rig rig;
  const vkeel::Gpu& gpu = rig.gpu;
  struct Worker {
    vkeel::Unique<vk::CommandPool> pool;
    vkeel::GpuTimers timers;
  };
  vkeel::Trace trace{1000};
  std::vector<Worker> workers;
  std::array<vk::CommandBuffer, 4> recorded;
  while (workers.size() < recorded.size()) {
    workers.push_back({gpu.device.createCommandPoolUnique({{}, gpu.graphics.family}, nullptr, gpu.dispatch()),
                       must(vkeel::GpuTimers::create(gpu, {.trace = &trace}))});
  }
  const auto record = [&](const vkeel::Frame& frame, Worker& worker, vk::CommandBuffer& commands) {
    const vkeel::CpuScope cpu{trace, "record"};
    commands = gpu.device.allocateCommandBuffers({*worker.pool, {}, 1}, frame.dispatch()).front();
    set_name(frame.gpu(), commands, "a worker's commands");
    commands.begin(vk::CommandBufferBeginInfo{}, frame.dispatch());
    worker.timers.begin_frame(commands, frame.number());
    {
      const vkeel::GpuScope scope{worker.timers, commands, "pass"};
      commands.setScissor(0, frame.rotation().full_rect<vk::Rect2D>(), frame.dispatch());
      pipeline_barrier(gpu, commands, memory_barrier(vkeel::use::transfer_write, vkeel::use::transfer_read));
    }
    commands.end(frame.dispatch());
  };

  vkeel::FrameLoop loop = rig.loop();
  for (int i = 0; i < 10; ++i) {
    const vkeel::Frame frame = test::begin(loop);
    {
      std::array<std::jthread, 4> threads;
      for (std::size_t n = 0; n < workers.size(); ++n)
        threads.at(n) = std::jthread{[&, n] { record(frame, workers[n], recorded.at(n)); }};
    }
    test::clear(frame);
    must(loop.submit(frame, {.before = recorded}));
    must(loop.present(frame));
  }
  CHECK(vkeel::detail::TraceEvents::of(trace).size() == 4 * (10 + 8));
}

TEST_CASE("notices and the crash marker's clearing come from another thread while frames run") {
  const Rig rig;
  const test::Folder folder;
  vkeel::CrashMarker marker{{.folder = folder.path()}};
  marker.arm();
  vkeel::FrameLoop loop = rig.loop(1000);
  test::draw(loop, 40);
  test::phone("rotate 90");
  {
    const std::jthread events{[&](const std::stop_token& stop) {
      marker.clear();
      while (!stop.stop_requested()) {
        loop.notify();
        std::this_thread::yield();
      }
    }};
    for (int i = 0; i < 10'000 && (i < 20 || loop.swapchain().rotation.degrees() == 0); ++i) {
      test::draw(loop);
      marker.count_frame();
    }
  }
  CHECK(loop.swapchain().rotation.degrees() == 90);
  CHECK(folder.empty());
}

TEST_CASE("an engine's thread shares the queue with frames, rebuilds and uploads") {
  Rig rig;
  const vkeel::Gpu& gpu = rig.gpu;
  // A plain number stands for the driver's queue, so that ThreadSanitizer sees each use of it.
  int uses = 0;
  const auto use = [&](auto real, auto... arguments) { return ++uses, real(arguments...); };
  const test::Hook<&Dispatcher::vkQueueSubmit> submits{gpu, use};
  const test::Hook<&Dispatcher::vkQueuePresentKHR> presents{gpu, use};
  const test::Hook<&Dispatcher::vkQueueWaitIdle> idles{gpu, use};
  {
    const std::jthread engine{[&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        std::this_thread::sleep_for(std::chrono::microseconds{100});
        const std::scoped_lock guard{rig.queue_mutex};
        CHECK(gpu.dispatch().vkQueueSubmit(gpu.graphics.handle, 0, nullptr, VK_NULL_HANDLE) == VK_SUCCESS);
      }
    }};
    const std::jthread uploads{[&] {
      for (int i = 0; i < 20; ++i) CHECK(run_once(gpu, gpu.transfer, [](vk::CommandBuffer /*commands*/) {}));
    }};
    vkeel::FrameLoop loop = rig.loop();
    for (int i = 0; i < 4; ++i) {
      const vkeel::QueueLabel label{gpu, gpu.graphics, "round"};
      test::draw(loop, 10);
      loop.attach(vkeel::headless_window());
    }
  }
  CHECK(uses >= 2 * 40 + 20);
}

}  // namespace
}  // namespace thread_tests
