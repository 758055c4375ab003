// The memory types and heaps in a device report, which the library's reader passes over.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>

namespace phone {

/// The Vulkan Hardware Database's reports and vkjson have them. Throws `std::runtime_error` if they make no sense.
inline std::optional<VkPhysicalDeviceMemoryProperties> reported_memory(const nlohmann::json& report,
                                                                       const std::string& file) {
  using Json = nlohmann::json;
  const Json::json_pointer place{report.contains("devices") ? "/devices/0/memory" : "/memory"};
  if (!report.contains(place / "memoryTypes") || report.at(place / "memoryTypes").empty()) return std::nullopt;
  const auto require = [&](bool holds, const std::string& what) {
    if (!holds) throw std::runtime_error{file + ": " + place.to_string() + ": " + what};
  };
  const auto list = [&](const char* key, std::size_t most) -> const Json& {
    require(report.contains(place / key) && report.at(place / key).is_array() && report.at(place / key).size() <= most,
            std::string{key} + " must be a list of at most " + std::to_string(most));
    return report.at(place / key);
  };
  // vkjson writes whole numbers as reals, and both write sizes as hexadecimal text.
  const auto number = [&](const Json& entry, const char* key) -> std::uint64_t {
    const Json value = entry.contains(key) ? entry.at(key) : Json{};
    if (value.is_number() && value >= 0 && value < 1e19) return value.get<std::uint64_t>();
    const std::string text = value.is_string() ? value.get<std::string>() : "";
    char* end = nullptr;
    const std::uint64_t read = std::strtoull(text.c_str(), &end, 0);
    require(!text.empty() && *end == '\0', std::string{key} + " must be a whole number");
    return read;
  };

  VkPhysicalDeviceMemoryProperties memory{};
  for (const Json& heap : list("memoryHeaps", VK_MAX_MEMORY_HEAPS))
    memory.memoryHeaps[memory.memoryHeapCount++] = {number(heap, "size"), static_cast<VkFlags>(number(heap, "flags"))};
  for (const Json& type : list("memoryTypes", VK_MAX_MEMORY_TYPES)) {
    require(number(type, "heapIndex") < memory.memoryHeapCount, "a heapIndex names no heap");
    memory.memoryTypes[memory.memoryTypeCount++] = {static_cast<VkFlags>(number(type, "propertyFlags")),
                                                    static_cast<std::uint32_t>(number(type, "heapIndex"))};
  }
  return memory;
}

}  // namespace phone
