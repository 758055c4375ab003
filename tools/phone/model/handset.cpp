#include "handset.hpp"

#include <stdexcept>
#include <vkeel/core/detail/feature_traits.hpp>
#include <vkeel/extras/json_report.hpp>
#include <vkeel/support/detail/providers.hpp>

namespace phone {
namespace {

bool shows(const vkeel::Capabilities& report, std::uint32_t structure, std::size_t index) {
  namespace tables = vkeel::detail;
  const std::string name = "VkPhysicalDevice" + tables::feature_text(structure, &tables::FeatureRow::name);
  const tables::KnownStruct* owner = find_known(tables::known_structs, name);
  if (owner == nullptr) return false;
  const tables::Value* value = report.recorded.facts.find(members_of(*owner)[index].place.key());
  return value != nullptr && (*value)[0] != 0;
}

void hide(const vkeel::Capabilities& report, std::uint32_t structure, void* first_member) {
  const std::span features{static_cast<VkBool32*>(first_member), vkeel::detail::feature_count(structure)};
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (!shows(report, structure, i)) features[i] = VK_FALSE;
  }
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

}  // namespace

Handset::Handset(const std::string& report) {
  vkeel::Result<vkeel::Capabilities> loaded = vkeel::load_report(report);
  if (!loaded) throw std::runtime_error{loaded.error().message()};
  report_ = std::make_shared<vkeel::Capabilities>(std::move(*loaded));
}

bool Handset::has_extension(std::string_view name) const { return !report_ || report_->has_extension(name); }

void Handset::impersonate(VkPhysicalDeviceProperties& properties) const {
  if (!report_) return;
  const vkeel::DeviceIdentity& identity = report_->identity;
  properties.apiVersion = std::min(properties.apiVersion, identity.api_version.packed());
  properties.driverVersion = identity.driver_version.value_or(properties.driverVersion);
  properties.vendorID = identity.vendor_id.value_or(properties.vendorID);
  properties.deviceID = identity.device_id.value_or(properties.deviceID);
  properties.deviceType = identity.type.value_or(VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU);
  set_text(properties.deviceName, identity.name.empty() ? identity.driver_name : identity.name);
}

void Handset::impersonate(void* next) const {
  for (auto* link = static_cast<VkBaseOutStructure*>(next); report_ && link != nullptr; link = link->pNext) {
    if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES) {
      set_driver<VkPhysicalDeviceDriverProperties>(link, report_->identity);
    } else if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES) {
      set_driver<VkPhysicalDeviceVulkan12Properties>(link, report_->identity);
    }
  }
}

void Handset::hide_features(VkPhysicalDeviceFeatures& features) const {
  if (report_) hide(*report_, vkeel::detail::base_features, &features);
}

void Handset::hide_features(void* next) const {
  for (auto* link = static_cast<VkBaseOutStructure*>(next); report_ && link != nullptr; link = link->pNext) {
    hide(*report_, static_cast<std::uint32_t>(link->sType), link + 1);
  }
}

bool Handset::lacks_a_feature(const VkDeviceCreateInfo& info) const {
  const vkeel::Features enabled = vkeel::detail::features_enabled_by(info);
  return report_ && std::ranges::any_of(enabled, [&](vkeel::detail::Feature feature) {
           return !shows(*report_, feature.structure(), feature.index());
         });
}

}  // namespace phone
