// libFuzzer's way into the readers of a studio's tables. Run it with `tools/dev fuzz`.
#include <cstdlib>

#include "../../tools/info/phones/names.hpp"
#include "../../tools/info/phones/totals.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  const info::WeightsReader reader{{data, size}, "input", "", ""};
  std::vector<info::Weight> weights = reader.read();
  const auto name_of = [](const info::Weight& each) {
    return each.names.empty() ? info::Named::nothing : info::Named::unknown;
  };
  info::Totals::remove(weights, name_of, reader.table());
  for (const info::Weight& weight : weights) {
    if (!std::isfinite(weight.players) || weight.players <= 0 || weight.label().empty()) std::abort();
  }
  static_cast<void>(info::read_other_names({data, size}, "input"));
  return 0;
} catch (const std::runtime_error&) {
  return 0;
}
