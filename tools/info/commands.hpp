// The commands of vkeel-info. Each gives its exit code, and throws `std::runtime_error` on bad input.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace info {

struct Settings {
  bool json = false;
  std::vector<std::string> profiles;  ///< Names and files.
  std::vector<std::string> files;     ///< With none, the live GPUs.
  std::string output;                 ///< With none, standard output.
  std::optional<std::size_t> gpu;
  bool validate = false;
  std::optional<int> api_level;
  std::string preset = "recommended";
  std::vector<std::string> properties;
  std::string folder;
  std::size_t top = 10;
  std::string cpp_namespace = "profiles";
  std::string rules;
  bool strict = false;  ///< Exit with 1 on an unwelcome result.

  // For `phones`. An empty name of a file stands for `output`.
  std::optional<std::string> csv_file;
  std::optional<std::string> json_file;
  std::optional<std::string> html_file;
  std::string weights;
  std::string names;
  std::string model_column;
  std::string weight_column;
  std::string compare;
  double min_share = 0;
};

int describe(const Settings& settings);
int report(const Settings& settings);
int check(const Settings& settings);
int verdict(const Settings& settings);
int coverage(const Settings& settings);
int phones(const Settings& settings);
int embed(const Settings& settings);
int selftest(const Settings& settings);
int bug_report(const Settings& settings);

}  // namespace info
