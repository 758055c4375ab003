// One requirement of a profile.
#pragma once

#include <cstdint>
#include <string_view>

#include "fact.hpp"

namespace vkeel::detail {

enum class Kind : unsigned char {
  instance_extension,
  device_extension,
  feature,
  property,
  format,
  queue_family,
  unjudged
};

/// It holds all that a check needs, so that a program carries no table but the profiles that it names.
struct Item {
  Kind kind = Kind::device_extension;
  /// As the profile spells it. A Vulkan 1.0 feature or limit may go without its struct.
  const char* name = "";
  /// The Vulkan version and the extensions that have it, with | between them. Null for 1.0, since a pointer in a table
  /// costs a relocation.
  const char* providers = nullptr;
  Place place{};  ///< For a format, `structure` is the `VkFormat`.
  Rule rule = Rule::equal;
  /// For a format, the linear, optimal and buffer features. For a queue family, see `queue_value`.
  Value value{};

  [[nodiscard]] constexpr std::string_view provided_by() const { return providers != nullptr ? providers : "1.0"; }
};

/// The flags; the count; and 16 bits each for the timestamp bits and the three axes of the transfer granularity.
/// A granularity of 0 asks for nothing.
constexpr Value queue_value(std::uint64_t flags, std::uint64_t count, std::uint64_t timestamp_bits,
                            const Value& granularity = {}) {
  return {flags, count, timestamp_bits | granularity[0] << 16U | granularity[1] << 32U | granularity[2] << 48U};
}

}  // namespace vkeel::detail
