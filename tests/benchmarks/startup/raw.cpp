// The baseline of start-up in plain C calls: open the loader, and make an instance and a device with one graphics
// queue.
#include <dlfcn.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

#define FIND(instance, name) reinterpret_cast<PFN_##name>(entry(instance, #name))

int main() {
  void* library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return 1;
  const auto entry = reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(library, "vkGetInstanceProcAddr"));
  const VkApplicationInfo app{VK_STRUCTURE_TYPE_APPLICATION_INFO, nullptr, "", 0, "", 0, VK_API_VERSION_1_3};
  const VkInstanceCreateInfo instance_info{
      VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &app, 0, nullptr, 0, nullptr};
  VkInstance instance = nullptr;
  if (FIND(nullptr, vkCreateInstance)(&instance_info, nullptr, &instance) < 0) return 1;

  uint32_t count = 1;
  VkPhysicalDevice gpu = nullptr;
  if (FIND(instance, vkEnumeratePhysicalDevices)(instance, &count, &gpu) < 0 || count == 0) return 1;
  VkQueueFamilyProperties families[16];
  count = 16;
  FIND(instance, vkGetPhysicalDeviceQueueFamilyProperties)(gpu, &count, families);

  uint32_t family = 0;
  while (family < count && (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) ++family;
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, &priority};
  const VkDeviceCreateInfo device_info{
      VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue, 0, nullptr, 0, nullptr, nullptr};
  VkDevice device = nullptr;
  if (family == count || FIND(instance, vkCreateDevice)(gpu, &device_info, nullptr, &device) < 0) return 1;
  _exit(0);  // The time ends here.
}
