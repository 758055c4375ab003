// Stands in for Android's libvulkan.so, on top of the desktop's loader and the simulated phone. Its only window system
// is VK_KHR_android_surface, and before API level 28 it has no vkEnumerateInstanceVersion.
#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <csignal>
#include <string_view>

#include "system.hpp"

// It needs vulkan_core.h first.
#include <vulkan/vulkan_android.h>

namespace {

constexpr std::string_view android_surface = VK_KHR_ANDROID_SURFACE_EXTENSION_NAME;

ANativeWindow* connected = nullptr;

template <class Function = PFN_vkVoidFunction>
Function real(VkInstance instance, const char* name) {
  static const auto entry =
      reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(dlopen("libvulkan.so.1", RTLD_NOW), "vkGetInstanceProcAddr"));
  return reinterpret_cast<Function>(entry(instance, name));
}

VkResult list_extensions(const char* layer, std::uint32_t* count, VkExtensionProperties* list) {
  const auto next = real<PFN_vkEnumerateInstanceExtensionProperties>(nullptr, "vkEnumerateInstanceExtensionProperties");
  std::vector<VkExtensionProperties> all(100);
  std::uint32_t found = 100;
  if (const VkResult result = next(layer, &found, all.data()); result < 0) return result;
  all.resize(found);
  std::erase_if(all, [](const VkExtensionProperties& each) {
    const std::string_view name = each.extensionName;
    return name.ends_with("_surface") && name != VK_KHR_SURFACE_EXTENSION_NAME;
  });
  if (layer == nullptr) all.push_back({VK_KHR_ANDROID_SURFACE_EXTENSION_NAME, 6});
  found = static_cast<std::uint32_t>(all.size());
  *count = list != nullptr ? std::min(*count, found) : found;
  if (list != nullptr) std::copy_n(all.begin(), *count, list);
  return *count < found ? VK_INCOMPLETE : VK_SUCCESS;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
  ++stand_in::current->vulkan_instances;
  if (stand_in::current->driver_crashes) static_cast<void>(std::raise(SIGKILL));
  std::vector<const char*> names{info->ppEnabledExtensionNames,
                                 info->ppEnabledExtensionNames + info->enabledExtensionCount};
  const auto android = std::ranges::find(names, android_surface);
  if (android == names.end()) return VK_ERROR_EXTENSION_NOT_PRESENT;
  *android = VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME;
  VkInstanceCreateInfo changed = *info;
  changed.ppEnabledExtensionNames = names.data();
  return real<PFN_vkCreateInstance>(nullptr, "vkCreateInstance")(&changed, allocator, instance);
}

VkResult create_surface(VkInstance instance, const VkAndroidSurfaceCreateInfoKHR* info,
                        const VkAllocationCallbacks* allocator, VkSurfaceKHR* surface) {
  if (info->sType != VK_STRUCTURE_TYPE_ANDROID_SURFACE_CREATE_INFO_KHR) return VK_ERROR_UNKNOWN;
  if (info->window->connected) return VK_ERROR_NATIVE_WINDOW_IN_USE_KHR;
  const VkHeadlessSurfaceCreateInfoEXT headless{VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT, nullptr, 0};
  const VkResult result = real<PFN_vkCreateHeadlessSurfaceEXT>(instance, "vkCreateHeadlessSurfaceEXT")(
      instance, &headless, allocator, surface);
  if (result == VK_SUCCESS) (connected = info->window)->connected = true;
  return result;
}

void destroy_surface(VkInstance instance, VkSurfaceKHR surface, const VkAllocationCallbacks* allocator) {
  real<PFN_vkDestroySurfaceKHR>(instance, "vkDestroySurfaceKHR")(instance, surface, allocator);
  connected->connected = false;
}

}  // namespace

extern "C" PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* function) {
  const std::string_view name = function;
  const auto own = [](auto* replacement) { return reinterpret_cast<PFN_vkVoidFunction>(replacement); };
  if (name == "vkGetInstanceProcAddr") return own(vkGetInstanceProcAddr);
  if (name == "vkEnumerateInstanceVersion" && stand_in::current->api_level() < 28) return nullptr;
  if (name == "vkEnumerateInstanceExtensionProperties") return own(list_extensions);
  if (name == "vkCreateInstance") return own(create_instance);
  if (name == "vkCreateAndroidSurfaceKHR") return own(create_surface);
  if (name == "vkDestroySurfaceKHR") return own(destroy_surface);
  return real(instance, function);
}
