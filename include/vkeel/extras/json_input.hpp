// What reading a profile and reading a report share. It needs nlohmann/json 3.11, and throws nothing.
#pragma once

#include <cstddef>

namespace vkeel {

/// Input beyond these is refused before it can cost much time or memory.
inline constexpr std::size_t largest_json = std::size_t{64} << 20U;
inline constexpr std::size_t deepest_json = 64;           ///< Levels of nesting.
inline constexpr std::size_t most_json_values = 500'000;  ///< A full report has about 10,000.

}  // namespace vkeel
