#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "../text.hpp"
#include "begin.ipp"

namespace vkeel {

VKEEL_INLINE std::string to_string(Version version) {
  std::string text = std::to_string(version.major);
  text.append(".").append(std::to_string(version.minor));
  return version.patch != 0 ? text.append(".").append(std::to_string(version.patch)) : text;
}

}  // namespace vkeel

#include "end.ipp"
