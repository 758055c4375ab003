// Small files that must never be seen half written. Paths are UTF-8.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "../../core/result.hpp"
#include "native_path.hpp"

namespace vkeel::detail {

[[nodiscard]] Error too_large(std::string_view name, std::size_t limit);

/// A file that is too large is refused unread, if it can tell its size.
[[nodiscard]] Result<std::string> read_file(const std::string& path, std::size_t limit);

/// Where symbolic links lead, whether or not there is a file yet.
[[nodiscard]] NativePath follow_links(NativePath path);

/// Writes PATH.vkeel-new and renames it. Whatever goes wrong, and whenever the process dies, the earlier file stays
/// whole, and the next save uses up what was left. It follows links, keeps the mode, and replaces only a regular file.
[[nodiscard]] Result<> replace_file(const std::string& path, std::initializer_list<std::string_view> parts);

/// It succeeds if there is no such file.
[[nodiscard]] Result<> remove_file(const std::string& path);

}  // namespace vkeel::detail

#ifndef VKEEL_SEPARATE_COMPILATION
#include "files.ipp"
#endif
