// The values of features, properties, formats and queue families, as profiles and reports write them.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../../support/detail/fact_text.hpp"
#include "../../support/detail/lineage.hpp"
#include "../../support/profile_check.hpp"
#include "json_names.hpp"
#include "json_parsing.hpp"

namespace vkeel::detail {

/// The "version" of the one profile in vkeel's own reports, which is named VP_VKEEL_report.
inline constexpr int report_format = 1;

inline void refuse_name(const Node& node, const char* what, std::string_view name) {
  node.fail({in_quotes(name), " is not ", what, " that vkeel knows"});
}

/// What becomes of a name that vkeel's tables lack. In a report it is skipped.
struct Reading {
  /// In a profile, gets the requirements that vkeel cannot judge, as `ProfileGap::item` words them.
  std::vector<std::string>* unjudged = nullptr;

  [[nodiscard]] bool is_profile() const { return unjudged != nullptr; }
  void cannot_judge(std::initializer_list<Piece> item) const { unjudged->push_back(text(item)); }
};
inline constexpr Reading as_report{};

inline void unknown_name(const Node& node, Reading reading, const char* what, std::string_view name) {
  if (reading.is_profile()) refuse_name(node, what, name);
}

/// Whether it could be a later struct of format or queue properties, which ends in a number or a vendor's tag.
[[nodiscard]] inline bool is_extension_struct(std::string_view name) {
  return name.starts_with("Vk") && name.back() <= 'Z';
}

template <class Integer>
[[nodiscard]] std::optional<Integer> whole_number(const Json& json) {
  // gpuinfo.org quotes 64-bit numbers, and some tools write every number with a point.
  constexpr double exact = 9007199254740992.0;
  const bool is_whole_float = json.is_number_float() && std::abs(json.get<double>()) <= exact &&
                              json.get<double>() == static_cast<double>(json.get<std::int64_t>());
  if (json.is_number_unsigned()) {
    const auto value = json.get<std::uint64_t>();
    return std::in_range<Integer>(value) ? std::optional{static_cast<Integer>(value)} : std::nullopt;
  }
  if (json.is_number_integer() || is_whole_float) {
    const auto value = json.get<std::int64_t>();
    return std::in_range<Integer>(value) ? std::optional{static_cast<Integer>(value)} : std::nullopt;
  }
  if (!json.is_string()) return std::nullopt;
  std::string_view digits = json.get_ref<const std::string&>();
  const int base = digits.starts_with("0x") ? 16 : 10;
  if (base == 16) digits.remove_prefix(2);
  Integer value{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  return error == std::errc{} && end == digits.data() + digits.size() ? std::optional{value} : std::nullopt;
}

template <class Integer>
[[nodiscard]] std::uint64_t read_integer(const Node& node) {
  const std::optional<Integer> number = whole_number<Integer>(*node);
  if (number) return static_cast<std::uint64_t>(*number);
  using Limits = std::numeric_limits<Integer>;
  const std::string range =
      "a whole number from " + std::to_string((Limits::min)()) + " to " + std::to_string((Limits::max)());
  static_cast<void>(node.expect(false, range.c_str()));
  return 0;
}

[[nodiscard]] inline std::optional<std::uint64_t> read_enumerant(const Node& node, std::uint8_t group,
                                                                 Reading reading) {
  if (const auto number = whole_number<std::uint64_t>(*node)) return number;
  const KnownEnumerant* known = find_known(known_enumerants, node.string());
  if (known != nullptr && known->group == group) return known->value;
  if (reading.is_profile() && may_be_newer(node.string(), "VK_", known_enumerants)) {
    reading.cannot_judge({"value:", node.string()});
  } else {
    unknown_name(node, reading, "a value of this member", node.string());
  }
  return std::nullopt;
}

[[nodiscard]] inline std::uint64_t read_flags(const Node& node, std::uint8_t group, Reading reading) {
  if (const auto number = whole_number<std::uint64_t>(*node)) return *number;
  std::uint64_t bits = 0;
  node.each_element([&](const Node& element) {
    const std::uint64_t more = read_enumerant(element, group, reading).value_or(0);
    // Exporters print VK_SHADER_STAGE_ALL and the like when only some of its bits are set.
    if (reading.is_profile() || element->is_number() || std::has_single_bit(more)) bits |= more;
  });
  return bits;
}

[[nodiscard]] inline std::uint64_t read_element(const Node& node, Type type) {
  switch (type) {
    case Type::boolean:
      return node.expect(node->is_boolean() || *node == 0 || *node == 1, "true or false") &&
             (*node == true || *node == 1);
    case Type::real: {
      const double number = node.expect(node->is_number(), "a number") ? node->get<double>() : 0;
      constexpr double most = (std::numeric_limits<float>::max)();
      return from_real(static_cast<float>(std::clamp(number, -most, most)));
    }
    case Type::u8: return read_integer<std::uint8_t>(node);
    case Type::u32: return read_integer<std::uint32_t>(node);
    case Type::i32: return read_integer<std::int32_t>(node);
    case Type::i64: return read_integer<std::int64_t>(node);
    default: return read_integer<std::uint64_t>(node);
  }
}

[[nodiscard]] inline std::optional<Value> read_value(const Node& node, const KnownMember& member, Reading reading) {
  const Place& place = member.place;
  if (is_mask(place.type)) return Value{read_flags(node, member.group, reading)};
  if (place.type == Type::name) {
    const std::optional<std::uint64_t> value = read_enumerant(node, member.group, reading);
    return value ? std::optional{Value{*value}} : std::nullopt;
  }
  if (place.count == 1) return Value{read_element(node, place.type)};
  Value value{};
  std::size_t i = 0;
  if (node.expect(node->is_array() && node->size() == place.count, place.count == 2 ? "a list of 2" : "a list of 3")) {
    node.each_element([&](const Node& element) { value[i++] = read_element(element, place.type); });
  }
  return value;
}

/// The tables leave out such properties. Those of `VkPhysicalDeviceProperties` name one device, as only a report does.
[[nodiscard]] inline bool is_list_or_text(const Node& member, const KnownStruct& owner) {
  return (member->is_array() || member->is_string()) && !owner.holds_features &&
         owner.name != "VkPhysicalDeviceProperties" && may_be_newer(member.key(), "", members_of(owner));
}

/// Calls `take(struct's name, member, value)` for each member of one struct.
template <class Take>
void read_members(const Node& structure, const KnownStruct& owner, Reading reading, const Take& take) {
  const auto visit = [&](const auto& self, const Node& node, const std::string& name) -> void {
    const KnownMember* member = find_member(owner, name);
    if (member != nullptr) {
      if (const std::optional<Value> value = read_value(node, *member, reading)) take(owner.name, *member, *value);
    } else if (node->is_object() && !node->empty()) {
      node.each_member([&](const Node& inner) { self(self, inner, text({name, ".", inner.key()})); });
    } else if (reading.is_profile() && is_list_or_text(node, owner)) {
      reading.cannot_judge({"property:", owner.name, ".", name});
    } else {
      unknown_name(node, reading, "a number, flag or enum of this struct", name);
    }
  };
  structure.each_member([&](const Node& node) { visit(visit, node, std::string{node.key()}); });
}

/// The same for each struct in "features" or "properties".
template <class Take>
void read_structs(const Node& section, Kind kind, Reading reading, const Take& take) {
  section.each_member([&](const Node& structure) {
    const KnownStruct* owner = find_known(known_structs, structure.key());
    if (owner == nullptr && reading.is_profile() && may_be_newer(structure.key(), "VkPhysicalDevice", known_structs)) {
      return structure.each_member([&](const Node& member) {
        reading.cannot_judge({kind == Kind::feature ? "feature:" : "property:", structure.key(), ".", member.key()});
      });
    }
    if (owner == nullptr || owner->holds_features != (kind == Kind::feature)) {
      return unknown_name(structure, reading, kind == Kind::feature ? "a feature struct" : "a property struct",
                          structure.key());
    }
    read_members(structure, *owner, reading, take);
  });
}

/// Calls `take(format, features, is_wide)` for each member of "formats".
template <class Take>
void read_formats(const Node& section, Reading reading, const Take& take) {
  section.each_member([&](const Node& format) {
    const KnownFormat* known = find_known(known_formats, format.key());
    if (known == nullptr && reading.is_profile() && may_be_newer(format.key(), "VK_FORMAT_", known_formats))
      return reading.cannot_judge({"format:", format.key()});
    if (known == nullptr) return unknown_name(format, reading, "a format", format.key());
    Value features{};
    bool wide = false;
    format.each_member([&](const Node& structure) {
      const bool is_third = structure.key() == "VkFormatProperties3" || structure.key() == "VkFormatProperties3KHR";
      if (!is_third && structure.key() != "VkFormatProperties") {
        if (reading.is_profile() && is_extension_struct(structure.key()))
          return reading.cannot_judge({"format:", format.key(), ".", structure.key()});
        return unknown_name(structure, reading, "a struct of format features", structure.key());
      }
      wide = wide || is_third;
      structure.each_member([&](const Node& list) {
        const auto tiling = static_cast<std::size_t>(std::ranges::find(tiling_names, list.key()) - tiling_names);
        if (tiling == features.size()) return unknown_name(list, reading, "a member of this struct", list.key());
        features[tiling] |= read_flags(list, format_feature_group, reading);
      });
    });
    take(*known, features, wide);
  });
}

[[nodiscard]] inline VkQueueFamilyProperties read_queue_members(const Node& structure, Reading reading) {
  VkQueueFamilyProperties family{};
  const auto number = [](const Node& node) { return static_cast<std::uint32_t>(read_integer<std::uint16_t>(node)); };
  const auto read_axis = [&](const Node& axis) {
    VkExtent3D& grain = family.minImageTransferGranularity;
    if (axis.key() == "width") {
      grain.width = number(axis);
    } else if (axis.key() == "height") {
      grain.height = number(axis);
    } else if (axis.key() == "depth") {
      grain.depth = number(axis);
    } else {
      unknown_name(axis, reading, "an axis", axis.key());
    }
  };
  const auto read_member = [&](const Node& member) {
    if (member.key() == "queueFlags") {
      family.queueFlags = static_cast<VkQueueFlags>(read_flags(member, queue_flag_group, reading));
    } else if (member.key() == "queueCount") {
      family.queueCount = number(member);
    } else if (member.key() == "timestampValidBits") {
      family.timestampValidBits = static_cast<std::uint32_t>(read_integer<std::uint8_t>(member));
    } else if (member.key() == "minImageTransferGranularity") {
      member.each_member(read_axis);
    } else {
      unknown_name(member, reading, "a member of this struct", member.key());
    }
  };
  structure.each_member(read_member);
  return family;
}

/// One element of "queueFamiliesProperties".
[[nodiscard]] inline VkQueueFamilyProperties read_queue_family(const Node& entry, Reading reading) {
  VkQueueFamilyProperties family{};
  entry.each_member([&](const Node& structure) {
    if (reading.is_profile() && is_extension_struct(structure.key()))
      return reading.cannot_judge({"queue-family:", structure.key()});
    if (structure.key() != "VkQueueFamilyProperties")
      return unknown_name(structure, reading, "a struct of queue properties", structure.key());
    family = read_queue_members(structure, reading);
  });
  return family;
}

/// "1.3.204", or "1.3".
[[nodiscard]] inline Version read_version(const Node& node) {
  std::string_view rest = node.string();
  std::array<std::uint32_t, 3> parts{};
  constexpr std::array<std::uint32_t, 3> limits{128, 1024, 4096};
  bool good = true;
  for (std::size_t i = 0; i < 3 && (i < 2 || !rest.empty()); ++i) {
    parts[i] = whole_number<std::uint32_t>(take(rest, '.')).value_or(limits[i]);
    good = good && parts[i] < limits[i];
  }
  static_cast<void>(node.expect(good && rest.empty(), R"(a version such as "1.3.204")"));
  return {parts[0], parts[1], parts[2]};
}

}  // namespace vkeel::detail
