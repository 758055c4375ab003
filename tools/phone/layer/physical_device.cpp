// What the GPU looks like through Android: its version, its extensions and their features.
#include "back.hpp"

namespace phone {
namespace {

struct Summary {
  VkStructureType type;
  std::uint32_t version;
  std::size_t members;
};
constexpr Summary summaries[] = {
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, VK_API_VERSION_1_2, 12},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, VK_API_VERSION_1_2, 47},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, VK_API_VERSION_1_3, 15},
    {static_cast<VkStructureType>(55), VK_MAKE_API_VERSION(0, 1, 4, 0), 21},
};

void disguise(VkPhysicalDeviceProperties& properties) {
  properties.apiVersion =
      std::min(properties.apiVersion, current_personality().version() | (properties.apiVersion & 0xFFFU));
}

VKAPI_ATTR void VKAPI_CALL get_properties(VkPhysicalDevice gpu, VkPhysicalDeviceProperties* properties) {
  Registry<Instance>::of(gpu).vkGetPhysicalDeviceProperties(gpu, properties);
  disguise(*properties);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL get_properties2(VkPhysicalDevice gpu, VkPhysicalDeviceProperties2* properties) {
  (Registry<Instance>::of(gpu).*Next)(gpu, properties);
  disguise(properties->properties);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL get_features2(VkPhysicalDevice gpu, VkPhysicalDeviceFeatures2* features) {
  (Registry<Instance>::of(gpu).*Next)(gpu, features);
  const Personality android = current_personality();
  for (const Summary& summary : summaries) {
    auto* head = find_in_chain<VkBaseOutStructure>(features->pNext, summary.type);
    if (head != nullptr && summary.version > android.version())
      std::memset(head + 1, 0, summary.members * sizeof(VkBool32));
  }
  if (auto* maintenance = find_in_chain<VkPhysicalDeviceSwapchainMaintenance1FeaturesEXT>(
          features->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SWAPCHAIN_MAINTENANCE_1_FEATURES_EXT)) {
    maintenance->swapchainMaintenance1 =
        static_cast<VkBool32>(std::ranges::count(android.device_extensions(), "VK_EXT_swapchain_maintenance1"));
  }
  for (const FeedbackExtension& each : feedback_extensions) {
    auto* head = find_in_chain<VkBaseOutStructure>(features->pNext, each.features);
    for (unsigned i = 0; head != nullptr && i < each.supported + each.unsupported; ++i) {
      reinterpret_cast<VkBool32*>(head + 1)[i] = i < each.supported && android.offers(each.name);
    }
  }
}

VKAPI_ATTR VkResult VKAPI_CALL list_extensions(VkPhysicalDevice gpu, const char* layer, std::uint32_t* count,
                                               VkExtensionProperties* out) {
  const auto below = Registry<Instance>::of(gpu).vkEnumerateDeviceExtensionProperties;
  if (layer != nullptr && *layer != '\0') return below(gpu, layer, count, out);
  std::vector<VkExtensionProperties> list;
  const VkResult result =
      ask(list, [&](std::uint32_t* size, VkExtensionProperties* data) { return below(gpu, nullptr, size, data); });
  if (result < 0) return result;
  replace_window_system(list, current_personality().device_extensions());
  return answer(list, count, out);
}

}  // namespace

bool is_window_system(std::string_view extension) {
  constexpr std::string_view parts[] = {"surface",      "swapchain",   "_present",      "display",     "full_screen",
                                        "hdr_metadata", "low_latency", "buffer_marker", "device_fault"};
  return std::ranges::any_of(parts,
                             [&](std::string_view part) { return extension.find(part) != std::string_view::npos; });
}

void replace_window_system(std::vector<VkExtensionProperties>& list, const std::vector<std::string>& phones) {
  std::erase_if(list, [&](const VkExtensionProperties& each) {
    return is_window_system(each.extensionName) ||
           std::ranges::count(phones, std::string_view{each.extensionName}) != 0;
  });
  for (const std::string& name : phones) {
    VkExtensionProperties& added = list.emplace_back();
    name.copy(added.extensionName, sizeof added.extensionName - 1);
    added.specVersion = 1;
    if (name == VK_KHR_SURFACE_EXTENSION_NAME) added.specVersion = VK_KHR_SURFACE_SPEC_VERSION;
    if (name == "VK_KHR_android_surface") added.specVersion = 6;
    if (name == "VK_EXT_present_timing") added.specVersion = 3;
    if (name == VK_KHR_SWAPCHAIN_EXTENSION_NAME) added.specVersion = current_personality().swapchain_revision();
  }
}

bool is_beyond(VkStructureType features, std::uint32_t version) {
  return std::ranges::any_of(summaries,
                             [&](const Summary& each) { return each.type == features && each.version > version; });
}

std::span<const Hook> physical_device_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkGetPhysicalDeviceProperties, get_properties),
      PHONE_HOOK(vkGetPhysicalDeviceProperties2, get_properties2<&Instance::vkGetPhysicalDeviceProperties2>),
      PHONE_HOOK(vkGetPhysicalDeviceProperties2KHR, get_properties2<&Instance::vkGetPhysicalDeviceProperties2KHR>),
      PHONE_HOOK(vkGetPhysicalDeviceFeatures2, get_features2<&Instance::vkGetPhysicalDeviceFeatures2>),
      PHONE_HOOK(vkGetPhysicalDeviceFeatures2KHR, get_features2<&Instance::vkGetPhysicalDeviceFeatures2KHR>),
      PHONE_HOOK(vkEnumerateDeviceExtensionProperties, list_extensions),
  };
  return hooks;
}

}  // namespace phone
