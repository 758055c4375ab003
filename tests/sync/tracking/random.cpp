// Random programs, judged by the validation layer, by their bytes and by a model. VKEEL_PROGRAMS sets how many run.
#include <cstdlib>
#include <vkeel/sync/command_allocator.hpp>

#include "machine.hpp"

namespace tracking {
namespace {

unsigned program_count(unsigned usual) {
  const char* given = std::getenv("VKEEL_PROGRAMS");  // NOLINT(concurrency-mt-unsafe)
  return given != nullptr ? static_cast<unsigned>(std::stoul(given)) : usual;
}

std::vector<Command> clear_all() {
  return {{.kind = Kind::clear, .target = {0}}, {.kind = Kind::clear, .target = {1}}};
}

/// Every other one ends by copying the images out, so that the next starts from other states.
std::vector<Command> program_for(unsigned seed) {
  std::vector<Command> program = random_program(seed);
  for (std::uint32_t i = 0; i < image_count && seed % 2 == 0; ++i)
    program.push_back({.kind = Kind::download, .to = 2 + i, .source = {i}});
  return program;
}

/// Runs programs with a full barrier before each command.
class Cautious {
 public:
  Cautious(const test::Rig& rig, const Pipelines& pipelines) : machine(rig, pipelines), gpu_(rig.gpu) {}

  void record(vk::CommandBuffer commands, const std::vector<Command>& program) {
    for (const Command& command : program) {
      for (const Need& need : needs_of(command)) {
        if (!need.buffer) change_layouts(commands, need.part, need.use.layout);
      }
      vkeel::pipeline_barrier(gpu_, commands, vkeel::memory_barrier(use::everything, use::everything));
      machine.record(commands, command);
      if (command.kind == Kind::draw && command.pass == Pass::hands_on)
        layouts_[command.target.image][command.target.level][command.target.layer] = Layout::eShaderReadOnlyOptimal;
    }
    vkeel::pipeline_barrier(gpu_, commands, vkeel::memory_barrier(use::everything, use::host_read));
  }

  Machine machine;

 private:
  void change_layouts(vk::CommandBuffer commands, const Part& part, Layout to) {
    std::vector<vk::ImageMemoryBarrier2> all;
    for (std::uint32_t i = 0; i < part.level_count * part.layer_count; ++i) {
      const Part cell{part.image, part.level + i / part.layer_count, 1, part.layer + i % part.layer_count, 1};
      all.push_back(image_barrier(machine.images[part.image], use::everything, use::everything, cell.range())
                        .setOldLayout(std::exchange(layouts_[cell.image][cell.level][cell.layer], to))
                        .setNewLayout(to));
    }
    vkeel::pipeline_barrier(gpu_, commands, {.images = all});
  }

  const vkeel::Gpu& gpu_;
  Layout layouts_[image_count + 1][levels][layers] = {};
};

struct Bench {
  test::Rig rig;
  Pipelines pipelines{rig.gpu};
  Machine machine{rig, pipelines};
  Tracker tracker{machine.buffers, machine.images};
  Spy spy{rig.gpu};
  vkeel::CommandAllocator allocator{rig.gpu, rig.gpu.graphics};
  vkeel::Progress progress = test::must(vkeel::Progress::create(rig.gpu, rig.gpu.graphics));

  explicit Bench(bool synchronization2) : rig{{.builtins = {.synchronization2 = synchronization2}}} {}

  /// The barriers before the command with this index do not reach the driver, or the model.
  vk::CommandBuffer record(const std::vector<Command>& program, std::size_t unguarded = SIZE_MAX) {
    allocator.recycle(progress);
    machine.forget_commands();
    tracker.events.clear();
    const vk::CommandBuffer commands = test::must(allocator.begin());
    for (std::size_t i = 0; i < program.size(); ++i) {
      Spy::passes_on = i != unguarded;
      const std::size_t first = tracker.events.size();
      tracker.before(spy, commands, needs_of(program[i]));
      for (std::size_t event = first; i == unguarded && event < tracker.events.size(); ++event)
        tracker.events[event].barriers.clear();
      machine.record(commands, program[i]);
      tracker.after(program[i]);
    }
    Spy::passes_on = true;
    for (std::uint32_t i = 0; i < buffer_count; ++i) tracker.before(spy, commands, {{i, {}, use::host_read, {}}});
    return commands;
  }

