// Finds by name whatever a profile or a report can mention, at compile time or at run time.
// The tables are large, so vkeel.hpp leaves them out.
#pragma once

#include <algorithm>
#include <span>

#include "../profile.hpp"
#include "catalogue_table.hpp"

namespace vkeel::detail {

/// Null for a name that is not there.
template <class Row, std::size_t Size>
constexpr const Row* find_known(const Row (&rows)[Size], std::string_view name) {
  const Row* found = std::ranges::lower_bound(rows, name, {}, &Row::name);
  return found != rows + Size && found->name == name ? found : nullptr;
}

constexpr std::span<const KnownMember> members_of(const KnownStruct& owner) {
  return std::span{known_members}.subspan(owner.first_member, owner.members);
}

constexpr const KnownMember* find_member(const KnownStruct& owner, std::string_view name) {
  for (const KnownMember& member : members_of(owner)) {
    if (member.name == name) return &member;
  }
  return nullptr;
}

/// By an `Item::name`.
constexpr const KnownMember* find_fact(Kind kind, std::string_view name) {
  const bool is_feature = kind == Kind::feature;
  const std::size_t dot = name.find('.');
  if (dot != std::string_view::npos) {
    const KnownStruct* owner = find_known(known_structs, name.substr(0, dot));
    return owner != nullptr && owner->holds_features == is_feature ? find_member(*owner, name.substr(dot + 1))
                                                                   : nullptr;
  }
  if (is_feature) return find_member(*find_known(known_structs, "VkPhysicalDeviceFeatures"), name);
  constexpr std::string_view limits = "limits.";
  for (const KnownMember& member : members_of(*find_known(known_structs, "VkPhysicalDeviceProperties"))) {
    if (member.name.starts_with(limits) && member.name.substr(limits.size()) == name) return &member;
  }
  return nullptr;
}

constexpr const KnownFormat* find_format(std::uint32_t format) {
  for (const KnownFormat& known : known_formats) {
    if (known.format == format && !known.is_alias) return &known;
  }
  return nullptr;
}

/// Empty for a value that has no name. Of two names for a format feature, the one without "_2_" sorts last, and wins.
constexpr std::string_view enumerant_name(std::uint8_t group, std::uint64_t value, std::string_view prefix = {}) {
  std::string_view name;
  for (const KnownEnumerant& known : known_enumerants) {
    if (known.group == group && known.value == value && !known.is_alias && known.name.starts_with(prefix))
      name = known.name;
  }
  return name;
}

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): the tables' names are whole literals.
constexpr Item item_of(const KnownExtension& known) {
  return {known.is_instance ? Kind::instance_extension : Kind::device_extension, known.name.data()};
}
constexpr Item item_of(Kind kind, const char* name, const KnownMember& known, const Value& value) {
  return {kind, name, known.providers, known.place, known.rule, value};
}
constexpr Item item_of(const KnownFormat& known, const Value& features) {
  return {Kind::format, known.name.data(), known.providers, {known.format}, Rule::all_bits, features};
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

}  // namespace vkeel::detail
