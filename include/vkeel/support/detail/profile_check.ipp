#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "../../core/detail/begin.ipp"
#include "../capabilities.hpp"
#include "../profile_check.hpp"
#include "fact_text.hpp"
#include "lineage.hpp"

namespace vkeel {

namespace detail {

class ProfileChecker {
 public:
  ProfileCheck check;

  explicit ProfileChecker(const Capabilities& device) : device_(device) {}

  void add(const Profile& profile) {
    const Version version = device_.identity.api_version;
    if (version.without_patch() < profile.api_version.without_patch()) {
      note(ProfileResult::fail, {"api-version", to_string(profile.api_version.without_patch()), to_string(version)});
    }
    add(profile.items);
    for (const ProfileChoice& choice : profile.one_of) add(choice);
  }

 private:
  void add(std::span<const Item> items) {
    for (const Item& item : items) {
      switch (item.kind) {
        case Kind::instance_extension:
        case Kind::device_extension: add_extension(item); break;
        case Kind::feature:
        case Kind::property: add_fact(item); break;
        case Kind::format: add_format(item); break;
        case Kind::queue_family: add_queue_family(item.value); break;
        case Kind::unjudged:
          note(ProfileResult::unknown, {item.name, "it", "no check in this release of vkeel"});
          break;
      }
    }
  }

  /// A choice takes the state of its best option.
  void add(const ProfileChoice& choice) {
    ProfileResult best = ProfileResult::fail;
    ProfileGap gap{"one-of:", "one of these in full", "none"};
    for (const ProfileOption& option : choice.options) {
      ProfileChecker trial{device_};
      trial.add(option.items);
      if (trial.check.result == ProfileResult::pass) return;
      if (trial.check.result < best) best = trial.check.result;
      const bool first = &option == choice.options.data();
      const ProfileGap& why = trial.check.unmet.empty() ? trial.check.unknown.front() : trial.check.unmet.front();
      gap.item.append(first ? "" : "|").append(option.name);
      gap.found += text({first ? ": " : ", ", option.name, " misses ", why.item});
    }
    note(best, std::move(gap));
  }

  void add_extension(const Item& item) {
    // One PowerVR driver lists VK_EXT_debug_utils among its device extensions, where it is of no use.
    const bool of_instance = item.kind == Kind::instance_extension;
    if (contains(of_instance ? device_.recorded.instance_extensions : device_.recorded.device_extensions, item.name))
      return;
    note_absence(of_instance && !device_.recorded.lists_instance_extensions, {text({"extension:", item.name}), "it"});
  }

  void add_fact(const Item& item) {
    const Value* found = device_.recorded.facts.find(item.place.key());
    if (found != nullptr && meets(item.place, item.rule, *found, item.value)) return;
    note_fact(item, found);
  }

  void note_fact(const Item& item, const Value* found) {
    const bool is_feature = item.kind == Kind::feature;
    const char* owner = is_feature ? "VkPhysicalDeviceFeatures." : "VkPhysicalDeviceProperties.limits.";
    if (std::string_view{item.name}.starts_with("Vk")) owner = "";
    ProfileGap gap{
        text({is_feature ? "feature:" : "property:", owner, item.name}),
        text({item.place.type == Type::boolean ? "" : rule_text(item.rule), value_text(item.place, item.value)})};
    if (found == nullptr) return note_absence(provides(device_, item.provided_by()), std::move(gap));
    gap.found = value_text(item.place, *found);
    if (is_mask(item.place.type)) gap.missing_bits = item.value[0] & ~(*found)[0];
    note(ProfileResult::fail, std::move(gap));
  }

  void add_format(const Item& item) {
    const Value* found = device_.recorded.formats.find(item.place.structure);
    for (std::size_t tiling = 0; tiling < item.value.size(); ++tiling) {
      const std::uint64_t missing = item.value[tiling] & ~(found != nullptr ? (*found)[tiling] : 0);
      if (missing != 0) note_format(item, found, tiling, missing);
    }
  }

  void note_format(const Item& item, const Value* found, std::size_t tiling, std::uint64_t missing) {
    const Recorded& recorded = device_.recorded;
    ProfileGap gap{text({"format:", item.name, ".", tiling_names[tiling]}),
                   text({"the bits ", hex(item.value[tiling])}), "", missing};
    if (found == nullptr) {
      const bool is_base = item.provided_by() == "1.0";
      note_absence(is_base ? !recorded.all_base_formats : provides(device_, item.provided_by()), std::move(gap));
    } else if ((missing & narrow_format_features) == 0 && !recorded.wide_formats) {
      note_absence(provides(device_, wide_format_providers), std::move(gap));
    } else {
      gap.found = hex((*found)[tiling]);
      note(ProfileResult::fail, std::move(gap));
    }
  }

  static bool family_meets(const VkQueueFamilyProperties& family, const Value& needed) {
    const VkExtent3D& grain = family.minImageTransferGranularity;
    const std::uint32_t axes[] = {grain.width, grain.height, grain.depth};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::uint64_t coarsest = needed[2] >> (16 * axis + 16) & 0xFFFFU;
      // A granularity of 0 means whole mip levels, which is the coarsest of all.
      if (coarsest != 0 && (axes[axis] == 0 || axes[axis] > coarsest)) return false;
    }
    return (family.queueFlags & needed[0]) == needed[0] && family.queueCount >= needed[1] &&
           family.timestampValidBits >= (needed[2] & 0xFFFFU);
  }

  void add_queue_family(const Value& needed) {
    for (const VkQueueFamilyProperties& family : device_.recorded.queue_families) {
      if (family_meets(family, needed)) return;
    }
    note_absence(device_.recorded.queue_families.empty(),
                 {text({"queue-family:", hex(needed[0])}),
                  text({"a family with these flags, ", needed[1], " queues, ", needed[2] & 0xFFFFU, " timestamp bits",
                        needed[2] > 0xFFFFU ? " and the transfer granularity" : ""})});
  }

  void note_absence(bool may_have_it, ProfileGap&& gap) {
    gap.found = may_have_it ? "no record" : "none";
    note(may_have_it ? ProfileResult::unknown : ProfileResult::fail, std::move(gap));
  }

  void note(ProfileResult result, ProfileGap&& gap) {
    if (result > check.result) check.result = result;
    std::vector<ProfileGap>& list = result == ProfileResult::fail ? check.unmet : check.unknown;
    for (const ProfileGap& listed : list) {
      if (listed.item == gap.item) return;
    }
    list.push_back(std::move(gap));
  }

  const Capabilities& device_;
};

}  // namespace detail

VKEEL_INLINE std::string to_string(const ProfileGap& gap) {
  return detail::text({gap.item, " (needs ", gap.needed, "; has ", gap.found, ")"});
}

VKEEL_INLINE ProfileCheck check_profile(const Capabilities& device, const Profile& profile) {
  detail::ProfileChecker checker{device};
  for (const Profile* each : detail::lineage(profile)) checker.add(*each);
  return std::move(checker.check);
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
