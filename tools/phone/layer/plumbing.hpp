// What both halves of the layer need: finding their own data for a handle, and walking the loader's structs.
//
// The loader knows one implicit layer, the front, which sits above the layers that a program asks for. It counts calls
// and makes them fail, so validation never sees a call that did not happen. The front links the back in below all other
// layers. The back is Android's window system, so validation checks the program against Android's limits.
#pragma once

#include <vulkan/vk_layer.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace phone {

/// An instance shares its key with its physical devices, and a device with its queues and command buffers.
template <class T>
class Registry {
 public:
  static T& add(const void* handle) {
    const std::scoped_lock guard{shared().mutex};
    return *(shared().entries[key(handle)] = std::make_unique<T>());
  }
  static T& of(const void* handle) {
    const std::scoped_lock guard{shared().mutex};
    return *shared().entries.at(key(handle));
  }
  static std::unique_ptr<T> take(const void* handle) {
    const std::scoped_lock guard{shared().mutex};
    return std::move(shared().entries.extract(key(handle)).mapped());
  }

 private:
  struct Shared {
    std::mutex mutex;
    std::map<const void*, std::unique_ptr<T>> entries;
  };
  static Shared& shared() {
    static auto* const only = new Shared;  // Never freed: Vulkan calls can come from static destructors.
    return *only;
  }
  static const void* key(const void* handle) { return *static_cast<const void* const*>(handle); }
};

template <class Struct>
Struct* find_in_chain(const void* next, VkStructureType type) {
  const auto* link = static_cast<const VkBaseInStructure*>(next);
  while (link != nullptr && link->sType != type) link = link->pNext;
  return reinterpret_cast<Struct*>(const_cast<VkBaseInStructure*>(link));
}

/// One of the loader's own additions to a create info.
template <class Struct>
Struct* loader_info(const void* next, VkStructureType type, VkLayerFunction function) {
  auto* found = find_in_chain<Struct>(next, type);
  while (found != nullptr && found->function != function) found = find_in_chain<Struct>(found->pNext, type);
  return found;
}
inline VkLayerInstanceLink*& links_of(const VkInstanceCreateInfo& info) {
  return loader_info<VkLayerInstanceCreateInfo>(info.pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO,
                                                VK_LAYER_LINK_INFO)
      ->u.pLayerInfo;
}
inline VkLayerDeviceLink*& links_of(const VkDeviceCreateInfo& info) {
  return loader_info<VkLayerDeviceCreateInfo>(info.pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO,
                                              VK_LAYER_LINK_INFO)
      ->u.pLayerInfo;
}
/// The way down from this layer. The next layer then finds its own at the head.
template <class Info>
auto take_link(const Info& info) {
  const auto link = *links_of(info);
  links_of(info) = link.pNext;
  return link;
}

template <class Struct>
Struct with_type(VkStructureType type) {
  Struct value{};
  value.sType = type;
  return value;
}

/// Answers a count-then-fill query. `put(out, item)` fills one element.
template <class Item, class Out, class Put>
VkResult answer(const std::vector<Item>& items, std::uint32_t* count, Out* out, const Put& put) {
  const auto all = static_cast<std::uint32_t>(items.size());
  *count = out == nullptr ? all : std::min(*count, all);
  for (std::uint32_t i = 0; out != nullptr && i < *count; ++i) put(out[i], items[i]);
  return *count < all ? VK_INCOMPLETE : VK_SUCCESS;
}
template <class Item>
VkResult answer(const std::vector<Item>& items, std::uint32_t* count, Item* out) {
  return answer(items, count, out, [](Item& to, const Item& from) { to = from; });
}

/// Asks one. The lists that the layer reads do not change between the two calls.
template <class Item, class Query>
VkResult ask(std::vector<Item>& items, const Query& query) {
  std::uint32_t count = 0;
  if (const VkResult result = query(&count, nullptr); result < 0) return result;
  items.resize(count);
  const VkResult result = query(&count, items.data());
  items.resize(count);
  return result;
}

template <class Function>
PFN_vkVoidFunction erased(Function* function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

// The front's entry points, and the back's.
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL front_instance_proc(VkInstance instance, const char* name);
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL front_device_proc(VkDevice device, const char* name);
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL back_instance_proc(VkInstance instance, const char* name);
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL back_device_proc(VkDevice device, const char* name);

/// Counts a use of the call, and gives the result that it is to fail with, if any.
VkResult planned_fault(std::size_t call, bool may_time_out = false);

/// A planned result with side effects, which the front leaves for the back to bring about.
inline thread_local VkResult result_for_the_back = VK_SUCCESS;

}  // namespace phone
