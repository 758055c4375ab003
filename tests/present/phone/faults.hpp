// The faults that the phone can cause.
#pragma once

#include <map>
#include <sstream>

#include "harness/phone.hpp"

namespace test {

/// For each call that can be made to fail, the results that it may give.
inline std::map<std::string, std::vector<std::string>> possible_faults() {
  std::map<std::string, std::vector<std::string>> faults;
  std::istringstream lines{vkeel_phone::find<const char*()>("vkeel_phone_calls")()};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words{line};
    std::string call;
    words >> call;
    for (std::string result; words >> result;) faults[call].push_back(result);
  }
  return faults;
}

inline std::string fail(const std::string& call, int nth, const std::string& result, int times = 1) {
  return "fail " + call + ' ' + std::to_string(nth) + ' ' + result + ' ' + std::to_string(times);
}

}  // namespace test
