// Files for a test.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

namespace test {

/// A new folder, which is removed with it.
class Folder {
 public:
  Folder() { std::filesystem::create_directory(path_); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  [[nodiscard]] std::string path() const { return path_.string(); }
  [[nodiscard]] std::string file(const std::string& name) const { return (path_ / name).string(); }
  [[nodiscard]] bool empty() const { return std::filesystem::is_empty(path_); }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("vkeel-test-" + std::to_string(std::random_device{}()));
};

inline void write_text(const std::string& path, std::string_view text) {
  std::ofstream{path, std::ios::binary} << text;
}

inline std::string read_text(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream{path, std::ios::binary}.rdbuf();
  return text.str();
}

inline constexpr bool has_data = sizeof VKEEL_DATA_DIR > 1;
/// A file of the outside data.
inline std::string data_file(const std::string& name) { return VKEEL_DATA_DIR "/" + name; }

}  // namespace test
