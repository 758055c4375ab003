// A team's own profile, in C++. A misspelt name does not compile, and no name need be known to the Vulkan headers.
//
//   constexpr vkeel::ProfileItem high_items[] = {
//       vkeel::need::extension("VK_KHR_dynamic_rendering"),
//       vkeel::need::feature("samplerAnisotropy"),
//       vkeel::need::property("maxImageDimension2D", 8192)};
//   constexpr vkeel::Profile high{.name = "high", .api_version = {1, 1}, .items = high_items};
#pragma once

#include <vulkan/vulkan_core.h>

#include <string_view>

#include "detail/catalogue.hpp"
#include "detail/need_values.hpp"

namespace vkeel::need {

/// An instance or a device extension, by exactly this name: a core version does not stand in for it.
consteval ProfileItem extension(const char* name) {
  return detail::item_of(detail::spelt_right(detail::find_known(detail::known_extensions, name)));
}

/// An extension that is newer than vkeel's tables, so its spelling is not checked. It counts as a device extension,
/// unless its name ends in "_surface".
constexpr ProfileItem newer_extension(const char* name) {
  const bool is_instance = std::string_view{name}.ends_with("_surface");
  return {is_instance ? detail::Kind::instance_extension : detail::Kind::device_extension, name};
}

/// A requirement that vkeel cannot judge. It is unknown for a report, and a live device does not meet it.
constexpr ProfileItem unjudged(const char* name) { return {detail::Kind::unjudged, name}; }

/// "VkPhysicalDeviceVulkan13Features.dynamicRendering", or a bare Vulkan 1.0 feature. False demands false.
consteval ProfileItem feature(const char* name, bool value = true) {
  const detail::KnownMember& known = detail::spelt_right(detail::find_fact(detail::Kind::feature, name));
  return detail::item_of(detail::Kind::feature, name, known, {value ? 1U : 0U});
}

/// "VkPhysicalDeviceVulkan11Properties.subgroupSize", or a bare Vulkan 1.0 limit. An array takes a value for each
/// element. The registry says whether the device's value must be higher, lower or the same.
template <class... Numbers>
consteval ProfileItem property(const char* name, Numbers... values) {
  const detail::KnownMember& known = detail::spelt_right(detail::find_fact(detail::Kind::property, name));
  if (sizeof...(values) != known.place.count) detail::this_property_takes_another_number_of_values();
  return detail::item_of(detail::Kind::property, name, known, {detail::to_element(known.place.type, values)...});
}

/// The feature bits that a format must have, for each kind of use.
struct FormatFeatures {
  detail::Bits linear{};   ///< With linear tiling.
  detail::Bits optimal{};  ///< With optimal tiling.
  detail::Bits buffer{};   ///< In a buffer.
};

/// `need::format("VK_FORMAT_BC7_SRGB_BLOCK", {.optimal = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT})`.
consteval ProfileItem format(const char* name, const FormatFeatures& features) {
  return detail::item_of(detail::spelt_right(detail::find_known(detail::known_formats, name)),
                         {features.linear.value, features.optimal.value, features.buffer.value});
}

/// The least that one queue family must offer.
struct QueueFamily {
  detail::Bits flags{};               ///< All of these `VkQueueFlags`.
  std::uint32_t count = 1;            ///< At least so many queues.
  std::uint8_t timestamp_bits = 0;    ///< At least so many valid bits.
  VkExtent3D transfer_granularity{};  ///< The coarsest that will do. 0 on an axis asks for nothing.
};

/// One family must meet all of it.
constexpr ProfileItem queue_family(const QueueFamily& family) {
  const VkExtent3D& grain = family.transfer_granularity;
  return {.kind = detail::Kind::queue_family,
          .value = detail::queue_value(family.flags.value, family.count, family.timestamp_bits,
                                       {grain.width, grain.height, grain.depth})};
}

}  // namespace vkeel::need
