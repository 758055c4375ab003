// Acquire and present, with Android's result codes.
#include "feedback.hpp"
#include "validation.hpp"
#include "waits.hpp"

namespace phone {
namespace {

/// Android's present returns only when the frame before has been drawn.
void wait_for_previous_frame(Locked& phone, const Swapchain& swapchain, std::uint64_t timeout = UINT64_MAX) {
  VkFence fence = swapchain.courier->last_fence();
  if (!phone->blocking || fence == VK_NULL_HANDLE) return;
  Device& device = swapchain.device;
  await(phone, device, swapchain.last_drawn.end, timeout,
        [&](std::uint64_t time) { return device.vkWaitForFences(device.handle, 1, &fence, VK_TRUE, time); });
}

/// Why no image can be had, or `VK_SUCCESS`.
VkResult obstacle(Phone& phone, const Swapchain& swapchain, std::uint64_t timeout) {
  const Personality& android = phone.personality;
  if (timeout != UINT64_MAX && !android.honours_timeout())
    phone.tally.broke(rule::finite_timeout, "timeout is " + std::to_string(timeout) + ", and only UINT64_MAX works");
  if (swapchain.replaced) phone.tally.broke(rule::retired);
  if (swapchain.retired()) return VK_ERROR_OUT_OF_DATE_KHR;
  if (!swapchain.surface->usable(phone, "vkAcquireNextImageKHR")) return android.window_failure();
  if (swapchain.free.size() + swapchain.lent.size() > (swapchain.has_presented ? swapchain.withheld : 0))
    return VK_SUCCESS;
  // From API level 30, with a timeout, it is a fair way to ask.
  if (timeout == UINT64_MAX || !android.honours_timeout()) {
    phone.tally.broke(rule::too_many_images,
                      "it held " + std::to_string(std::ranges::count(swapchain.images, true, &Swapchain::Image::held)) +
                          " of " + std::to_string(swapchain.images.size()) + ", and the window keeps " +
                          std::to_string(swapchain.withheld));
  }
  if (!android.honours_timeout()) return android.window_failure();
  return timeout == 0 ? VK_NOT_READY : VK_TIMEOUT;
}

/// Takes back the images that the display has finished with, and says whether one can be given out.
bool reclaim(Swapchain& swapchain) {
  std::erase_if(swapchain.lent, [&](const auto& loan) {
    if (loan.second->released) swapchain.free.push_back(loan.first);
    return loan.second->released;
  });
  return swapchain.free.size() > (swapchain.has_presented ? swapchain.spare : 0);
}

VkResult wait_for_image(Locked& phone, Swapchain& swapchain, std::uint64_t timeout) {
  VkResult result = obstacle(*phone, swapchain, timeout);
  if (result != VK_SUCCESS) return result;
  const Personality& android = phone->personality;
  const bool ended = phone.block(android.honours_timeout() ? timeout : UINT64_MAX, [&](Nanos now) {
    if (!swapchain.surface->alive(*phone)) result = android.window_failure();
    return result != VK_SUCCESS || reclaim(swapchain) ? now : never;
  });
  if (ended) return result;
  return timeout == 0 ? VK_NOT_READY : VK_TIMEOUT;
}

VKAPI_ATTR VkResult VKAPI_CALL acquire(VkDevice /*device*/, VkSwapchainKHR handle, std::uint64_t timeout,
                                       VkSemaphore semaphore, VkFence fence, std::uint32_t* index) {
  Locked phone;
  phone->advance();
  Swapchain& swapchain = Swapchain::of(handle);
  if (const VkResult result = wait_for_image(phone, swapchain, timeout); result != VK_SUCCESS) return result;
  auto chosen = swapchain.free.begin();
  if (phone->shuffle) chosen += static_cast<std::ptrdiff_t>((*phone->shuffle)() % swapchain.free.size());
  *index = *chosen;
  const bool presented_last = chosen + 1 == swapchain.free.end();

  // The signal follows all that is on the queue, the image's last present included.
  Device& device = swapchain.device;
  const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO,         nullptr,   0, nullptr, nullptr, 0, nullptr,
                           semaphore != VK_NULL_HANDLE ? 1U : 0U, &semaphore};
  if (const VkResult result = device.submit(device.signal_queue, batch, fence); result != VK_SUCCESS) return result;
  swapchain.free.erase(chosen);
  swapchain.images[*index].held = true;
  device.submissions.signals(swapchain.images[*index].drawn_by, fence);
  if (semaphore != VK_NULL_HANDLE) {
    device.acquire_signals.insert(semaphore);
  } else {
    device.frame_is_open = true;
  }
  // Once the time is up, the rest of the wait is left to the semaphore.
  if (presented_last)
    wait_for_previous_frame(phone, swapchain, phone->personality.honours_timeout() ? timeout : UINT64_MAX);
  return result_for_the_back;
}

VKAPI_ATTR VkResult VKAPI_CALL acquire2(VkDevice device, const VkAcquireNextImageInfoKHR* info, std::uint32_t* index) {
  return acquire(device, info->swapchain, info->timeout, info->semaphore, info->fence, index);
}

void give_back(Phone& phone, Swapchain& swapchain, std::uint32_t index) {
  if (index < swapchain.images.size() && std::exchange(swapchain.images[index].held, false)) {
    swapchain.free.push_back(index);
  } else {
    phone.tally.broke(rule::not_acquired, "the index is " + std::to_string(index) + ", of " +
                                              std::to_string(swapchain.images.size()) + " images");
  }
}

VKAPI_ATTR VkResult VKAPI_CALL release(VkDevice /*device*/, const VkReleaseSwapchainImagesInfoEXT* info) {
  const Locked phone;
  for (const std::uint32_t index : std::span{info->pImageIndices, info->imageIndexCount}) {
    give_back(*phone, Swapchain::of(info->swapchain), index);
  }
  return VK_SUCCESS;
}

/// Why the image will not be shown, or `VK_SUCCESS`.
VkResult refusal(Phone& phone, Swapchain& swapchain) {
  if (swapchain.replaced) phone.tally.broke(rule::retired);
  if (swapchain.retired()) return VK_ERROR_OUT_OF_DATE_KHR;
  Surface& surface = *swapchain.surface;
  if (surface.usable(phone, "vkQueuePresentKHR")) return std::min(result_for_the_back, VK_SUCCESS);
  surface.cached = {{}, {}};  // The window takes its answers from the reply, which is empty.
  return phone.personality.present_to_dead_window();
}

/// Counts the frame, and says whether it is suboptimal.
VkResult show(Phone& phone, Swapchain& swapchain) {
  Surface& surface = *swapchain.surface;
  phone.window.count_present();
  surface.refresh(phone);
  swapchain.has_presented = true;

  Tally& tally = phone.tally;
  const Shape& truth = phone.window.shape();
  phone.count_frame(swapchain.size, swapchain.drawn_with);
  tally.hdr_frames += swapchain.is_hdr ? 1 : 0;
  tally.hdr_metadata = swapchain.hdr_metadata;
  tally.idles_between_frames += swapchain.device.idles - surface.idles_at_last_frame.value_or(swapchain.device.idles);
  surface.idles_at_last_frame = swapchain.device.idles;
  if (phone.capturing) phone.screen = LiveScreen{&swapchain, truth};

  const bool suboptimal = result_for_the_back == VK_SUBOPTIMAL_KHR ||
                          (phone.personality.reports_suboptimal() && swapchain.drawn_with != surface.cached.turn);
  tally.suboptimal += suboptimal ? 1 : 0;
  return suboptimal ? VK_SUBOPTIMAL_KHR : VK_SUCCESS;
}

/// Hands the image to the display. Only the virtual clock knows ahead when it will have been drawn.
void queue_frame(Locked& phone, const Request& request, Nanos presented) {
  Swapchain& swapchain = request.swapchain;
  const auto frame = std::make_shared<Frame>(Frame{.presented = presented, .mailbox = swapchain.mailbox});
  const std::uint32_t index = request.info.pImageIndices[request.which];
  if (std::erase(swapchain.free, index) != 0) swapchain.lent.emplace_back(index, frame);
  if (phone->clock.is_virtual) {
    frame->ready = swapchain.last_drawn.end;
  } else if (phone->timeline.running()) {
    const Device& device = swapchain.device;
    VkFence fence = swapchain.courier->last_fence();
    phone.while_unlocked([&] { return device.vkWaitForFences(device.handle, 1, &fence, VK_TRUE, UINT64_MAX); });
  }
  ++swapchain.records.presents;
  note_display_timing(*phone, request, frame);
  note_present_timing(*phone, request, frame);
  note_present_id(request, frame);
  if (frame->target == 0) frame->target = phone->window.desired_time;
  phone->timeline.queue(phone->clock.now(), frame);
  reclaim(swapchain);
}

VkResult present_one(Locked& phone, VkQueue queue, const VkPresentInfoKHR& info, std::uint32_t which) {
  Swapchain& swapchain = Swapchain::of(info.pSwapchains[which]);
  Device& device = swapchain.device;
  const std::uint32_t index = info.pImageIndices[which];
  const Request request{swapchain, info, which};
  const Nanos presented = phone->clock.now();
  // The semaphores are taken whether or not the image is shown.
  const std::span waits{info.pWaitSemaphores, which == 0 ? info.waitSemaphoreCount : 0};
  if (const VkResult full = check_timing_queue(request); full != VK_SUCCESS) {
    const VkResult sent = swapchain.courier->deliver(queue, waits, VK_NULL_HANDLE);
    return sent != VK_SUCCESS ? sent : full;
  }
  wait_for_previous_frame(phone, swapchain);
  give_back(*phone, swapchain, index);
  if (index >= swapchain.images.size()) return VK_ERROR_OUT_OF_DATE_KHR;

  Swapchain::Image& image = swapchain.images[index];
  for (VkSemaphore wait : waits) image.drawn_by = std::max(image.drawn_by, device.submissions.last_signaller(wait));
  swapchain.last_drawn = image.drawn_by;
  const VkResult refused = refusal(*phone, swapchain);
  const bool copying = refused == VK_SUCCESS && phone->capturing;
  const VkResult sent = swapchain.courier->deliver(queue, waits, copying ? image.handle : VK_NULL_HANDLE);
  if (sent != VK_SUCCESS) return sent;
  device.signal_queue = queue;
  if (swapchain.retired()) return refused;  // Its fence is never signalled.

  if (request.display_time() != nullptr) swapchain.records.used_display_timing = true;
  if (const auto* fences = find_in_chain<VkSwapchainPresentFenceInfoEXT>(
          info.pNext, VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_FENCE_INFO_EXT)) {
    has_used_present_fences = true;
    device.submissions.signals(image.drawn_by, fences->pFences[which], swapchain.courier->last_receipt());
  }
  if (refused != VK_SUCCESS) {
    // The swapchain is retired behind the program's back.
    swapchain.retire();
    swapchain.surface->last_parameters.reset();
    return refused;
  }
  queue_frame(phone, request, presented);
  return show(*phone, swapchain);
}

VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue queue, const VkPresentInfoKHR* info) {
  Locked phone;
  if (info->swapchainCount > 1)
    phone->tally.broke(rule::several_swapchains, "swapchainCount is " + std::to_string(info->swapchainCount));
  VkResult worst = VK_SUCCESS;
  for (std::uint32_t which = 0; which < info->swapchainCount; ++which) {
    const VkResult result = present_one(phone, queue, *info, which);
    if (info->pResults != nullptr) info->pResults[which] = result;
    if (worst >= 0 && result != VK_SUCCESS) worst = result;
  }
  phone->advance();
  return worst;
}

}  // namespace

std::span<const Hook> present_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkAcquireNextImageKHR, acquire, "VK_KHR_swapchain"),
      PHONE_HOOK(vkAcquireNextImage2KHR, acquire2, "VK_KHR_swapchain"),
      PHONE_HOOK(vkQueuePresentKHR, present, "VK_KHR_swapchain"),
      PHONE_HOOK(vkReleaseSwapchainImagesEXT, release, "VK_EXT_swapchain_maintenance1"),
  };
  return hooks;
}

}  // namespace phone
