// A fact and its rule, in words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>

#include "../../core/detail/strings.hpp"
#include "fact.hpp"

namespace vkeel::detail {

[[nodiscard]] inline std::string element_text(Type type, std::uint64_t element) {
  if (type == Type::boolean) return element != 0 ? "true" : "false";
  if (is_mask(type)) return hex(element);
  if (is_signed(type)) return std::to_string(static_cast<std::int64_t>(element));
  if (type != Type::real) return std::to_string(element);
  char digits[32];
  static_cast<void>(std::snprintf(digits, sizeof digits, "%g", static_cast<double>(to_real(element))));
  return digits;
}

[[nodiscard]] inline std::string value_text(const Place& place, const Value& value) {
  std::string all = element_text(place.type, value[0]);
  for (std::size_t i = 1; i < place.count; ++i) all += text({", ", element_text(place.type, value[i])});
  return place.count == 1 ? all : text({"[", all, "]"});
}

constexpr const char* rule_text(Rule rule) {
  switch (rule) {
    case Rule::at_least: return "at least ";
    case Rule::at_most: return "at most ";
    case Rule::at_least_power_of_two: return "a power of two of at least ";
    case Rule::at_most_power_of_two: return "a power of two of at most ";
    case Rule::multiple: return "a multiple of ";
    case Rule::divisor: return "a divisor of ";
    case Rule::all_bits: return "the bits ";
    case Rule::encloses: return "a range around ";
    default: return "exactly ";
  }
}

inline constexpr const char* tiling_names[] = {"linearTilingFeatures", "optimalTilingFeatures", "bufferFeatures"};

}  // namespace vkeel::detail
