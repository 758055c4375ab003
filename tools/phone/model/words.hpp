// Reading the words of one step. Mistakes throw `std::runtime_error`.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "window.hpp"

namespace phone {

/// For keywords, which are ASCII. `tools::lower_case` would load libunistring into every program on the phone.
inline std::string lower(std::string_view text) {
  std::string small{text};
  for (char& letter : small) letter = std::tolower(letter, std::locale::classic());
  return small;
}

inline std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return std::isspace(letter, std::locale::classic()); });
  return text;
}

template <class Number>
Number to_number(std::string_view text, std::string_view what, Number low, Number high) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && end == text.data() + text.size() && value >= low && value <= high) return value;
  std::ostringstream message;
  message << what << " must be a number from " << low << " to " << high << ", not \"" << text << '"';
  throw std::runtime_error{message.str()};
}

/// The words after a command's name, in any letter case.
class Words {
 public:
  explicit Words(const std::string& text) : stream_(text) {}

  [[nodiscard]] bool empty() { return (stream_ >> std::ws).eof(); }
  std::string next(const std::string& what) {
    std::string word;
    if (!(stream_ >> word)) throw std::runtime_error{what + " is missing"};
    return word;
  }
  std::string rest(const std::string& what) {
    std::string text = next(what);
    if (std::string more; std::getline(stream_, more)) text += more;
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
  }
  /// One word, or any text in double quotes, in which a backslash keeps the next character.
  std::string quoted(const std::string& what) {
    if (empty() || stream_.peek() != '"') return next(what);
    std::string text;
    if (!(stream_ >> std::quoted(text))) throw std::runtime_error{what + " lacks its closing quote"};
    if (text.empty()) throw std::runtime_error{what + " is empty"};
    return text;
  }
  std::uint64_t hexadecimal(const std::string& what) {
    const std::string word = lower(next(what));
    std::uint64_t value = 0;
    const char* last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.starts_with("0x") ? word.data() + 2 : last, last, value, 16);
    if (error == std::errc{} && end == last) return value;
    throw std::runtime_error{what + " must be 0x and up to 16 hexadecimal digits, not \"" + word + '"'};
  }
  template <class Number>
  Number number(const std::string& what, Number low, Number high) {
    return to_number(next(what), what, low, high);
  }
  Nanos milliseconds(const std::string& what, double most) { return std::llround(1e6 * number(what, 0.0, most)); }
  bool either(const std::string& yes, const std::string& no) {
    const std::string word = lower(next(yes + " or " + no));
    if (word != yes && word != no) throw std::runtime_error{"expected " + yes + " or " + no + ", not \"" + word + '"'};
    return word == yes;
  }
  /// The place of the next word among the choices.
  std::size_t one_of(const std::vector<std::string_view>& choices) {
    std::string all;
    for (const std::string_view each : choices) all.append(all.empty() ? "one of " : ", ").append(each);
    const std::string word = next(all);
    const auto found = std::ranges::find(choices, lower(word), lower);
    if (found == choices.end()) throw std::runtime_error{"expected " + all + ", not \"" + word + '"'};
    return static_cast<std::size_t>(found - choices.begin());
  }
  Size size() {
    std::string word = lower(next("the size"));
    // It may be written as 1080 x 2400.
    if (!empty() && word.find('x') == std::string::npos && (stream_.peek() | ' ') == 'x')
      word += lower(next("the size"));
    if (!empty() && word.ends_with('x')) word += next("the size");
    const std::size_t by = word.find('x');
    if (by == std::string::npos) throw std::runtime_error{"a size is written as 1080x2400, not \"" + word + '"'};
    return {to_number(word.substr(0, by), "the width", 1U, 16384U),
            to_number(word.substr(by + 1), "the height", 1U, 16384U)};
  }
  unsigned quarters() {
    const unsigned degrees = number("the angle", 0U, 270U);
    if (degrees % 90 != 0) throw std::runtime_error{"the angle must be 0, 90, 180 or 270"};
    return degrees / 90;
  }

 private:
  std::istringstream stream_;
};

}  // namespace phone
