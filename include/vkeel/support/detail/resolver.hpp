// Works out which extensions a request brings with it, and whether the instance and the device have them all.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "providers.hpp"

namespace vkeel::detail {

/// Each function adds to `enabled` and returns nothing, or leaves it as it was and returns what is missing.
struct Resolver {
  Version version;
  const std::vector<std::string>& offered;  ///< What may be added.
  const std::vector<std::string>& given;    ///< For a device, the extensions enabled on its instance.
  std::vector<std::string> enabled{};

  [[nodiscard]] std::string extension(std::string_view name) {
    if (contains(enabled, name) || contains(given, name)) return {};
    if (!contains(offered, name)) return std::string{name};
    const std::string missing = one_of(needs_of(name).needs);
    if (!missing.empty()) return text({missing, " (which ", name, " needs)"});
    enabled.emplace_back(name);
    return {};
  }

  /// Adds what provides the struct that states this feature. Whether the device has the feature is another matter.
  [[nodiscard]] std::string provider_of(Feature feature) {
    const Spelling place = spell(feature, version);
    if (place.stand_in != nullptr) return extension(place.stand_in);
    if (place.structure == 0) return text({"Vulkan ", summary_version(feature.structure()).value_or(Version{})});
    if (place.structure == base_features) return {};
    if (std::string missing = term("P"); !missing.empty()) return missing;
    const std::string providers = feature_text(place.structure, &FeatureRow::providers);
    // Of two extensions that share a struct, prefer one that is wanted anyway.
    for (std::string_view rest = providers; !rest.empty();) {
      if (contains(enabled, take(rest, '|'))) return {};
    }
    return one_of(providers);
  }

 private:
  std::string term(std::string_view name) {
    if (name == "P") return version >= Version{1, 1} ? std::string{} : extension(properties2_extension);
    if (const auto needed = version_term(name)) return version >= *needed ? std::string{} : text({"Vulkan ", *needed});
    return extension(name);
  }

  std::string one_of(std::string_view options) {
    std::vector<std::string> missing;
    const std::size_t before = enabled.size();
    while (!options.empty()) {
      std::string lack;
      for (std::string_view terms = take(options, '|'); !terms.empty() && lack.empty();) lack = term(take(terms, '+'));
      if (lack.empty()) return {};
      enabled.resize(before);
      add_once(missing, lack);
    }
    return join(missing, " or ");
  }
};

/// What a `Resolver` found missing, without the words on what needs it.
[[nodiscard]] constexpr std::string_view name_in(std::string_view lack) { return lack.substr(0, lack.find(" (")); }

/// Adds every instance extension that an expression from the tables could come to need, at any depth.
inline void collect_instance_extensions(std::string_view options, std::vector<std::string>& found) {
  while (!options.empty()) {
    for (std::string_view terms = take(options, '|'); !terms.empty();) {
      const std::string_view name = take(terms, '+');
      if (!name.starts_with("VK_")) continue;
      const ExtensionNeeds row = needs_of(name);
      if (row.is_instance) {
        add_once(found, name);
      } else {
        collect_instance_extensions(row.needs, found);
      }
    }
  }
}

}  // namespace vkeel::detail
