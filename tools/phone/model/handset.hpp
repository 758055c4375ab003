// What the phone's GPU is said to be: that of a device report, or by default the host's with Android's 2022 profile
// added. Each function turns the host's answer into the phone's. tools/phone/gpu puts them to work.
#pragma once

#include <vulkan/vulkan_core.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace phone {

class Handset {
 public:
  Handset() = default;
  /// Throws `std::runtime_error`, naming the file and the place.
  explicit Handset(const std::string& report);

  [[nodiscard]] bool has_report() const { return report_ != nullptr; }
  // Each is empty if there is no report, or the report does not say.
  [[nodiscard]] std::optional<int> api_level() const;
  [[nodiscard]] std::vector<VkQueueFamilyProperties> queue_families() const;
  [[nodiscard]] std::optional<VkPhysicalDeviceMemoryProperties> memory() const;

  /// The report's device extensions, or the profile's.
  [[nodiscard]] std::vector<std::string> extensions() const;
  /// `structure` is the `sType` of a feature struct. One that vkeel does not know is left alone.
  void show_features(VkStructureType structure, VkBool32* members) const;
  /// With its whole chain.
  void show_properties(VkPhysicalDeviceProperties2& properties) const;
  void show_format(VkFormat format, VkFormatProperties3& features) const;

 private:
  struct Report;
  std::shared_ptr<const Report> report_;
};

}  // namespace phone
