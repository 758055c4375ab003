// An event: a barrier split in two, so that other work can run between its halves; or a flag that the CPU can read.
//
//   const auto written = vkeel::buffer_barrier(buffer, vkeel::use::transfer_write, vkeel::use::vertex_input);
//   event->record_set(commands, {.buffers = written});
//   ...  // work that does not depend on it
//   event->record_wait(commands, {.buffers = written});
#pragma once

#include "../core/detail/failure.hpp"
#include "../core/detail/owned.hpp"
#include "../core/result.hpp"
#include "barrier.hpp"

namespace vkeel {

/// An event: a barrier split in two, or a flag that the CPU reads.
/// Destroying it does not wait. `set` and `reset` need it to themselves; the rest may be called from any thread.
template <class Dispatch>
class BasicEvent {
 public:
  /// It starts unset. The flag `eDeviceOnly` may be given on any device, and is dropped without synchronization2.
  [[nodiscard]] static Result<BasicEvent> create(const DeviceRef<Dispatch>& device, vk::EventCreateInfo info = {}) {
    if (device.sync.synchronization2 == Provided::no) info.flags &= ~vk::EventCreateFlagBits::eDeviceOnly;
    BasicEvent event;
    const VkResult result = event.owned_.create(device, device.dispatch().vkCreateEvent, detail::raw_struct(info));
    if (result < 0) return detail::call_failed("vkCreateEvent", result);
    return event;
  }

  /// Null for an empty one.
  [[nodiscard]] vk::Event handle() const { return owned_.handle(); }

  /// From the CPU.
  [[nodiscard]] Result<> set() { return detail::check("vkSetEvent", table().vkSetEvent(owned_.raw_device(), raw())); }
  /// From the CPU.
  [[nodiscard]] Result<> reset() {
    return detail::check("vkResetEvent", table().vkResetEvent(owned_.raw_device(), raw()));
  }
  /// False also when the device is lost.
  [[nodiscard]] bool is_set() const {
    return owned_.watched(table().vkGetEventStatus(owned_.raw_device(), raw())) == VK_EVENT_SET;
  }

  /// Sets the event once the barriers' source stages are done.
  void record_set(vk::CommandBuffer commands, const Barriers& barriers) const {
    if (sync().synchronization2 == Provided::no)
      return detail::record_legacy(table().vkCmdSetEvent, sync(), commands, raw(), barriers);
    const VkDependencyInfo info = detail::dependency_info(barriers);
    (core() ? table().vkCmdSetEvent2 : table().vkCmdSetEvent2KHR)(detail::raw(commands), raw(), &info);
  }

  /// Holds the barriers' destination stages until the event is set. Pass what `record_set` was given.
  void record_wait(vk::CommandBuffer commands, const Barriers& barriers) const {
    VkEvent event = raw();
    if (sync().synchronization2 == Provided::no)
      return detail::record_legacy(table().vkCmdWaitEvents, sync(), commands, event, barriers);
    const VkDependencyInfo info = detail::dependency_info(barriers);
    (core() ? table().vkCmdWaitEvents2 : table().vkCmdWaitEvents2KHR)(detail::raw(commands), 1, &event, &info);
  }

  /// Resets the event once earlier commands have passed `stages`.
  void record_reset(vk::CommandBuffer commands, vk::PipelineStageFlags2 stages) const {
    if (sync().synchronization2 == Provided::no) {
      table().vkCmdResetEvent(detail::raw(commands), raw(),
                              legacy_stages(detail::raw(stages), SyncScope::source, sync().pre_rasterization_stages));
      return;
    }
    (core() ? table().vkCmdResetEvent2 : table().vkCmdResetEvent2KHR)(detail::raw(commands), raw(),
                                                                      detail::raw(stages));
  }

 private:
  [[nodiscard]] const Dispatch& table() const { return owned_.dispatch(); }
  [[nodiscard]] const SyncSupport& sync() const { return owned_.device().sync; }
  [[nodiscard]] bool core() const { return sync().synchronization2 == Provided::core; }
  [[nodiscard]] VkEvent raw() const { return detail::raw(handle()); }

  detail::Owned<vk::Event, Dispatch> owned_;
};

/// On vkeel's own dispatcher.
using Event = BasicEvent<Dispatcher>;

}  // namespace vkeel
