// A UTF-8 path as the operating system takes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "../../core/detail/failure.hpp"

namespace vkeel::detail {

#if defined(_WIN32)
using NativePath = std::wstring;
#else
using NativePath = std::string;
#endif

/// `action` is a verb for the error. Only Windows needs valid UTF-8: other systems take the bytes as they are.
[[nodiscard]] inline Result<NativePath> native_path(const char* action, std::string_view path) {
  const auto refuse = [&](const char* why) {
    return refusal(ErrorCode::file_failed, {"cannot ", action, " ", printable(path), ": the path ", why});
  };
  if (path.find('\0') != std::string_view::npos) return refuse("has a null character");
#if defined(_WIN32)
  // std::filesystem's conversions throw on text that is not valid, in both directions.
  NativePath wide;
  for (std::string_view rest = path; !rest.empty();) {
    std::uint32_t code = 0;
    const std::size_t length = decode_utf8(rest, code);
    if (length == 0) return refuse("is not UTF-8");
    rest.remove_prefix(length);
    if (code > 0xFFFF) {
      wide += static_cast<wchar_t>(0xD800U + ((code - 0x10000U) >> 10U));
      code = 0xDC00U + (code & 0x3FFU);
    }
    wide += static_cast<wchar_t>(code);
  }
  return wide;
#else
  return NativePath{path};
#endif
}

}  // namespace vkeel::detail
