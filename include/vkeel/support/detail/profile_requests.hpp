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

inline void request_item(const Item& item, bool robustness, DeviceOptions& requested) {
  if (item.kind == Kind::device_extension) add_once(requested.extensions, item.name);
  if (item.kind == Kind::feature && item.value[0] != 0 && (robustness || !is_robustness(item))) {
    requested.features.add(feature_of(item));
  }
}

/// The first option that is met in full, or null.
[[nodiscard]] inline const ProfileOption* first_met(const ProfileChoice& choice, const Capabilities& device) {
  for (const ProfileOption& option : choice.options) {
    if (check_profile(device, {.items = option.items}).result == ProfileResult::pass) return &option;
  }
  return nullptr;
}

/// Of each choice, only the option that the device meets.
inline void request_profile(const Profile& profile, const Capabilities& device, bool robustness,
                            DeviceOptions& requested) {
  for (const Profile* each : lineage(profile)) {
    for (const Item& item : each->items) request_item(item, robustness, requested);
    for (const ProfileChoice& choice : each->one_of) {
      const ProfileOption* option = first_met(choice, device);
      if (option == nullptr) continue;
      for (const Item& item : option->items) request_item(item, robustness, requested);
    }
  }
}

/// The instance extensions that these items name or could need.
[[nodiscard]] inline std::vector<std::string> instance_extensions_for(const std::vector<const Item*>& items) {
  if (items.empty()) return {};
  DeviceOptions requested{.builtins = {false, false, false, false, false}};
  for (const Item* item : items) request_item(*item, true, requested);
  std::vector<std::string> names = instance_extensions_for(requested, false);
  for (const Item* item : items) {
    if (item->kind == Kind::instance_extension) add_once(names, item->name);
  }
  return names;
}

}  // namespace vkeel::detail
