// Why something was refused or done without, as data: to count, or to put into the player's language.
// docs/reasons.md lists each id, with what its item and values are.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "detail/needs_cpp20.hpp"

namespace vkeel {

/// Why something was refused or done without, as data.
/// A plain value. What does not apply to an id is empty.
struct Reason {
  std::string_view id{};  ///< Such as "extension". It never changes, and its text lasts as long as the program.
  std::string item{};     ///< Such as "VK_KHR_swapchain".
  std::string needed{};   ///< What was asked for. It may be empty.
  std::string found{};    ///< What there is instead. It may be empty.
  std::string text{};     ///< In English, and free to change.
  std::optional<std::uint32_t> gpu{};  ///< Into `Refusal::gpus`, if it is about one.
};

}  // namespace vkeel
