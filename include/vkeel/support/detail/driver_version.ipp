#pragma once

#include <array>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/strings.hpp"
#include "../driver_version.hpp"
#include "fact.hpp"
#include "mesa.hpp"

namespace vkeel {

VKEEL_INLINE std::string to_string(const DriverVersion& version) {
  if (version.opaque != 0) return "early build " + detail::hex(version.opaque);
  std::string text = std::to_string(version.major);
  for (const std::uint32_t part : {version.minor, version.patch}) text.append(".").append(std::to_string(part));
  return version.build == 0 ? text : text.append(".").append(std::to_string(version.build));
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
