// VK_GOOGLE_display_timing, with Android's delay and short memory.
#include <iterator>

#include "feedback.hpp"

namespace phone {
namespace {

VKAPI_ATTR VkResult VKAPI_CALL get_refresh(VkDevice /*device*/, VkSwapchainKHR handle,
                                           VkRefreshCycleDurationGOOGLE* out) {
  const Locked phone;
  out->refreshDuration =
      phone->feedback.duration(phone->personality.level >= 29 ? phone->period() : Swapchain::of(handle).first_period);
  return VK_SUCCESS;
}

VkPastPresentationTimingGOOGLE past_timing(Feedback& feedback, const Record& record) {
  const Frame& frame = *record.frame;
  Nanos earliest = frame.shown;
  Nanos margin = frame.latched - frame.ready;
  for (; margin > frame.period && earliest - frame.period > frame.latched; margin -= frame.period)
    earliest -= frame.period;
  return {static_cast<std::uint32_t>(record.id), record.asked, feedback.time(frame.shown), feedback.time(earliest),
          feedback.duration(margin)};
}

/// Late feedback is a fault of the script's making, and must not be forgotten before it is due.
std::uint64_t allowance(const Feedback& feedback) {
  return feedback.quality == Feedback::Quality::late ? Feedback::late_by : 0;
}

/// The loader fetches the times of frames that were shown from the window, which remembers only its last few.
void gather(Phone& phone, Swapchain& swapchain) {
  Records& records = swapchain.records;
  const std::uint64_t window_remembers = phone.personality.frames_remembered(swapchain.images.size());
  const Nanos now = phone.catch_up();
  auto& kept = records.display_timing;
  for (std::size_t i = 0; i + phone.personality.timings_held_back() < kept.size(); ++i) {
    Record& record = kept[i];
    const bool is_remembered = records.presents - record.number < window_remembers + allowance(phone.feedback);
    if (is_remembered && record.frame->shown != 0 && records.known_from(phone.feedback, record) <= now)
      record.gathered = true;
  }
}

VKAPI_ATTR VkResult VKAPI_CALL get_timings(VkDevice /*device*/, VkSwapchainKHR handle, std::uint32_t* count,
                                           VkPastPresentationTimingGOOGLE* out) {
  const Locked phone;
  Swapchain& swapchain = Swapchain::of(handle);
  const bool early_loader = phone->personality.gathers_timings_only_to_count();
  if (swapchain.retired() && !early_loader) return VK_ERROR_OUT_OF_DATE_KHR;
  Records& records = swapchain.records;
  records.used_display_timing = true;
  if (out == nullptr || !early_loader) gather(*phone, swapchain);
  std::vector<Record> ready;
  std::ranges::copy_if(records.display_timing, std::back_inserter(ready), &Record::gathered);
  const VkResult result = answer(ready, count, out, [&](VkPastPresentationTimingGOOGLE& to, const Record& from) {
    to = past_timing(phone->feedback, from);
    std::erase_if(records.display_timing, [&](const Record& each) { return each.number <= from.number; });
  });
  return early_loader ? VK_SUCCESS : result;
}

}  // namespace

void note_display_timing(Phone& phone, const Request& request, const SharedFrame& frame) {
  constexpr std::uint64_t loader_remembers = 10;
  const VkPresentTimeGOOGLE* asked = request.display_time();
  if (asked == nullptr) return;
  Records& records = request.swapchain.records;
  records.display_timing.push_back({frame, records.presents, asked->presentID, asked->desiredPresentTime});
  while (records.display_timing.size() > loader_remembers + allowance(phone.feedback))
    records.display_timing.pop_front();
  frame->desired = asked_time(asked->desiredPresentTime);
  phone.window.desire(asked->desiredPresentTime);
}

const VkPresentTimeGOOGLE* Request::display_time() const {
  const auto* times = find_in_chain<VkPresentTimesInfoGOOGLE>(info.pNext, VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE);
  return times != nullptr && times->pTimes != nullptr ? &times->pTimes[which] : nullptr;
}

std::span<const Hook> display_timing_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkGetRefreshCycleDurationGOOGLE, get_refresh, "VK_GOOGLE_display_timing"),
      PHONE_HOOK(vkGetPastPresentationTimingGOOGLE, get_timings, "VK_GOOGLE_display_timing"),
  };
  return hooks;
}

}  // namespace phone
