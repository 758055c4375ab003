// Small files that must never be seen half written. Paths are UTF-8.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "../../core/result.hpp"

namespace vkeel::detail {

[[nodiscard]] Error too_large(std::string_view name, std::size_t limit);

/// A file that is too large is refused unread, if it can tell its size.
[[nodiscard]] Result<std::string> read_file(const std::string& path, std::size_t limit);

/// Writes PATH.tmp and renames it. Whatever goes wrong, and whenever the process dies, the earlier file stays whole.
[[nodiscard]] Result<> replace_file(const std::string& path, std::initializer_list<std::string_view> parts);

/// It succeeds if there is no such file.
[[nodiscard]] Result<> remove_file(const std::string& path);

}  // namespace vkeel::detail

#ifndef VKEEL_SEPARATE_COMPILATION
#include "files.ipp"
#endif
