// The report as JUnit's XML.
#pragma once

#include <string>
#include <vkeel/core/detail/strings.hpp>

#include "../../common/markup.hpp"

namespace phone {

class TestSuite {
 public:
  explicit TestSuite(const std::string& name) : name_(tools::markup_text(name)) {}

  /// An empty `failure` is a pass. One that is allowed counts as skipped.
  void add(const std::string& name, const std::string& failure, bool is_allowed = false) {
    ++tests_;
    cases_ += "  <testcase classname=\"" + name_ + "\" name=\"" + tools::markup_text(name) + "\">";
    if (!failure.empty()) {
      ++(is_allowed ? skipped_ : failures_);
      cases_ +=
          std::string{is_allowed ? "<skipped" : "<failure"} + " message=\"" + tools::markup_text(failure) + "\"/>";
    }
    cases_ += "</testcase>\n";
  }

  [[nodiscard]] std::string xml() const {
    return vkeel::detail::text({"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"", name_, "\" tests=\"",
                                tests_, "\" failures=\"", failures_, R"(" errors="0" skipped=")", skipped_, "\">\n",
                                cases_, "</testsuite>\n"});
  }

 private:
  std::string name_;
  std::string cases_;
  int tests_ = 0;
  int failures_ = 0;
  int skipped_ = 0;
};

}  // namespace phone
