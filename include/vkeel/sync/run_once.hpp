// Work that is recorded, submitted and waited for in one call, such as an upload while loading.
//
//   auto done = vkeel::run_once(gpu, gpu.transfer, [&](vk::CommandBuffer commands) { copy_meshes(commands); });
#pragma once

#include "command_pool.hpp"
#include "progress.hpp"

namespace vkeel {

/// Calls `record` with a command buffer that is begun, submits it, and returns when the GPU has finished it.
/// It makes a pool each time, so it does not suit a frame. Any thread may call it, if the queue has a lock.
template <class Record>
[[nodiscard]] Result<> run_once(const Gpu& gpu, const Queue& queue, const Record& record) {
  detail::CommandPool pool;  // First, so that it outlasts the wait in Progress's destructor.
  Result<Progress> progress = Progress::create(gpu, queue);
  if (!progress) return progress.error();
  VkCommandBuffer buffer = nullptr;
  Result<> step = pool.create(gpu, queue.family, VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, &buffer, 1);
  const vk::CommandBuffer commands{buffer};
  if (step) step = pool.begin(commands);
  if (!step) return step;
  record(commands);
  if (step = pool.end(commands); !step) return step;
  const Result<Ticket> ticket = progress->submit({.commands = commands});
  if (!ticket) return ticket.error();
  const Outcome<> done = progress->wait(*ticket);
  return done.failed() ? done.error() : step;
}

}  // namespace vkeel
