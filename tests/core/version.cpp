#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <vkeel/core/version.hpp>

namespace version_tests {
namespace {

using vkeel::negotiate_version;
using vkeel::Version;

constexpr Version on_android(int level, Version device = {1, 4, 305}) {
  return negotiate_version({.loader = {1, 4}, .device = device, .app = {1, 4}, .android_api_level = level});
}

static_assert(negotiate_version({.loader = {1, 2, 189}, .device = {1, 1, 128}, .app = {1, 3}}) == Version{1, 1});
static_assert(negotiate_version({.loader = {1, 3}, .device = {1, 3, 128}, .app = {1, 2}}) == Version{1, 2});
static_assert(negotiate_version({.loader = {1, 0, 3}, .device = {1, 3}, .app = {1, 4}}) == Version{1, 0});
static_assert(on_android(23) == Version{});
static_assert(on_android(24) == Version{1, 0} && on_android(28) == Version{1, 0});
static_assert(on_android(29) == Version{1, 1} && on_android(32) == Version{1, 1});
static_assert(on_android(33) == Version{1, 3} && on_android(35) == Version{1, 3});
static_assert(on_android(36) == Version{1, 4});
static_assert(on_android(36, {1, 2, 200}) == Version{1, 1});
static_assert(Version::unpack(VK_MAKE_API_VERSION(0, 1, 3, 4095)) == Version{1, 3, 4095});
static_assert(Version{1, 2, 189}.packed() == VK_MAKE_API_VERSION(0, 1, 2, 189));

TEST_CASE("the negotiated version is the highest one that every limit allows") {
  std::seed_seq seed{7};
  std::mt19937 random{seed};
  const auto below = [&](unsigned limit) { return static_cast<std::uint32_t>(random() % limit); };
  const auto any = [&] { return Version{1, below(5), below(400)}; };
  constexpr int first_level[] = {24, 29, 1000, 33, 36};
  for (int round = 0; round < 2000; ++round) {
    vkeel::VersionLimits limits{any(), any(), any()};
    const int level = below(2) == 0 ? 21 + static_cast<int>(below(20)) : 0;
    if (level != 0) limits.android_api_level = level;
    Version expected{};
    for (std::uint32_t minor = 0; minor <= std::min({limits.loader.minor, limits.device.minor, limits.app.minor});
         ++minor) {
      if (level == 0 || level >= first_level[minor]) expected = {1, minor};
    }
    REQUIRE(negotiate_version(limits) == expected);
  }
}

TEST_CASE("a version is written with its patch number only when it has one") {
  CHECK(to_string(Version{1, 3}) == "1.3");
  CHECK(to_string(Version{1, 1, 213}) == "1.1.213");
}

}  // namespace
}  // namespace version_tests