  void run(vk::CommandBuffer commands) {
    commands.end(rig.table);
    test::must(progress.wait(test::must(progress.submit({.commands = commands})), test::patience));
  }
};

TEST_CASE("random programs have no hazard, and give the same bytes as with full barriers" *
          doctest::test_suite("driver")) {
  for (const bool synchronization2 : {false, true}) {
    Bench bench{synchronization2};
    // Layer 1.3.239's experimental check across submits objects to some transitions that it accepts within one.
    bench.rig.log.ignore(": Hazard WRITE_AFTER_WRITE for entry");
    Cautious cautious{bench.rig, bench.pipelines};
    const unsigned count = program_count(40);
    const unsigned first = test::vulkan_version().minor * count;
    std::vector<Event> events;  // The model is not told of the waits, so it also judges each program after the last.
    for (unsigned seed = first; seed <= first + count; ++seed) {
      INFO("seed ", seed, ", synchronization2 ", synchronization2);
      const std::vector<Command> program = seed == first ? clear_all() : program_for(seed);
      const vk::CommandBuffer commands = bench.record(program);
      cautious.machine.forget_commands();
      cautious.record(commands, program);
      bench.run(commands);
      events.insert(events.end(), bench.tracker.events.begin(), bench.tracker.events.end());
      REQUIRE_FALSE(Hazards::are_in(std::exchange(events, bench.tracker.events)));
      REQUIRE(bench.rig.log.count("") == 0);
      REQUIRE((bench.machine.words() == cautious.machine.words()));
    }
  }
}

TEST_CASE("without one command's barriers, the model finds each hazard that the layer does" *
          doctest::test_suite("driver")) {
  Bench bench{true};
  bench.rig.log.allow("SYNC-HAZARD");
  bench.run(bench.record(clear_all()));
  const Tracker start = bench.tracker;
  int by_model = 0;
  int by_both = 0;
  for (unsigned seed = 0; seed < program_count(30); ++seed) {
    INFO("seed ", seed);
    // A command that uses only buffers, since a missing transition would be another kind of error.
    std::vector<Command> program = random_program(seed);
    program.resize(8);
    program.push_back({.kind = seed % 2 == 0 ? Kind::fill : Kind::copy, .from = seed % 3, .to = (seed + 1) % 4});
    if (program.back().from == program.back().to) continue;
    const int before = bench.rig.log.count("SYNC-HAZARD");
    bench.tracker = start;
    bench.record(program, program.size() - 1).end(bench.rig.table);
    const bool model_finds = Hazards::are_in(bench.tracker.events);
    const bool layer_finds = bench.rig.log.count("SYNC-HAZARD") > before;
    CHECK((model_finds || !layer_finds));
    by_model += model_finds ? 1 : 0;
    by_both += layer_finds ? 1 : 0;
  }
  MESSAGE("the layer finds ", by_both, " of the model's ", by_model);
#ifndef _WIN32
  CHECK(by_both >= by_model * 3 / 4);
#endif
}

#ifndef _WIN32
TEST_CASE("validation reports a dispatch that reads another's output with no barrier" * doctest::test_suite("driver")) {
  Bench bench{true};
  bench.rig.log.expect("SYNC-HAZARD-READ-AFTER-WRITE");
  const std::vector<Command> program{{.kind = Kind::paint, .from = 2, .target = {0, 0, 1}},
                                     {.kind = Kind::mix, .to = 1, .source = {1}},
                                     {.kind = Kind::mix, .from = 1, .to = 3, .source = {1}}};
  bench.record(program, 2).end(bench.rig.table);
}
#endif

bool share_resource(const Barrier& a, const Barrier& b) {
  return a.image == b.image && a.buffer == b.buffer && a.offset == b.offset;
}

struct Tally {
  int all = 0;
  int needed = 0;

  void add(bool is_needed) {
    ++all;
    needed += is_needed ? 1 : 0;
  }
  [[nodiscard]] double percent() const { return 100.0 * needed / all; }
};

/// With only the barriers of that resource, and the commands' accesses to it.
std::vector<Event> alone(std::vector<Event> events, const Barrier& barrier) {
  for (Event& event : events) {
    std::erase_if(event.barriers, [&](const Barrier& each) { return !share_resource(each, barrier); });
    std::erase_if(event.touches, [&](const Touch& each) {
      return each.cell.image != barrier.image || each.cell.buffer != barrier.buffer ||
             each.cell.offset != barrier.offset;
    });
  }
  return events;
}

TEST_CASE("taking out any one barrier makes a hazard, in at least 95% of cases") {
  const Spy spy;
  const auto buffer = fake_handle<vk::Buffer>;
  const auto image = fake_handle<vk::Image>;
  Tally calls;
  Tally barriers;
  Tally by_themselves;
  for (unsigned seed = 0; seed < program_count(6); ++seed) {
    Tracker tracker{{buffer(1), buffer(2), buffer(3), buffer(3)}, {image(4), image(5), image(6)}};
    for (const Command& command : random_program(seed)) {
      tracker.before(spy, {}, needs_of(command));
      tracker.after(command);
    }
    REQUIRE_FALSE(Hazards::are_in(tracker.events, true));
    for (std::size_t i = 0; i < tracker.events.size(); ++i) {
      const Call& call = tracker.events[i].barriers;
      if (call.empty() || tracker.events[i].is_in_pass) continue;
      std::vector<Event> fewer = tracker.events;
      fewer[i].barriers.clear();
      calls.add(Hazards::are_in(fewer, true));
      for (std::size_t j = 0; j < call.size(); ++j) {
        fewer[i].barriers = call;
        fewer[i].barriers.erase(fewer[i].barriers.begin() + static_cast<std::ptrdiff_t>(j));
        barriers.add(Hazards::are_in(fewer, true));
        by_themselves.add(Hazards::are_in(alone(fewer, call[j]), true));
      }
    }
  }
  MESSAGE(calls.percent(), "% of ", calls.all, " calls are needed, and ", barriers.percent(), "% of ", barriers.all,
          " barriers; ", by_themselves.percent(), "% where no other resource's count");
  CHECK(barriers.percent() >= 95);
}

}  // namespace
}  // namespace tracking
