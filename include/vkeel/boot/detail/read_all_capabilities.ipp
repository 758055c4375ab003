#pragma once

#include <vector>

#include "../../support/detail/catalogue.hpp"
#include "../../support/detail/implied.hpp"
#include "../read_all_capabilities.hpp"

namespace vkeel {

inline Result<Capabilities> read_all_capabilities(const Instance& instance, vk::PhysicalDevice device) {
  std::vector<detail::Item> items;
  for (const detail::KnownStruct& owner : detail::known_structs) {
    const detail::Kind kind = owner.holds_features ? detail::Kind::feature : detail::Kind::property;
    for (const detail::KnownMember& member : members_of(owner)) items.push_back(item_of(kind, "", member, {}));
  }
  for (const detail::KnownFormat& format : detail::known_formats) {
    if (!format.is_alias && format.format != VK_FORMAT_UNDEFINED) items.push_back(item_of(format, {UINT64_MAX}));
  }
  const Profile everything{.items = items};
  Result<Capabilities> snapshot = read_capabilities(instance, device, &everything);
  if (snapshot) detail::add_implied_feature(*snapshot);
  return snapshot;
}

}  // namespace vkeel
