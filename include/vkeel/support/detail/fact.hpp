// A feature or a property: where a driver reports it, and how its value is compared.
// Nothing here names a Vulkan struct, so it holds for structs that the headers in use lack.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace vkeel::detail {

enum class Type : unsigned char { boolean, u8, u32, i32, u64, i64, size, real, name, flags, flags64 };

/// What a device's value must be, against the profile's. It follows the registry's `limittype`.
enum class Rule : unsigned char {
  equal,
  at_least,
  at_most,
  at_least_power_of_two,
  at_most_power_of_two,
  multiple,
  divisor,
  all_bits,
  encloses,
};

struct WideAfterNarrow {
  std::uint32_t narrow;
  std::uint64_t wide;
};

/// An offset on 64-bit targets, on 32-bit ARM and Windows, and on 32-bit x86 elsewhere.
constexpr std::uint16_t by_abi(std::uint16_t wide, std::uint16_t narrow, std::uint16_t narrow_and_packed) {
  if (sizeof(void*) == 8) return wide;
  return offsetof(WideAfterNarrow, wide) == 8 ? narrow : narrow_and_packed;
}

/// A member of `VkPhysicalDeviceVulkan1x...` that has a twin in a promoted struct has the twin's place.
struct Place {
  std::uint32_t structure = 0;
  std::uint16_t offset = 0;
  Type type = Type::boolean;
  std::uint8_t count = 1;  ///< Of elements: up to 3.

  [[nodiscard]] constexpr std::uint64_t key() const { return std::uint64_t{structure} << 16U | offset; }
};

/// Signed numbers are sign-extended, and a float is kept as its 32 bits.
using Value = std::array<std::uint64_t, 3>;

constexpr bool is_signed(Type type) { return type == Type::i32 || type == Type::i64; }
constexpr bool is_mask(Type type) { return type == Type::flags || type == Type::flags64; }
constexpr float to_real(std::uint64_t bits) { return std::bit_cast<float>(static_cast<std::uint32_t>(bits)); }
constexpr std::uint64_t from_real(float value) { return std::bit_cast<std::uint32_t>(value); }

constexpr std::size_t size_of(Type type) {
  if (type == Type::u8) return 1;
  if (type == Type::size) return sizeof(std::size_t);
  return type == Type::u64 || type == Type::i64 || type == Type::flags64 ? 8 : 4;
}

constexpr bool is_at_most(Type type, std::uint64_t a, std::uint64_t b) {
  if (type == Type::real) return to_real(a) <= to_real(b);
  return is_signed(type) ? static_cast<std::int64_t>(a) <= static_cast<std::int64_t>(b) : a <= b;
}

/// Zero divides nothing: granularities read 0 on a device without wide lines or large points.
constexpr bool divides(Type type, std::uint64_t part, std::uint64_t whole) {
  if (type != Type::real) return part != 0 && whole % part == 0;
  if (!(to_real(part) > 0)) return false;
  // No float is exactly 0.1, which does divide 1.
  const double times = static_cast<double>(to_real(whole)) / static_cast<double>(to_real(part));
  if (!(times >= 0) || times > 1e15) return false;
  const double rest = times - static_cast<double>(static_cast<std::int64_t>(times));
  return rest <= times * 1e-6 || 1 - rest <= times * 1e-6;
}

constexpr bool element_meets(Type type, Rule rule, std::uint64_t found, std::uint64_t needed) {
  switch (rule) {
    case Rule::at_least: return is_at_most(type, needed, found);
    case Rule::at_most: return is_at_most(type, found, needed);
    case Rule::at_least_power_of_two: return found >= needed && std::has_single_bit(found);
    case Rule::at_most_power_of_two: return found <= needed && std::has_single_bit(found);
    case Rule::multiple: return found >= needed && divides(type, needed, found);
    case Rule::divisor: return is_at_most(type, found, needed) && divides(type, found, needed);
    case Rule::all_bits: return (found & needed) == needed;
    default: return is_at_most(type, found, needed) && is_at_most(type, needed, found);
  }
}

constexpr bool meets(const Place& place, Rule rule, const Value& found, const Value& needed) {
  if (rule == Rule::encloses) {
    return is_at_most(place.type, found[0], needed[0]) && is_at_most(place.type, needed[1], found[1]);
  }
  for (std::size_t i = 0; i < place.count; ++i) {
    if (!element_meets(place.type, rule, found[i], needed[i])) return false;
  }
  return true;
}

}  // namespace vkeel::detail
