// Walking a profile and its parents.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "../profile.hpp"

namespace vkeel::detail {

/// The profile and all that it inherits, each once.
[[nodiscard]] inline std::vector<const Profile*> lineage(const Profile& profile) {
  std::vector<const Profile*> found{&profile};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Profile* parent : found[i]->parents) {
      if (std::ranges::find(found, parent) == found.end()) found.push_back(parent);
    }
  }
  return found;
}

/// Everything that a profile mentions, in its parents and in every option too.
inline void collect_items(const Profile& profile, std::vector<const Item*>& items) {
  for (const Profile* each : lineage(profile)) {
    for (const Item& item : each->items) items.push_back(&item);
    for (const ProfileChoice& choice : each->one_of) {
      for (const ProfileOption& option : choice.options) {
        for (const Item& item : option.items) items.push_back(&item);
      }
    }
  }
}

}  // namespace vkeel::detail
