// What each tool says to --version.
#pragma once

#include <string>
#include <vkeel/core/detail/strings.hpp>

namespace tools {

inline std::string version_line(const char* tool) {
  constexpr vkeel::Version version = vkeel::library_version;
  return vkeel::detail::text({tool, " ", version.major, ".", version.minor, ".", version.patch});
}

}  // namespace tools
