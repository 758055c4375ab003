// One run through every synchronisation type, for any dispatch table.
#pragma once

#include <vkeel/sync/command_allocator.hpp>
#include <vkeel/sync/event.hpp>
#include <vkeel/sync/progress.hpp>
#include <vkeel/sync/semaphore.hpp>
#include <vkeel/sync/tracking.hpp>

#include "rig.hpp"

namespace test {

template <class Table>
void synchronise_with(const Rig& rig, const Table& table) {
  namespace use = vkeel::use;
  const vkeel::DeviceRef<Table> device{.device = rig.gpu.device, .table = &table, .sync = rig.gpu.sync};
  const Buffer first = rig.buffer();
  const Buffer second = rig.buffer();
  const Buffer third = rig.buffer();
  const auto event = must(vkeel::BasicEvent<Table>::create(device));
  const auto semaphore = must(vkeel::BasicSemaphore<Table>::create(device));
  const auto fence = must(vkeel::BasicFence<Table>::create(device));
  auto progress = must(vkeel::BasicProgress<Table>::create(device, rig.gpu.graphics));

  const vk::CommandBuffer work = rig.record([&](vk::CommandBuffer commands) {
    const auto written = vkeel::memory_barrier(use::transfer_write, use::transfer_read);
    rig.fill(commands, first, 42);
    vkeel::pipeline_barrier(device, commands, written);
    rig.copy(commands, first, second);
    event.record_set(commands, {.memory = written});
    event.record_wait(commands, {.memory = written});
    rig.copy(commands, second, third);
    event.record_reset(commands, vk::PipelineStageFlagBits2::eAllCommands);
  });
  must(vkeel::submit(device, rig.gpu.graphics, {.commands = work, .signals = {{semaphore.handle()}}}, fence.handle()));
  must(progress.wait(must(progress.submit({.waits = {{semaphore.handle()}}})), patience));
  must(fence.wait(patience));
  CHECK(third.words.back() == 42);
  CHECK_FALSE(event.is_set());

  vkeel::BasicCommandAllocator<Table> allocator{device, rig.gpu.graphics};
  vkeel::TrackedBuffer tracked{*first.handle};
  const vk::CommandBuffer commands = must(allocator.begin());
  vkeel::use_as(device, commands, tracked, use::transfer_write);
  rig.fill(commands, first, 43);
  vkeel::use_as(device, commands, {{tracked, use::transfer_read}});
  rig.copy(commands, first, second);
  commands.end(rig.table);
  must(progress.wait(must(progress.submit({commands}, progress.wait_for(1))), patience));
  CHECK(second.words.back() == 43);

  if (device.sync.timeline == vkeel::Provided::no) return;
  const auto timeline = must(vkeel::BasicTimeline<Table>::create(device));
  must(timeline.signal(5));
  must(timeline.wait(5, patience));
  CHECK(must(timeline.value()) == 5);
}

}  // namespace test
