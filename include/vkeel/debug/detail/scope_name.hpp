#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace vkeel::detail {

/// A scope's name, copied and cut to 47 bytes.
class ScopeName {
 public:
  /// It must not be null.
  constexpr ScopeName(const char* name = "") {
    std::size_t size = 0;
    while (size < letters_.size() - 1 && name[size] != '\0') ++size;
    while (size > 0 && (static_cast<unsigned char>(name[size]) & 0xC0U) == 0x80U) --size;  // Not inside a character.
    for (std::size_t i = 0; i < size; ++i) letters_[i] = name[i];
  }
  /// It lasts as long as this does.
  [[nodiscard]] constexpr std::string_view text() const { return letters_.data(); }

 private:
  std::array<char, 48> letters_{};
};

}  // namespace vkeel::detail
