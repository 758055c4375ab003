// What the functions of `vkeel::need` make of their arguments.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "fact.hpp"

namespace vkeel::detail {

// These are not constexpr, so the compiler's complaint about a call to one names the mistake.
inline void vulkan_has_no_such_name() {}
inline void this_property_takes_another_number_of_values() {}
inline void this_value_is_out_of_range_for_the_property() {}

template <class Row>
constexpr const Row& spelt_right(const Row* row) {
  if (row == nullptr) vulkan_has_no_such_name();
  return *row;
}

/// A set of flags, as a C constant or as a `vk::` value.
struct Bits {
  std::uint64_t value = 0;

  constexpr Bits() = default;
  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  constexpr Bits(T bits) : value(static_cast<std::uint64_t>(bits)) {}
  template <class T>
    requires requires { typename T::MaskType; }
  constexpr Bits(T bits) : value(static_cast<typename T::MaskType>(bits)) {}
};

template <class T>
constexpr std::uint64_t to_element(Type type, T number) {
  if constexpr (std::is_arithmetic_v<T>) {
    if (type == Type::real) return from_real(static_cast<float>(number));
    if (std::is_floating_point_v<T> || (number < T{} && !is_signed(type)))
      this_value_is_out_of_range_for_the_property();
    return static_cast<std::uint64_t>(number);
  } else {
    return Bits{number}.value;
  }
}

}  // namespace vkeel::detail
