// A Vulkan profile as plain data. The official ones are in profiles/, and need.hpp has the way to write your own.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "../core/version.hpp"
#include "fact.hpp"

namespace vkeel {
namespace detail {

enum class Kind : unsigned char { instance_extension, device_extension, feature, property, format, queue_family };

/// It holds all that a check needs, so that a program carries no table but the profiles that it names.
struct Item {
  Kind kind = Kind::device_extension;
  /// As the profile spells it. A Vulkan 1.0 feature or limit may go without its struct.
  const char* name = "";
  const char* providers = "";  ///< The Vulkan version and the extensions that have it, with | between them.
  Place place{};               ///< For a format, `structure` is the `VkFormat`.
  Rule rule = Rule::equal;
  /// For a format, the linear, optimal and buffer features. For a queue family, see `queue_value`.
  Value value{};
};

/// The flags; the count; and 16 bits each for the timestamp bits and the three axes of the transfer granularity.
/// A granularity of 0 asks for nothing.
constexpr Value queue_value(std::uint64_t flags, std::uint64_t count, std::uint64_t timestamp_bits,
                            const Value& granularity = {}) {
  return {flags, count, timestamp_bits | granularity[0] << 16U | granularity[1] << 32U | granularity[2] << 48U};
}

}  // namespace detail

/// One requirement. Make it with a function of `vkeel::need`.
using ProfileItem = detail::Item;

/// One way of meeting a `ProfileChoice`.
struct ProfileOption {
  std::string_view name{};
  std::span<const ProfileItem> items{};
};

/// One of its options must be met in full.
struct ProfileChoice {
  std::span<const ProfileOption> options{};
};

/// It owns nothing. Any thread may read it.
struct Profile {
  std::string_view name{};
  Version api_version{1, 0};  ///< The patch number plays no part.
  std::span<const ProfileItem> items{};
  std::span<const ProfileChoice> one_of{};
  std::span<const Profile* const> parents{};  ///< Each must be met too.
};

namespace profiles {
/// Every device meets it, so it makes a last tier that refuses none.
inline constexpr Profile none{"none"};
}  // namespace profiles

namespace detail {

/// The profile and all that it inherits, each once.
[[nodiscard]] inline std::vector<const Profile*> lineage(const Profile& profile) {
  std::vector<const Profile*> found{&profile};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Profile* parent : found[i]->parents) {
      bool is_new = true;
      for (const Profile* each : found) is_new = is_new && each != parent;
      if (is_new) found.push_back(parent);
    }
  }
  return found;
}

/// Everything that a profile mentions, in its parents and in every option too.
inline void collect_items(const Profile& profile, std::vector<const Item*>& items) {
  for (const Profile* each : lineage(profile)) {
    for (const Item& item : each->items) items.push_back(&item);
    for (const ProfileChoice& choice : each->one_of) {
      for (const ProfileOption& option : choice.options) {
        for (const Item& item : option.items) items.push_back(&item);
      }
    }
  }
}

}  // namespace detail
}  // namespace vkeel
