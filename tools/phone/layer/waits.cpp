// The program's waits for fences, timelines and queues.
#include "waits.hpp"

namespace phone {
namespace {

/// A program that polls in a loop does nothing that moves the clock. After so many in vain, the clock is moved for it.
constexpr int polls_that_make_a_wait = 1000;
/// Work that is still not done after this long in real time is taken to be waiting for the program itself.
constexpr std::uint64_t patience = 5 * one_second;
/// A game may count on a phone's GPU to finish a frame in this time. A software driver on a busy machine does not.
constexpr std::uint64_t ample_on_a_phone = one_second / 50;

/// What a wait is for: all of some work, or any.
class Awaited {
 public:
  explicit Awaited(bool all) : all_(all) {}

  void add(const std::optional<Work>& work) {
    lacks_one_ = lacks_one_ || !work;
    if (work && (!has_work_ || (*work > decisive_) == all_)) decisive_ = *work;
    has_work_ = has_work_ || work;
  }

  VkResult wait(Locked& phone, Device& device, std::uint64_t timeout,
                const std::function<VkResult(std::uint64_t)>& driver) const {
    const bool is_known = has_work_ && !(all_ && lacks_one_);
    const VkResult result =
        await(phone, device, is_known ? std::optional{decisive_.end} : std::nullopt, timeout, driver);
    if (result == VK_SUCCESS && has_work_) device.submissions.saw(decisive_);
    return result;
  }

