// Keeps a command's outputs from replacing its inputs, or one another.
#pragma once

#include <filesystem>
#include <stdexcept>

#include "commands.hpp"

namespace info {

/// By any path or link, and also if it does not exist yet. A device or a pipe loses nothing, so it does not count.
inline bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code no_such_file;
  if (a.empty() || b.empty() || is_other(a, no_such_file)) return false;
  if (exists(a, no_such_file)) return equivalent(a, b, no_such_file);
  return !exists(b, no_such_file) && weakly_canonical(absolute(a)) == weakly_canonical(absolute(b));
}

inline std::vector<std::string> outputs_of(const Settings& settings) {
  return {settings.output, settings.csv_file.value_or(""), settings.json_file.value_or(""),
          settings.html_file.value_or("")};
}

inline void spare_inputs(const Settings& settings) {
  std::vector<std::string> inputs{settings.weights, settings.names, settings.rules, settings.compare};
  inputs.insert(inputs.end(), settings.files.begin(), settings.files.end());
  inputs.insert(inputs.end(), settings.profiles.begin(), settings.profiles.end());
  const std::vector<std::string> outputs = outputs_of(settings);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    for (const std::string& input : inputs) {
      if (is_same_file(input, outputs[i]) && std::filesystem::exists(input))
        throw std::runtime_error{input + " is both input and output"};
    }
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      if (is_same_file(outputs[earlier], outputs[i])) throw std::runtime_error{"two outputs would go to " + outputs[i]};
    }
  }
}

}  // namespace info
