// A temporary folder, which goes with its owner.
#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

namespace phone {

class Scratch {
 public:
  Scratch() {
    if (mkdtemp(folder_.data()) == nullptr)
      throw std::system_error{errno, std::generic_category(), "cannot make " + folder_};
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::string file(const char* name) const { return folder_ + '/' + name; }

 private:
  std::string folder_ = (std::filesystem::temp_directory_path() / "vkeel-phone-XXXXXX").string();
};

}  // namespace phone
