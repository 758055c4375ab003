// Lists the GPUs, and puts them in the application's order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gpu_judge.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel::detail {

[[nodiscard]] VKEEL_COLD inline std::string lower_case(std::string name) {
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return name;
}

[[nodiscard]] VKEEL_COLD inline const char* type_name(vk::PhysicalDeviceType type) {
  switch (type) {
    case vk::PhysicalDeviceType::eDiscreteGpu: return "discrete";
    case vk::PhysicalDeviceType::eIntegratedGpu: return "integrated";
    case vk::PhysicalDeviceType::eVirtualGpu: return "virtual";
    case vk::PhysicalDeviceType::eCpu: return "software";
    default: return "other";
  }
}

VKEEL_COLD inline void apply_selection(Candidate& gpu, const Selection& select) {
  if (lower_case(gpu.name).find(lower_case(select.name)) == std::string::npos) {
    gpu.lacks.push_back(text({"\"", select.name, "\" in its name"}));
  }
  if (select.index && *select.index != gpu.index) gpu.lacks.push_back(text({"the chosen index ", *select.index}));
  if (select.only_type && *select.only_type != gpu.properties.deviceType) {
    gpu.lacks.push_back(
        text({"the chosen type ", type_name(*select.only_type), " (is ", type_name(gpu.properties.deviceType), ")"}));
  }
  if (!select.score || !gpu.suitable()) return;
  const std::optional<int> score = select.score(gpu);
  gpu.score = score.value_or(0);
  if (!score) append(gpu.lacks, "the approval of the application's score function");
}

inline constexpr int preferred_rank = 5;
inline constexpr int software_rank = 0;

[[nodiscard]] VKEEL_COLD inline int type_rank(vk::PhysicalDeviceType type, const Selection& select) {
  if (type == select.preferred_type) return preferred_rank;
  switch (type) {
    case vk::PhysicalDeviceType::eDiscreteGpu: return 4;
    case vk::PhysicalDeviceType::eIntegratedGpu: return 3;
    case vk::PhysicalDeviceType::eVirtualGpu: return 2;
    case vk::PhysicalDeviceType::eCpu: return software_rank;
    default: return 1;
  }
}

[[nodiscard]] VKEEL_COLD inline bool ranks_above(const Candidate& a, const Candidate& b, const Selection& select) {
  if (a.suitable() != b.suitable()) return a.suitable();
  if (a.score != b.score) return a.score > b.score;
  const int first = type_rank(a.properties.deviceType, select);
  const int second = type_rank(b.properties.deviceType, select);
  const auto outweighs_tier = [](int rank) { return rank == preferred_rank || rank == software_rank; };
  const bool type_decides = first != second && (outweighs_tier(first) || outweighs_tier(second));
  if (!type_decides && a.enabled.tier != b.enabled.tier) return a.enabled.tier < b.enabled.tier;
  return first > second;
}

/// The feature mistakes that would otherwise surface as a validation error or a failed `vkCreateDevice`.
[[nodiscard]] VKEEL_COLD inline Result<> check_features(const DeviceOptions& options) {
  for (const void* next = options.next; next != nullptr;) {
    VkBaseInStructure link;
    std::memcpy(&link, next, sizeof link);
    next = link.pNext;
    const std::string name = feature_text(static_cast<std::uint32_t>(link.sType), &FeatureRow::name);
    if (name.empty()) continue;
    return refusal(
        ErrorCode::invalid_argument,
        {"device.next holds VkPhysicalDevice", name, name == "Features" ? "2" : "",
         ", which may not share a chain with the VkPhysicalDeviceFeatures2 and VkPhysicalDeviceVulkan1xFeatures "
         "that vkeel adds; put it in device.features, where they are merged"});
  }
  for (const Feature feature : features_of_interest(options, false)) {
    if (feature.structure() == 0) return refusal(ErrorCode::invalid_argument, {"a feature struct's sType is not set"});
  }
  return {};
}

[[nodiscard]] VKEEL_COLD inline Result<std::vector<VkPhysicalDevice>> list_gpus(const Instance& instance) {
  std::vector<VkPhysicalDevice> handles(16);
  const VkResult result = enumerate(handles, [&](std::uint32_t* count, VkPhysicalDevice* data) {
    return instance.dispatch().vkEnumeratePhysicalDevices(raw(instance.handle()), count, data);
  });
  // With no GPU, Android's loader lists none and the desktop's fails to initialise.
  if (result < 0 && result != VK_ERROR_INITIALIZATION_FAILED) return call_failed("vkEnumeratePhysicalDevices", result);
  if (handles.empty()) return Error{ErrorCode::no_device, "Vulkan is installed, but it lists no GPU", result};
  return handles;
}

[[nodiscard]] VKEEL_COLD inline Result<std::vector<Candidate>> rank(const Instance& instance,
                                                                    const std::vector<VkPhysicalDevice>& handles,
                                                                    const ContextOptions& options,
                                                                    VkSurfaceKHR surface) {
  std::vector<Candidate> ranked(handles.size());
  for (std::uint32_t index = 0; index < handles.size(); ++index) {
    Candidate& gpu = ranked[index] = describe(instance, handles[index], options.system);
    gpu.index = index;
    if (const auto judged = judge(instance, gpu, options, surface); !judged) {
      // One broken driver must not hide the others, but these two failures are not the GPU's.
      const Error& error = judged.error();
      if (error.code() == ErrorCode::out_of_memory || error.result() == VK_ERROR_SURFACE_LOST_KHR) return error;
      gpu.lacks.push_back(text({"a working driver (", error.message(), ")"}));
    }
    apply_selection(gpu, options.select);
    for (std::size_t i = index; i > 0 && ranks_above(ranked[i], ranked[i - 1], options.select); --i) {
      std::swap(ranked[i], ranked[i - 1]);
    }
  }
  return ranked;
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
