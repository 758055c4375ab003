// Loads profiles from JSON files in the Vulkan Profiles format. This header needs nlohmann/json 3.11.
//
//   auto loaded = vkeel::ProfileSet::load({"tiers.json"});
//   if (!loaded) return report(loaded.error().message());   // names the file and the place
//   const vkeel::Profile* high = loaded->find("VP_OURS_high");
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../core/result.hpp"
#include "../support/find_profile.hpp"

namespace vkeel {
class ProfileSet;
namespace detail {
struct ProfileSource;
struct ProfileStore;
[[nodiscard]] Result<ProfileSet> parse_profiles(const std::vector<ProfileSource>& sources);
/// The name of the file that a profile came from; empty if it is not one of these.
[[nodiscard]] std::string_view source_of(const ProfileSet& set, const Profile& profile);
}  // namespace detail

/// Owns profiles that were loaded from JSON. Moving the set keeps pointers to them valid. Any thread may read the set.
class ProfileSet {
 public:
  /// Loads profiles from files, whose paths are UTF-8. A profile may inherit from a built-in profile or from any of
  /// these files, in any order. A misspelt name is an error. An extension that is newer than vkeel's tables is checked
  /// by name. Any other requirement that is newer than the tables is reported as unknown.
  [[nodiscard]] static Result<ProfileSet> load(const std::vector<std::string>& paths);

  /// Returns the profiles in the order of the files, for use as `Requirements::tiers`.
  [[nodiscard]] std::span<const Profile* const> all() const;
  /// Returns the profile with this name, or null if the files do not define it.
  [[nodiscard]] const Profile* find(std::string_view name) const;

 private:
  friend Result<ProfileSet> detail::parse_profiles(const std::vector<detail::ProfileSource>& sources);
  friend std::string_view detail::source_of(const ProfileSet& set, const Profile& profile);

  ProfileSet();

  std::unique_ptr<detail::ProfileStore> store_;
};

}  // namespace vkeel

#include "detail/json_profile.ipp"
