#include <doctest/doctest.h>

#include <vkeel/core/detail/strings.hpp>

namespace long_text_tests {
namespace {

std::string in_parts(std::string_view text, std::size_t most) {
  std::string parts;
  while (!text.empty()) parts.append(vkeel::detail::take_at_most(text, most)).append("|");
  return parts;
}

TEST_CASE("a long text is split between words, or else between characters, and nothing of it is lost") {
  CHECK(in_parts("one two", 7) == "one two|");
  CHECK(in_parts("one two\nthree four", 10) == "one two\n|three four|");
  CHECK(in_parts("one two three", 6) == "one |two |three|");
  CHECK(in_parts("unbroken", 3) == "unb|rok|en|");
  CHECK(in_parts("ab\xE2\x82\xAC\xE2\x82\xAC", 4) == "ab|\xE2\x82\xAC|\xE2\x82\xAC|");
  CHECK(in_parts("\x80\x80\x80\x80\x80", 2) == "\x80\x80|\x80\x80|\x80|");
}

}  // namespace
}  // namespace long_text_tests
