// The loop's calls in unusual orders, and what must outlive what.
#include <vkeel/debug/gpu_timers.hpp>
#include <vkeel/present/present_feedback.hpp>
#include <vkeel/shader/pipeline_cache.hpp>

#include "harness/folder.hpp"
#include "harness/slow_gpu.hpp"
#include "rig.hpp"

namespace order_tests {
namespace {

using test::must;
using vkeel::Skip;

TEST_CASE("nothing that is made from a Gpu needs that Gpu to stay") {
  const test::PhoneRig rig{35};
  const test::Folder folder;
  auto gpu = std::make_unique<vkeel::Gpu>(rig.context.gpu());
  std::weak_ptr<const vkeel::Dispatcher> table;
  const auto keeps_table = [&](const auto& make) {
    gpu = std::make_unique<vkeel::Gpu>(rig.context.gpu());
    table = gpu->dispatcher = std::make_shared<vkeel::Dispatcher>(gpu->dispatch());
    const auto made = make(*gpu);
    gpu.reset();
    return !table.expired();
  };
  CHECK(keeps_table([&](auto& from) { return must(vkeel::PipelineCache::open(from, folder.file("cache"))); }));
  CHECK(keeps_table([](auto& from) { return must(vkeel::Fence::create(from)); }));
  CHECK(keeps_table([](auto& from) { return must(vkeel::Progress::create(from, from.graphics)); }));
  CHECK(keeps_table([](auto& from) { return must(vkeel::GpuTimers::create(from)); }));
  CHECK(keeps_table([](auto& from) { return vkeel::PresentFeedback{from}; }));
}

TEST_CASE("what is retired while no image comes is freed all the same") {
  for (const bool late : {false, true}) {
    test::PhoneRig rig{35};
    rig.draw(1);
    const test::Hook<&vkeel::Dispatcher::vkAcquireNextImageKHR> hidden{rig.context.gpu(),
                                                                       [](auto...) { return VK_TIMEOUT; }};
    const test::Tracked tracked;
    for (int i = 0; i < 30; ++i) {
      CHECK((late ? rig.loop.acquire(must(rig.loop.pace())).skipped() : rig.loop.begin().skipped()) == Skip::timeout);
      must(rig.loop.wait(must(rig.loop.submit_now({}))));
      rig.loop.retire(tracked.token);
    }
    CHECK(tracked.alive() <= 2);
  }
}

TEST_CASE("a frame whose window is detached under it is recorded and submitted as usual, and then skipped") {
  for (const bool has_image : {false, true}) {
    test::PhoneRig rig{35};
    rig.draw(2);
    const test::Tracked tracked;
    const vkeel::Frame frame = has_image ? test::begin(rig.loop) : must(rig.loop.pace());
    const auto target = [&] {
      return frame.per_swapchain([&](const vkeel::SwapchainInfo&) { return tracked.token; }).get();
    };
    if (has_image) test::clear(frame);
    static_cast<void>(target());
    rig.loop.detach();
    CHECK(test::living("VkSurfaceKHR") == 0);

    CHECK(frame.rotation().user_extent().width == 96);
    CHECK(target() == tracked.token.get());
    CHECK(rig.loop.acquire(frame).skipped() == Skip::no_window);
    CHECK(must(rig.loop.submit(frame)) == 3);
    CHECK(rig.loop.present(frame).skipped() == Skip::no_window);
    CHECK(rig.loop.begin().skipped() == Skip::no_window);
    CHECK(tracked.alive() == 0);
  }
}

TEST_CASE("after a frame from pace is dropped, the next has the new options") {
  test::PhoneRig rig{35};
  rig.draw(1);
  must(rig.loop.pace());
  rig.loop.set_swapchain_options(
      test::clearable({.swapchain = {.present_modes = {vk::PresentModeKHR::eMailbox}}}).swapchain);
  rig.draw(1);
  CHECK(rig.loop.swapchain().present_mode == vk::PresentModeKHR::eMailbox);
}

TEST_CASE("a swapchain's object outlives a submit that uses it and presents nothing") {
  for (const bool in_frame : {false, true}) {
    test::PhoneRig rig{35};
    const test::SlowGpu slow{rig.context.gpu()};
    vkeel::Ticket used_by = 0;
    std::optional<vkeel::Ticket> freed_at;
    const vkeel::Frame frame = must(rig.loop.pace());
    static_cast<void>(frame.per_swapchain([&](const vkeel::SwapchainInfo&) {
      return std::shared_ptr<void>{nullptr, [&](void*) { freed_at = rig.loop.progress().completed(); }};
    }));
    used_by = must(in_frame ? rig.loop.submit(frame) : rig.loop.submit_now({}));
    rig.loop.set_swapchain_options({.image_count = 5});
    must(rig.loop.pace());
    must(rig.loop.pace());
    rig.loop.detach();
    static_cast<void>(rig.loop.begin());
    CHECK(freed_at >= used_by);
  }
}

TEST_CASE("a deferred function may use its loop, even while that is destroyed or replaced") {
  for (const bool replaced : {false, true}) {
    const test::PhoneRig rig{35};
    const test::Tracked tracked;
    int calls = 0;
    {
      vkeel::FrameLoop loop{rig.context.gpu(), {.frames_in_flight = 3}};
      loop.defer([&] {
        CHECK(loop.frames_in_flight() == 3);
        CHECK(loop.submit_now({}));
        loop.retire(tracked.token);
        ++calls;
      });
      if (replaced) loop = vkeel::FrameLoop{rig.context.gpu()};
    }
    CHECK(calls == 1);
    CHECK(tracked.alive() == 0);
  }
}

TEST_CASE("time never steps back when pacing is turned off") {
  test::PhoneRig rig{35, "vsync virtual", {.target_fps = 60}};
  rig.draw(20);
  rig.loop.set_target_fps(0);
  CHECK(test::begin(rig.loop).time_step() > vkeel::Duration{0});
}

TEST_CASE("a pacing callback may change the pacing options") {
  test::PhoneRig rig{35, "vsync virtual", {.target_fps = 60}};
  const test::Tracked tracked;
  long alive_after = 0;
  rig.loop.set_pacing_options(
      {.on_frame = [token = tracked.token, &rig, &tracked, &alive_after](const vkeel::FrameRecord&) {
        long& result = alive_after;
        const test::Tracked& counter = tracked;
        rig.loop.set_pacing_options({});
        result = counter.alive();
      }});
  rig.draw(20);
  CHECK(alive_after == 1);
  CHECK(tracked.alive() == 0);
}

TEST_CASE("a frame that is kept past the next one's start says so, and does not touch that one") {
  test::PhoneRig rig{35};
  const vkeel::Frame old = test::begin(rig.loop);
  const vkeel::Frame frame = test::begin(rig.loop);
  const test::Count<&vkeel::Dispatcher::vkCmdPipelineBarrier2> barriers{rig.context.gpu()};
  rig.log.expect("stale_frame");
  old.transition(vkeel::use::transfer_write);
  CHECK_FALSE(old.commands());
  CHECK_FALSE(old.image());
  CHECK(barriers.calls == 0);
  CHECK(rig.log.count("") == 1);
  test::clear(frame);
  CHECK(rig.loop.present(frame));
}

TEST_CASE("each key has an object of its own, which goes once 16 frames have done without it") {
  test::PhoneRig rig{35};
  const test::Tracked tracked;
  int made = 0;
  const auto draw = [&](std::initializer_list<int> keys) {
    const vkeel::Frame frame = test::begin(rig.loop);
    for (const int key : keys) {
      CHECK(frame.per_swapchain(key, [&](const vkeel::SwapchainInfo&) { return ++made, std::pair{key, tracked.token}; })
                .first == key);
    }
    test::clear(frame);
    must(rig.loop.present(frame));
    rig.loop.finish();
  };
  for (int i = 0; i < 5; ++i) draw({1, 2});
  CHECK(made == 2);
  for (int i = 0; i < 17; ++i) draw({3});
  CHECK(made == 3);
  CHECK(tracked.alive() == 1);
}

}  // namespace
}  // namespace order_tests
