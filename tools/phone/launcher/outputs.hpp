// Keeps a run's outputs from replacing its inputs or each other, and from telling of an earlier run.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "../../common/files.hpp"
#include "junit.hpp"
#include "settings.hpp"

namespace phone {

/// Empties the results of the last run, which keeps their modes, and in the end removes those that are still empty.
class Outputs {
 public:
  /// It reads the options as they were typed, so that it serves after a mistake in them too.
  Outputs(const CLI::App& app, const std::vector<std::string>& command) {
    const auto given = [&](const char* option) { return app.get_option(option)->results(); };
    for (const char* option : {"--expect", "--device", "--activity", "--manifest", "--script"}) {
      for (const std::string& path : given(option)) inputs_.push_back({option, path});
    }
    for (const std::string& script : given("--script")) add_script(script);
    add_command(given("PROGRAM"));
    add_command(command);

    for (const char* option : {"--junit", "--json", "--screenshot", "--sheet", "--html", "--save-script"}) {
      if (app.count(option) != 0) outputs_.push_back({option, given(option).front()});
    }
    if (app.count("--expect") != 0) {
      const std::string named = app.count("--difference") != 0 ? given("--difference").front() : "";
      outputs_.push_back({"--difference", difference_file(named, given("--expect").front())});
    }
  }
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs() {
    std::error_code ignored;
    for (const std::string& path : emptied_) {
      if (std::filesystem::file_size(path, ignored) == 0)
        std::filesystem::remove(std::filesystem::canonical(path, ignored), ignored);
    }
  }

  /// Before the program starts. Throws if an output is the same file as an input or another output.
  void begin(const std::string& script) {
    add_steps(script);
    for (const File& output : outputs_) {
      if (const File* other = rival_of(output)) {
        throw std::runtime_error{output.role + ' ' + output.path + " would replace " + other->role + ' ' + other->path +
                                 ", which is the same file"};
      }
    }
    fail("vkeel-phone was killed before the run ended");
  }

  /// For a run that gave no results. The JUnit file gets the cause, as its one failure.
  void fail(const std::string& cause) {
    TestSuite suite{"vkeel-phone"};
    suite.add("the program ends well", cause);
    for (const File& result : outputs_) {
      // A saved script is no result, and a step's path depends on the program's working folder.
      if (result.role == "--save-script" || result.role == step || result.path.empty()) continue;
      if (tools::is_stream(result.path) || rival_of(result) != nullptr) continue;
      emptied_.push_back(result.path);
      const std::string text = result.role == "--junit" ? suite.xml() : "";
      // A file that cannot be written is reported when its result is saved.
      if (!text.empty() || std::filesystem::exists(result.path))
        static_cast<void>(vkeel::detail::replace_file(result.path, {text}));
    }
  }

 private:
  struct File {
    std::string role;
    std::string path;
  };
  static constexpr const char* step = "the step screenshot";

  /// A pipe can be read only once, so its steps are left to `begin`.
  void add_script(const std::string& given) {
    std::error_code ignored;
    const bool is_file = std::filesystem::is_regular_file(given, ignored);
    const vkeel::Result<std::string> script = is_file ? vkeel::detail::read_file(given, longest_script_file) : given;
    if (script) add_steps(*script);
  }

  void add_steps(const std::string& script) {
    std::istringstream reports{vkeel_phone_step_files(script.c_str(), "device")};
    for (std::string path; std::getline(reports, path);) inputs_.push_back({"the step device", path});
    std::istringstream pictures{vkeel_phone_step_files(script.c_str(), "screenshot")};
    for (std::string path; std::getline(pictures, path);) outputs_.push_back({step, path});
  }

  void add_command(const std::vector<std::string>& words) {
    for (const std::string& word : words) {
      for (const std::string& path : {word, word.substr(word.find('=') + 1)})
        inputs_.push_back({"the program or its argument", path});
    }
    const char* folders = std::getenv("PATH");
    if (words.empty() || folders == nullptr) return;
    for (const std::string& folder : CLI::detail::split(folders, ':'))
      inputs_.push_back({"the program", std::filesystem::path{folder} / words.front()});
  }

  [[nodiscard]] const File* rival_of(const File& output) const {
    for (const File& input : inputs_) {
      std::error_code ignored;
      if (std::filesystem::exists(input.path, ignored) && tools::same_file(input.path, output.path)) return &input;
    }
    // Steps may take a picture again, and streams are added to.
    for (const File& other : outputs_) {
      if (other.role != output.role && tools::same_file(other.path, output.path) &&
          !(tools::is_stream(other.path) && tools::is_stream(output.path)))
        return &other;
    }
    return nullptr;
  }

  std::vector<File> inputs_;
  std::vector<File> outputs_;
  std::vector<std::string> emptied_;
};

}  // namespace phone
