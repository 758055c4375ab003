// The upper half of the layer: faults, the loss of a device, and the count of calls and objects.
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <string>
#include <string_view>
#include <type_traits>

#include "../model/phone.hpp"
#include "../model/recognition.hpp"
#include "../tiler/link.hpp"
#include "loss.hpp"
#include "plumbing.hpp"
#include "stutter.hpp"
#include "validation.hpp"

namespace phone {
namespace {

/// Of an instance or a device.
struct Front {
  PFN_vkGetInstanceProcAddr instance_proc = nullptr;
  PFN_vkGetDeviceProcAddr device_proc = nullptr;
  VkInstance instance = nullptr;
  VkDevice device = nullptr;
  std::array<PFN_vkVoidFunction, calls.size()> next{};
  std::uint64_t losses_at_birth = 0;
  std::atomic<bool> lost = false;
  ValidationListener listener;
};

void count_object(std::size_t call, int change) {
  if (calls[call].object.empty()) return;
  if (calls[call].object.starts_with("VkDebug")) programs_listeners += change;
  const Locked phone;
  phone->tally.live_objects[calls[call].object] += change;
}

std::uint64_t device_losses() {
  const Locked phone;
  return phone->device_losses;
}

/// The real device is idled, so that the program may destroy everything, as it may after a real loss.
VkResult lose(Front& front) {
  front.lost = true;
  reinterpret_cast<PFN_vkDeviceWaitIdle>(front.next[call_index("vkDeviceWaitIdle")])(front.device);
  return VK_ERROR_DEVICE_LOST;
}

bool is_lost(const Front& front) {
  return front.device != nullptr && (front.lost || device_losses() != front.losses_at_birth);
}

void count_idle(std::size_t call) {
  const Locked phone;
  ++(calls[call].name == "vkDeviceWaitIdle" ? phone->tally.device_idles : phone->tally.queue_idles);
}

/// In each call that can time out, the timeout is the last 64-bit number, or is in a struct.
template <class... Arguments>
std::uint64_t timeout_among(Arguments... arguments) {
  std::uint64_t timeout = UINT64_MAX;
  [[maybe_unused]] const auto read = [&]([[maybe_unused]] auto argument) {
    if constexpr (std::is_same_v<decltype(argument), std::uint64_t>) timeout = argument;
#ifdef VK_KHR_present_wait2
    if constexpr (std::is_same_v<decltype(argument), const VkPresentWait2InfoKHR*>) timeout = argument->timeout;
#endif
  };
  (read(arguments), ...);
  return timeout;
}

bool has_side_effects(std::string_view call, VkResult result) {
  if (result == VK_ERROR_DEVICE_LOST) return false;
  return result == VK_SUBOPTIMAL_KHR || call == "vkCreateSwapchainKHR" ||
         (call == "vkQueuePresentKHR" && (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_ERROR_SURFACE_LOST_KHR));
}

template <std::size_t Index, class Function>
struct Watched;

template <std::size_t Index, class Handle, class... Rest>
struct Watched<Index, VkResult(VKAPI_PTR*)(Handle, Rest...)> {
  static VKAPI_ATTR VkResult VKAPI_CALL call(Handle handle, Rest... rest) {
    constexpr Call about = calls[Index];
    Front& front = Registry<Front>::of(handle);
    if constexpr (about.name.ends_with("WaitIdle")) count_idle(Index);
    const std::uint64_t timeout = timeout_among(rest...);
    const VkResult fault = planned_fault(Index, timeout != UINT64_MAX);
    if (fault == VK_ERROR_DEVICE_LOST || (about.allows('L') && is_lost(front))) return lose(front);
    if (fault == VK_TIMEOUT && timeout == 0 && about.name == "vkAcquireNextImageKHR") return VK_NOT_READY;
    if (fault != VK_SUCCESS && !has_side_effects(about.name, fault)) return fault;
    result_for_the_back = fault;
    const VkResult result = reinterpret_cast<VkResult(VKAPI_PTR*)(Handle, Rest...)>(front.next[Index])(handle, rest...);
    result_for_the_back = VK_SUCCESS;
    if (result == VK_SUCCESS) count_object(Index, 1);
    return result;
  }
};

template <std::size_t Index, class Handle, class Object>
struct Watched<Index, void(VKAPI_PTR*)(Handle, Object, const VkAllocationCallbacks*)> {
  static VKAPI_ATTR void VKAPI_CALL call(Handle handle, Object object, const VkAllocationCallbacks* allocator) {
    using Destroy = void(VKAPI_PTR*)(Handle, Object, const VkAllocationCallbacks*);
    reinterpret_cast<Destroy>(Registry<Front>::of(handle).next[Index])(handle, object, allocator);
    if (object != VK_NULL_HANDLE) count_object(Index, -1);
  }
};

/// `vkDestroyInstance` and `vkDestroyDevice`.
template <std::size_t Index, class Handle>
struct Watched<Index, void(VKAPI_PTR*)(Handle, const VkAllocationCallbacks*)> {
  static VKAPI_ATTR void VKAPI_CALL call(Handle handle, const VkAllocationCallbacks* allocator) {
    using Destroy = void(VKAPI_PTR*)(Handle, const VkAllocationCallbacks*);
    if (handle == nullptr) return;
    if constexpr (std::is_same_v<Handle, VkInstance>) Registry<Front>::of(handle).listener.stop(handle);
    reinterpret_cast<Destroy>(Registry<Front>::take(handle)->next[Index])(handle, allocator);
    count_object(Index, -1);
    if constexpr (std::is_same_v<Handle, VkInstance>) write_files_now();
  }
};

/// Copies the chain of layers with one more link in it: to the back, in the last place or, to validate the layer's own
/// calls, in the first.
template <class Link>
std::vector<Link> with_the_back(Link*& head) {
  std::vector<Link> links;
  for (const Link* link = head; link != nullptr; link = link->pNext) links.push_back(*link);
  const auto place = std::getenv("VKEEL_PHONE_ABOVE_LAYERS") != nullptr ? links.begin() : links.end() - 1;
  Link back = *place;
  back.pfnNextGetInstanceProcAddr = back_instance_proc;
  if constexpr (std::is_same_v<Link, VkLayerDeviceLink>) back.pfnNextGetDeviceProcAddr = back_device_proc;
  links.insert(place, back);
  tiler::link_in(links);
  for (std::size_t i = 0; i + 1 < links.size(); ++i) links[i].pNext = &links[i + 1];
  head = links.data();
  return links;
}

/// The program may give up now, with no instance whose end would write the report.
VkResult reported(VkResult failure) {
  write_files_now();
  return failure;
}

VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                                               VkInstance* instance) {
  constexpr std::size_t call = call_index("vkCreateInstance");
  static const bool has_vkeel = program_has_vkeel();
  process.has_vkeel = has_vkeel;
  ValidationListener listener;
  const VkInstanceCreateInfo heard = listener.prepare(*info);
  if (const VkResult fault = planned_fault(call); fault != VK_SUCCESS) return reported(fault);
  const auto links = with_the_back(links_of(*info));
  const PFN_vkGetInstanceProcAddr below = take_link(*info).pfnNextGetInstanceProcAddr;
  const VkResult result =
      reinterpret_cast<PFN_vkCreateInstance>(below(nullptr, "vkCreateInstance"))(&heard, allocator, instance);
  if (result != VK_SUCCESS) return reported(result);
  Front& front = Registry<Front>::add(*instance);
  front.instance = *instance;
  front.instance_proc = below;
  listener.start(*instance, below);
  front.listener = std::move(listener);
  for (std::size_t i = 0; i < calls.size(); ++i) front.next[i] = below(*instance, std::string{calls[i].name}.c_str());
  count_object(call, 1);
  return result;
}

VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info,
                                             const VkAllocationCallbacks* allocator, VkDevice* device) {
  constexpr std::size_t call = call_index("vkCreateDevice");
  if (const VkResult fault = planned_fault(call); fault != VK_SUCCESS) return fault;
  const auto links = with_the_back(links_of(*info));
  VkLayerDeviceLink link = take_link(*info);
  const auto create = link.pfnNextGetInstanceProcAddr(Registry<Front>::of(gpu).instance, "vkCreateDevice");
  const VkResult result = reinterpret_cast<PFN_vkCreateDevice>(create)(gpu, info, allocator, device);
  if (result != VK_SUCCESS) return result;
  Front& front = Registry<Front>::add(*device);
  front.device = *device;
  link = loss::watch_device(Registry<Front>::of(gpu).instance, *device, link, [&front] { return is_lost(front); });
  front.device_proc = watch_pipelines(Registry<Front>::of(gpu).instance, *device, link);
  front.losses_at_birth = device_losses();
  for (std::size_t i = 0; i < calls.size(); ++i) {
    if (is_device_call(calls[i].name)) front.next[i] = front.device_proc(*device, std::string{calls[i].name}.c_str());
  }
  count_object(call, 1);
  return result;
}

