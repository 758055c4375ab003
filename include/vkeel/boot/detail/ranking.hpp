// Lists the GPUs, and puts them in the application's order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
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

[[nodiscard]] inline const char* type_name(vk::PhysicalDeviceType type) {
  switch (type) {
    case vk::PhysicalDeviceType::eDiscreteGpu: return "discrete";
    case vk::PhysicalDeviceType::eIntegratedGpu: return "integrated";
    case vk::PhysicalDeviceType::eVirtualGpu: return "virtual";
    case vk::PhysicalDeviceType::eCpu: return "software";
    default: return "other";
  }
}

inline void apply_selection(Candidate& gpu, const Selection& select) {
  if (lower_case(gpu.name).find(lower_case(select.name)) == std::string::npos) {
    note(gpu.reasons, {"selection", "name", select.name, gpu.name}, {"\"", select.name, "\" in its name"});
  }
  if (select.index && *select.index != gpu.index)
    note(gpu.reasons, {"selection", "index", *select.index, gpu.index}, {"the chosen index ", *select.index});
  if (select.only_type && *select.only_type != gpu.properties.deviceType) {
    const char* needed = type_name(*select.only_type);
    const char* found = type_name(gpu.properties.deviceType);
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

inline constexpr int preferred_rank = 5;
inline constexpr int software_rank = 0;

[[nodiscard]] inline int type_rank(vk::PhysicalDeviceType type, const Selection& select) {
  if (type == select.preferred_type) return preferred_rank;
  switch (type) {
    case vk::PhysicalDeviceType::eDiscreteGpu: return 4;
    case vk::PhysicalDeviceType::eIntegratedGpu: return 3;
    case vk::PhysicalDeviceType::eVirtualGpu: return 2;
    case vk::PhysicalDeviceType::eCpu: return software_rank;
    default: return 1;
  }
}

[[nodiscard]] inline bool ranks_above(const Candidate& a, const Candidate& b, const ContextOptions& options) {
  const Selection& select = options.select;
  if (a.suitable() != b.suitable()) return a.suitable();
  if (a.score != b.score) return a.score > b.score;
  const int first = type_rank(a.properties.deviceType, select);
  const int second = type_rank(b.properties.deviceType, select);
  const auto outweighs_tier = [](int rank) { return rank == preferred_rank || rank == software_rank; };
  const bool type_decides = first != second && (outweighs_tier(first) || outweighs_tier(second));
  if (!type_decides && a.enabled.tier != b.enabled.tier) return a.enabled.tier < b.enabled.tier;
  if (first != second) return first > second;
  return !is_layered(a) && is_layered(b) && quirks_of(b, options).has(Quirk::layered_driver_comes_first);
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

/// An assignment, in a third of the code that the compiler would write for one.
inline void put(Candidate& place, Candidate&& gpu) {
  std::destroy_at(&place);
  std::construct_at(&place, std::move(gpu));
}

[[nodiscard]] inline Result<std::vector<Candidate>> rank(const Instance& instance,
                                                         const std::vector<VkPhysicalDevice>& handles,
                                                         const ContextOptions& options, VkSurfaceKHR surface) {
  std::vector<Candidate> ranked(handles.size());
  Result<> judged;
  bool is_every_gpu_unanswered = true;
  for (std::uint32_t index = 0; index < handles.size(); ++index) {
    Candidate& gpu = ranked[index];
    // A failure that passes should not cost a GPU.
    for (int attempt = 0; attempt == 0 || (attempt == 1 && !judged); ++attempt) {
      put(gpu, describe(instance, handles[index], options.system));
      gpu.index = index;
      judged = judge(instance, gpu, options, surface);
    }
    if (!judged)
      note(gpu.reasons, {"driver_failed", "", "", result_name(judged.error().result())},
           {"a working driver (", judged.error().message(), ")"});
    is_every_gpu_unanswered =
        is_every_gpu_unanswered && !judged &&
        (judged.error().code() == ErrorCode::out_of_memory || judged.error().result() == VK_ERROR_SURFACE_LOST_KHR);
    apply_selection(gpu, options.select);
    for (std::size_t i = index; i > 0 && ranks_above(ranked[i], ranked[i - 1], options); --i) {
      Candidate better = std::move(ranked[i]);
      put(ranked[i], std::move(ranked[i - 1]));
      put(ranked[i - 1], std::move(better));
    }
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
    refusal.gpus[gpu.index] = gpu.identity;
    const std::size_t first = refusal.reasons.size();
    note_all(refusal.reasons, gpu.reasons);
    attribute(std::span{refusal.reasons}.subspan(first), gpu.name, gpu.index);
  }
  return error_for(std::move(refusal), cause != nullptr ? cause->message() : message);
}

}  // namespace vkeel::detail
