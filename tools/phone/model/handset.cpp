#include "handset.hpp"

#include <cstddef>
#include <cstring>
#include <stdexcept>
#include <vkeel/core/detail/feature_traits.hpp>
#include <vkeel/extras/json_report.hpp>
#include <vkeel/support/detail/providers.hpp>
#include <vkeel/support/profiles/android_2022.hpp>

#include "reported_memory.hpp"

namespace phone {

struct Handset::Report : vkeel::DeviceReport {
  std::optional<VkPhysicalDeviceMemoryProperties> memory;
};

namespace {

namespace tables = vkeel::detail;

const tables::Item* in_profile(tables::Kind kind, const tables::Place& place) {
  for (const tables::Item& item : vkeel::profiles::android_2022.items) {
    if (item.kind == kind && item.place.key() == place.key()) return &item;
  }
  return nullptr;
}

tables::Value read_value(const std::byte* at, const tables::Place& place) {
  tables::Value value{};
  for (std::size_t i = 0; i < place.count; ++i) {
    std::memcpy(&value[i], at + i * size_of(place.type), size_of(place.type));
    if (place.type == tables::Type::i32) value[i] = static_cast<std::uint64_t>(static_cast<std::int32_t>(value[i]));
  }
  return value;
}

void write_value(std::byte* at, const tables::Place& place, const tables::Value& value) {
  for (std::size_t i = 0; i < place.count; ++i)
    std::memcpy(at + i * size_of(place.type), &value[i], size_of(place.type));
}

/// These say how to read what the host's driver produces, so a phone's would give wrong results.
bool stays_the_hosts(std::string_view property) {
  constexpr std::string_view parts[] = {"apiVersion",     "timestampPeriod", "MapAlignment",  "ubgroupSize",
                                        "DescriptorSize", "deviceLUID",      "deviceNodeMask"};
  return std::ranges::any_of(parts,
                             [&](std::string_view part) { return property.find(part) != std::string_view::npos; });
}

/// Calls `visit(member, offset)` for each property in a struct.
template <class Visit>
void each_property(VkStructureType structure, const Visit& visit) {
  // The catalogue places a member of these in the struct that it was promoted from. From `first` on they have no gaps.
  struct Gathered {
    VkStructureType type;
    std::string_view name, first;
    std::size_t offset;
  };
  constexpr Gathered gathered[] = {
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, "VkPhysicalDeviceVulkan11Properties", "subgroupSize",
       offsetof(VkPhysicalDeviceVulkan11Properties, subgroupSize)},
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, "VkPhysicalDeviceVulkan12Properties",
       "conformanceVersion.major", offsetof(VkPhysicalDeviceVulkan12Properties, conformanceVersion)},
      {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES, "VkPhysicalDeviceVulkan13Properties", "minSubgroupSize",
       offsetof(VkPhysicalDeviceVulkan13Properties, minSubgroupSize)}};
  const Gathered* found = std::ranges::find(gathered, structure, &Gathered::type);
  if (found == std::end(gathered)) {
    for (const tables::KnownMember& member : tables::known_members) {
      if (member.place.structure == static_cast<std::uint32_t>(structure)) visit(member, member.place.offset);
    }
    return;
  }
  const auto members = members_of(*find_known(tables::known_structs, found->name));
  std::size_t offset = found->offset;
  for (auto each = std::ranges::find(members, found->first, &tables::KnownMember::name); each != members.end();
       ++each) {
    const std::size_t size = size_of(each->place.type);
    offset = (offset + size - 1) / size * size;
    visit(*each, offset);
    offset += size * each->place.count;
  }
}

void raise_to_profile(std::byte* at, const tables::Place& place) {
  const tables::Item* item = in_profile(tables::Kind::property, place);
  if (item == nullptr) return;
  const tables::Value hosts = read_value(at, place);
  if (meets(place, item->rule, hosts, item->value)) return;
  write_value(at, place, is_mask(place.type) ? tables::Value{hosts[0] | item->value[0]} : item->value);
}

template <std::size_t Size>
void set_text(char (&field)[Size], const std::string& text) {
  if (!text.empty()) field[text.copy(field, Size - 1)] = '\0';
}

template <class Struct>
void set_driver(void* structure, const vkeel::DeviceIdentity& identity) {
  auto& driver = *static_cast<Struct*>(structure);
  // A report with no ID is from a driver that is too old to give one, and so not from Mesa.
  std::memcpy(&driver.driverID, &identity.driver_id, sizeof driver.driverID);
  set_text(driver.driverName, identity.driver_name);
  set_text(driver.driverInfo, identity.driver_info);
}

