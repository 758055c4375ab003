// Which systems have which quirks.
#include <doctest/doctest.h>

#include <string>
#include <vkeel/core/quirks.hpp>

namespace {

using vkeel::Quirk;

/// Such as "26 27 28 29", among the API levels that have Vulkan so far.
std::string levels_with(Quirk quirk) {
  std::string levels;
  for (int level = 24; level <= 37; ++level) {
    if (vkeel::find_quirks({.android_api_level = level}, {}).has(quirk))
      levels += (levels.empty() ? "" : " ") + std::to_string(level);
  }
  return levels;
}

TEST_CASE("each quirk of Android belongs to its API levels, and to no other system") {
  CHECK(levels_with(Quirk::dead_window_fails_initialization) == "24 25");
  CHECK(levels_with(Quirk::display_timing_crashes) == "26 27 28 29");
  CHECK(levels_with(Quirk::rebuild_destroys_images) == "24 25 26 27 28 29 30");
  CHECK(levels_with(Quirk::image_minimum_follows_mode) == "34 35 36 37");
  CHECK(levels_with(Quirk::suboptimal_until_rebuilt).empty());
  for (const vkeel::detail::KnownQuirk& each : vkeel::known_quirks) {
    if (each.scope.first_api_level != 0) CHECK_FALSE(vkeel::find_quirks({}, {}).has(each.quirk));
  }
}

TEST_CASE("a driver's quirk follows its vendor, version or id") {
  constexpr std::uint32_t version = 525U << 22U | 60U << 14U | 11U << 6U;
  CHECK(vkeel::find_quirks({}, {.vendor_id = 0x10DE, .driver_version = version}).has(Quirk::present_wait_loses_device));
  CHECK_FALSE(
      vkeel::find_quirks({}, {.vendor_id = 0x1002, .driver_version = version}).has(Quirk::present_wait_loses_device));
  CHECK(vkeel::find_quirks({}, {.driver_id = VK_DRIVER_ID_MOLTENVK}).has(Quirk::display_timing_blocks));
  CHECK_FALSE(vkeel::find_quirks({}, {.driver_id = VK_DRIVER_ID_MESA_RADV}).has(Quirk::display_timing_blocks));
}

TEST_CASE("any quirk can be overridden either way, and that changes no other") {
  const vkeel::SystemFacts phone{.android_api_level = 29};
  for (const vkeel::detail::KnownQuirk& each : vkeel::known_quirks) {
    CAPTURE(each.name);
    vkeel::Quirks rest;
    for (const vkeel::detail::KnownQuirk& other : vkeel::known_quirks) {
      if (other.quirk != each.quirk && vkeel::find_quirks(phone, {}).has(other.quirk)) rest |= {other.quirk};
    }
    CHECK(vkeel::find_quirks(phone, {}, {.absent = {each.quirk}}) == rest);
    rest |= {each.quirk};
    CHECK(vkeel::find_quirks(phone, {}, {.present = {each.quirk}, .absent = {each.quirk}}) == rest);
    CHECK(to_string(each.quirk) == each.name);
  }
}

}  // namespace
