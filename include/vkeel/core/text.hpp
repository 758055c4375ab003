// Building and taking apart the text of messages and tables. Only `to_string` is for users.
#pragma once

#include <vulkan/vulkan_core.h>

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "version.hpp"

namespace vkeel {

/// "1.3", or "1.3.128" when there is a patch number.
[[nodiscard]] inline std::string to_string(Version version) {
  std::string text = std::to_string(version.major);
  text.append(".").append(std::to_string(version.minor));
  return version.patch != 0 ? text.append(".").append(std::to_string(version.patch)) : text;
}

namespace detail {

/// One part of a message. Messages are joined by a single non-template function, which keeps programs small.
class Piece {
 public:
  Piece(const char* text) : borrowed_(text) {}
  Piece(std::string_view text) : borrowed_(text) {}
  Piece(const std::string& text) : borrowed_(text) {}
  Piece(Version version) : number_(version.packed()), kind_(Kind::version) {}
  template <std::integral T>
  Piece(T number) : number_(static_cast<long long>(number)), kind_(Kind::number) {}

  [[nodiscard]] std::size_t least_size() const { return borrowed_.size(); }
  void append_to(std::string& out) const {
    switch (kind_) {
      case Kind::text: out += borrowed_; break;
      case Kind::number: out += std::to_string(number_); break;
      case Kind::version: out += to_string(Version::unpack(static_cast<std::uint32_t>(number_))); break;
    }
  }

 private:
  enum class Kind : unsigned char { text, number, version };
  std::string_view borrowed_;
  long long number_ = 0;
  Kind kind_ = Kind::text;
};

[[nodiscard]] inline std::string text(std::initializer_list<Piece> pieces) {
  std::size_t size = 0;
  for (const Piece& piece : pieces) size += piece.least_size();
  std::string out;
  out.reserve(size);
  for (const Piece& piece : pieces) piece.append_to(out);
  return out;
}

[[nodiscard]] inline std::string join(const std::vector<std::string>& items, std::string_view separator = ", ") {
  std::string out;
  for (const std::string& item : items) {
    if (&item != items.data()) out += separator;
    out += item;
  }
  return out;
}

/// Text from a driver or a file, with each control character made a space, so that it stays on one line.
[[nodiscard]] inline std::string printable(std::string_view text) {
  std::string plain{text};
  for (char& letter : plain) letter = static_cast<unsigned char>(letter) < ' ' || letter == '\x7F' ? ' ' : letter;
  return plain;
}

/// Removes and returns everything up to the next separator.
constexpr std::string_view take(std::string_view& rest, char separator) {
  const std::size_t end = rest.find(separator);
  const std::string_view head = rest.substr(0, end);
  rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + 1);
  return head;
}

/// The version in a table term such as "1.2".
[[nodiscard]] constexpr std::optional<Version> version_term(std::string_view term) {
  if (term.size() != 3 || term[1] != '.') return std::nullopt;
  return Version{static_cast<std::uint32_t>(term[0] - '0'), static_cast<std::uint32_t>(term[2] - '0')};
}

[[nodiscard]] inline bool contains(const std::vector<std::string>& names, std::string_view name) {
  for (const std::string& each : names) {
    if (each == name) return true;
  }
  return false;
}

inline void add_once(std::vector<std::string>& names, std::string_view name) {
  if (!contains(names, name)) names.emplace_back(name);
}

/// The text in one of Vulkan's fixed-size name fields, which a driver may fail to terminate.
template <std::size_t Size>
[[nodiscard]] constexpr std::string_view field_text(const char (&field)[Size]) {
  const std::string_view whole{field, Size};
  return whole.substr(0, whole.find('\0'));
}

[[nodiscard]] inline std::string result_name(VkResult result) {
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

}  // namespace detail
}  // namespace vkeel
