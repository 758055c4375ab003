// libFuzzer's way into the readers of a studio's tables. Run it with `tools/dev fuzz`.
#include <cstdlib>

#include "../../tools/info/phones/weights.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  for (const info::Weight& weight : info::WeightsReader{{data, size}, "input", "", ""}.read()) {
    if (!std::isfinite(weight.players) || weight.players <= 0 || weight.label().empty()) std::abort();
  }
  static_cast<void>(info::read_other_names({data, size}, "input"));
  return 0;
} catch (const std::runtime_error&) {
  return 0;
}
