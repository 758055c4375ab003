// How the tools read and write whole files. Failures throw `std::runtime_error`.
#pragma once

#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vkeel/platform/detail/files.hpp>

namespace tools {

inline std::string contents_of(const std::filesystem::path& file, std::size_t limit) {
  vkeel::Result<std::string> bytes = vkeel::detail::read_file(file.string(), limit);
  if (!bytes) throw std::runtime_error{bytes.error().message()};
  return std::move(*bytes);
}

/// Such as /dev/stdout, which may stand for a log that others have written to.
inline bool names_open_stream(const std::string& file) {
  std::filesystem::path path = std::filesystem::absolute(file);
  for (int links = 0; links < 40 && is_symlink(path); ++links) {
    if (canonical(path.parent_path()).filename() == "fd") return true;
    path = path.parent_path() / read_symlink(path);
  }
  return false;
}

/// To standard output if no file is named. A link, a pipe or a device is written through, and not replaced.
inline void save(const std::string& file, const std::string& text) {
  if (file.empty()) {
    std::cout << text;
  } else if (std::filesystem::is_other(file) || names_open_stream(file)) {
    if (!(std::ofstream{file, std::ios::app} << text << std::flush)) throw std::runtime_error{"cannot write " + file};
  } else {
    const vkeel::Result<> saved = vkeel::detail::replace_file(std::filesystem::weakly_canonical(file).string(), {text});
    if (!saved) throw std::runtime_error{saved.error().message()};
  }
}

}  // namespace tools
