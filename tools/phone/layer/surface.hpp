// A connection to the phone's window. All of it is guarded by the phone's lock.
#pragma once

#include <memory>
#include <optional>

#include "back.hpp"

namespace phone {

struct Swapchain;

struct Surface {
  std::uint64_t window = 0;
  /// Android answers from a cache, which only connecting and presenting refresh.
  Shape cached;
  Swapchain* active = nullptr;
  int swapchains = 0;  ///< Those alive, retired ones included.
  /// Of the last swapchain, unless something went wrong with it.
  std::optional<VkSwapchainCreateInfoKHR> last_parameters;
  bool had_swapchain = false;
  std::uint64_t device_serial = 0;  ///< Of the last swapchain's device.
  std::optional<std::uint64_t> idles_at_last_frame;
  std::shared_ptr<Surface> handle_reference;  ///< Dropped by `vkDestroySurfaceKHR`. Swapchains hold their own.

  [[nodiscard]] static Surface& of(VkSurfaceKHR handle) { return *reinterpret_cast<Surface*>(handle); }

  [[nodiscard]] bool alive(const Phone& phone) const {
    return phone.window.alive() && phone.window.identity() == window;
  }
  /// The same, for a call that draws. An activity has been told in time, so for it a dead window is a mistake.
  [[nodiscard]] bool usable(Phone& phone, const char* call) const {
    if (!alive(phone) && process.hosts_activity) phone.tally.broke(rule::window_gone, call);
    return alive(phone);
  }
  void refresh(const Phone& phone);
  [[nodiscard]] VkSurfaceCapabilitiesKHR capabilities(const Phone& phone, bool mailbox) const;
};

[[nodiscard]] std::vector<VkSurfaceFormatKHR> surface_formats(const Phone& phone, VkPhysicalDevice gpu);
[[nodiscard]] inline std::vector<VkPresentModeKHR> present_modes() {
  return {VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_FIFO_KHR};
}

}  // namespace phone
