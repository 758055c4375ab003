// A Vulkan event. Use it as a split barrier, with other work between the two halves, or as a flag for the CPU.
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

/// An owned `VkEvent`, for a split barrier or a flag that the CPU reads. The destructor does not wait for the GPU.
/// `set` and `reset` need exclusive access. Any thread may call the other functions.
template <class Dispatch>
class BasicEvent {
 public:
  /// Creates an unset event. The flag `eDeviceOnly` is allowed on any device, and is ignored without synchronization2.
  [[nodiscard]] static Result<BasicEvent> create(const DeviceRef<Dispatch>& device, vk::EventCreateInfo info = {}) {
    if (device.sync.synchronization2 == Provided::no) info.flags &= ~vk::EventCreateFlagBits::eDeviceOnly;
    BasicEvent event;
    const VkResult result = event.owned_.create(device, device.dispatch().vkCreateEvent, detail::raw_struct(info));
    if (result < 0) return detail::call_failed("vkCreateEvent", result);
    return event;
  }

  /// Returns the event's handle, or null if this object is empty.
  [[nodiscard]] vk::Event handle() const { return owned_.handle(); }

  /// Sets the event from the CPU.
  [[nodiscard]] Result<> set() { return detail::check("vkSetEvent", table().vkSetEvent(owned_.raw_device(), raw())); }
  /// Resets the event from the CPU.
  [[nodiscard]] Result<> reset() {
    return detail::check("vkResetEvent", table().vkResetEvent(owned_.raw_device(), raw()));
  }
  /// Returns whether the event is set. Returns false if the device is lost.
  [[nodiscard]] bool is_set() const {
    return owned_.watched(table().vkGetEventStatus(owned_.raw_device(), raw())) == VK_EVENT_SET;
  }

  /// Records a command that sets the event once the barriers' source stages are done.
  void record_set(vk::CommandBuffer commands, const Barriers& barriers) const {
    if (sync().synchronization2 == Provided::no)
      return detail::record_legacy(table().vkCmdSetEvent, sync(), commands, raw(), barriers);
    const VkDependencyInfo info = detail::dependency_info(barriers);
    (core() ? table().vkCmdSetEvent2 : table().vkCmdSetEvent2KHR)(detail::raw(commands), raw(), &info);
  }

  /// Records a wait for the event at the barriers' destination stages. Pass the same barriers as to `record_set`.
  void record_wait(vk::CommandBuffer commands, const Barriers& barriers) const {
    VkEvent event = raw();
    if (sync().synchronization2 == Provided::no)
      return detail::record_legacy(table().vkCmdWaitEvents, sync(), commands, event, barriers);
    const VkDependencyInfo info = detail::dependency_info(barriers);
    (core() ? table().vkCmdWaitEvents2 : table().vkCmdWaitEvents2KHR)(detail::raw(commands), 1, &event, &info);
  }

  /// Records a command that resets the event once earlier commands have completed `stages`.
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

/// A `BasicEvent` that uses vkeel's dispatcher.
using Event = BasicEvent<Dispatcher>;

}  // namespace vkeel
