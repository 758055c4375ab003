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
  CHECK(vkeel::find_quirks({}, {}) == vkeel::Quirks{});
}

TEST_CASE("a driver's quirk follows its vendor, on any system") {
  CHECK(vkeel::find_quirks({}, {0x10DE}) == vkeel::Quirks{Quirk::empty_submit_hangs});
  CHECK(vkeel::find_quirks({}, {0x1002}) == vkeel::Quirks{});
  CHECK(levels_with(Quirk::empty_submit_hangs).empty());
}

TEST_CASE("any quirk can be overridden either way, and that changes no other") {
  const vkeel::SystemFacts phone{.android_api_level = 29};
  for (const vkeel::KnownQuirk& each : vkeel::known_quirks) {
    CAPTURE(each.name);
    CHECK(vkeel::find_quirks({}, {}, {.present = {each.quirk}, .absent = {each.quirk}}) == vkeel::Quirks{each.quirk});
    vkeel::Quirks rest = vkeel::find_quirks(phone, {});
    rest.set(each.quirk, false);
    CHECK(vkeel::find_quirks(phone, {}, {.absent = {each.quirk}}) == rest);
    CHECK(to_string(each.quirk) == each.name);
  }
}

}  // namespace
