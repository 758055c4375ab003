// What an `Instance` owns, and loading its functions.
#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../debug/detail/messenger.hpp"
#include "../instance.hpp"
#include "instance_function_table.hpp"

namespace vkeel::detail {

/// Vulkan-Hpp's `init(instance)` also asks for the hundreds of device functions, which takes a desktop loader four
/// times as long.
inline void load_instance_functions(Dispatcher& table, VkInstance instance) {
  if constexpr (VK_HEADER_VERSION > instance_functions_release) {
    table.init(vk::Instance{instance});
  } else {
    load_each_instance_function(table, [&]<class Function>(Function& function, const char* name) {
      function = reinterpret_cast<Function>(table.vkGetInstanceProcAddr(instance, name));
    });
  }
}

struct InstanceState : Pinned {
  Loader loader;  // First, so that the library is closed last.
  Messenger messenger;
  Dispatcher table;
  VkInstance handle = nullptr;
  const vk::AllocationCallbacks* allocator = nullptr;
  Version version;
  Version loader_version;
  Enabled enabled;
  std::vector<std::string> offered;  ///< The instance extensions that the loader and the enabled layers offer.

  ~InstanceState() {
    if (handle == nullptr) return;
    messenger.stop(handle, table, raw(allocator));
    table.vkDestroyInstance(handle, raw(allocator));
  }
};

}  // namespace vkeel::detail
