// What requiring a profile enables.
#pragma once

#include "../device_plan.hpp"
#include "../profile_check.hpp"
#include "device_planner.hpp"
#include "lineage.hpp"

namespace vkeel::detail {

constexpr Feature feature_of(const Item& item) {
  return {item.place.structure,
          static_cast<std::uint32_t>((item.place.offset - first_feature_offset) / sizeof(VkBool32))};
}

/// The four features that bound every access to a buffer or an image.
constexpr bool is_robustness(const Item& item) {
  std::string_view member = item.name;
  member.remove_prefix(member.rfind('.') + 1);
  return member.starts_with("robustBufferAccess") || member.starts_with("robustImageAccess");
}

inline void wish_for(const Item& item, bool robustness, DeviceOptions& wishes) {
  if (item.kind == Kind::device_extension) add_once(wishes.extensions, item.name);
  if (item.kind == Kind::feature && item.value[0] != 0 && (robustness || !is_robustness(item))) {
    wishes.features.add(feature_of(item));
  }
}

/// Of each choice, only the option that the check found met.
inline void wish_for(const Profile& profile, const ProfileCheck& check, bool robustness, DeviceOptions& wishes) {
  for (const Profile* each : lineage(profile)) {
    for (const Item& item : each->items) wish_for(item, robustness, wishes);
  }
  for (const ProfileOption* option : check.chosen) {
    for (const Item& item : option->items) wish_for(item, robustness, wishes);
  }
}

/// The instance extensions that these items name or could need.
[[nodiscard]] inline std::vector<std::string> instance_extensions_for(const std::vector<const Item*>& items) {
  if (items.empty()) return {};
  DeviceOptions wishes{.builtins = {false, false, false, false, false}};
  for (const Item* item : items) wish_for(*item, true, wishes);
  std::vector<std::string> names = instance_extensions_for(wishes, false);
  for (const Item* item : items) {
    if (item->kind == Kind::instance_extension) add_once(names, item->name);
  }
  return names;
}

}  // namespace vkeel::detail
