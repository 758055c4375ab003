// Defines your own profile in C++. A misspelt name does not compile, and the Vulkan headers need not know the names.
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

/// Requires an instance or device extension with exactly this name. A core version does not replace the extension.
consteval ProfileItem extension(const char* name) {
  return detail::item_of(detail::spelt_right(detail::find_known(detail::known_extensions, name)));
}

/// Requires an extension that is newer than vkeel's tables, without a spelling check. The extension counts as a device
/// extension unless its name ends in "_surface".
constexpr ProfileItem newer_extension(const char* name) {
  const bool is_instance = std::string_view{name}.ends_with("_surface");
  return {is_instance ? detail::Kind::instance_extension : detail::Kind::device_extension, name};
}

/// Returns a requirement that vkeel cannot check. The result is unknown for a report, and unmet for a live device.
constexpr ProfileItem unjudged(const char* name) { return {detail::Kind::unjudged, name}; }

/// Requires a feature, such as "VkPhysicalDeviceVulkan13Features.dynamicRendering" or a bare Vulkan 1.0 name. A `value`
/// of false requires the feature to be false.
consteval ProfileItem feature(const char* name, bool value = true) {
  const detail::KnownMember& known = detail::spelt_right(detail::find_fact(detail::Kind::feature, name));
  return detail::item_of(detail::Kind::feature, name, known, {value ? 1U : 0U});
}

/// Requires a property, such as "VkPhysicalDeviceVulkan11Properties.subgroupSize" or a bare Vulkan 1.0 limit. An array
/// takes one value for each element. The Vulkan registry defines whether the value is a minimum, a maximum or exact.
template <class... Numbers>
consteval ProfileItem property(const char* name, Numbers... values) {
  const detail::KnownMember& known = detail::spelt_right(detail::find_fact(detail::Kind::property, name));
  if (sizeof...(values) != known.place.count) detail::this_property_takes_another_number_of_values();
  return detail::item_of(detail::Kind::property, name, known, {detail::to_element(known.place.type, values)...});
}

/// The feature bits that a format must have, for each kind of use.
struct FormatFeatures {
  detail::Bits linear{};   ///< The bits for linear tiling.
  detail::Bits optimal{};  ///< The bits for optimal tiling.
  detail::Bits buffer{};   ///< The bits for buffers.
};

/// Requires format features: `need::format("VK_FORMAT_BC7_SRGB_BLOCK", {.optimal = VK_FORMAT_FEATURE_BLIT_SRC_BIT})`.
consteval ProfileItem format(const char* name, const FormatFeatures& features) {
  return detail::item_of(detail::spelt_right(detail::find_known(detail::known_formats, name)),
                         {features.linear.value, features.optimal.value, features.buffer.value});
}

/// The minimum that one queue family must offer.
struct QueueFamily {
  detail::Bits flags{};               ///< The required `VkQueueFlags`.
  std::uint32_t count = 1;            ///< The minimum number of queues.
  std::uint8_t timestamp_bits = 0;    ///< The minimum number of valid timestamp bits.
  VkExtent3D transfer_granularity{};  ///< The coarsest acceptable granularity. 0 on an axis accepts any.
};

/// Requires one queue family that meets all of `family`.
constexpr ProfileItem queue_family(const QueueFamily& family) {
  const VkExtent3D& grain = family.transfer_granularity;
  return {.kind = detail::Kind::queue_family,
          .value = detail::queue_value(family.flags.value, family.count, family.timestamp_bits,
                                       {grain.width, grain.height, grain.depth})};
}

}  // namespace vkeel::need
