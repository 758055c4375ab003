// The rows of catalogue_table.hpp. Each table but the members' is sorted by name.
#pragma once

#include <cstdint>
#include <string_view>

#include "fact.hpp"

namespace vkeel::detail {

struct KnownExtension {
  std::string_view name;
  bool is_instance;
};

struct KnownStruct {
  std::string_view name;
  std::uint16_t first_member;
  std::uint16_t members;
  bool holds_features;
  bool is_alias;
};

struct KnownMember {
  std::string_view name;  ///< With dots for nested structs.
  const char* providers;
  Place place;
  Rule rule;
  std::uint8_t group;  ///< Of the enumerants that name its values; 0 for a number.
};

struct KnownFormat {
  std::string_view name;
  const char* providers;
  std::uint32_t format;
  bool is_alias;
};

struct KnownEnumerant {
  std::string_view name;
  std::uint64_t value;
  std::uint8_t group;
  bool is_alias;
};

inline constexpr std::uint8_t format_feature_group = 1;
inline constexpr std::uint8_t queue_flag_group = 2;

}  // namespace vkeel::detail
