// A swapchain of plain images. All of it is guarded by the phone's lock.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "courier.hpp"
#include "records.hpp"
#include "surface.hpp"

namespace phone {

struct Swapchain {
  struct Image {
    VkImage handle = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    bool held = false;  ///< By the program.
    Work drawn_by;      ///< The submit that its last present waited for.
  };

  Device& device;
  std::shared_ptr<Surface> surface;
  Size size;
  Turn drawn_with;
  std::uint32_t withheld = 1;  ///< So many images can never be held at once.
  std::uint32_t spare = 0;     ///< Of those, the ones that are neither on the screen nor in MAILBOX's queue.
  Work last_drawn;             ///< What the last present waited for.
  bool mailbox = false;
  bool is_hdr = false;
  std::optional<VkHdrMetadataEXT> hdr_metadata;
  Nanos first_period = 0;
  std::vector<Image> images;
  std::deque<std::uint32_t> free;                          ///< In the order in which they came back.
  std::deque<std::pair<std::uint32_t, SharedFrame>> lent;  ///< Queued or on the screen.
  std::unique_ptr<Courier> courier;
  bool has_presented = false;
  bool replaced = false;  ///< Retired by the program, and not by a failed present.
  Records records;

  Swapchain(Device& owner, std::shared_ptr<Surface> on) : device(owner), surface(std::move(on)) {
    ++surface->swapchains;
  }
  Swapchain(const Swapchain&) = delete;
  Swapchain& operator=(const Swapchain&) = delete;
  ~Swapchain();

  [[nodiscard]] static Swapchain& of(VkSwapchainKHR handle) { return *reinterpret_cast<Swapchain*>(handle); }
  [[nodiscard]] bool retired() const { return surface->active != this; }
  void retire() {
    if (!retired()) surface->active = nullptr;
    records.display_timing.clear();
  }
};

/// The last frame shown, while its pixels are still in the swapchain's keeping.
struct LiveScreen {
  const Swapchain* swapchain;
  Shape window;

  Shot operator()() const { return {swapchain->courier->picture(), swapchain->drawn_with, window}; }
  /// Puts a copy of the pixels in the place of this object, which ends its life.
  void freeze(Phone& phone) const {
    phone.screen = [shot = (*this)()] { return shot; };
  }
};

}  // namespace phone
