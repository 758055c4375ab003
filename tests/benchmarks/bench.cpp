// vkeel-bench: vkeel beside its baselines. docs/performance.md has the methods, and `tools/dev bench` runs it.
#define VOLK_IMPLEMENTATION
#include <volk.h>

// After volk.
#include <valgrind/callgrind.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <cstdlib>

#include "barriers.hpp"
#include "own_work.hpp"
#include "rows.hpp"

namespace {

thread_local std::uint64_t allocations_so_far = 0;

/// For each steady frame, with pacing, timers and retired objects.
bench::Pair allocations() {
  const std::uint64_t at_start = allocations_so_far;
  bench::NullFrames frames{{.paced = true, .retired = 10, .scopes = 10}};
  frames.run(100);
  bench::Barriers barriers{true};
  const std::uint64_t before = allocations_so_far;
  if (before == at_start) throw std::runtime_error{"allocations are not being counted"};
  frames.run(1000);
  frames.check();
  for (const bench::Barriers::Case& each : bench::Barriers::cases) barriers.run(each);
  return {static_cast<double>(allocations_so_far - before) / 1000, 0};
}

struct Row {
  const char* name;
  const char* unit;
  bench::Pair (*measure)();
};

constexpr Row rows[] = {{"dispatch", "ns", [] { return bench::dispatch(); }},
                        {"startup", "ms", [] { return bench::startup(false); }},
                        {"startup_profile", "ms", [] { return bench::startup(true); }},
                        {"frame", "us", [] { return bench::frame(0); }},
                        {"paced_frame", "us", [] { return bench::frame(500); }},
                        {"allocations", "", allocations},
                        {"profile", "us", bench::profile},
                        {"timers", "ms", bench::timers},
                        {"cheap_marks", "us", [] { return bench::breadcrumbs(vkeel::BreadcrumbMode::cheap); }},
                        {"exact_marks", "us", [] { return bench::breadcrumbs(vkeel::BreadcrumbMode::exact); }}};

bool has_headless_surface() {
  const auto offered = or_throw(or_throw(vkeel::Loader::open()).extensions());
  return std::ranges::count(offered, "VK_EXT_headless_surface") > 0;
}

void print(const Row& row, bool csv) {
  if (std::string_view{row.name}.ends_with("frame") && !has_headless_surface()) {
    std::vector<std::string> command{bench::sibling("vkeel-phone"), "--quiet",      "--size", "64x64", "--",
                                     bench::sibling("vkeel-bench"), "--no-heading", row.name};
    if (csv) command.emplace_back("--csv");
    return bench::run_program(command);
  }
  const auto [ours, theirs] = row.measure();
  if (csv) {
    std::printf("%s,%.4f,%.4f\n", row.name, ours, theirs);
  } else {
    std::printf("%-16s %9.3f %9.3f %-2s", row.name, ours, theirs, row.unit);
    if (theirs > 0) std::printf(" %6.3f", ours / theirs);
    std::puts(vkeel_phone::is_running() ? "  on the simulated phone" : "");
  }
  std::fflush(stdout);
}

/// For callgrind, started with --instr-atstart=no.
void count_instructions(const bench::Load& load, std::uint64_t after) {
  bench::NullFrames frames{load};
  frames.run(after);
  CALLGRIND_START_INSTRUMENTATION;
  frames.run(1000);
  CALLGRIND_STOP_INSTRUMENTATION;
  frames.check();
}

void count_barriers() {
  for (const bool synchronization2 : {true, false}) {
    for (const bench::Barriers::Case& each : bench::Barriers::cases) {
      const std::string name = std::string{each.name} + (synchronization2 ? "" : ", Vulkan 1.0");
      bench::Barriers barriers{synchronization2};
      CALLGRIND_ZERO_STATS;
      barriers.run(each);
      CALLGRIND_DUMP_STATS_AT(name.c_str());
    }
  }
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations_so_far;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main(int argc, char** argv) try {
  std::vector<std::string> names;
  for (const Row& row : rows) names.emplace_back(row.name);
  bool csv = false;
  bool heading = true;
  bench::Load load;
  std::uint64_t after = 1000;
  CLI::App arguments{"Measures vkeel and its baselines side by side."};
  arguments.add_option("rows", names, "Only these rows")->check(CLI::IsMember(std::vector{names}));
  arguments.add_flag("--csv", csv, "Print name,vkeel,baseline");
  arguments.add_flag("!--no-heading", heading, "Leave the first line out");
  CLI::App* frames =
      arguments.add_subcommand("count-frames", "For callgrind: 1000 frames on a driver that does nothing");
  frames->add_flag("--paced", load.paced);
  frames->add_option("--retired", load.retired, "Objects in each frame");
  frames->add_option("--labels", load.labels, "Labels in each frame")->check(CLI::Range(0, 1000));
  frames->add_option("--scopes", load.scopes, "Timer scopes in each frame")->check(CLI::Range(0, 1000));
  frames->add_option("--after", after, "Frames to run first");
  const CLI::App* calls = arguments.add_subcommand("count-calls", "For callgrind: a million calls through each table");
  const CLI::App* barriers =
      arguments.add_subcommand("count-barriers", "For callgrind: a dump for each way to a barrier");
  CLI11_PARSE(arguments, argc, argv);

  if (*frames) {
    count_instructions(load, after);
  } else if (*barriers) {
    count_barriers();
  } else if (*calls) {
    bench::dispatch(1);
  } else {
    if (heading) std::puts(csv ? "name,vkeel,baseline" : "                     vkeel  baseline     ratio");
    std::fflush(stdout);
    for (const Row& row : rows) {
      if (std::ranges::count(names, row.name) > 0) print(row, csv);
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "vkeel-bench: " << error.what() << '\n';
  return 1;
}
