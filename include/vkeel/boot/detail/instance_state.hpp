// What an `Instance` owns.
#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../debug/detail/messenger.hpp"
#include "../instance.hpp"

namespace vkeel::detail {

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
