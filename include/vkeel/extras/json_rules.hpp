// Driver rules and quirk switches from a JSON file, which a studio can change without a new build.
// docs/vulkan-or-gles.md has the format. It needs nlohmann/json 3.11.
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

/// Owns rules that were read from JSON. They stay where they are when it is moved. Any thread may read it.
class RuleSet {
 public:
  /// A file is taken whole or not at all. An unknown key is an error, so that a misspelt condition cannot widen a rule.
  /// So is a malformed pattern or a misspelt extra. `name` stands in messages.
  [[nodiscard]] static Result<RuleSet> parse(std::string_view json, std::string_view name = "the rules");
  /// `parse` on a file. `path` is UTF-8.
  [[nodiscard]] static Result<RuleSet> load(const std::string& path);

  /// For `Requirements::rules`, which come before the built-in ones.
  [[nodiscard]] std::span<const DriverRule> rules() const { return rules_; }
  /// The switches for every device, for `ContextOptions::quirks`.
  [[nodiscard]] QuirkOverrides quirks() const { return quirks_; }

 private:
  std::vector<DriverRule> rules_;
  QuirkOverrides quirks_;
  std::vector<std::unique_ptr<const std::string>> texts_;
};

}  // namespace vkeel

#include "detail/json_rules.ipp"
