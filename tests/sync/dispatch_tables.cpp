#include <vulkan/vulkan_raii.hpp>

#include <vkeel/boot/detail/complete_gpu.hpp>

#include "any_table.hpp"

TEST_SUITE("driver") {
  TEST_CASE("the synchronisation types run on vk::raii's dispatcher") {
    // Its namespace differs between releases.
    using Table = std::remove_cvref_t<decltype(*std::declval<vk::raii::Device>().getDispatcher())>;
    test::on_every_path([](test::Rig& rig) {
      test::synchronise_with(rig, Table{rig.table.vkGetDeviceProcAddr, static_cast<VkDevice>(rig.gpu.device)});
    });
  }

  TEST_CASE("a feature that came as an extension is called by its KHR names alone, and a core one by its core names") {
    test::on_every_path([](test::Rig& rig) {
      vkeel::Dispatcher table = rig.table;
      const auto keep_one = [](vkeel::Provided provided, auto& core, auto& khr) {
        if (provided != vkeel::Provided::core) core = nullptr;
        if (provided != vkeel::Provided::extension) khr = nullptr;
      };
      const vkeel::SyncSupport& sync = rig.gpu.sync;
      keep_one(sync.timeline, table.vkWaitSemaphores, table.vkWaitSemaphoresKHR);
      keep_one(sync.timeline, table.vkSignalSemaphore, table.vkSignalSemaphoreKHR);
      keep_one(sync.timeline, table.vkGetSemaphoreCounterValue, table.vkGetSemaphoreCounterValueKHR);
      keep_one(sync.synchronization2, table.vkQueueSubmit2, table.vkQueueSubmit2KHR);
      keep_one(sync.synchronization2, table.vkCmdPipelineBarrier2, table.vkCmdPipelineBarrier2KHR);
      keep_one(sync.synchronization2, table.vkCmdSetEvent2, table.vkCmdSetEvent2KHR);
      keep_one(sync.synchronization2, table.vkCmdWaitEvents2, table.vkCmdWaitEvents2KHR);
      keep_one(sync.synchronization2, table.vkCmdResetEvent2, table.vkCmdResetEvent2KHR);
      if (sync.synchronization2 != vkeel::Provided::no) {
        table.vkQueueSubmit = nullptr;
        table.vkCmdPipelineBarrier = nullptr;
        table.vkCmdWaitEvents = nullptr;
      }
      test::synchronise_with(rig, table);
    });
  }
}

TEST_CASE("a Mali-G78 at Vulkan 1.1.213 has timelines by the extension's names, and none unless they were enabled") {
  const vkeel::Features timelines{&vk::PhysicalDeviceTimelineSemaphoreFeatures::timelineSemaphore};
  CHECK(vkeel::detail::sync_support_of({1, 1, 213}, timelines).timeline == vkeel::Provided::extension);
  CHECK(vkeel::detail::sync_support_of({1, 1, 213}, {}).timeline == vkeel::Provided::no);
  CHECK(vkeel::detail::sync_support_of({1, 2}, timelines).timeline == vkeel::Provided::core);
  CHECK(vkeel::detail::sync_support_of({1, 3}, timelines).synchronization2 == vkeel::Provided::no);
}
