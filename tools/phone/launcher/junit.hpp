// The report as JUnit's XML.
#pragma once

#include <string>
#include <vkeel/core/detail/strings.hpp>

namespace phone {

class TestSuite {
 public:
  explicit TestSuite(const std::string& name) : name_(escaped(name)) {}

  /// An empty `failure` is a pass. One that is allowed counts as skipped.
  void add(const std::string& name, const std::string& failure, bool is_allowed = false) {
    ++tests_;
    cases_ += "  <testcase classname=\"" + name_ + "\" name=\"" + escaped(name) + "\">";
    if (!failure.empty()) {
      ++(is_allowed ? skipped_ : failures_);
      cases_ += std::string{is_allowed ? "<skipped" : "<failure"} + " message=\"" + escaped(failure) + "\"/>";
    }
    cases_ += "</testcase>\n";
  }

  [[nodiscard]] std::string xml() const {
    return vkeel::detail::text({"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"", name_, "\" tests=\"",
                                tests_, "\" failures=\"", failures_, R"(" errors="0" skipped=")", skipped_, "\">\n",
                                cases_, "</testsuite>\n"});
  }

 private:
  static std::string escaped(const std::string& text) {
    std::string safe;
    for (const char letter : vkeel::detail::printable(text)) {
      safe += std::string_view{"&<>\""}.find(letter) != std::string_view::npos ? "&#" + std::to_string(letter) + ';'
                                                                               : std::string{letter};
    }
    return safe;
  }

  std::string name_;
  std::string cases_;
  int tests_ = 0;
  int failures_ = 0;
  int skipped_ = 0;
};

}  // namespace phone
