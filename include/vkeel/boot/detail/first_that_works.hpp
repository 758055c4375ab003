// Goes down the ranked GPUs until one gives a device.
#pragma once

#include <utility>
#include <vector>

#include "../context.hpp"
#include "ranking.hpp"

namespace vkeel::detail {

/// From `chosen` on, which it leaves at the last one tried. Each that fails is left unsuitable. If all do, the error is
/// the best one's.
[[nodiscard]] inline Result<Context> first_that_works(const Instance& instance, std::vector<Candidate>& ranked,
                                                      const ContextOptions& options, std::size_t& chosen) {
  Result<> first;
  for (; ranked[chosen].suitable(); ++chosen) {
    Candidate& gpu = ranked[chosen];
    Result<Context> context = create_context(instance, gpu, options);
    if (context || context.error().code() == ErrorCode::invalid_argument) return context;
    const Error& error = context.error();
    if (first) first = error;
    const std::string result = result_name(error.result());
    note(gpu.reasons, {"driver_failed", "", "", result}, {"a working driver (", error.message(), ")"});
    gpu.lacks = words_of(gpu.reasons);
    if (chosen + 1 == ranked.size() || !ranked[chosen + 1].suitable() ||
        !quirks_of(gpu, options).has(Quirk::device_creation_fails))
      break;
    log(options.log, Severity::warning, {"gpu_passed_over", gpu.name, "", result},
        {"going on to the next GPU, since ", error.message()});
  }
  return refuse_all(ranked, first ? nullptr : &first.error());
}

}  // namespace vkeel::detail
