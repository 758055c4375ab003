// What reading a profile and reading a report share. It needs nlohmann/json 3.11, and throws nothing.
#pragma once

#include <cstddef>
#include <iterator>

namespace vkeel {

/// Input beyond these is refused before it is parsed.
inline constexpr std::size_t largest_json = std::size_t{64} << 20U;
inline constexpr std::size_t deepest_json = 64;

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION  // Released programs may count on these.
#include "detail/json_parsing.hpp"
#endif
