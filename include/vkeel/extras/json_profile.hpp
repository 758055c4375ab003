// Profiles from JSON files in the Vulkan Profiles layout. It needs nlohmann/json 3.11.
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

/// Owns profiles that were read from JSON. They stay where they are when it is moved. Any thread may read it.
class ProfileSet {
 public:
  /// A profile may inherit from any of these files, in any order, and from the built-in profiles.
  /// A misspelt name is an error. An extension that is newer than vkeel's tables is judged by its name, and any other
  /// such requirement is unknown. The paths are UTF-8.
  [[nodiscard]] static Result<ProfileSet> load(const std::vector<std::string>& paths);

  /// In the order in which they are written, so it can serve as `Requirements::tiers`.
  [[nodiscard]] std::span<const Profile* const> all() const;
  /// Null if these files have no such profile.
  [[nodiscard]] const Profile* find(std::string_view name) const;

 private:
  friend Result<ProfileSet> detail::parse_profiles(const std::vector<detail::ProfileSource>& sources);
  friend std::string_view detail::source_of(const ProfileSet& set, const Profile& profile);

  ProfileSet();

  std::unique_ptr<detail::ProfileStore> store_;
};

}  // namespace vkeel

#include "detail/json_profile.ipp"
