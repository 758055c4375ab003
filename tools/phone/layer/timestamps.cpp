// Timestamp queries, which on the virtual clock tell its times and not the driver's.
#include "waits.hpp"

namespace phone {
namespace {

VKAPI_ATTR VkResult VKAPI_CALL begin_commands(VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
  Device& device = Registry<Device>::of(commands);
  const Locked phone;
  device.timestamps.begin(commands);
  return device.vkBeginCommandBuffer(commands, info);
}

template <auto Next, class Stage>
VKAPI_ATTR void VKAPI_CALL write_timestamp(VkCommandBuffer commands, Stage stage, VkQueryPool pool,
                                           std::uint32_t query) {
  Device& device = Registry<Device>::of(commands);
  const Locked phone;
  device.timestamps.record(commands, {pool, query});
  (device.*Next)(commands, stage, pool, query);
}

VKAPI_ATTR void VKAPI_CALL execute_commands(VkCommandBuffer commands, std::uint32_t count,
                                            const VkCommandBuffer* secondaries) {
  Device& device = Registry<Device>::of(commands);
  const Locked phone;
  for (VkCommandBuffer each : std::span{secondaries, count}) device.timestamps.include(commands, each);
  device.vkCmdExecuteCommands(commands, count, secondaries);
}

VKAPI_ATTR void VKAPI_CALL destroy_query_pool(VkDevice handle, VkQueryPool pool,
                                              const VkAllocationCallbacks* allocator) {
  Device& device = Registry<Device>::of(handle);
  const Locked phone;
  device.timestamps.forget(pool);
  device.vkDestroyQueryPool(handle, pool, allocator);
}

/// One query's place in the program's memory: a value, and after it whether that is available.
struct Answer {
  char* data;
  VkQueryResultFlags flags;

  [[nodiscard]] std::size_t width() const { return (flags & VK_QUERY_RESULT_64_BIT) != 0 ? 8 : 4; }
  void set(std::uint64_t value) const { std::memcpy(data, &value, width()); }
  void set_unavailable() const {
    if ((flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT) != 0) std::memset(data + width(), 0, width());
  }
};

/// A query that has ended on the virtual clock may not have on the real GPU, and one that was reset never will.
/// Submits take no time to reach the GPU, so its having caught up with them all tells the two apart.
VkResult read_timestamp(Locked& phone, Device& device, const Timestamps::Query& query, Nanos time, Answer answer) {
  const bool waits = (answer.flags & VK_QUERY_RESULT_WAIT_BIT) != 0;
  const VkResult result = await(phone, device, time, waits ? UINT64_MAX : 0, [&](std::uint64_t patience) {
    const auto read = [&] {
      return device.vkGetQueryPoolResults(device.handle, query.first, query.second, 1, 2 * answer.width(), answer.data,
                                          2 * answer.width(), answer.flags);
    };
    const VkResult first = read();
    if (first != VK_NOT_READY) return first;
    const VkResult drained = device.drain(patience);
    return drained == VK_SUCCESS ? read() : drained;
  });
  if (result == VK_SUCCESS) answer.set(device.timestamps.ticks(time));
  if (result == VK_TIMEOUT) answer.set_unavailable();
  return result == VK_TIMEOUT ? VK_NOT_READY : result;
}

VKAPI_ATTR VkResult VKAPI_CALL get_results(VkDevice handle, VkQueryPool pool, std::uint32_t first, std::uint32_t count,
                                           std::size_t size, void* data, VkDeviceSize stride,
                                           VkQueryResultFlags flags) {
  Device& device = Registry<Device>::of(handle);
  Locked phone;
  if (!phone->clock.is_virtual || !device.timestamps.has_written(pool)) {
    return phone.while_unlocked(
        [&] { return device.vkGetQueryPoolResults(handle, pool, first, count, size, data, stride, flags); });
  }
  VkResult worst = VK_SUCCESS;
  for (std::uint32_t i = 0; i < count && worst >= 0; ++i) {
    const Timestamps::Query query{pool, first + i};
    const Nanos time = device.timestamps.time_of(query).value_or(phone->clock.now());
    const VkResult result = read_timestamp(phone, device, query, time, {static_cast<char*>(data) + i * stride, flags});
    if (result != VK_SUCCESS) worst = result;
  }
  return worst;
}

}  // namespace

std::span<const Hook> timestamp_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkBeginCommandBuffer, begin_commands),   PHONE_WRAP(vkCmdWriteTimestamp, write_timestamp),
      PHONE_WRAP(vkCmdWriteTimestamp2, write_timestamp),  PHONE_WRAP(vkCmdWriteTimestamp2KHR, write_timestamp),
      PHONE_HOOK(vkCmdExecuteCommands, execute_commands), PHONE_HOOK(vkGetQueryPoolResults, get_results),
      PHONE_HOOK(vkDestroyQueryPool, destroy_query_pool),
  };
  return hooks;
}

}  // namespace phone
