// Building and taking apart the text of messages and tables.
#pragma once

#include <vulkan/vulkan_core.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../version.hpp"

namespace vkeel::detail {

/// One part of a message. Messages are joined by a single non-template function, which keeps programs small.
class Piece {
 public:
  Piece(const char* text) : Piece(std::string_view{text}) {}
  Piece(std::string_view text) : letters_(text.data()), size_(text.size()) {}
  Piece(const std::string& text) : Piece(std::string_view{text}) {}
  Piece(Version version) : number_(version.packed()), size_(is_version) {}
  template <std::integral T>
  Piece(T number) : number_(static_cast<long long>(number)), size_(is_number) {}

  void append_to(std::string& out) const;

 private:
  // A call fills in each piece, so a piece is kept to two words.
  static constexpr std::size_t is_number = ~std::size_t{0};
  static constexpr std::size_t is_version = is_number - 1;

  union {
    const char* letters_;  // NOLINT(readability-identifier-naming): it is private.
    long long number_;     // NOLINT(readability-identifier-naming)
  };
  std::size_t size_;
};

[[nodiscard]] std::string text(std::initializer_list<Piece> pieces);

[[nodiscard]] std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// The length of the UTF-8 sequence that the text starts with, and its code point; 0 if it is not one.
std::size_t decode_utf8(std::string_view text, std::uint32_t& code);

/// Text from a driver or a file, fit for one line of a terminal or a report. Any language stays as it is. Control
/// characters, those that turn the direction of text, and bytes that are not UTF-8 become escapes such as \u001b.
[[nodiscard]] std::string printable(std::string_view text);

/// Removes and returns everything up to the next separator.
constexpr std::string_view take(std::string_view& rest, char separator) {
  const std::size_t end = rest.find(separator);
  const std::string_view head = rest.substr(0, end);
  rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + 1);
  return head;
}

/// Removes and returns at most so many bytes: whole words if there are any, or else whole characters of UTF-8.
constexpr std::string_view take_at_most(std::string_view& rest, std::size_t most) {
  std::size_t size = rest.size();
  if (size > most) {
    size = rest.substr(0, most).find_last_of(" \n") + 1;
    for (std::size_t end = most; size == 0 && end > 0; --end) size = (rest[end] & 0xC0) == 0x80 ? 0 : end;
    if (size == 0) size = most;
  }
  const std::string_view head = rest.substr(0, size);
  rest.remove_prefix(size);
  return head;
}

/// Removes a file's heading and the line "KEY NUMBER" after it. Returns nothing if either is wrong.
constexpr std::optional<std::uint32_t> take_count(std::string_view& rest, std::string_view heading,
                                                  std::string_view key) {
  if (take(rest, '\n') != heading || take(rest, ' ') != key) return std::nullopt;
  const std::string_view digits = take(rest, '\n');
  if (digits.empty() || digits.size() > 9 || digits.find_first_not_of("0123456789") < digits.size())
    return std::nullopt;
  std::uint32_t count = 0;
  for (const char digit : digits) count = 10 * count + static_cast<std::uint32_t>(digit - '0');
  return count;
}

/// The same text for the same model of GPU and the same driver.
[[nodiscard]] inline std::string driver_key(const VkPhysicalDeviceProperties& gpu) {
  return text({gpu.vendorID, " ", gpu.deviceID, " ", gpu.driverVersion});
}

/// The version in a table term such as "1.2".
[[nodiscard]] constexpr std::optional<Version> version_term(std::string_view term) {
  if (term.size() != 3 || term[1] != '.') return std::nullopt;
  return Version{static_cast<std::uint32_t>(term[0] - '0'), static_cast<std::uint32_t>(term[2] - '0')};
}

[[nodiscard]] bool contains(const std::vector<std::string>& names, std::string_view name);

[[nodiscard]] std::vector<const char*> c_strings(const std::vector<std::string>& names);

[[nodiscard]] std::string hex(std::uint64_t number);

void add_once(std::vector<std::string>& names, std::string_view name);

/// The text in one of Vulkan's fixed-size name fields, which a driver may fail to terminate.
template <std::size_t Size>
[[nodiscard]] constexpr std::string_view field_text(const char (&field)[Size]) {
  const std::string_view whole{field, Size};
  return whole.substr(0, whole.find('\0'));
}

[[nodiscard]] std::string result_name(VkResult result);

}  // namespace vkeel::detail

#ifndef VKEEL_SEPARATE_COMPILATION
#include "strings.ipp"
#endif