 private:
  bool all_;
  bool lacks_one_ = false;
  bool has_work_ = false;
  Work decisive_{};
};

template <auto Next, class Handle>
VKAPI_ATTR VkResult VKAPI_CALL wait_idle(Handle handle) {
  Device& device = Registry<Device>::of(handle);
  Locked phone;
  Awaited awaited{true};
  awaited.add(device.submissions.last());
  const VkResult result = awaited.wait(phone, device, UINT64_MAX, [&](std::uint64_t /*timeout*/) {
    const std::scoped_lock guard{device.queue_mutex};
    return (device.*Next)(device.real(handle));
  });
  device.idles += result == VK_SUCCESS ? 1 : 0;
  return result;
}

/// Waits for the layer's own fences in the place of the present fences.
VkResult wait_with_present_fences(Locked& phone, Device& device, const Awaited& awaited,
                                  std::span<const VkFence> fences, VkBool32 all, std::uint64_t timeout) {
  std::vector<VkFence> real;
  std::vector<std::shared_ptr<const OwnFence>> held;
  for (VkFence fence : fences) {
    const std::optional<Receipt>& receipt = device.submissions.receipt(fence);
    if (!receipt) {
      real.push_back(fence);
    } else if (auto own = receipt->outstanding()) {
      real.push_back(held.emplace_back(std::move(own))->handle);
    }
  }
  const bool is_done = all != VK_FALSE ? real.empty() : real.size() < fences.size();
  const auto count = static_cast<std::uint32_t>(real.size());
  const auto driver = [&](std::uint64_t time) {
    return is_done ? VK_SUCCESS : device.vkWaitForFences(device.handle, count, real.data(), all, time);
  };
  return awaited.wait(phone, device, timeout, std::ref(driver));
}

VKAPI_ATTR VkResult VKAPI_CALL wait_for_fences(VkDevice handle, std::uint32_t count, const VkFence* fences,
                                               VkBool32 all, std::uint64_t timeout) {
  Device& device = Registry<Device>::of(handle);
  Locked phone;
  Awaited awaited{all != VK_FALSE};
  const std::span list{fences, count};
  for (VkFence fence : list) awaited.add(device.submissions.signaller(fence));
  if (std::ranges::any_of(list, [&](VkFence fence) { return device.submissions.receipt(fence).has_value(); }))
    return wait_with_present_fences(phone, device, awaited, list, all, timeout);
  const auto driver = [&](std::uint64_t time) { return device.vkWaitForFences(handle, count, fences, all, time); };
  return awaited.wait(phone, device, timeout, std::ref(driver));
}

VKAPI_ATTR VkResult VKAPI_CALL get_fence_status(VkDevice device, VkFence fence) {
  const VkResult result = wait_for_fences(device, 1, &fence, VK_TRUE, 0);
  return result == VK_TIMEOUT ? VK_NOT_READY : result;
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL wait_for_semaphores(VkDevice handle, const VkSemaphoreWaitInfo* info,
                                                   std::uint64_t timeout) {
  Device& device = Registry<Device>::of(handle);
  Locked phone;
  Awaited awaited{(info->flags & VK_SEMAPHORE_WAIT_ANY_BIT) == 0};
  for (std::uint32_t i = 0; i < info->semaphoreCount; ++i) {
    awaited.add(device.submissions.signaller(info->pSemaphores[i], info->pValues[i]));
  }
  const auto driver = [&](std::uint64_t time) { return (device.*Next)(handle, info, time); };
  return awaited.wait(phone, device, timeout, std::ref(driver));
}

template <auto Read, auto Wait>
VKAPI_ATTR VkResult VKAPI_CALL get_counter(VkDevice handle, VkSemaphore semaphore, std::uint64_t* value) {
  Device& device = Registry<Device>::of(handle);
  Submissions& submissions = device.submissions;
  Locked phone;
  const auto reach = [&](std::uint64_t wanted) {
    const VkSemaphoreWaitInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &semaphore, &wanted};
    return phone.while_unlocked([&] { return wait_for_semaphores<Wait>(handle, &info, 0); });
  };
  std::optional<std::uint64_t> due =
      phone->clock.is_virtual ? submissions.value_at(semaphore, phone->clock.now()) : std::nullopt;
  // Asking for the next value is what lets a program that polls get on.
  if (due && submissions.signaller(semaphore, *due + 1) && reach(*due + 1) == VK_SUCCESS)
    due = submissions.value_at(semaphore, phone->clock.now());
  if (const VkResult reached = due ? reach(*due) : VK_SUCCESS; reached < 0) return reached;
  const VkResult result = (device.*Read)(handle, semaphore, value);
  if (result != VK_SUCCESS) return result;
  if (due && submissions.signaller(semaphore, *due + 1)) *value = std::min(*value, *due);
  submissions.saw(submissions.signaller(semaphore, *value).value_or(Work{}));
  return result;
}

}  // namespace

VkResult await(Locked& phone, Device& device, std::optional<Nanos> end, std::uint64_t timeout,
               const std::function<VkResult(std::uint64_t)>& driver) {
  const auto wait_patiently = [&] {
    const std::uint64_t real_timeout = end && !device.is_stalled ? std::max(timeout, patience) : timeout;
    const VkResult result = phone.while_unlocked([&] { return driver(real_timeout); });
    if (end) device.is_stalled = result == VK_TIMEOUT;
    return result;
  };
  if (!phone->clock.is_virtual) {
    if (process.hosts_activity && timeout >= ample_on_a_phone) return wait_patiently();
    return phone.while_unlocked([&] { return driver(timeout); });
  }
  const Nanos now = phone->clock.now();
  const Nanos deadline = std::min(now + bounded(timeout), never);
  Device::Polls& polls = device.polls;
  if (end && *end > deadline) {
    polls = {now, timeout == 0 && polls.at == now ? polls.count + 1 : 0};
    if (polls.count < polls_that_make_a_wait) {
      phone.sleep_until(deadline);
      return VK_TIMEOUT;
    }
  }
  const VkResult result = wait_patiently();
  if (result == VK_TIMEOUT) phone.sleep_until(deadline);
  if (result == VK_SUCCESS) phone.sleep_until(end.value_or(now));
  return result;
}

std::span<const Hook> wait_hooks() {
  static const Hook hooks[] = {
      PHONE_WRAP(vkQueueWaitIdle, wait_idle),
      PHONE_WRAP(vkDeviceWaitIdle, wait_idle),
      PHONE_HOOK(vkWaitForFences, wait_for_fences),
      PHONE_HOOK(vkGetFenceStatus, get_fence_status),
      PHONE_WRAP(vkWaitSemaphores, wait_for_semaphores),
      PHONE_WRAP(vkWaitSemaphoresKHR, wait_for_semaphores),
      PHONE_HOOK(vkGetSemaphoreCounterValue,
                 (get_counter<&Device::vkGetSemaphoreCounterValue, &Device::vkWaitSemaphores>)),
      PHONE_HOOK(vkGetSemaphoreCounterValueKHR,
                 (get_counter<&Device::vkGetSemaphoreCounterValueKHR, &Device::vkWaitSemaphoresKHR>)),
  };
  return hooks;
}

}  // namespace phone
