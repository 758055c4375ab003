// Made-up devices for tests of profiles.
#pragma once

#include <algorithm>
#include <vkeel/core/detail/strings.hpp>
#include <vkeel/support/detail/catalogue.hpp>
#include <vkeel/support/detail/fact.hpp>
#include <vkeel/support/detail/item.hpp>
#include <vkeel/support/detail/lineage.hpp>
#include <vkeel/support/verdict.hpp>

namespace test {

/// Makes the device meet the item, and keeps it meeting what it did.
inline void grant(vkeel::Capabilities& device, const vkeel::ProfileItem& item) {
  using vkeel::detail::Kind;
  if (item.kind == Kind::instance_extension) vkeel::detail::add_once(device.recorded.instance_extensions, item.name);
  if (item.kind == Kind::device_extension) vkeel::detail::add_once(device.recorded.device_extensions, item.name);
  if (item.kind == Kind::format) {
    for (std::size_t i = 0; i < 3; ++i) device.recorded.formats[item.place.structure][i] |= item.value[i];
  }
  if (item.kind != Kind::feature && item.kind != Kind::property) return;
  const vkeel::detail::Value* had = device.recorded.facts.find(item.place.key());
  if (had != nullptr && meets(item.place, item.rule, *had, item.value)) return;
  const std::uint64_t bits = had != nullptr && is_mask(item.place.type) ? (*had)[0] : 0;
  (device.recorded.facts[item.place.key()] = item.value)[0] |= bits;
}

inline vkeel::Capabilities device_with(std::initializer_list<vkeel::ProfileItem> items,
                                       vkeel::Version version = {1, 1}) {
  vkeel::Capabilities device{.identity = {.name = "Made-up GPU", .api_version = version},
                             .recorded = {.lists_instance_extensions = true}};
  for (const vkeel::ProfileItem& item : items) grant(device, item);
  return device;
}

/// It has just what the profile asks, with the given option of each choice.
inline vkeel::Capabilities device_meeting(const vkeel::Profile& profile, std::size_t option = 0) {
  vkeel::Capabilities device = device_with({}, profile.api_version);
  device.recorded.wide_formats = true;
  for (const vkeel::Profile* each : vkeel::detail::lineage(profile)) {
    for (const vkeel::ProfileItem& item : each->items) grant(device, item);
    for (const vkeel::ProfileChoice& choice : each->one_of) {
      for (const vkeel::ProfileItem& item : choice.options[option % choice.options.size()].items) grant(device, item);
    }
  }
  return device;
}

/// The items' names, sorted.
inline std::vector<std::string> items_of(const std::vector<vkeel::ProfileGap>& gaps) {
  std::vector<std::string> items(gaps.size());
  std::ranges::transform(gaps, items.begin(), &vkeel::ProfileGap::item);
  std::ranges::sort(items);
  return items;
}

inline bool mentions(const std::vector<std::string>& texts, std::string_view part) {
  return std::ranges::any_of(texts, [&](const std::string& text) { return text.find(part) != std::string::npos; });
}

}  // namespace test
