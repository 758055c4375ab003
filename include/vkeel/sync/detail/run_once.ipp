#pragma once

#include "../../core/detail/begin.ipp"
#include "../run_once.hpp"
#include "command_pool.hpp"

namespace vkeel::detail {

VKEEL_INLINE Result<> run_once(const Gpu& gpu, const Queue& queue,
                               const std::function<void(vk::CommandBuffer)>& record) {
  CommandPool pool;  // First, so that it outlasts the wait in Progress's destructor.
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
  Outcome<> done = progress->wait(*ticket);
  for (int attempt = 0; attempt < 8 && done.skipped() == Skip::timeout; ++attempt) done = progress->wait(*ticket);
  if (done.failed()) return done.error();
  return done ? step : call_failed("waiting for the GPU with no timeout", VK_TIMEOUT);
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
