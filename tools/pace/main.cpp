// vkeel-pace: runs workload traces on the display model. See docs/pacing.md.
#include <CLI/CLI.hpp>
#include <iostream>

#include "../common/version.hpp"
#include "manifest.hpp"
#include "policies.hpp"
#include "timeline.hpp"

namespace pace {
namespace {

template <class Policy>
std::vector<Frame> run(const Trace& trace, Policy policy) {
  return Display{trace}.run(policy);
}

/// A spreadsheet would run a cell that starts as a formula does.
std::string csv_cell(const std::string& name) {
  std::string text = (name.find_first_of("=+-@") == 0 ? "'" : "") + vkeel::detail::printable(name);
  if (text.find_first_of(",\"") == std::string::npos) return text;
  return '"' + CLI::detail::find_and_replace(text, "\"", "\"\"") + '"';
}

void print_table(const std::vector<Trace>& traces, bool realistic) {
  std::cout << "trace,pacer,fps,jank_pct,mean_ms,p99_ms\n" << std::fixed << std::setprecision(3);
  for (const Trace& trace : traces) {
    const auto print = [&](const char* policy, const std::vector<Frame>& frames) {
      const Metrics metrics = measure(frames);
      std::cout << csv_cell(trace.name) << ',' << policy << ',' << metrics.fps << ',' << metrics.jank_percent << ','
                << metrics.mean_ms << ',' << metrics.p99_ms << '\n';
    };
    print("fifo", run(trace, Fifo{}));
    print("limiter", run(trace, Limiter{trace}));
    print("vkeel", run(trace, Vkeel{trace, realistic}));
  }
}

void print_timeline(const std::vector<Trace>& traces, const std::string& name, bool realistic) {
  const auto trace = std::ranges::find(traces, name, &Trace::name);
  if (trace == traces.end()) throw std::runtime_error{"the manifest has no trace named " + name};
  Timeline timeline;
  timeline.add("FIFO", run(*trace, Fifo{}), warm_up);
  timeline.add("vkeel", run(*trace, Vkeel{*trace, realistic}), warm_up);
  std::cout << timeline.svg();
}

}  // namespace
}  // namespace pace

int main(int argc, char** argv) try {
  std::string manifest;
  std::string timeline;
  bool realistic = false;
  CLI::App app{
      "Runs workload traces on a model of an Android display: unpaced, with a limiter, and with vkeel's pacer."};
  app.add_option("MANIFEST", manifest, "Lists the traces, each of which is NAME.csv beside it")->required();
  app.add_flag("--realistic", realistic,
               "vkeel wakes 0 to 1 ms late, and learns vsync and deadline from feedback alone");
  app.add_option("--timeline", timeline, "Print an SVG of this trace under FIFO and vkeel, instead of the table")
      ->type_name("NAME");
  app.set_version_flag("--version", tools::version_line("vkeel-pace"));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const std::vector<pace::Trace> traces = pace::read_manifest(manifest);
  timeline.empty() ? pace::print_table(traces, realistic) : pace::print_timeline(traces, timeline, realistic);
  if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output"};
  return 0;
} catch (const std::exception& error) {
  std::cerr << "vkeel-pace: " << vkeel::detail::printable(error.what()) << '\n';
  return 2;
}
