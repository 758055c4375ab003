// Labels, GPU timers and traces.
#include <thread>
#include <vkeel/debug/detail/trace_events.hpp>
#include <vkeel/extras/json_trace.hpp>

#include "../../tools/info/workbench.hpp"
#include "harness/harness.hpp"

namespace {

std::vector<std::string> sections;

}  // namespace

// These stand in for Android's. The test program exports them.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] void ATrace_beginSection(const char* name) { sections.emplace_back(name); }
extern "C" [[gnu::visibility("default")]] void ATrace_endSection() { sections.emplace_back("end"); }
// NOLINTEND(readability-identifier-naming)

namespace profiling_tests {
namespace {

using test::must;
using vkeel::Dispatcher;
using vkeel::GpuScope;

struct Rig {
  test::Log log;
  vkeel::Context context = must(vkeel::Context::create(test::options(log)));
  const vkeel::Gpu& gpu = context.gpu();
  info::Workbench bench{gpu};
  vkeel::Progress progress = must(vkeel::Progress::create(gpu, gpu.graphics));

  template <class Record>
  void run(const Record& record) {
    must(progress.wait(must(progress.submit({.commands = bench.record(record)}))));
  }
};

TEST_SUITE("driver") {
  TEST_CASE("names and labels reach the layer, and a queue's label is made under its lock") {
    Rig rig;
    rig.log.expect("our words");
    set_name(rig.gpu, rig.bench.buffer(), "our words");
    struct CountingLock {
      int taken = 0;
      void lock() { ++taken; }
      void unlock() {}
    } lock;
    const test::Count<&Dispatcher::vkCmdEndDebugUtilsLabelEXT> ends{rig.gpu};
    {
      const vkeel::QueueLabel upload{rig.gpu, rig.gpu.queue(rig.gpu.graphics.family, 0, &lock), "upload"};
      rig.run([&](vk::CommandBuffer commands) {
        const vkeel::Label label{rig.gpu, commands, "outer", {1, 0, 0, 1}};
        insert_label(rig.gpu, commands, "here");
        // Two writes with no barrier between them.
        for (int i = 0; i < 2; ++i) commands.fillBuffer(rig.bench.buffer(), 0, 16, 0, rig.bench.table);
      });
    }
    CHECK(ends.calls == 1);
    CHECK(lock.taken == 2);
    CHECK(rig.log.count("SYNC-HAZARD-WRITE-AFTER-WRITE") == 1);
    CHECK(std::ranges::count(attached_tools(rig.gpu), "Khronos Validation Layer", &vkeel::Tool::name) == 1);
  }

  TEST_CASE("nested GPU scopes come back some frames later, with no wait") {
    Rig rig;
    vkeel::Trace trace{100};
    vkeel::GpuTimers timers = must(vkeel::GpuTimers::create(rig.gpu, {.scopes_per_frame = 3, .trace = &trace}));
    const test::Hook<&Dispatcher::vkGetQueryPoolResults> hook{
        rig.gpu, [](auto real, auto... all) {
          CHECK((std::get<7>(std::tuple{all...}) & VK_QUERY_RESULT_WAIT_BIT) == 0);
          return real(all...);
        }};
    const auto record = [&](std::uint64_t number) {
      return [&, number](vk::CommandBuffer commands) {
        timers.begin_frame(commands, number);
        const GpuScope whole{timers, commands, "frame"};
        {
          const GpuScope inner{timers, commands, "hash"};
          pipeline_barrier(rig.gpu, commands, memory_barrier(vkeel::use::compute_storage, vkeel::use::compute_storage));
          rig.bench.dispatch(commands, 1000);
        }
        for (const char* name : {"next", "one too many"}) const GpuScope empty{timers, commands, name};
      };
    };
    static_cast<void>(rig.bench.record(record(0)));  // Dropped.
    for (std::uint64_t number = 0; number < 4; ++number) {
      rig.run(record(number));
      CHECK(timers.results().empty() == (number < 2));
    }
    const std::span results = timers.results();
    REQUIRE(results.size() == 3);
    CHECK(timers.results_frame() == 1);
    CHECK(results[1].name.text() == "hash");
    CHECK(std::vector{results[0].depth, results[1].depth, results[2].depth} == std::vector{0U, 1U, 1U});
    CHECK(results[1].duration > vkeel::Duration{0});
    CHECK(results[1].start >= results[0].start);
    CHECK(results[1].duration <= results[0].duration);
    CHECK(vkeel::detail::TraceEvents::of(trace).size() == 6);
  }
}

TEST_CASE("timestamps that wrap around are measured by their valid bits, and a queue without any is only labelled") {
  Rig rig;
  std::uint32_t bits = 8;
  const test::Hook<&Dispatcher::vkGetPhysicalDeviceQueueFamilyProperties> families{
      rig.gpu, [&](auto real, auto gpu, auto* count, auto* all) {
        real(gpu, count, all);
        for (std::uint32_t i = 0; all != nullptr && i < *count; ++i) all[i].timestampValidBits = bits;
      }};
  const test::Hook<&Dispatcher::vkGetQueryPoolResults> results{
      rig.gpu, [](auto, auto, auto, auto, auto, auto, void* data, auto...) {
        std::ranges::copy(std::array<std::uint64_t, 2>{250, 4}, static_cast<std::uint64_t*>(data));
        return VK_SUCCESS;
      }};
  vkeel::Gpu gpu = rig.gpu;
  gpu.properties.limits.timestampPeriod = 50;
  const auto measure = [&] {
    vkeel::GpuTimers timers = must(vkeel::GpuTimers::create(gpu, {.frames_in_flight = 1}));
    for (std::uint64_t number = 0; number < 2; ++number) {
      rig.run([&](vk::CommandBuffer commands) {
        timers.begin_frame(commands, number);
        const GpuScope scope{timers, commands, "wraps"};
      });
    }
    return timers.results().empty() ? -1 : timers.results()[0].duration.count();
  };
  CHECK(measure() == 10 * 50);
  bits = 0;
  CHECK(measure() == -1);
}

TEST_CASE("CPU scopes go to ATrace, and with the GPU's into a trace whose names stay text") {
  vkeel::Trace trace{4};
  sections.clear();
  {
    const vkeel::CpuScope outer{trace, "\"outer\"\n\xFF"};
    const vkeel::CpuScope inner{trace, (std::string(46, 'x') + "\xC3\xA9").c_str()};
  }
#ifndef _WIN32
  REQUIRE(sections.size() == 4);
  CHECK(sections.back() == "end");
#endif
  std::thread{[&] { const vkeel::CpuScope other{trace, "other"}; }}.join();
  for (int i = 0; i < 3; ++i)
    vkeel::detail::TraceEvents::add(trace,
                                    {"pass", vkeel::Time{std::chrono::seconds{2}}, std::chrono::nanoseconds{1500}});
  CHECK(trace.dropped() == 2);

  std::vector<nlohmann::json> slices;
  const nlohmann::json saved = nlohmann::json::parse(vkeel::detail::trace_json(trace));
  std::ranges::copy_if(saved["traceEvents"], std::back_inserter(slices),
                       [](const auto& each) { return each["ph"] == "X"; });
  REQUIRE(slices.size() == 4);
  CHECK(slices[0]["name"] == std::string(46, 'x'));
  CHECK(slices[1]["name"] == "\"outer\"\n\xEF\xBF\xBD");
  CHECK(slices[1]["ts"] <= slices[0]["ts"]);
  CHECK(slices[1]["tid"] == slices[0]["tid"]);
  CHECK(slices[2]["tid"] != slices[0]["tid"]);
  CHECK(slices[3].dump() == R"({"dur":1.5,"name":"pass","ph":"X","pid":1,"tid":3,"ts":2000000.0})");
}

TEST_CASE("a scope is captured if RenderDoc is there, and otherwise nothing happens") {
  const char* prefix = std::getenv("VKEEL_TEST_CAPTURE");
  const vkeel::Context context = must(vkeel::Context::create({.headless = true}));
  const vkeel::Gpu& gpu = context.gpu();
  const vkeel::RenderDoc renderdoc;
  renderdoc.set_path_prefix(prefix);
  const info::Workbench bench{gpu};
  {
    const vkeel::RenderDoc::Scope capture{renderdoc};
    const vkeel::RenderDoc::Scope nested{renderdoc};
    const vkeel::QueueLabel label{gpu, gpu.graphics, "our queue label"};
    const auto commands = bench.record([&](vk::CommandBuffer each) { insert_label(gpu, each, "our marker"); });
    must(must(vkeel::Progress::create(gpu, gpu.graphics)).submit({.commands = commands}));
  }
  const std::size_t expected = prefix != nullptr ? 1 : 0;
  CHECK(renderdoc.captures().size() == expected);
  CHECK(std::ranges::count(attached_tools(gpu), "RenderDoc", &vkeel::Tool::name) == expected);
}

}  // namespace
}  // namespace profiling_tests
