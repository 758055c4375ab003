// Hears the errors of the validation layer, whoever turned it on.
#pragma once

#include <atomic>
#include <vector>

#include "plumbing.hpp"

namespace phone {

/// The program's own messengers and report callbacks.
inline std::atomic<int> programs_listeners = 0;
inline std::atomic<bool> has_used_present_fences = false;

/// A messenger of the phone's own, for the life of one instance. Without the validation layer it does nothing.
class ValidationListener {
 public:
  /// Gives the create info to pass down, which points into this object.
  [[nodiscard]] VkInstanceCreateInfo prepare(const VkInstanceCreateInfo& info);
  void start(VkInstance instance, PFN_vkGetInstanceProcAddr below);
  void stop(VkInstance instance) const;

 private:
  VkDebugUtilsMessengerCreateInfoEXT info_{};
  std::vector<const char*> extensions_;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
  PFN_vkDestroyDebugUtilsMessengerEXT destroy_ = nullptr;
};

}  // namespace phone
