// Text in any language, by libunistring.
#pragma once

#include <unicase.h>
#include <uniconv.h>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

namespace tools {

/// Takes over what libunistring made.
inline std::string text_from(std::uint8_t* letters, std::size_t size) {
  std::string text{letters, letters + (letters != nullptr ? size : 0)};
  std::free(letters);
  return text;
}

/// As UTF-8. Empty if the bytes are not in that encoding.
inline std::string decoded(std::string_view bytes, const char* encoding) {
  std::size_t size = 0;
  std::uint8_t* const letters =
      u8_conv_from_encoding(encoding, iconveh_error, bytes.data(), bytes.size(), nullptr, nullptr, &size);
  return text_from(letters, size);
}

/// In one case and one Unicode form.
inline std::string lower_case(std::string_view text) {
  std::size_t size = 0;
  std::uint8_t* const letters = u8_casefold(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), nullptr,
                                            UNINORM_NFKC, nullptr, &size);
  return text_from(letters, size);
}

/// What names are compared by: in lower case, with one space between words.
inline std::string plain_name(const std::string& name) {
  std::string plain;
  for (const char letter : lower_case(name)) {
    if (std::string_view{" _\t\r\n"}.find(letter) == std::string_view::npos) {
      plain += letter;
    } else if (!plain.empty() && plain.back() != ' ') {
      plain += ' ';
    }
  }
  return plain.substr(0, plain.find_last_not_of(' ') + 1);
}

}  // namespace tools
