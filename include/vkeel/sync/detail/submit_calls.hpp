// What the templates that submit call. The bodies are in submit.ipp.
#pragma once

#include "../../core/detail/list.hpp"
#include "../../core/detail/raw.hpp"
#include "../../core/device_ref.hpp"
#include "../../core/queue.hpp"
#include "../../core/result.hpp"

namespace vkeel {
struct SemaphoreUse;
struct Submit;
}  // namespace vkeel

namespace vkeel::detail {

/// Several `Submit`s that go out, in order, as one batch. At most one has a `next`.
struct SubmitParts {
  List<Submit> parts;
  List<SemaphoreUse> last_signals{};
  List<SemaphoreUse> last_waits{};
};

/// Says why one of the two functions below failed.
[[nodiscard]] Error submit_failed(const Queue& queue, List<Submit> parts, VkResult result);

// These keep null handles from the driver: some are null on some devices only, and would crash it there.
VkResult submit2(PFN_vkQueueSubmit2 function, const Queue& queue, const SubmitParts& parts, VkFence fence);
VkResult submit1(PFN_vkQueueSubmit function, const SyncSupport& sync, const Queue& queue, const SubmitParts& parts,
                 VkFence fence);

template <class Device>
[[nodiscard]] VkResult submit_joined(const Device& device, const Queue& queue, const SubmitParts& parts,
                                     vk::Fence fence) {
  const auto& table = device.dispatch();
  switch (device.sync.synchronization2) {
    case Provided::core: return submit2(table.vkQueueSubmit2, queue, parts, raw(fence));
    case Provided::extension: return submit2(table.vkQueueSubmit2KHR, queue, parts, raw(fence));
    default: return submit1(table.vkQueueSubmit, device.sync, queue, parts, raw(fence));
  }
}

}  // namespace vkeel::detail
