#include <doctest/doctest.h>
#include <ranges>

#include <cstring>
#include <vkeel/core/detail/own_features.hpp>
#include <vkeel/core/hpp.hpp>
#include <vkeel/support/detail/providers.hpp>

namespace feature_set_tests {
namespace {

using vkeel::Features;
using vkeel::detail::Feature;

TEST_CASE("both spellings of a promoted feature are one feature") {
  const Features features{&vk::PhysicalDeviceTimelineSemaphoreFeatures::timelineSemaphore,
                          &vk::PhysicalDeviceVulkan12Features::timelineSemaphore};
  CHECK(std::ranges::size(features) == 1);
  CHECK(features.has(vkeel::detail::timeline_feature));
  CHECK_FALSE(features.has(&vk::PhysicalDeviceVulkan12Features::hostQueryReset));
}

TEST_CASE("features are read from a whole chain of structs") {
  vk::PhysicalDeviceVulkan13Features last;
  last.maintenance4 = VK_TRUE;
  vk::PhysicalDeviceFeatures2 head;
  head.features.inheritedQueries = VK_TRUE;
  head.pNext = &last;
  const Features features{head};
  CHECK(std::ranges::size(features) == 2);
  CHECK(features.has(&VkPhysicalDeviceFeatures::inheritedQueries));
  CHECK(features.has(&vk::PhysicalDeviceMaintenance4Features::maintenance4));
}

TEST_CASE("the padding at the end of a struct is not a feature") {
  VkPhysicalDeviceMultiviewFeatures dirty;
  std::memset(&dirty, 0xFF, sizeof dirty);
  dirty.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES;
  dirty.pNext = nullptr;
  const Features features{dirty};
  CHECK(std::ranges::size(features) == 3);
}

TEST_CASE("a feature is called by its member's name, or by number if it is newer than the tables") {
  CHECK(to_string(Feature{&vk::PhysicalDeviceFeatures::samplerAnisotropy}) == "samplerAnisotropy");
  CHECK(to_string(Feature{&vk::PhysicalDeviceRayQueryFeaturesKHR::rayQuery}) == "rayQuery");
  CHECK(to_string(Feature{1999999000, 2}) == "member 2 of the struct with sType 1999999000");
}

}  // namespace
}  // namespace feature_set_tests
