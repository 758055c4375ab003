// Lists the GPUs, and puts them in the application's order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "gpu_judge.hpp"

namespace vkeel::detail {

[[nodiscard]] inline std::string lower_case(std::string name) {
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return name;
}

inline void apply_selection(Candidate& gpu, const Selection& select) {
  if (lower_case(gpu.name).find(lower_case(select.name)) == std::string::npos) {
    note(gpu.reasons, {"selection", "name", select.name, gpu.name}, {"\"", select.name, "\" in its name"});
  }
  if (select.index && *select.index != gpu.index)
    note(gpu.reasons, {"selection", "index", *select.index, gpu.index}, {"the chosen index ", *select.index});
  if (select.only_type && *select.only_type != gpu.properties.deviceType) {
    const char* needed = type_name(static_cast<VkPhysicalDeviceType>(*select.only_type));
    const char* found = type_name(raw_struct(gpu.properties).deviceType);
    note(gpu.reasons, {"selection", "type", needed, found}, {"the chosen type ", needed, " (is ", found, ")"});
  }
  if (select.score && gpu.reasons.empty()) {
    const std::optional<int> score = select.score(gpu);
    gpu.score = score.value_or(0);
    if (!score) note(gpu.reasons, {"selection", "score"}, {"the approval of the application's score function"});
  }
  gpu.lacks = words_of(gpu.reasons);
}

/// A driver on top of another API.
[[nodiscard]] inline bool is_layered(const Candidate& gpu) {
  const std::uint32_t id = gpu.identity.driver_id;  // MoltenVK, Venus and Dozen.
  return id == 14 || id == 22 || id == 23 || contains(gpu.extensions, "VK_MSFT_layered_driver");
}

/// The lower, the better.
[[nodiscard]] inline int type_rank(vk::PhysicalDeviceType type) {
  switch (type) {
    case vk::PhysicalDeviceType::eDiscreteGpu: return 0;
    case vk::PhysicalDeviceType::eIntegratedGpu: return 1;
    case vk::PhysicalDeviceType::eVirtualGpu: return 2;
    default: return 3;
  }
}

/// The best GPU has the lowest key.
[[nodiscard]] inline auto sort_key(const Candidate& gpu, const ContextOptions& options) {
  const vk::PhysicalDeviceType type = gpu.properties.deviceType;
  const bool is_preferred = type == options.select.preferred_type;
  const bool is_software = type == vk::PhysicalDeviceType::eCpu;
  const bool gives_way = is_layered(gpu) && quirks_of(gpu, options).has(Quirk::layered_driver_comes_first);
  return std::tuple{!gpu.suitable(),  -std::int64_t{gpu.score}, !is_preferred, is_software,
                    gpu.enabled.tier, type_rank(type),          gives_way};
}

/// The feature mistakes that would otherwise surface as a validation error or a failed `vkCreateDevice`.
[[nodiscard]] inline Result<> check_features(const DeviceOptions& options) {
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

[[nodiscard]] inline Result<std::vector<VkPhysicalDevice>> list_gpus(const Instance& instance) {
  std::vector<VkPhysicalDevice> handles(16);
  const VkResult result = enumerate(handles, [&](std::uint32_t* count, VkPhysicalDevice* data) {
    return instance.dispatch().vkEnumeratePhysicalDevices(raw(instance.handle()), count, data);
  });
  // With no GPU, Android's loader lists none and the desktop's fails to initialise.
  if (result < 0 && result != VK_ERROR_INITIALIZATION_FAILED) return call_failed("vkEnumeratePhysicalDevices", result);
  std::erase(handles, nullptr);
  if (handles.empty()) return Error{ErrorCode::no_device, "Vulkan is installed, but it lists no GPU", result};
  return handles;
}

inline void note_failure(Candidate& gpu, const Error& error) {
  note(gpu.reasons, {"driver_failed", "", "", result_name(error.result())},
       {"a working driver (", error.message(), ")"});
}

[[nodiscard]] inline Result<std::vector<Candidate>> rank(const Instance& instance,
                                                         const std::vector<VkPhysicalDevice>& handles,
                                                         const ContextOptions& options, VkSurfaceKHR surface) {
  const auto is_better = [&](const Candidate& a, const Candidate& b) {
    return sort_key(a, options) < sort_key(b, options);
  };
  std::vector<Candidate> ranked;
  Result<> judged;
  bool is_every_gpu_unanswered = true;
  for (std::uint32_t index = 0; index < handles.size(); ++index) {
    Candidate gpu;
    judged = judge(instance, handles[index], options, surface, gpu);
    if (!judged) judged = judge(instance, handles[index], options, surface, gpu);  // The failure may pass.
    if (!judged) note_failure(gpu, judged.error());
    is_every_gpu_unanswered =
        is_every_gpu_unanswered && !judged &&
        (judged.error().code() == ErrorCode::out_of_memory || judged.error().result() == VK_ERROR_SURFACE_LOST_KHR);
    gpu.index = index;
    apply_selection(gpu, options.select);
    const auto place = std::ranges::upper_bound(ranked, gpu, is_better);
    ranked.insert(place, std::move(gpu));
  }
  // Then it is the memory or the window that is at fault.
  if (is_every_gpu_unanswered) return judged.error();
  return ranked;
}

/// An error with the identity of each GPU, and all that each lacks.
[[nodiscard]] inline Error refuse_all(const std::vector<Candidate>& ranked, const Error* cause = nullptr) {
  Refusal refusal{cause != nullptr ? cause->code() : ErrorCode::no_suitable_device,
                  cause != nullptr ? cause->result() : VK_SUCCESS,
                  {},
                  std::vector<DeviceIdentity>(ranked.size())};
  std::string message = "no GPU is suitable:";
  for (const Candidate& gpu : ranked) {
    message += text({"\n  GPU ", gpu.index, ", ", gpu.name, ", lacks ", join(gpu.lacks, "; ")});
    for (const Reason& reason : gpu.reasons) {
      if (reason.id == "profile_item") message += text({"\n    ", reason.text});
    }
    refusal.gpus[gpu.index] = gpu.identity;
    const std::size_t first = refusal.reasons.size();
    note_all(refusal.reasons, gpu.reasons);
    attribute(std::span{refusal.reasons}.subspan(first), gpu.name, gpu.index);
  }
  return error_for(std::move(refusal), cause != nullptr ? cause->message() : message);
}

}  // namespace vkeel::detail
