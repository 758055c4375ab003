// The real phone whose identity the simulated one takes on, from its device report. The driver's abilities are only
// ever hidden, never added to.
#pragma once

#include <vulkan/vulkan_core.h>

#include <memory>
#include <string>
#include <string_view>

namespace vkeel {
struct Capabilities;
}

namespace phone {

/// By default there is none, and nothing changes.
class Handset {
 public:
  Handset() = default;
  /// Throws `std::runtime_error`, naming the file and the place.
  explicit Handset(const std::string& report);

  [[nodiscard]] bool has_extension(std::string_view name) const;
  void impersonate(VkPhysicalDeviceProperties& properties) const;
  /// The driver's name and ID, wherever they are in the chain.
  void impersonate(void* next) const;
  /// These two clear each feature that the report does not show.
  void hide_features(VkPhysicalDeviceFeatures& features) const;
  void hide_features(void* next) const;
  /// Whether a device is asked for a feature that is hidden.
  [[nodiscard]] bool lacks_a_feature(const VkDeviceCreateInfo& info) const;

 private:
  std::shared_ptr<const vkeel::Capabilities> report_;
};

}  // namespace phone
