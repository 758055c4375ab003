// VK_GOOGLE_display_timing, with Android's delay and short memory.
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
  Nanos margin = frame.shown != 0 ? frame.latched - frame.ready : 0;
  for (; margin > frame.period; margin -= frame.period) earliest -= frame.period;
  return {static_cast<std::uint32_t>(record.id), record.asked, feedback.time(frame.shown), feedback.time(earliest),
          feedback.duration(margin)};
}

VKAPI_ATTR VkResult VKAPI_CALL get_timings(VkDevice /*device*/, VkSwapchainKHR handle, std::uint32_t* count,
                                           VkPastPresentationTimingGOOGLE* out) {
  constexpr std::size_t never_examined = 4;
  const Locked phone;
  Swapchain& swapchain = Swapchain::of(handle);
  if (swapchain.retired() && phone->personality.level >= 30) return VK_ERROR_OUT_OF_DATE_KHR;
  const Nanos now = phone->catch_up();
  auto& kept = swapchain.records.display_timing;
  std::vector<Record> ready;
  for (std::size_t i = 0; i + never_examined < kept.size(); ++i) {
    if (swapchain.records.known_from(phone->feedback, kept[i]) > now) break;
    ready.push_back(kept[i]);
  }
  const VkResult result = answer(ready, count, out, [&](VkPastPresentationTimingGOOGLE& to, const Record& from) {
    to = past_timing(phone->feedback, from);
  });
  if (out != nullptr) kept.erase(kept.begin(), kept.begin() + *count);
  return result;
}

}  // namespace

void note_display_timing(Phone& phone, const Request& request, const SharedFrame& frame) {
  const auto* times =
      find_in_chain<VkPresentTimesInfoGOOGLE>(request.info.pNext, VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE);
  if (times != nullptr && times->pTimes != nullptr) {
    const VkPresentTimeGOOGLE& asked = times->pTimes[request.which];
    Records& records = request.swapchain.records;
    records.display_timing.push_back({frame, records.presents, asked.presentID, asked.desiredPresentTime});
    const std::uint64_t kept = 10 + (phone.feedback.quality == Feedback::Quality::late ? Feedback::late_by : 0);
    while (records.display_timing.size() > kept) records.display_timing.pop_front();
    frame->desired = bounded(asked.desiredPresentTime);
  }
  if (frame->desired != 0) phone.window.desired_time = frame->desired;
  frame->target = phone.window.desired_time;
  frame->droppable = frame->target != 0 && phone.personality.drops_timed_frames();
}

std::span<const Hook> display_timing_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkGetRefreshCycleDurationGOOGLE, get_refresh, "VK_GOOGLE_display_timing"),
      PHONE_HOOK(vkGetPastPresentationTimingGOOGLE, get_timings, "VK_GOOGLE_display_timing"),
  };
  return hooks;
}

}  // namespace phone
