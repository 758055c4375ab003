#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "begin.ipp"
#include "strings.hpp"

namespace vkeel::detail {

VKEEL_INLINE void Piece::append_to(std::string& out) const {
  if (size_ == is_number) {
    out += std::to_string(number_);
  } else if (size_ == is_version) {
    out += to_string(Version::unpack(static_cast<std::uint32_t>(number_)));
  } else {
    out.append(letters_, size_);
  }
}

VKEEL_INLINE std::string text(std::initializer_list<Piece> pieces) {
  std::string out;
  for (const Piece& piece : pieces) piece.append_to(out);
  return out;
}

VKEEL_INLINE std::string join(const std::vector<std::string>& items, std::string_view separator) {
  std::string out;
  for (const std::string& item : items) {
    if (&item != items.data()) out += separator;
    out += item;
  }
  return out;
}

VKEEL_INLINE std::size_t decode_utf8(std::string_view text, std::uint32_t& code) {
  code = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(code)));
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  code &= 0x7FU >> length;
  for (const char byte : text.substr(1, length - 1)) {
    if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80U) return 0;
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
  return code < lowest[length] || code > 0x10FFFF || code >> 11U == 0x1B ? 0 : length;
}

VKEEL_INLINE std::string printable(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    std::uint32_t code = 0;
    const std::size_t length = decode_utf8(text, code);
    const bool steers = code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x61C || code == 0x200E ||
                        code == 0x200F || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    if (length != 0 && !steers) {
      plain += text.substr(0, length);
    } else if (length != 0 && code == '\n') {
      plain += "\\n";
    } else {
      plain += "\\u";
      if (length == 0) code = 0xFFFD;
      for (unsigned shift = 16; shift != 0; shift -= 4) plain += "0123456789abcdef"[code >> (shift - 4) & 15U];
    }
    text.remove_prefix(length != 0 ? length : 1);
  }
  return plain;
}

VKEEL_INLINE bool contains(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

VKEEL_INLINE std::vector<const char*> c_strings(const std::vector<std::string>& names) {
  std::vector<const char*> pointers(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) pointers[i] = names[i].c_str();
  return pointers;
}

VKEEL_INLINE std::string hex(std::uint64_t number) {
  char digits[20];
  static_cast<void>(std::snprintf(digits, sizeof digits, "0x%llX", static_cast<unsigned long long>(number)));
  return digits;
}

VKEEL_INLINE void add_once(std::vector<std::string>& names, std::string_view name) {
  if (!contains(names, name)) names.emplace_back(name);
}

VKEEL_INLINE std::string result_name(VkResult result) {
  switch (result) {
    case VK_SUCCESS: return "VK_SUCCESS";
    case VK_NOT_READY: return "VK_NOT_READY";
    case VK_TIMEOUT: return "VK_TIMEOUT";
    case VK_INCOMPLETE: return "VK_INCOMPLETE";
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "VK_ERROR_OUT_OF_HOST_MEMORY";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "VK_ERROR_OUT_OF_DEVICE_MEMORY";
    case VK_ERROR_INITIALIZATION_FAILED: return "VK_ERROR_INITIALIZATION_FAILED";
    case VK_ERROR_DEVICE_LOST: return "VK_ERROR_DEVICE_LOST";
    case VK_ERROR_LAYER_NOT_PRESENT: return "VK_ERROR_LAYER_NOT_PRESENT";
    case VK_ERROR_EXTENSION_NOT_PRESENT: return "VK_ERROR_EXTENSION_NOT_PRESENT";
    case VK_ERROR_FEATURE_NOT_PRESENT: return "VK_ERROR_FEATURE_NOT_PRESENT";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "VK_ERROR_INCOMPATIBLE_DRIVER";
    case VK_ERROR_TOO_MANY_OBJECTS: return "VK_ERROR_TOO_MANY_OBJECTS";
    case VK_ERROR_UNKNOWN: return "VK_ERROR_UNKNOWN";
    case VK_ERROR_SURFACE_LOST_KHR: return "VK_ERROR_SURFACE_LOST_KHR";
    case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR: return "VK_ERROR_NATIVE_WINDOW_IN_USE_KHR";
    case VK_ERROR_OUT_OF_DATE_KHR: return "VK_ERROR_OUT_OF_DATE_KHR";
    default: return text({"VkResult ", static_cast<int>(result)});
  }
}

}  // namespace vkeel::detail

#include "end.ipp"
