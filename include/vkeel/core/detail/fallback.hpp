// Finds out which optional parts a driver cannot stand.
#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "../result.hpp"
#include "logging.hpp"

namespace vkeel::detail {

inline std::string to_string(const std::string& part) { return part; }

template <class Part>
using MakeWithout = std::type_identity_t<std::function<Result<>(const std::vector<Part>&)>>;

/// For after an attempt with every part has failed. It tries with none, and then puts back one at a time, each with a
/// second chance, so a failure that passes costs no part. A part must come after those that it needs.
/// `make_without(dropped)` keeps what it made, and destroys that before it tries again. A part is a string, or has a
/// `to_string`.
template <class Part>
[[nodiscard]] Result<> keep_what_works(const std::vector<Part>& parts, const MakeWithout<Part>& make_without,
                                       const LogSink& sink) {
  std::vector<Part> dropped = parts;
  Result<> trial = make_without(dropped);
  if (!trial) return trial;
  for (const Part& part : parts) {
    std::erase(dropped, part);
    trial = make_without(dropped);
    if (!trial) trial = make_without(dropped);
    if (trial) continue;
    dropped.push_back(part);
    const std::string name = to_string(part);
    log(sink, Severity::warning, {"optional_dropped", name, "", result_name(trial.error().result())},
        {"doing without ", name, ", because enabling it failed: ", trial.error().message()});
  }
  return trial ? trial : make_without(dropped);
}

}  // namespace vkeel::detail
