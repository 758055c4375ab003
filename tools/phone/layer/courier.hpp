// The GPU's side of presenting: takes the program's semaphores and, when pictures are wanted, copies the image out.
// It never waits of itself, so the GPU can run as far behind as the program lets it.
#pragma once

#include <cstddef>
#include <deque>
#include <span>

#include "back.hpp"

namespace phone {

/// Memory of the first type that suits, preferring one that also has `liked`. The caller frees it.
VkResult allocate(Device& device, const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                  VkMemoryPropertyFlags liked, VkDeviceMemory& memory);

class Courier {
 public:
  Courier(Device& device, VkSurfaceFormatKHR format, Size size) : device_(device), format_(format), size_(size) {}
  Courier(const Courier&) = delete;
  Courier& operator=(const Courier&) = delete;
  /// Waits for what it has submitted.
  ~Courier();

  /// With a null image, nothing is copied.
  [[nodiscard]] VkResult deliver(VkQueue queue, std::span<const VkSemaphore> waits, VkImage image);
  /// Signalled when the last delivery, and so the drawing before it, has ended. Null before the first.
  [[nodiscard]] VkFence last_fence() const { return last_ != nullptr ? last_->fence->handle : VK_NULL_HANDLE; }
  /// The same, for asking after later deliveries or the courier's end.
  [[nodiscard]] Receipt last_receipt() const { return {last_->fence, last_->fence->uses}; }
  /// The last image copied. It waits for the copy.
  [[nodiscard]] Picture picture() const;

 private:
  struct Trip {
    std::shared_ptr<OwnFence> fence{};
    bool submitted = false;
    VkCommandPool pool = VK_NULL_HANDLE;
    std::uint32_t family = 0;
    VkCommandBuffer commands = nullptr;
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    void* texels = nullptr;
  };

  Trip& idle_trip(std::uint32_t family);
  VkResult equip(Trip& trip);
  VkResult record(const Trip& trip, VkImage image);

  Device& device_;
  VkSurfaceFormatKHR format_;
  Size size_;
  std::deque<Trip> trips_;
  const Trip* last_ = nullptr;
  const Trip* last_with_picture_ = nullptr;
};

}  // namespace phone
