#include <vkeel/support/detail/fact.hpp>
#include <vkeel/support/detail/item.hpp>
#include <vkeel/support/detail/lineage.hpp>
#include <vkeel/support/detail/profile_requests.hpp>
#include <vkeel/support/find_profile.hpp>
#include <vkeel/support/need.hpp>

#include "devices.hpp"
#include "harness/harness.hpp"

namespace profile_check_tests {
namespace {

namespace need = vkeel::need;
using test::device_with;
using vkeel::ProfileItem;
using vkeel::ProfileResult;
using Items = std::vector<std::string>;

vkeel::ProfileCheck check(const vkeel::Capabilities& device, const ProfileItem& item) {
  return check_profile(device, {.items = {&item, 1}});
}
ProfileResult result(const vkeel::Capabilities& device, const ProfileItem& item) { return check(device, item).result; }
/// Whether a device whose value is `has` meets `needs`.
bool will_do(const ProfileItem& has, const ProfileItem& needs) {
  return result(device_with({has}), needs) == ProfileResult::pass;
}

TEST_CASE("a limit is compared in the direction that the registry gives") {
  CHECK(will_do(need::property("maxViewports", 16), need::property("maxViewports", 16)));
  CHECK_FALSE(will_do(need::property("maxViewports", 15), need::property("maxViewports", 16)));
  CHECK(will_do(need::property("minTexelOffset", -32), need::property("minTexelOffset", -8)));
  CHECK_FALSE(will_do(need::property("minTexelOffset", 0), need::property("minTexelOffset", -8)));
  CHECK(will_do(need::property("minInterpolationOffset", -2), need::property("minInterpolationOffset", -0.5)));
  CHECK_FALSE(will_do(need::property("maxSamplerLodBias", 13.9), need::property("maxSamplerLodBias", 14)));
  CHECK(will_do(need::property("standardSampleLocations", true), need::property("standardSampleLocations", false)));
  CHECK_FALSE(will_do(need::property("maxViewportDimensions", 9000, 4095),
                      need::property("maxViewportDimensions", 4096, 4096)));

  constexpr ProfileItem sizes = need::property("pointSizeRange", 1, 64);
  CHECK(will_do(need::property("pointSizeRange", 0, 255), sizes));
  CHECK_FALSE(will_do(need::property("pointSizeRange", 2, 255), sizes));
  CHECK_FALSE(will_do(need::property("pointSizeRange", 1, 63), sizes));

  constexpr ProfileItem samples =
      need::property("framebufferColorSampleCounts", vk::SampleCountFlagBits::e1 | vk::SampleCountFlagBits::e4);
  CHECK(will_do(need::property("framebufferColorSampleCounts", 7), samples));
  CHECK(check(device_with({need::property("framebufferColorSampleCounts", 11)}), samples).unmet.at(0).missing_bits ==
        4);

  constexpr const char* clipping = "VkPhysicalDeviceVulkan11Properties.pointClippingBehavior";
  CHECK_FALSE(
      will_do(need::property(clipping, 1), need::property(clipping, VK_POINT_CLIPPING_BEHAVIOR_ALL_CLIP_PLANES)));
}

TEST_CASE("a power of two must be one, and a granularity must divide, which zero does not") {
  constexpr const char* subgroup = "VkPhysicalDeviceVulkan11Properties.subgroupSize";
  CHECK(will_do(need::property(subgroup, 16), need::property(subgroup, 4)));
  CHECK_FALSE(will_do(need::property(subgroup, 12), need::property(subgroup, 4)));
  CHECK_FALSE(will_do(need::property("nonCoherentAtomSize", 48), need::property("nonCoherentAtomSize", 256)));

  constexpr ProfileItem half = need::property("lineWidthGranularity", 0.5);
  CHECK(will_do(need::property("lineWidthGranularity", 0.125), half));
  CHECK(will_do(need::property("lineWidthGranularity", 0.1), half));
  CHECK_FALSE(will_do(need::property("lineWidthGranularity", 0.3), half));
  CHECK_FALSE(will_do(need::property("lineWidthGranularity", 0), half));
  CHECK_FALSE(will_do(need::property("bufferImageGranularity", 0), need::property("bufferImageGranularity", 4096)));
}

TEST_CASE("a feature that is asked to be false must be false") {
  CHECK(will_do(need::feature("wideLines", false), need::feature("wideLines", false)));
  CHECK_FALSE(will_do(need::feature("wideLines"), need::feature("wideLines", false)));
}

TEST_CASE("twins are one fact, and members that merely share a name are not") {
  constexpr ProfileItem core = need::feature("VkPhysicalDeviceVulkan12Features.bufferDeviceAddress");
  CHECK(will_do(need::feature("VkPhysicalDeviceBufferDeviceAddressFeaturesKHR.bufferDeviceAddress"), core));
  CHECK_FALSE(will_do(need::feature("VkPhysicalDeviceBufferDeviceAddressFeaturesEXT.bufferDeviceAddress"), core));
  CHECK(will_do(need::property("VkPhysicalDeviceSubgroupProperties.supportedStages", 32),
                need::property("VkPhysicalDeviceVulkan11Properties.subgroupSupportedStages", 32)));
}

TEST_CASE("silence is unknown where the device provides the thing, and unmet where it does not") {
  constexpr ProfileItem timeline = need::feature("VkPhysicalDeviceVulkan12Features.timelineSemaphore");
  CHECK(result(device_with({}), timeline) == ProfileResult::fail);
  CHECK(result(device_with({}, {1, 2}), timeline) == ProfileResult::unknown);
  CHECK(result(device_with({need::extension("VK_KHR_timeline_semaphore")}), timeline) == ProfileResult::unknown);

  vkeel::Capabilities exported = device_with({}, {1, 3});
  CHECK(result(exported, need::extension("VK_KHR_surface")) == ProfileResult::fail);
  exported.recorded.lists_instance_extensions = false;
  CHECK(result(exported, need::extension("VK_KHR_surface")) == ProfileResult::unknown);
  CHECK(result(exported, need::extension("VK_KHR_dynamic_rendering")) == ProfileResult::fail);

  constexpr ProfileItem old_format = need::format("VK_FORMAT_BC7_SRGB_BLOCK", {.optimal = 1});
  constexpr ProfileItem new_format = need::format("VK_FORMAT_A4R4G4B4_UNORM_PACK16_EXT", {.optimal = 1});
  CHECK(result(exported, old_format) == ProfileResult::unknown);
  exported.recorded.all_base_formats = true;
  CHECK(result(exported, old_format) == ProfileResult::fail);
  CHECK(result(exported, new_format) == ProfileResult::unknown);
  CHECK(result(device_with({}), new_format) == ProfileResult::fail);

  constexpr ProfileItem wide = need::format("VK_FORMAT_BC7_SRGB_BLOCK", {.optimal = 1ULL << 33U});
  CHECK(result(device_with({old_format}, {1, 3}), wide) == ProfileResult::unknown);
  CHECK(result(device_with({old_format}), wide) == ProfileResult::fail);
}

TEST_CASE("every gap is listed once, with the needed and the found value") {
  static constexpr ProfileItem base_items[] = {need::property("maxImageDimension2D", 4096),
                                               need::feature("shaderInt16")};
  static constexpr vkeel::Profile base{.name = "base", .items = base_items};
  static constexpr const vkeel::Profile* parents[] = {&base, &base};
  static constexpr ProfileItem items[] = {need::property("maxImageDimension2D", 8192),
                                          need::extension("VK_KHR_swapchain"),
                                          need::format("VK_FORMAT_R8_UNORM", {.linear = 1, .optimal = 3})};
  const vkeel::Capabilities device =
      device_with({need::property("maxImageDimension2D", 2048), need::feature("shaderInt16", false),
                   need::format("VK_FORMAT_R8_UNORM", {.linear = 1, .optimal = 1})},
                  {1, 1, 128});
  Items said;
  for (const auto& gap :
       check_profile(device, {.api_version = {1, 3, 204}, .items = items, .parents = parents}).unmet) {
    said.push_back(to_string(gap));
  }
  CHECK(said == Items{"api-version (needs 1.3; has 1.1.128)",
                      "property:VkPhysicalDeviceProperties.limits.maxImageDimension2D (needs at least 8192; has 2048)",
                      "extension:VK_KHR_swapchain (needs it; has none)",
                      "format:VK_FORMAT_R8_UNORM.optimalTilingFeatures (needs the bits 0x3; has 0x1)",
                      "feature:VkPhysicalDeviceFeatures.shaderInt16 (needs true; has false)"});
  CHECK(check_profile(device, {.api_version = {1, 1, 200}}).result == ProfileResult::pass);
}

TEST_CASE("a choice takes the state of its best option, which must be met in full") {
  static constexpr ProfileItem first[] = {need::extension("VK_KHR_swapchain"), need::extension("VK_KHR_present_id")};
  static constexpr ProfileItem second[] = {need::feature("wideLines")};
  static constexpr vkeel::ProfileOption options[] = {{"first", first}, {"second", second}};
  static constexpr vkeel::ProfileChoice choice[] = {{options}};
  const auto check_of = [](std::initializer_list<ProfileItem> has) {
    return check_profile(device_with(has), {.one_of = choice});
  };
  CHECK(check_of({first[0], second[0]}).result == ProfileResult::pass);
  CHECK(vkeel::detail::first_met(choice[0], device_with({first[0], second[0]})) == &options[1]);
  CHECK(test::items_of(check_of({first[0]}).unknown) == Items{"one-of:first|second"});
  CHECK(test::items_of(check_of({first[0], need::feature("wideLines", false)}).unmet) == Items{"one-of:first|second"});
}

TEST_CASE("one queue family must meet a whole entry") {
  vkeel::Capabilities device = device_with({});
  CHECK(result(device, need::queue_family({})) == ProfileResult::unknown);
  device.recorded.queue_families = {{VK_QUEUE_GRAPHICS_BIT, 1, 48, {1, 1, 1}},
                                    {VK_QUEUE_TRANSFER_BIT, 2, 0, {0, 0, 0}}};
  CHECK(result(device, need::queue_family({VK_QUEUE_GRAPHICS_BIT, 1, 36, {4, 4, 1}})) == ProfileResult::pass);
  CHECK(result(device, need::queue_family({VK_QUEUE_TRANSFER_BIT, 2})) == ProfileResult::pass);
  CHECK(result(device, need::queue_family({VK_QUEUE_GRAPHICS_BIT, 2})) == ProfileResult::fail);
  CHECK(result(device, need::queue_family({VK_QUEUE_TRANSFER_BIT, 1, 1})) == ProfileResult::fail);
  CHECK(result(device, need::queue_family({VK_QUEUE_TRANSFER_BIT, 1, 0, {8, 8, 8}})) == ProfileResult::fail);
}

/// Leaves the device just short of the item. False if the item asks for nothing.
bool spoil(vkeel::Capabilities& device, const ProfileItem& item) {
  using vkeel::detail::Kind;
  using vkeel::detail::Rule;
  std::erase(device.recorded.device_extensions, item.name);
  std::erase(device.recorded.instance_extensions, item.name);
  if (item.kind == Kind::format) {
    const std::size_t tiling = item.value[1] != 0 ? 1 : static_cast<std::size_t>(item.value[0] == 0) * 2;
    device.recorded.formats[item.place.structure][tiling] &= ~std::bit_floor(item.value[tiling]);
    return item.value[tiling] != 0;
  }
  if (item.kind != Kind::feature && item.kind != Kind::property) return true;
  vkeel::detail::Value& value = device.recorded.facts[item.place.key()] = item.value;
  std::uint64_t& last = value[item.place.count - 1U];
  const bool lower_is_better =
      item.rule == Rule::at_most || item.rule == Rule::at_most_power_of_two || item.rule == Rule::divisor;
  if (item.place.type == vkeel::detail::Type::real) {
    last = vkeel::detail::from_real(vkeel::detail::to_real(last) + (lower_is_better ? 0.01F : -0.01F));
    return true;
  }
  if (last == 0 && item.rule != Rule::equal && !lower_is_better) return false;
  last = lower_is_better || last == 0 ? last + 1 : last - 1;
  return true;
}

std::vector<const vkeel::ProfileOption*> options_met(const vkeel::Profile& profile, const vkeel::Capabilities& device) {
  std::vector<const vkeel::ProfileOption*> met;
  for (const vkeel::Profile* each : vkeel::detail::lineage(profile)) {
    for (const vkeel::ProfileChoice& choice : each->one_of) met.push_back(vkeel::detail::first_met(choice, device));
  }
  return met;
}

TEST_CASE("a device that just meets Android 15, 16 or 17 passes, and fails on whichever one requirement is broken") {
  namespace profiles = vkeel::profiles;
  for (const vkeel::Profile* profile :
       {&profiles::android_15, &profiles::android_16, &profiles::android_16_minimums, &profiles::android_17}) {
    INFO(profile->name);
    CHECK(check_profile(test::device_meeting(*profile, 1), *profile).result == ProfileResult::pass);
    const vkeel::Capabilities passing = test::device_meeting(*profile);
    const vkeel::ProfileCheck passed = check_profile(passing, *profile);
    CHECK(passed.result == ProfileResult::pass);
    int broken = 0;
    const auto check_breaks = [&](const ProfileItem& item, std::string_view listed_as) {
      vkeel::Capabilities device = passing;
      if (!spoil(device, item)) return;
      INFO(std::string{item.name});
      ++broken;
      const vkeel::ProfileCheck spoilt = check_profile(device, *profile);
      CHECK(spoilt.result != ProfileResult::pass);
      if (!listed_as.empty()) CHECK(test::mentions(test::items_of(spoilt.unmet), listed_as));
    };
    for (const vkeel::Profile* each : vkeel::detail::lineage(*profile)) {
      for (const ProfileItem& item : each->items) check_breaks(item, item.name);
    }
    for (const vkeel::ProfileOption* option : options_met(*profile, passing)) {
      // Without wide lines the device meets the other option instead.
      for (const ProfileItem& item : option->items) {
        if (std::string_view{item.name} != "wideLines") check_breaks(item, "");
      }
    }
    CHECK(broken > 200);
  }
}

TEST_CASE("of the two Android 16 profiles, only the former lets a device without wide lines off their granularity") {
  const vkeel::Capabilities narrow = test::device_meeting(vkeel::profiles::android_16_minimums, 1);
  vkeel::Capabilities device = narrow;
  device.recorded.facts[need::property("lineWidthGranularity", 0).place.key()] = {};
  CHECK(check_profile(device, *vkeel::find_profile("VP_ANDROID_16_minimums")).result == ProfileResult::pass);
  CHECK(test::items_of(check_profile(device, *vkeel::find_profile("VP_ANDROID_16_requirements")).unmet) ==
        Items{"property:VkPhysicalDeviceProperties.limits.lineWidthGranularity"});
}

}  // namespace
}  // namespace profile_check_tests
