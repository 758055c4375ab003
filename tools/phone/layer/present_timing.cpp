// VK_EXT_present_timing, with absolute target times: as Android's loader has it, or else as the specification does.
#include "feedback.hpp"

namespace phone {

#ifdef VK_EXT_present_timing
namespace {

constexpr std::uint64_t monotonic_domain_id = 1;
constexpr std::uint64_t local_domain_id = 2;

/// The loader's counter never changes.
std::uint64_t timing_revision(const Phone& phone) {
  return phone.personality.has_own_present_timing() ? 1 : phone.timeline.revision(phone.clock.now());
}

const VkPresentTimingInfoEXT* timing_asked(const Request& request) {
  const auto* all =
      find_in_chain<VkPresentTimingsInfoEXT>(request.info.pNext, VK_STRUCTURE_TYPE_PRESENT_TIMINGS_INFO_EXT);
  return all != nullptr && all->pTimingInfos != nullptr ? &all->pTimingInfos[request.which] : nullptr;
}

VKAPI_ATTR VkResult VKAPI_CALL set_queue_size(VkDevice /*device*/, VkSwapchainKHR handle, std::uint32_t size) {
  const Locked phone;
  Records& records = Swapchain::of(handle).records;
  if (size < records.present_timing.size()) return VK_NOT_READY;
  records.present_timing_slots = size;
  return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL get_timing_properties(VkDevice /*device*/, VkSwapchainKHR handle,
                                                     VkSwapchainTimingPropertiesEXT* out, std::uint64_t* counter) {
  const Locked phone;
  if (!Swapchain::of(handle).surface->alive(*phone)) return VK_ERROR_SURFACE_LOST_KHR;
  const Nanos now = phone->clock.now();
  out->refreshDuration = out->refreshInterval = phone->feedback.duration(phone->timeline.period(now));
  if (counter != nullptr) *counter = timing_revision(*phone);
  return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL get_time_domains(VkDevice /*device*/, VkSwapchainKHR /*swapchain*/,
                                                VkSwapchainTimeDomainPropertiesEXT* out, std::uint64_t* counter) {
  const Locked phone;
  if (counter != nullptr) *counter = phone->feedback.domains_revision;
  std::vector domains{VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT};
  std::vector ids{local_domain_id};
  if (!phone->feedback.local_domain_only) {
    domains.push_back(VK_TIME_DOMAIN_CLOCK_MONOTONIC_KHR);
    ids.push_back(monotonic_domain_id);
  }
  if (out->pTimeDomains == nullptr) return answer(ids, &out->timeDomainCount, out->pTimeDomainIds);
  if (out->pTimeDomainIds != nullptr) answer(ids, &out->timeDomainCount, out->pTimeDomainIds);
  return answer(domains, &out->timeDomainCount, out->pTimeDomains);
}

/// The stages that were asked for and that the frame has reached, with 0 for one that it never will.
void write_stages(Phone& phone, const Record& record, Nanos now, VkPastPresentationTimingEXT& out) {
  const Frame& frame = *record.frame;
  const std::pair<VkPresentStageFlagsEXT, Nanos> stages[] = {
      {VK_PRESENT_STAGE_QUEUE_OPERATIONS_END_BIT_EXT, frame.ready},
      {VK_PRESENT_STAGE_REQUEST_DEQUEUED_BIT_EXT, frame.latched},
      {VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_OUT_BIT_EXT, frame.shown},
      {VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_VISIBLE_BIT_EXT, 0}};
  const std::uint32_t room = std::exchange(out.presentStageCount, 0);
  const Nanos offset = record.local_domain ? phone.stage_clock_offset() : 0;
  for (const auto& [stage, time] : stages) {
    const bool settled = out.reportComplete || (time != 0 && time <= now);
    if ((record.stages & stage) == 0 || !settled || out.pPresentStages == nullptr || out.presentStageCount == room)
      continue;
    out.pPresentStages[out.presentStageCount++] = {stage, phone.feedback.time(time != 0 ? time + offset : 0)};
  }
}

VKAPI_ATTR VkResult VKAPI_CALL get_past_timings(VkDevice /*device*/, const VkPastPresentationTimingInfoEXT* info,
                                                VkPastPresentationTimingPropertiesEXT* out) {
  const Locked phone;
  Swapchain& swapchain = Swapchain::of(info->swapchain);
  if (!swapchain.surface->alive(*phone)) return VK_ERROR_SURFACE_LOST_KHR;
  Records& records = swapchain.records;
  const Feedback& feedback = phone->feedback;
  const Nanos now = phone->catch_up();
  out->timingPropertiesCounter = timing_revision(*phone);
  out->timeDomainsCounter = feedback.domains_revision;

  const bool partial = (info->flags & VK_PAST_PRESENTATION_TIMING_ALLOW_PARTIAL_RESULTS_BIT_EXT) != 0;
  std::vector<Record> ready;
  for (const Record& record : records.present_timing) {
    const Nanos news = partial ? record.frame->ready : record.frame->passed;
    if (feedback.known_from(news, records.presents - record.number) > now) break;
    ready.push_back(record);
  }
  const auto put = [&](VkPastPresentationTimingEXT& to, const Record& from) {
    to.presentId = from.id;
    to.targetTime = from.asked;
    to.timeDomain = from.local_domain ? VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT : VK_TIME_DOMAIN_CLOCK_MONOTONIC_KHR;
    to.timeDomainId = from.local_domain ? local_domain_id : monotonic_domain_id;
    to.reportComplete = records.known_from(feedback, from) <= now;
    write_stages(*phone, from, now, to);
    if (to.reportComplete)
      std::erase_if(records.present_timing, [&](const Record& each) { return each.number == from.number; });
  };
  return answer(ready, &out->presentationTimingCount, out->pPresentationTimings, put);
}

}  // namespace

VkResult check_timing_queue(const Request& request) {
  const VkPresentTimingInfoEXT* asked = timing_asked(request);
  const Records& records = request.swapchain.records;
  const bool full = records.present_timing.size() >= records.present_timing_slots;
  return full && asked != nullptr && asked->presentStageQueries != 0 ? VK_ERROR_PRESENT_TIMING_QUEUE_FULL_EXT
                                                                     : VK_SUCCESS;
}

void note_present_timing(Phone& phone, const Request& request, const SharedFrame& frame) {
  const VkPresentTimingInfoEXT* asked = timing_asked(request);
  if (asked == nullptr) return;
  const bool local = phone.feedback.local_domain_only || asked->timeDomainId != monotonic_domain_id;
  Records& records = request.swapchain.records;
  if (asked->presentStageQueries != 0) {
    records.present_timing.push_back(
        {frame, records.presents, request.id(), asked->targetTime, asked->presentStageQueries, local});
  }
  if (asked->targetTime == 0 || (asked->flags & VK_PRESENT_TIMING_INFO_PRESENT_AT_RELATIVE_TIME_BIT_EXT) != 0) return;
  if (phone.personality.has_own_present_timing()) {
    // The loader treats it as a desired time, and only where it keeps a record.
    if (asked->presentStageQueries == 0) return;
    frame->desired = asked_time(asked->targetTime);
    return phone.window.desire(asked->targetTime);
  }
  frame->desired = frame->target = bounded(asked->targetTime) - (local ? phone.stage_clock_offset() : 0);
  const bool nearest = (asked->flags & VK_PRESENT_TIMING_INFO_PRESENT_AT_NEAREST_REFRESH_CYCLE_BIT_EXT) != 0;
  frame->aim = nearest ? Frame::Aim::nearest : Frame::Aim::not_before;
}

void describe_present_timing(const Personality& android, void* next) {
  constexpr VkPresentStageFlagsEXT stages = VK_PRESENT_STAGE_QUEUE_OPERATIONS_END_BIT_EXT |
                                            VK_PRESENT_STAGE_REQUEST_DEQUEUED_BIT_EXT |
                                            VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_OUT_BIT_EXT;
  auto* out = find_in_chain<VkPresentTimingSurfaceCapabilitiesEXT>(
      next, VK_STRUCTURE_TYPE_PRESENT_TIMING_SURFACE_CAPABILITIES_EXT);
  if (out == nullptr) return;
  const VkBool32 offered = android.offers("VK_EXT_present_timing");
  *out = {out->sType, out->pNext, offered, offered, VK_FALSE, offered ? stages : 0};
}

std::span<const Hook> present_timing_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkSetSwapchainPresentTimingQueueSizeEXT, set_queue_size, "VK_EXT_present_timing"),
      PHONE_HOOK(vkGetSwapchainTimingPropertiesEXT, get_timing_properties, "VK_EXT_present_timing"),
      PHONE_HOOK(vkGetSwapchainTimeDomainPropertiesEXT, get_time_domains, "VK_EXT_present_timing"),
      PHONE_HOOK(vkGetPastPresentationTimingEXT, get_past_timings, "VK_EXT_present_timing"),
  };
  return hooks;
}

#else

VkResult check_timing_queue(const Request& /*request*/) { return VK_SUCCESS; }
void note_present_timing(Phone& /*phone*/, const Request& /*request*/, const SharedFrame& /*frame*/) {}
void describe_present_timing(const Personality& /*android*/, void* /*next*/) {}
std::span<const Hook> present_timing_hooks() { return {}; }

#endif

}  // namespace phone
