// The GPU's properties, features and extensions.
#include <vkeel/support/detail/providers.hpp>

#include "stage.hpp"

namespace phone::stand_in {
namespace {

VKAPI_ATTR void VKAPI_CALL properties1(VkPhysicalDevice gpu, VkPhysicalDeviceProperties* out) {
  *out = shown_properties(gpu);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL properties2(VkPhysicalDevice gpu, VkPhysicalDeviceProperties2* out) {
  const Instance& instance = Registry<Instance>::of(gpu);
  (instance.*Next)(gpu, out);
  instance.handset.show_properties(*out);
}

VKAPI_ATTR void VKAPI_CALL features1(VkPhysicalDevice gpu, VkPhysicalDeviceFeatures* out) {
  const Instance& instance = Registry<Instance>::of(gpu);
  instance.vkGetPhysicalDeviceFeatures(gpu, out);
  show_features(instance, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &out->robustBufferAccess);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL features2(VkPhysicalDevice gpu, VkPhysicalDeviceFeatures2* out) {
  const Instance& instance = Registry<Instance>::of(gpu);
  (instance.*Next)(gpu, out);
  for (auto* link = reinterpret_cast<VkBaseOutStructure*>(out); link != nullptr; link = link->pNext)
    show_features(instance, link->sType, reinterpret_cast<VkBool32*>(link + 1));
}

VKAPI_ATTR VkResult VKAPI_CALL extensions_of(VkPhysicalDevice gpu, const char* layer, std::uint32_t* count,
                                             VkExtensionProperties* out) {
  if (layer == nullptr || *layer == '\0') return answer(shown_extensions(gpu), count, out);
  return Registry<Instance>::of(gpu).vkEnumerateDeviceExtensionProperties(gpu, layer, count, out);
}

// A program may ask these three of any GPU that lists their extension. Where the host lacks it, they give the least.

VKAPI_ATTR VkResult VKAPI_CALL shading_rates(VkPhysicalDevice gpu, std::uint32_t* count,
                                             VkPhysicalDeviceFragmentShadingRateKHR* out) {
  if (lists(host_extensions(gpu), "VK_KHR_fragment_shading_rate"))
    return Registry<Instance>::of(gpu).vkGetPhysicalDeviceFragmentShadingRatesKHR(gpu, count, out);
  return answer(std::vector{VkExtent2D{1, 1}}, count, out, [](auto& rate, VkExtent2D size) {
    rate.sampleCounts = ~0U;
    rate.fragmentSize = size;
  });
}

VKAPI_ATTR void VKAPI_CALL sample_grid(VkPhysicalDevice gpu, VkSampleCountFlagBits samples,
                                       VkMultisamplePropertiesEXT* out) {
  out->maxSampleLocationGridSize = {1, 1};
  if (lists(host_extensions(gpu), "VK_EXT_sample_locations"))
    Registry<Instance>::of(gpu).vkGetPhysicalDeviceMultisamplePropertiesEXT(gpu, samples, out);
}

VKAPI_ATTR VkResult VKAPI_CALL matrix_kinds(VkPhysicalDevice gpu, std::uint32_t* count, void* out) {
  const auto hosts = Registry<Instance>::of(gpu).matrix_kinds;
  if (hosts != nullptr && lists(host_extensions(gpu), "VK_KHR_cooperative_matrix")) return hosts(gpu, count, out);
  *count = 0;
  return VK_SUCCESS;
}

}  // namespace

bool lists(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
  return std::ranges::any_of(extensions, [&](const VkExtensionProperties& each) { return each.extensionName == name; });
}

std::vector<VkExtensionProperties> host_extensions(VkPhysicalDevice gpu) {
  std::vector<VkExtensionProperties> list;
  ask(list, [&](std::uint32_t* count, VkExtensionProperties* data) {
    return Registry<Instance>::of(gpu).vkEnumerateDeviceExtensionProperties(gpu, nullptr, count, data);
  });
  return list;
}

// What belongs to the window system is only ever hidden here, since the API level and the script decide on it.

std::vector<VkExtensionProperties> shown_extensions(VkPhysicalDevice gpu) {
  const Handset& handset = Registry<Instance>::of(gpu).handset;
  const std::vector<std::string> names = handset.extensions();
  std::vector list = host_extensions(gpu);
  std::erase_if(list, [&](const VkExtensionProperties& each) {
    return handset.has_report() && std::ranges::count(names, std::string_view{each.extensionName}) == 0;
  });
  for (const std::string& name : names) {
    if (is_window_system(name) || lists(list, name)) continue;
    VkExtensionProperties& added = list.emplace_back();
    name.copy(added.extensionName, sizeof added.extensionName - 1);
    added.specVersion = 1;
  }
  return list;
}

void show_features(const Instance& instance, VkStructureType structure, VkBool32* members) {
  const auto type = static_cast<std::uint32_t>(structure);
  if (is_beyond(structure, instance.android_version)) return;
  const std::vector<VkBool32> below{members, members + vkeel::detail::feature_count(type)};
  instance.handset.show_features(structure, members);
  const std::string name = vkeel::detail::feature_text(type, &vkeel::detail::FeatureRow::name);
  if (!name.starts_with("Present") && !name.starts_with("Swapchain")) return;
  for (std::size_t i = 0; i < below.size(); ++i) members[i] &= below[i];
}

VkPhysicalDeviceProperties shown_properties(VkPhysicalDevice gpu) {
  const Instance& instance = Registry<Instance>::of(gpu);
  auto all = with_type<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
  instance.vkGetPhysicalDeviceProperties(gpu, &all.properties);
  instance.handset.show_properties(all);
  return all.properties;
}

std::span<const Hook> ability_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkGetPhysicalDeviceProperties, properties1),
      PHONE_HOOK(vkGetPhysicalDeviceProperties2, properties2<&Instance::vkGetPhysicalDeviceProperties2>),
      PHONE_HOOK(vkGetPhysicalDeviceProperties2KHR, properties2<&Instance::vkGetPhysicalDeviceProperties2KHR>),
      PHONE_HOOK(vkGetPhysicalDeviceFeatures, features1),
      PHONE_HOOK(vkGetPhysicalDeviceFeatures2, features2<&Instance::vkGetPhysicalDeviceFeatures2>),
      PHONE_HOOK(vkGetPhysicalDeviceFeatures2KHR, features2<&Instance::vkGetPhysicalDeviceFeatures2KHR>),
      PHONE_HOOK(vkEnumerateDeviceExtensionProperties, extensions_of),
      PHONE_HOOK(vkGetPhysicalDeviceFragmentShadingRatesKHR, shading_rates, "VK_KHR_fragment_shading_rate"),
      PHONE_HOOK(vkGetPhysicalDeviceMultisamplePropertiesEXT, sample_grid, "VK_EXT_sample_locations"),
      {"vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR", erased(matrix_kinds)},
  };
  return hooks;
}

}  // namespace phone::stand_in
