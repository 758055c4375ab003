// Loads a driver deny list (driver rules) and quirk overrides from a JSON file, which you can update without a new
// build. docs/vulkan-or-gles.md describes the format. This header needs nlohmann/json 3.11.
//
//   const auto ours = vkeel::RuleSet::load(folder + "/rules.json");   // it must outlive start-up
//   if (ours) {
//     options.requirements.rules = ours->rules();
//     options.quirks = ours->quirks();
//   }
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../core/quirks.hpp"
#include "../core/result.hpp"
#include "../support/driver_rule.hpp"

namespace vkeel {

/// Owns driver rules that were loaded from JSON. Moving the set keeps `rules()` valid. Any thread may read the set.
class RuleSet {
 public:
  /// Parses driver rules from JSON. Any error rejects the whole file. An unknown key is an error, so that a misspelt
  /// condition cannot widen a rule. A malformed pattern and a misspelt name in "extras" are also errors. Error messages
  /// call the input `name`.
  [[nodiscard]] static Result<RuleSet> parse(std::string_view json, std::string_view name = "the rules");
  /// Reads a file and calls `parse` on it. `path` is UTF-8.
  [[nodiscard]] static Result<RuleSet> load(const std::string& path);

  /// Returns the rules, for `Requirements::rules`. vkeel checks them before the built-in rules.
  [[nodiscard]] std::span<const DriverRule> rules() const { return rules_; }
  /// Returns the overrides that apply to every device, for `ContextOptions::quirks`.
  [[nodiscard]] QuirkOverrides quirks() const { return quirks_; }

 private:
  std::vector<DriverRule> rules_;
  QuirkOverrides quirks_;
  std::vector<std::unique_ptr<const std::string>> texts_;
};

}  // namespace vkeel

#include "detail/json_rules.ipp"
