// A `Reason` explains a refusal or a fallback as data, which you can count in analytics or translate for the player.
// docs/reasons.md lists each id with its item and values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "detail/needs_cpp20.hpp"

namespace vkeel {

/// The machine-readable cause of a refusal or a fallback. Fields that do not apply to the id are empty.
struct Reason {
  std::string_view id{};               ///< A stable id, such as "extension". The string lives as long as the program.
  std::string item{};                  ///< The subject, such as "VK_KHR_swapchain".
  std::string needed{};                ///< The requested value, or empty.
  std::string found{};                 ///< The actual value, or empty.
  std::string text{};                  ///< An English description, which may change between releases.
  std::optional<std::uint32_t> gpu{};  ///< The index in `Refusal::gpus`, if the reason concerns one GPU.
};

}  // namespace vkeel
