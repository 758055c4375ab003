// The stand-in for a phone's GPU: a stage of its own, below validation and above the window system. It shows what
// `Handset` says, and keeps from the host what the host lacks. See docs/phone-gpu.md.
#pragma once

#include <optional>

#include "../layer/back.hpp"
#include "cached_memory.hpp"

namespace phone::stand_in {

// clang-format off
#define STAND_IN_INSTANCE_FUNCTIONS(X) \
  X(vkDestroyInstance) X(vkEnumerateDeviceExtensionProperties) X(vkGetPhysicalDeviceProperties) \
  X(vkGetPhysicalDeviceProperties2) X(vkGetPhysicalDeviceProperties2KHR) X(vkGetPhysicalDeviceFeatures) \
  X(vkGetPhysicalDeviceFeatures2) X(vkGetPhysicalDeviceFeatures2KHR) X(vkGetPhysicalDeviceFormatProperties) \
  X(vkGetPhysicalDeviceFormatProperties2) X(vkGetPhysicalDeviceFormatProperties2KHR) \
  X(vkGetPhysicalDeviceImageFormatProperties) X(vkGetPhysicalDeviceImageFormatProperties2) \
  X(vkGetPhysicalDeviceImageFormatProperties2KHR) X(vkGetPhysicalDeviceMemoryProperties) \
  X(vkGetPhysicalDeviceMemoryProperties2) X(vkGetPhysicalDeviceMemoryProperties2KHR) \
  X(vkGetPhysicalDeviceFragmentShadingRatesKHR) X(vkGetPhysicalDeviceMultisamplePropertiesEXT)
#define STAND_IN_DEVICE_FUNCTIONS(X) \
  X(vkDestroyDevice) X(vkCreateImage) X(vkDestroyImage) X(vkCreateImageView) X(vkCreatePipelineLayout) \
  X(vkCreateShaderModule) X(vkCreateBuffer) X(vkCmdCopyBufferToImage) X(vkCmdCopyImageToBuffer) X(vkCmdCopyImage) \
  X(vkCmdCopyBufferToImage2) X(vkCmdCopyImageToBuffer2) X(vkCmdCopyImage2) X(vkCmdCopyBufferToImage2KHR) \
  X(vkCmdCopyImageToBuffer2KHR) X(vkCmdCopyImage2KHR) X(vkAllocateMemory) X(vkFreeMemory) X(vkMapMemory) \
  X(vkUnmapMemory) X(vkCreateDescriptorSetLayout) X(vkGetBufferMemoryRequirements) \
  X(vkGetBufferMemoryRequirements2) X(vkGetBufferMemoryRequirements2KHR) X(vkGetImageMemoryRequirements) \
  X(vkGetImageMemoryRequirements2) X(vkGetImageMemoryRequirements2KHR) X(vkGetDeviceBufferMemoryRequirements) \
  X(vkGetDeviceBufferMemoryRequirementsKHR) X(vkGetDeviceImageMemoryRequirements) \
  X(vkGetDeviceImageMemoryRequirementsKHR)
// clang-format on

struct Instance {
  VkInstance handle = nullptr;
  PFN_vkGetInstanceProcAddr below = nullptr;
  Handset handset;
  std::uint32_t android_version = 0;                          ///< The API level's Vulkan version.
  PFN_vkGetPhysicalDeviceFeatures2 host_features2 = nullptr;  ///< Null if the instance may not use it.
  VkResult(VKAPI_PTR* matrix_kinds)(VkPhysicalDevice, std::uint32_t*, void*) = nullptr;  ///< Old headers lack its type.
  STAND_IN_INSTANCE_FUNCTIONS(PHONE_MEMBER)
};

/// A report's memory types. All of them are one type of the host's.
struct ShownMemory {
  VkPhysicalDeviceMemoryProperties properties;
  std::uint32_t host_type;
};

struct Device {
  VkPhysicalDevice gpu = nullptr;
  PFN_vkGetDeviceProcAddr below = nullptr;
  Names lacking;  ///< The extensions and features that the program enabled, and the host lacks.
  VkPhysicalDeviceLimits limits{};
  VkPhysicalDeviceLimits host_limits{};
  std::optional<ShownMemory> memory;

  std::mutex mutex;  ///< Around these three.
  std::set<VkImage> transient_images;
  std::set<VkImage> blank_images;  ///< They stand in for textures that the host cannot decode.
  std::map<VkDeviceMemory, CachedMemory> cached;

  STAND_IN_DEVICE_FUNCTIONS(PHONE_MEMBER)
};

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_proc(VkInstance instance, const char* name);
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_proc(VkDevice handle, const char* name);

std::span<const Hook> ability_hooks();
std::span<const Hook> format_hooks();
std::span<const Hook> memory_type_hooks();
std::span<const Hook> image_hooks();
std::span<const Hook> lack_hooks();
/// Only for a device with a report's memory types.
std::span<const Hook> memory_hooks();

inline bool is_androids_own(std::string_view extension) {
  return extension == "VK_KHR_android_surface" || extension.starts_with("VK_ANDROID_");
}

std::vector<VkExtensionProperties> host_extensions(VkPhysicalDevice gpu);
std::vector<VkExtensionProperties> shown_extensions(VkPhysicalDevice gpu);
bool lists(const std::vector<VkExtensionProperties>& extensions, std::string_view name);
/// Turns the host's members of a feature struct into the phone's.
void show_features(const Instance& instance, VkStructureType structure, VkBool32* members);
VkPhysicalDeviceProperties shown_properties(VkPhysicalDevice gpu);
std::optional<ShownMemory> shown_memory(VkPhysicalDevice gpu);

/// Notes that the program used something that only the phone has. Gives the result for the call to fail with.
VkResult host_lacks(const std::string& what);
/// For a command that the host cannot carry out: one that only notes its use. Otherwise null.
PFN_vkVoidFunction missing_command(const Device& device, std::string_view name);

}  // namespace phone::stand_in
