// Asks a driver about the items of some profiles, with no struct from the Vulkan headers that they might lack.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstring>
#include <span>
#include <vector>

#include "../../core/detail/strings.hpp"
#include "../../support/capabilities.hpp"
#include "../../support/profile.hpp"
#include "identity.hpp"

namespace vkeel::detail {

/// The three that take a chain are null where neither Vulkan 1.1 nor its extension gives them.
struct DeviceQueries {
  VkPhysicalDevice device = nullptr;
  PFN_vkGetPhysicalDeviceFeatures features = nullptr;
  PFN_vkGetPhysicalDeviceProperties properties = nullptr;
  PFN_vkGetPhysicalDeviceFormatProperties format = nullptr;
  PFN_vkGetPhysicalDeviceFeatures2 features2 = nullptr;
  PFN_vkGetPhysicalDeviceProperties2 properties2 = nullptr;
  PFN_vkGetPhysicalDeviceFormatProperties2 format2 = nullptr;
  /// What only a core version above this provides may not be asked about, and stays unknown.
  Version ceiling{99};
};

/// A pNext chain of structs that are known only by their sType.
class BlankChain {
 public:
  explicit BlankChain(VkStructureType first) { include(static_cast<std::uint32_t>(first)); }

  void include(std::uint32_t structure) {
    if (find(structure) == nullptr) nodes_.push_back({structure, nullptr, {}});
  }

  template <class First>
  [[nodiscard]] First* link() {
    for (std::size_t i = 0; i + 1 < nodes_.size(); ++i) nodes_[i].next = &nodes_[i + 1];
    return reinterpret_cast<First*>(nodes_.data());
  }

  /// The place's struct must have been included.
  [[nodiscard]] Value read(const Place& place) const {
    Value value{};
    const auto* bytes = reinterpret_cast<const unsigned char*>(find(place.structure)) + place.offset;
    for (std::size_t i = 0; i < place.count; ++i, bytes += size_of(place.type)) {
      if (size_of(place.type) == 1) {
        value[i] = *bytes;
      } else if (size_of(place.type) == 8) {
        std::memcpy(&value[i], bytes, 8);
      } else {
        std::uint32_t word = 0;
        std::memcpy(&word, bytes, 4);
        value[i] = is_signed(place.type) ? static_cast<std::uint64_t>(static_cast<std::int32_t>(word)) : word;
      }
    }
    if (place.type == Type::boolean) value[0] = value[0] != 0 ? 1 : 0;
    return value;
  }

 private:
  /// The table generator checks that every struct fits.
  struct alignas(8) Node {
    std::uint32_t structure;
    void* next;
    unsigned char members[1024];
  };

  [[nodiscard]] const Node* find(std::uint32_t structure) const {
    for (const Node& node : nodes_) {
      if (node.structure == structure) return &node;
    }
    return nullptr;
  }

  std::vector<Node> nodes_;
};

inline void record_facts(Capabilities& device, const DeviceQueries& ask, std::span<const Item* const> items,
                         Kind kind) {
  const bool features = kind == Kind::feature;
  const VkStructureType first =
      features ? VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2 : VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2;
  BlankChain chain{first};
  std::vector<const Item*> asked;
  for (const Item* item : items) {
    if (item->kind != kind) continue;
    const bool is_base = item->place.structure == static_cast<std::uint32_t>(first);
    if (!is_base && (ask.features2 == nullptr || !provides(device, item->provided_by(), ask.ceiling))) continue;
    chain.include(item->place.structure);
    asked.push_back(item);
  }
  if (asked.empty()) return;
  if (features) {
    auto* head = chain.link<VkPhysicalDeviceFeatures2>();
    ask.features2 != nullptr ? ask.features2(ask.device, head) : ask.features(ask.device, &head->features);
  } else {
    auto* head = chain.link<VkPhysicalDeviceProperties2>();
    ask.properties2 != nullptr ? ask.properties2(ask.device, head) : ask.properties(ask.device, &head->properties);
  }
  for (const Item* item : asked) device.recorded.facts[item->place.key()] = chain.read(item->place);
}

inline void record_formats(Capabilities& device, const DeviceQueries& ask, std::span<const Item* const> items) {
  bool wide = false;
  for (const Item* item : items) {
    const Value& bits = item->value;
    wide = wide || (item->kind == Kind::format && (bits[0] | bits[1] | bits[2]) > narrow_format_features);
  }
  wide = wide && ask.format2 != nullptr && provides(device, wide_format_providers, ask.ceiling);
  device.recorded.wide_formats = wide;
  for (const Item* item : items) {
    if (item->kind != Kind::format || !provides(device, item->provided_by(), ask.ceiling)) continue;
    const auto format = static_cast<VkFormat>(item->place.structure);
    VkFormatProperties3 more{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3, nullptr, 0, 0, 0};
    VkFormatProperties2 both{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_2, &more, {}};
    const VkFormatProperties& base = both.formatProperties;
    wide ? ask.format2(ask.device, format, &both) : ask.format(ask.device, format, &both.formatProperties);
    device.recorded.formats[item->place.structure] = {base.linearTilingFeatures | more.linearTilingFeatures,
                                                      base.optimalTilingFeatures | more.optimalTilingFeatures,
                                                      base.bufferFeatures | more.bufferFeatures};
  }
}

inline void read_driver(PFN_vkGetPhysicalDeviceProperties2 ask, VkPhysicalDevice gpu, DeviceIdentity& identity) {
  VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES, nullptr, {}, {}, {}, {}};
  VkPhysicalDeviceProperties2 both{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver, {}};
  ask(gpu, &both);
  // A driver may be newer than the enum.
  std::memcpy(&identity.driver_id, &driver.driverID, sizeof identity.driver_id);
  identity.driver_name = field_text(driver.driverName);
  identity.driver_info = field_text(driver.driverInfo);
}

/// The extensions must be filled in already. Only structs and formats that the device provides are asked about.
inline void record(Capabilities& device, const DeviceQueries& ask, const VkPhysicalDeviceProperties& properties,
                   std::span<const Item* const> items) {
  DeviceIdentity& identity = device.identity;
  identity = identity_of(properties);
  if (ask.properties2 != nullptr && provides(device, "1.2|VK_KHR_driver_properties", ask.ceiling)) {
    read_driver(ask.properties2, ask.device, identity);
  }
  record_facts(device, ask, items, Kind::feature);
  record_facts(device, ask, items, Kind::property);
  record_formats(device, ask, items);
}

}  // namespace vkeel::detail
