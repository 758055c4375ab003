// Finds out which optional parts a driver cannot stand.
#pragma once

#include <string>
#include <vector>

#include "../result.hpp"
#include "logging.hpp"

namespace vkeel::detail {

/// Makes something without the named parts. It keeps what it made, and destroys that before it tries again.
class Attempt {
 public:
  [[nodiscard]] virtual Result<> without(const std::vector<std::string>& dropped) = 0;

 protected:
  ~Attempt() = default;
};

/// For after an attempt with every part has failed. It tries with none, and then puts back one at a time, each with a
/// second chance, so a failure that passes costs no part. A part must come after those that it needs.
[[nodiscard]] inline Result<> keep_what_works(Attempt& attempt, const std::vector<std::string>& parts,
                                              const LogSink& sink) {
  std::vector<std::string> dropped = parts;
  if (Result<> bare = attempt.without(dropped); !bare) return bare;
  bool is_made = true;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    dropped[i].clear();
    Result<> trial = attempt.without(dropped);
    if (!trial) trial = attempt.without(dropped);
    is_made = !trial.failed();
    if (is_made) continue;
    dropped[i] = parts[i];
    log(sink, Severity::warning, {"optional_dropped", parts[i], "", result_name(trial.error().result())},
        {"doing without ", parts[i], ", since with it ", trial.error().message()});
  }
  return is_made ? Result<>{} : attempt.without(dropped);
}

template <class Part, class Make>
[[nodiscard]] Result<> keep_what_works(const std::vector<Part>& parts, const Make& make_without, const LogSink& sink) {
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
        {"doing without ", name, ", since with it ", trial.error().message()});
  }
  return trial ? trial : make_without(dropped);
}

}  // namespace vkeel::detail
