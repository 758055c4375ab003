// Tracked resources, tickets and command buffers across queues. The suite also runs on the phone's three families.
#include <set>
#include <thread>
#include <vkeel/sync/command_allocator.hpp>

#include "../rig.hpp"
#include "spy.hpp"

namespace tracking {
namespace {

using test::must;

struct Lane {
  const vkeel::Gpu& gpu;
  vkeel::Queue queue;
  vkeel::CommandAllocator allocator{gpu, queue};
  vkeel::Progress progress = must(vkeel::Progress::create(gpu, queue));

  vk::CommandBuffer record(const std::function<void(vk::CommandBuffer)>& body) {
    allocator.recycle(progress);
    const vk::CommandBuffer commands = must(allocator.begin());
    body(commands);
    commands.end(gpu.dispatch());
    return commands;
  }
};

TEST_SUITE("driver") {
  TEST_CASE("an image and a buffer go round the transfer, compute and graphics queues, with no wait on the CPU") {
    test::on_every_path([](test::Rig& rig) {
      const vkeel::Gpu& gpu = rig.gpu;
      const test::Buffer words = rig.buffer(16);
      const test::Image texels = rig.image(vk::Format::eR32Uint, {4, 4}, {});
      vkeel::TrackedBuffer buffer{*words.handle};
      vkeel::TrackedImage image{*texels.handle};
      const vk::BufferImageCopy all{0, 0, 0, {vk::ImageAspectFlagBits::eColor, 0, 0, 1}, {}, {4, 4, 1}};
      Lane transfer{gpu, gpu.transfer};
      Lane compute{gpu, gpu.compute};
      Lane graphics{gpu, gpu.graphics};
      const test::Count<&vkeel::Dispatcher::vkCreateSemaphore> semaphores{gpu};
      vkeel::Ticket last = 0;
      for (std::uint32_t round = 1; round <= 40; ++round) {
        const auto fill = transfer.record([&](vk::CommandBuffer commands) {
          use_as(gpu, commands, buffer, use::transfer_write);
          // On Vulkan 1.0 a transfer queue cannot fill.
          commands.updateBuffer<std::uint32_t>(*words.handle, 0, std::vector(16, round), rig.table);
          release_ownership(gpu, commands, gpu.transfer, gpu.compute, {{buffer, use::transfer_read}});
        });
        const auto filled = must(transfer.progress.submit({fill}, graphics.progress.wait_for(last)));
        const auto upload = compute.record([&](vk::CommandBuffer commands) {
          use_as(gpu, commands, {{buffer, use::transfer_read}, {image.discard(), use::transfer_write}});
          commands.copyBufferToImage(*words.handle, *texels.handle, use::transfer_write.layout, all, rig.table);
          release_ownership(gpu, commands, gpu.compute, gpu.graphics,
                            {{image, use::transfer_read}, {buffer, use::transfer_write}});
        });
        const auto uploaded = must(compute.progress.submit({upload}, transfer.progress.wait_for(filled)));
        const auto download = graphics.record([&](vk::CommandBuffer commands) {
          use_as(gpu, commands, buffer, use::transfer_write);
          rig.fill(commands, words, 0);
          use_as(gpu, commands, {{image, use::transfer_read}, {buffer, use::transfer_write}});
          commands.copyImageToBuffer(*texels.handle, use::transfer_read.layout, *words.handle, all, rig.table);
          use_as(gpu, commands, buffer, use::host_read);
          release_ownership(gpu, commands, gpu.graphics, gpu.transfer, {{buffer, use::transfer_write}});
          release_ownership(gpu, commands, gpu.graphics, gpu.compute, {{image.discard(), use::transfer_write}});
        });
        last = must(graphics.progress.submit({download}, compute.progress.wait_for(uploaded)));
        if (round % 2 != 0) continue;
        must(graphics.progress.wait(last, test::patience));
        for (Lane* lane : {&transfer, &compute}) lane->progress.finish();
        CHECK(words.words.back() == round);
      }
      CHECK(semaphores.calls <= (gpu.sync.timeline == vkeel::Provided::no ? 6 : 0));
    });
  }

  TEST_CASE("a wait for a ticket that was not given out is refused, and a failed submit leaves no semaphore behind") {
    test::on_every_path([](test::Rig& rig) {
      Lane first{rig.gpu, rig.gpu.compute};
      Lane second{rig.gpu, rig.gpu.graphics};
      const auto nothing = [](vk::CommandBuffer) {};
      const auto early = second.progress.submit({second.record(nothing)}, first.progress.wait_for(1));
      REQUIRE(early.failed());
      CHECK(early.error().code() == vkeel::ErrorCode::invalid_argument);
      for (int round = 0; round < 3; ++round) {
        const auto wait = first.progress.wait_for(must(first.progress.submit({first.record(nothing)})));
        CHECK(second.progress.submit({vk::CommandBuffer{}}, wait).failed());
        if (round < 2) must(second.progress.wait(must(second.progress.submit({second.record(nothing)}, wait))));
      }
    });
  }

  TEST_CASE("each thread's command buffers are used again once their ticket has passed, and not before") {
    test::on_every_path([](test::Rig& rig) {
      const test::Buffer buffers[] = {rig.buffer(), rig.buffer()};
      vkeel::CommandAllocator allocators[] = {{rig.gpu, rig.gpu.graphics}, {rig.gpu, rig.gpu.graphics}};
      Lane main{rig.gpu, rig.gpu.graphics};
      std::set<VkCommandBuffer> seen;
      for (std::uint32_t frame = 1; frame <= 30; ++frame) {
        if (frame > 2) must(main.progress.wait(main.progress.submitted() - 1, test::patience));
        vk::CommandBuffer parts[2];
        const auto work = [&](std::size_t i) {
          allocators[i].recycle(main.progress);
          parts[i] = must(allocators[i].begin(vk::CommandBufferInheritanceInfo{}));
          rig.fill(parts[i], buffers[i], frame);
          parts[i].end(rig.table);
        };
        std::thread worker{work, 1};
        work(0);
        worker.join();
        seen.insert(parts[1]);
        if (frame % 7 == 0) continue;  // It is dropped.
        must(main.progress.submit({main.record([&](vk::CommandBuffer commands) {
          pipeline_barrier(rig.gpu, commands, memory_barrier(use::transfer_write, use::transfer_write));
          commands.executeCommands(parts, rig.table);
          pipeline_barrier(rig.gpu, commands, memory_barrier(use::transfer_write, use::host_read));
        })}));
      }
      main.progress.finish();
      CHECK(buffers[1].words.back() == 30);
      CHECK(seen.size() <= 3);
    });
  }

  TEST_CASE("a program that never asks how far the GPU has come still gets its command buffers back") {
    const test::Rig rig;
    Lane lane{rig.gpu, rig.gpu.graphics};
    std::set<VkCommandBuffer> seen;
    for (int i = 0; i < 100; ++i) {
      const vk::CommandBuffer commands = lane.record([](vk::CommandBuffer) {});
      must(lane.progress.submit({commands}));
      rig.gpu.graphics.handle.waitIdle(rig.table);
      seen.insert(commands);
    }
    CHECK(seen.size() <= 20);
    CHECK(vkeel::CommandAllocator{rig.gpu, {}}.begin().error().code() == vkeel::ErrorCode::invalid_argument);
  }
}

}  // namespace
}  // namespace tracking