/// The window-system headers are not needed to pass a create info on.
using CreateSurface = VkResult(VKAPI_PTR*)(VkInstance, const void*, const VkAllocationCallbacks*, VkSurfaceKHR*);

PFN_vkVoidFunction watcher(std::string_view wanted) {
#define PHONE_WATCH_AS(name, type) \
  if (wanted == #name) return erased(Watched<call_index(#name), type>::call);
#define PHONE_WATCH(name, ...) PHONE_WATCH_AS(name, PFN_##name)
#define PHONE_SKIP(...)
  PHONE_CALLS(PHONE_SKIP, PHONE_WATCH, PHONE_WATCH)
  PHONE_WATCH_AS(vkCreateHeadlessSurfaceEXT, CreateSurface)
  PHONE_WATCH_AS(vkCreateXcbSurfaceKHR, CreateSurface)
  PHONE_WATCH_AS(vkCreateXlibSurfaceKHR, CreateSurface)
  return nullptr;
}

PFN_vkVoidFunction watched(const char* name, PFN_vkVoidFunction below) {
  const PFN_vkVoidFunction ours = below != nullptr ? watcher(name) : nullptr;
  return ours != nullptr ? ours : below;
}

}  // namespace

VkResult planned_fault(std::size_t call, bool may_time_out) {
  const Locked phone;
  process.layer_is_loaded = true;
  const VkResult result = phone->faults.use(call, may_time_out);
  if (result == VK_SUCCESS) return result;
  ++phone->tally.faults;
  if (result == VK_ERROR_DEVICE_LOST && is_device_call(calls[call].name)) phone->note_lost_device();
  phone->write_report(false);
  if (result == Faults::crash) std::raise(SIGKILL);
  return result;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL front_instance_proc(VkInstance instance, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkGetInstanceProcAddr") return erased(front_instance_proc);
  if (wanted == "vkGetDeviceProcAddr") return erased(front_device_proc);
  if (wanted == "vkCreateInstance") return erased(create_instance);
  if (wanted == "vkCreateDevice") return erased(create_device);
  if (instance == nullptr) return nullptr;
  return watched(
      name, pipeline_watcher(name, loss::watcher(name, Registry<Front>::of(instance).instance_proc(instance, name))));
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL front_device_proc(VkDevice device, const char* name) {
  if (std::string_view{name} == "vkGetDeviceProcAddr") return erased(front_device_proc);
  const PFN_vkVoidFunction below = Registry<Front>::of(device).device_proc(device, name);
  return is_device_call(name) ? watched(name, below) : below;
}

}  // namespace phone
