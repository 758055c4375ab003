// An hour of play through the whole loop, on the phone's virtual clock. It has a program of its own because it counts
// allocations, and it leaves out the validation layer, which would take most of the time.
#include <cstdlib>
#include <vkeel/vkeel.hpp>

#include "harness/phone.hpp"

// The linker's marks for this program's own code. The phone and the driver allocate too, from theirs.
extern "C" const char __executable_start[];  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char etext[];

namespace {
thread_local std::uint64_t own_allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  const void* const caller = __builtin_return_address(0);
  if (!std::less<const void*>{}(caller, __executable_start) && std::less<const void*>{}(caller, etext))
    ++own_allocations;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace {

using namespace std::chrono_literals;
using doctest::Approx;

/// The GPU takes 12 ms at full size, which would take the headroom to 1.1 in the end. Throttling starts at 0.9.
struct Handset {
  double headroom = 0.4;
  double hottest = 0;

  void pass_second(double pixels, int frames) {
    const double gpu_ms = 12 * pixels;
    headroom += (0.38 + gpu_ms * frames / 1000 - headroom) / 200;
    hottest = std::max(hottest, headroom);
    test::phone("thermal " + std::to_string(headroom) + "; gpu-time " + std::to_string(gpu_ms));
  }
};

TEST_CASE("through an hour of play the rate holds, the phone stays below throttling, and no frame allocates") {
  test::new_phone(36, "resize 8x8; vsync virtual 6");
  const vkeel::Context context = test::must(vkeel::Context::create(
      {.device = {.builtins = {.present_fences = false}}, .system = vkeel_phone::system_facts()}));
  const vkeel::Clock& clock = context.gpu().system.clock;
  vkeel::FrameLoop loop{context.gpu(), {.target_fps = 60, .pacing = {.render_scale = {.least = 0.4}}}};
  loop.attach(vkeel::headless_window());
  REQUIRE(own_allocations > 0);

  // The pools of these grow when the GPU first falls further behind, and that frame is no steady one.
  const test::Count<&vkeel::Dispatcher::vkCreateSemaphore> semaphores{context.gpu()};
  const test::Count<&vkeel::Dispatcher::vkCreateFence> fences{context.gpu()};
  int grown = 0;
  Handset handset;
  vkeel::RenderScale scale;
  int rescales = 0;
  std::uint64_t allocations = 0;
  const vkeel::Time start = clock.now();
  for (int second = 0; second < 3600; ++second) {
    int frames = 0;
    for (; clock.now() < start + (second + 1) * 1s; ++frames) {
      const std::uint64_t before = own_allocations;
      const vkeel::Outcome<vkeel::Frame> frame = loop.begin();
      if (!frame) FAIL("a frame was skipped, or failed");
      rescales += std::exchange(scale, frame->render_scale()) == frame->render_scale() ? 0 : 1;
      const bool is_heavy_patch = second % 120 >= 118;
      clock.sleep_until(clock.now() + (is_heavy_patch ? 21ms : 6ms) + 100us * (frames % 7));
      frame->transition(vkeel::use::color_attachment);
      loop.present(*frame);
      const bool has_grown = std::exchange(grown, semaphores.calls + fences.calls) != semaphores.calls + fences.calls;
      if (second > 0 && !has_grown) allocations += own_allocations - before;
    }
    handset.pass_second(scale.pixels(), frames);
  }

  const vkeel::FrameStatistics& statistics = loop.statistics();
  MESSAGE(statistics.fps(), " fps, ", statistics.late, " late of ", statistics.frames, ", ", rescales,
          " changes of scale to ", scale.pixels(), ", headroom up to ", handset.hottest);
  CHECK(allocations == 0);
  CHECK(grown < 20);
  CHECK(statistics.fps() > 59);
  CHECK(statistics.late + statistics.dropped < statistics.frames / 200);
  CHECK(handset.hottest < 0.9);
  CHECK(scale.pixels() == Approx(0.68).epsilon(0.05));
  CHECK(rescales < 120);
  const nlohmann::json report = test::phone_report();
  CHECK(report["services"]["hint_sessions"].at(0)["reports"] >= statistics.frames);
  CHECK(report["services"]["headroom_asked_too_soon"] == 0);
  CHECK(report["broken_rules"].empty());
}

}  // namespace
