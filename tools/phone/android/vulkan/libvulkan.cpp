// Stands in for Android's libvulkan.so, on top of the desktop's loader, which it links for all other functions. Its
// only window system is VK_KHR_android_surface, and before API level 28 it gives no vkEnumerateInstanceVersion.
#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "../../layer/exports.hpp"
#include "../../layer/plumbing.hpp"

// It needs vulkan_core.h first.
#include <vulkan/vulkan_android.h>

namespace {

constexpr std::string_view android_surface = VK_KHR_ANDROID_SURFACE_EXTENSION_NAME;

/// For a name that both libraries have, the loader's `vkGetInstanceProcAddr` may give this one's.
template <class Function>
Function exported(const char* name) {
  static void* const loader = dlopen("libvulkan.so.1", RTLD_NOW);
  return reinterpret_cast<Function>(dlsym(loader, name));
}

template <class Function = PFN_vkVoidFunction>
Function real(VkInstance instance, const char* name) {
  return reinterpret_cast<Function>(exported<PFN_vkGetInstanceProcAddr>("vkGetInstanceProcAddr")(instance, name));
}

bool is_the_desktops(std::string_view extension) {
  return extension.ends_with("_surface") && extension != VK_KHR_SURFACE_EXTENSION_NAME && extension != android_surface;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

VkResult vkEnumerateInstanceExtensionProperties(const char* layer, std::uint32_t* count, VkExtensionProperties* list) {
  const auto next = exported<PFN_vkEnumerateInstanceExtensionProperties>("vkEnumerateInstanceExtensionProperties");
  std::vector<VkExtensionProperties> all;
  const VkResult result =
      phone::ask(all, [&](std::uint32_t* size, VkExtensionProperties* data) { return next(layer, size, data); });
  if (result < 0) return result;
  std::erase_if(all, [](const VkExtensionProperties& each) { return is_the_desktops(each.extensionName); });
  return phone::answer(all, count, list);
}

VkResult vkCreateInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                          VkInstance* instance) {
  std::vector<const char*> names{info->ppEnabledExtensionNames,
                                 info->ppEnabledExtensionNames + info->enabledExtensionCount};
  if (std::ranges::any_of(names, is_the_desktops)) return VK_ERROR_EXTENSION_NOT_PRESENT;
  std::ranges::replace(names, android_surface, VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME);
  VkInstanceCreateInfo changed = *info;
  changed.ppEnabledExtensionNames = names.data();
  return exported<PFN_vkCreateInstance>("vkCreateInstance")(&changed, allocator, instance);
}

VkResult vkCreateAndroidSurfaceKHR(VkInstance instance, const VkAndroidSurfaceCreateInfoKHR* info,
                                   const VkAllocationCallbacks* allocator, VkSurfaceKHR* surface) {
  const auto create = real<PFN_vkCreateHeadlessSurfaceEXT>(instance, "vkCreateHeadlessSurfaceEXT");
  if (create == nullptr || info->sType != VK_STRUCTURE_TYPE_ANDROID_SURFACE_CREATE_INFO_KHR) return VK_ERROR_UNKNOWN;
  if (const int refused = vkeel_phone_check_window(info->window); refused != 0) return static_cast<VkResult>(refused);
  const VkHeadlessSurfaceCreateInfoEXT headless{VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT, nullptr, 0};
  return create(instance, &headless, allocator, surface);
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* function) {
  const std::string_view name = function;
  const char* level = std::getenv("VKEEL_PHONE_API_LEVEL");
  if (name == "vkEnumerateInstanceVersion" && level != nullptr && std::stoi(level) < 28) return nullptr;
  if (name == "vkGetInstanceProcAddr") return phone::erased(vkGetInstanceProcAddr);
  if (name == "vkEnumerateInstanceExtensionProperties") return phone::erased(vkEnumerateInstanceExtensionProperties);
  if (name == "vkCreateInstance") return phone::erased(vkCreateInstance);
  if (name == "vkCreateAndroidSurfaceKHR") return phone::erased(vkCreateAndroidSurfaceKHR);
  return real(instance, function);
}
}
#pragma GCC visibility pop
