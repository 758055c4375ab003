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

/// A pipe, a device, or a name such as /dev/stdout, which may stand for a log that others have written to.
inline bool is_stream(const std::string& file) {
  std::error_code ignored;
  if (std::filesystem::is_other(file, ignored)) return true;
  std::filesystem::path path = std::filesystem::absolute(file, ignored);
  for (int links = 0; links < 40 && is_symlink(path, ignored); ++links) {
    if (canonical(path.parent_path()).filename() == "fd") return true;
    path = path.parent_path() / read_symlink(path);
  }
  return false;
}

/// Whether both name one regular file, by any path or link, or will once it is saved.
inline bool same_file(const std::string& one, const std::string& other) {
  std::error_code ignored;
  if (std::filesystem::exists(one, ignored))
    return std::filesystem::is_regular_file(one, ignored) && std::filesystem::equivalent(one, other, ignored);
  const std::filesystem::path first =
      std::filesystem::absolute(vkeel::detail::follow_links(std::filesystem::path{one}.native()), ignored);
  const std::filesystem::path second =
      std::filesystem::absolute(vkeel::detail::follow_links(std::filesystem::path{other}.native()), ignored);
  return first.filename() == second.filename() && equivalent(first.parent_path(), second.parent_path(), ignored);
}

/// To standard output if no file is named. A link, a pipe or a device is written through, and not replaced.
inline void save(const std::string& file, const std::string& text) {
  if (file.empty()) {
    std::cout << text;
  } else if (is_stream(file)) {
    if (!(std::ofstream{file, std::ios::app} << text << std::flush)) throw std::runtime_error{"cannot write " + file};
  } else {
    const vkeel::Result<> saved = vkeel::detail::replace_file(file, {text});
    if (!saved) throw std::runtime_error{saved.error().message()};
  }
}

}  // namespace tools