void impersonate(VkPhysicalDeviceProperties2& all, const vkeel::DeviceIdentity& identity) {
  VkPhysicalDeviceProperties& properties = all.properties;
  // A later version than the host's has commands that nothing could stand in for.
  if (identity.api_version.packed() <= (properties.apiVersion | 0xFFFU))
    properties.apiVersion = identity.api_version.packed();
  properties.deviceType = identity.type.value_or(VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU);
  set_text(properties.deviceName, identity.name.empty() ? identity.driver_name : identity.name);
  for (auto* link = static_cast<VkBaseOutStructure*>(all.pNext); link != nullptr; link = link->pNext) {
    if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES) {
      set_driver<VkPhysicalDeviceDriverProperties>(link, identity);
    } else if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES) {
      set_driver<VkPhysicalDeviceVulkan12Properties>(link, identity);
    }
  }
}

template <class T>
T value_or_throw(vkeel::Result<T> result) {
  if (!result) throw std::runtime_error{result.error().message()};
  return std::move(*result);
}

}  // namespace

Handset::Handset(const std::string& report) {
  const std::string text = value_or_throw(tables::read_file(report, tables::largest_json));
  report_ = std::make_shared<Report>(
      Report{value_or_throw(tables::parse_device_report(text, report)),
             reported_memory(value_or_throw(tables::parse_json(text, report, nullptr)), report)});
}

std::optional<int> Handset::api_level() const { return report_ ? report_->api_level : std::nullopt; }

std::vector<VkQueueFamilyProperties> Handset::queue_families() const {
  if (!report_) return {};
  std::vector families = report_->device.recorded.queue_families;
  // Vulkan requires this of such a family, and a report may leave it out.
  for (VkQueueFamilyProperties& family : families) {
    if ((family.queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT)) != 0)
      family.minImageTransferGranularity = {1, 1, 1};
  }
  return families;
}

std::optional<VkPhysicalDeviceMemoryProperties> Handset::memory() const {
  return report_ ? report_->memory : std::nullopt;
}

std::vector<std::string> Handset::extensions() const {
  if (report_) return report_->device.recorded.device_extensions;
  std::vector<std::string> names;
  for (const tables::Item& item : vkeel::profiles::android_2022.items) {
    if (item.kind == tables::Kind::device_extension) names.emplace_back(item.name);
  }
  return names;
}

void Handset::show_features(VkStructureType structure, VkBool32* members) const {
  const auto type = static_cast<std::uint32_t>(structure);
  const std::string name = "VkPhysicalDevice" + tables::feature_text(type, &tables::FeatureRow::name);
  const tables::KnownStruct* owner = find_known(tables::known_structs, name);
  for (std::size_t i = 0; owner != nullptr && i < tables::feature_count(type); ++i) {
    const tables::Place& place = members_of(*owner)[i].place;
    if (report_) {
      const tables::Value* value = report_->device.recorded.facts.find(place.key());
      members[i] = value != nullptr && (*value)[0] != 0 ? VK_TRUE : VK_FALSE;
    } else if (in_profile(tables::Kind::feature, place) != nullptr) {
      members[i] = VK_TRUE;
    }
  }
}

void Handset::show_properties(VkPhysicalDeviceProperties2& properties) const {
  for (auto* link = reinterpret_cast<VkBaseOutStructure*>(&properties); link != nullptr; link = link->pNext) {
    each_property(link->sType, [&](const tables::KnownMember& member, std::size_t offset) {
      std::byte* at = reinterpret_cast<std::byte*>(link) + offset;
      if (!report_) return raise_to_profile(at, member.place);
      const tables::Value* value = report_->device.recorded.facts.find(member.place.key());
      if (value != nullptr && !stays_the_hosts(member.name)) write_value(at, member.place, *value);
    });
  }
  if (report_) {
    impersonate(properties, report_->device.identity);
  } else if (properties.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
    properties.properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
  }
}

void Handset::show_format(VkFormat format, VkFormatProperties3& features) const {
  const auto number = static_cast<std::uint32_t>(format);
  const std::array sets{&features.linearTilingFeatures, &features.optimalTilingFeatures, &features.bufferFeatures};
  if (!report_) {
    const tables::Item* item = in_profile(tables::Kind::format, {number});
    for (std::size_t i = 0; item != nullptr && i < sets.size(); ++i) *sets[i] |= item->value[i];
    return;
  }
  const tables::Recorded& recorded = report_->device.recorded;
  const tables::Value* found = recorded.formats.find(number);
  // A report leaves out the Vulkan 1.0 formats that the phone lacks. Its silence on any other says nothing.
  if (found == nullptr && (recorded.formats.entries().empty() || format > VK_FORMAT_ASTC_12x12_SRGB_BLOCK)) return;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const std::uint64_t reported = found != nullptr ? (*found)[i] : 0;
    *sets[i] = reported | (reported == 0 || recorded.wide_formats ? 0 : *sets[i] & ~tables::narrow_format_features);
  }
}

}  // namespace phone
