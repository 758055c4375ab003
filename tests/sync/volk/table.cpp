// volk's globals have the names of Vulkan's functions, so this file takes no part in the unity build.
#define VOLK_IMPLEMENTATION
#include <volk.h>

#include "../any_table.hpp"

TEST_SUITE("driver") {
  TEST_CASE("the synchronisation types run on volk's device table") {
    test::on_every_path([](test::Rig& rig) {
      volkInitializeCustom(rig.table.vkGetInstanceProcAddr);
      volkLoadInstanceOnly(static_cast<VkInstance>(rig.gpu.instance));
      VolkDeviceTable table{};
      volkLoadDeviceTable(&table, static_cast<VkDevice>(rig.gpu.device));
      test::synchronise_with(rig, table);
    });
  }
}
