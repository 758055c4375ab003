// Present IDs and waiting for them, in both versions.
#include "feedback.hpp"

namespace phone {
namespace {

template <class Ids>
std::uint64_t id_in(const Request& request, VkStructureType type) {
  const auto* ids = find_in_chain<Ids>(request.info.pNext, type);
  return ids != nullptr && ids->pPresentIds != nullptr ? ids->pPresentIds[request.which] : 0;
}

/// When a wait for the ID ends, as far as that is settled.
Nanos end_of_wait(const Feedback& feedback, const Records& records, std::uint64_t id) {
  if (id == 0 || feedback.quality == Feedback::Quality::nonsense) return 0;
  const auto found = std::ranges::find_if(records.ids, [&](const Record& each) { return each.id >= id; });
  return found != records.ids.end() ? records.known_from(feedback, *found) : never;
}

VKAPI_ATTR VkResult VKAPI_CALL wait_for_present(VkDevice /*device*/, VkSwapchainKHR handle, std::uint64_t id,
                                                std::uint64_t timeout) {
  Locked phone;
  const Swapchain& swapchain = Swapchain::of(handle);
  VkResult result = VK_SUCCESS;
  const bool ended = phone.block(timeout, [&](Nanos now) {
    const Nanos end = end_of_wait(phone->feedback, swapchain.records, id);
    if (end <= now) return end;
    if (swapchain.retired()) result = VK_ERROR_OUT_OF_DATE_KHR;
    if (!swapchain.surface->alive(*phone)) result = VK_ERROR_SURFACE_LOST_KHR;
    return result != VK_SUCCESS ? now : end;
  });
  if (!ended) return VK_TIMEOUT;
  return result != VK_SUCCESS ? result : result_for_the_back;
}

#ifdef VK_KHR_present_wait2
VKAPI_ATTR VkResult VKAPI_CALL wait_for_present2(VkDevice device, VkSwapchainKHR handle,
                                                 const VkPresentWait2InfoKHR* info) {
  return wait_for_present(device, handle, info->presentId, info->timeout);
}
#endif

}  // namespace

std::uint64_t Request::id() const {
#ifdef VK_KHR_present_wait2
  if (const std::uint64_t given = id_in<VkPresentId2KHR>(*this, VK_STRUCTURE_TYPE_PRESENT_ID_2_KHR)) return given;
#endif
  return id_in<VkPresentIdKHR>(*this, VK_STRUCTURE_TYPE_PRESENT_ID_KHR);
}

void note_present_id(const Request& request, const SharedFrame& frame) {
  // More than can be queued or late, so a wait for a forgotten ID ends with the oldest that is kept.
  constexpr std::size_t kept = 128;
  Records& records = request.swapchain.records;
  if (const std::uint64_t id = request.id()) records.ids.push_back({frame, records.presents, id});
  if (records.ids.size() > kept) records.ids.pop_front();
}

void describe_present_wait([[maybe_unused]] const Personality& android, [[maybe_unused]] void* next) {
#ifdef VK_KHR_present_wait2
  if (auto* ids = find_in_chain<VkSurfaceCapabilitiesPresentId2KHR>(
          next, VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_PRESENT_ID_2_KHR)) {
    ids->presentId2Supported = android.offers("VK_KHR_present_id2");
  }
  if (auto* waits = find_in_chain<VkSurfaceCapabilitiesPresentWait2KHR>(
          next, VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_PRESENT_WAIT_2_KHR)) {
    waits->presentWait2Supported = android.offers("VK_KHR_present_wait2");
  }
#endif
}

std::span<const Hook> present_wait_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkWaitForPresentKHR, wait_for_present, "VK_KHR_present_wait"),
#ifdef VK_KHR_present_wait2
      PHONE_HOOK(vkWaitForPresent2KHR, wait_for_present2, "VK_KHR_present_wait2"),
#endif
  };
  return hooks;
}

}  // namespace phone
