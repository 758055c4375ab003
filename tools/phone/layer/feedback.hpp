// The part that each feedback extension has in a present. All of it needs the phone's lock.
#pragma once

#include "swapchain.hpp"

namespace phone {

/// One swapchain's share of a present.
struct Request {
  Swapchain& swapchain;
  const VkPresentInfoKHR& info;
  std::uint32_t which;

  /// From either extension for IDs, or 0.
  [[nodiscard]] std::uint64_t id() const;
  /// From `VK_GOOGLE_display_timing`, or null.
  [[nodiscard]] const VkPresentTimeGOOGLE* display_time() const;
};

// Each reads its extension's struct, if the present has one, and keeps a record. Two take a desired time.
void note_display_timing(Phone& phone, const Request& request, const SharedFrame& frame);
void note_present_timing(Phone& phone, const Request& request, const SharedFrame& frame);
void note_present_id(const Request& request, const SharedFrame& frame);

/// An error if the present asks for timings that have no room in the swapchain's queue.
VkResult check_timing_queue(const Request& request);
/// Fills in the extensions' structs in the chain of a surface's capabilities.
void describe_present_wait(const Personality& android, void* next);
void describe_present_timing(const Personality& android, void* next);

}  // namespace phone
