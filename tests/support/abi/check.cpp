// A program of its own, so that it can be built for other processors. A driver made of real C structs, which the
// compiler lays out, must be read as the generated offsets say. The structs that old headers lack are declared here.
#include <cstdio>
#include <vkeel/boot/detail/query.hpp>
#include <vkeel/core/detail/feature_traits.hpp>
#include <vkeel/core/features.hpp>
#include <vkeel/support/detail/lineage.hpp>
#include <vkeel/support/need.hpp>
#include <vkeel/support/profile_check.hpp>
#include <vkeel/support/profiles/android_17.hpp>

#include "../devices.hpp"

namespace {

namespace need = vkeel::need;

struct Vulkan14Features {
  std::uint32_t sType;
  void* pNext;
  VkBool32 others[20];
  VkBool32 push_descriptor;
};
struct HostImageCopyProperties {
  std::uint32_t sType;
  void* pNext;
  std::uint32_t source_count;
  void* sources;
  std::uint32_t target_count;
  void* targets;
  std::uint8_t uuid[16];
  VkBool32 identical;
};

template <class Visit>
void each_link(void* head, const Visit& visit) {
  for (void* link = head; link != nullptr; link = static_cast<VkBaseOutStructure*>(link)->pNext) {
    std::uint32_t structure = 0;
    std::memcpy(&structure, link, sizeof structure);
    visit(structure, link);
  }
}

VKAPI_ATTR void VKAPI_CALL get_features(VkPhysicalDevice /*device*/, VkPhysicalDeviceFeatures2* head) {
  each_link(head, [](std::uint32_t structure, void* link) {
    auto* members = reinterpret_cast<VkBool32*>(static_cast<VkBaseOutStructure*>(link) + 1);
    for (std::size_t i = 0; i < vkeel::detail::feature_count(structure); ++i) members[i] = VK_TRUE;
    if (structure == 55) static_cast<Vulkan14Features*>(link)->push_descriptor = VK_FALSE;
  });
  head->features.shaderInt16 = VK_FALSE;
}

void fill(VkPhysicalDeviceLimits& limits) {
  // Generous in all that Android 17 asks, by the direction of each limit.
  std::memset(&limits, 0x7F, sizeof limits);
  limits.bufferImageGranularity = limits.minTexelBufferOffsetAlignment = limits.minUniformBufferOffsetAlignment = 1;
  limits.minStorageBufferOffsetAlignment = limits.nonCoherentAtomSize = limits.minMemoryMapAlignment = 1;
  limits.minTexelOffset = limits.minTexelGatherOffset = -64;
  limits.minInterpolationOffset = limits.viewportBoundsRange[0] = -1e9F;
  limits.pointSizeRange[0] = limits.lineWidthRange[0] = 0;
  limits.pointSizeGranularity = limits.lineWidthGranularity = 0.125F;
  limits.maxDrawIndexedIndexValue = UINT32_MAX;
  limits.optimalBufferCopyOffsetAlignment = 1;
  limits.maxColorAttachments = 3;
  limits.optimalBufferCopyRowPitchAlignment = 128;
}

VKAPI_ATTR void VKAPI_CALL get_properties(VkPhysicalDevice /*device*/, VkPhysicalDeviceProperties2* head) {
  fill(head->properties.limits);
  each_link(head->pNext, [](std::uint32_t structure, void* link) {
    if (structure == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES) {
      static_cast<VkPhysicalDeviceSubgroupProperties*>(link)->supportedStages = VK_SHADER_STAGE_FRAGMENT_BIT;
    } else if (structure == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_PROPERTIES) {
      static_cast<VkPhysicalDeviceMultiviewProperties*>(link)->maxMultiviewViewCount = 6;
      static_cast<VkPhysicalDeviceMultiviewProperties*>(link)->maxMultiviewInstanceIndex = 134217727;
    } else if (structure == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES) {
      static_cast<VkPhysicalDeviceMaintenance3Properties*>(link)->maxMemoryAllocationSize = 5'000'000'000;
    } else if (structure == 1000270001) {
      static_cast<HostImageCopyProperties*>(link)->identical = VK_TRUE;
    }
  });
}

VKAPI_ATTR void VKAPI_CALL get_format(VkPhysicalDevice /*device*/, VkFormat /*format*/, VkFormatProperties* out) {
  *out = {0x7FFFFFFF, 0x7FFFFFFF, 0x7FFFFFFF};
}

constexpr vkeel::ProfileItem more_items[] = {
    need::feature("VkPhysicalDeviceVulkan14Features.pushDescriptor"),
    need::property("optimalBufferCopyRowPitchAlignment", 64),
    need::property("VkPhysicalDeviceVulkan11Properties.maxMemoryAllocationSize", 6'000'000'000),
    need::property("VkPhysicalDeviceVulkan14Properties.identicalMemoryTypeRequirements", true)};
constexpr const vkeel::Profile* parents[] = {&vkeel::profiles::android_17};
constexpr vkeel::Profile more{.name = "more", .items = more_items, .parents = parents};

}  // namespace

int main() {
  vkeel::Capabilities device = test::device_meeting(vkeel::profiles::android_17);
  device.recorded.facts = device.recorded.formats = {};
  std::vector<const vkeel::ProfileItem*> items;
  vkeel::detail::collect_items(more, items);
  VkPhysicalDeviceProperties properties{};
  properties.apiVersion = VK_MAKE_API_VERSION(0, 1, 4, 0);
  record(device, {.format = get_format, .features2 = get_features, .properties2 = get_properties}, properties, items);

  const vkeel::ProfileCheck check = check_profile(device, more);
  std::string found;
  for (const vkeel::ProfileGap& gap : check.unmet)
    found += gap.item.substr(gap.item.rfind('.') + 1) + '=' + gap.found + ' ';
  const std::string expected =
      "pushDescriptor=false optimalBufferCopyRowPitchAlignment=128 maxMemoryAllocationSize=5000000000 "
      "shaderInt16=false "
      "maxColorAttachments=3 ";
  std::printf("%zu-bit, headers %d\nexpected: %s\nfound:    %s\n", 8 * sizeof(void*), VK_HEADER_VERSION,
              expected.c_str(), found.c_str());
  return found == expected && check.unknown.empty() ? 0 : 1;
}
