// What a swapchain remembers of its presents, for the extensions that tell of them.
#pragma once

#include <vulkan/vulkan_core.h>

#include <deque>

#include "../model/feedback.hpp"
#include "../model/timeline.hpp"

namespace phone {

struct Record {
  SharedFrame frame;
  std::uint64_t number = 0;  ///< Among the swapchain's presents, from 1.
  std::uint64_t id = 0;
  std::uint64_t asked = 0;  ///< The desired time, as the program gave it.
  VkFlags stages = 0;
  bool local_domain = false;
  bool gathered = false;  ///< The loader has fetched its times from the window.
};

struct Records {
  std::uint64_t presents = 0;
  bool used_display_timing = false;
  std::deque<Record> display_timing;
  std::deque<Record> ids;
  std::deque<Record> present_timing;
  std::uint32_t present_timing_slots = 0;

  /// From when the program can learn that the frame has been shown or passed over.
  [[nodiscard]] Nanos known_from(const Feedback& feedback, const Record& record) const {
    return feedback.known_from(record.frame->passed, presents - record.number);
  }
};

}  // namespace phone
