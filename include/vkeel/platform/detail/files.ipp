#pragma once

#include <cerrno>
#include <climits>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "../../core/detail/failure.hpp"
#include "files.hpp"

#if defined(_WIN32)
#include <io.h>
#include <share.h>

#include <filesystem>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "../../core/detail/begin.ipp"

namespace vkeel::detail {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

// Those of these that open, remove or rename leave the cause of a failure in errno.
#if defined(_WIN32)
inline File open_to_read(const NativePath& path) { return File{::_wfopen(path.c_str(), L"rb")}; }
inline NativePath link_target(const NativePath& path) {
  std::error_code ignored;
  const std::filesystem::path link = path;
  if (!std::filesystem::is_symlink(link, ignored)) return {};
  return (link.parent_path() / std::filesystem::read_symlink(link, ignored)).native();
}
inline bool is_special(const NativePath& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored);
}
inline void copy_mode(const NativePath& /*from*/, const File& /*to*/, unsigned /*more*/) {}
/// Fails while another writer has it.
inline File open_alone(const NativePath& path) { return File{::_wfsopen(path.c_str(), L"wb", _SH_DENYRW)}; }
inline bool remove_path(const NativePath& path) { return ::_wremove(path.c_str()) == 0; }
inline bool sync_and_rename(File& file, const NativePath& from, const NativePath& to) {
  if (::_commit(::_fileno(file.get())) != 0) return false;
  file.reset();
  std::error_code error;
  std::filesystem::rename(from, to, error);
  if (error) errno = error.default_error_condition().value();
  return !error;
}
#else
inline File open_to_read(const std::string& path) { return File{std::fopen(path.c_str(), "rbe")}; }
inline std::string link_target(const std::string& path) {
  char target[PATH_MAX] = {};
  if (::readlink(path.c_str(), target, sizeof target - 1) <= 0) return {};
  return path.substr(0, target[0] == '/' ? 0 : path.rfind('/') + 1) + target;
}
inline bool is_special(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}
/// With the owner, as far as the process and the file system allow.
inline void copy_mode(const std::string& from, const File& to, unsigned more) {
  struct stat status{};
  if (::stat(from.c_str(), &status) != 0) return;
  [[maybe_unused]] const int owned = ::fchown(::fileno(to.get()), status.st_uid, status.st_gid);
  static_cast<void>(::fchmod(::fileno(to.get()), static_cast<mode_t>((status.st_mode & 0777U) | more)));
}
/// Empties the file, and fails while another writer has it. The lock dies with its process, so none goes stale.
inline File open_alone(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (descriptor < 0) return nullptr;
  File file{::fdopen(descriptor, "wb")};
  if (!file) {
    ::close(descriptor);
    return nullptr;
  }
  if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return nullptr;
  // The writer before may have renamed it between the two calls above.
  struct stat opened{};
  struct stat named{};
  if (::fstat(descriptor, &opened) != 0 || ::stat(path.c_str(), &named) != 0 || opened.st_ino != named.st_ino) {
    errno = EWOULDBLOCK;
    return nullptr;
  }
  return ::ftruncate(descriptor, 0) == 0 ? std::move(file) : nullptr;
}
inline bool remove_path(const std::string& path) { return std::remove(path.c_str()) == 0; }
inline bool sync_and_rename(File& file, const std::string& from, const std::string& to) {
  if (::fsync(::fileno(file.get())) != 0) return false;
  copy_mode(to, file, 0);
  return std::rename(from.c_str(), to.c_str()) == 0;
}
#endif

[[nodiscard]] inline Error file_error(const char* action, const std::string& path) {
  const int cause = errno;
  return refusal(
      cause == ENOENT ? ErrorCode::file_missing : ErrorCode::file_failed,
      {"cannot ", action, " ", path, ": ", cause == EWOULDBLOCK ? "another writer locked it" : std::strerror(cause)});
}

VKEEL_INLINE Error too_large(std::string_view name, std::size_t limit) {
  const bool in_mib = limit >= 1U << 20U;
  return refusal(ErrorCode::bad_data,
                 {name, " is larger than ", in_mib ? limit >> 20U : limit, in_mib ? " MiB" : " bytes"});
}

VKEEL_INLINE Result<std::string> read_file(const std::string& path, std::size_t limit) {
  const Result<NativePath> native = native_path("read", path);
  if (!native) return native.error();
  const File file = open_to_read(*native);
  if (!file) return file_error("read", path);
  std::string bytes;
  if (std::fseek(file.get(), static_cast<long>(limit), SEEK_SET) == 0) {
    if (std::fgetc(file.get()) != EOF) return too_large(path, limit);
    if (std::fseek(file.get(), 0, SEEK_SET) != 0) return file_error("read", path);
  }
  constexpr std::size_t step = 1U << 16U;
  for (std::size_t got = step; got == step && bytes.size() <= limit;) {
    bytes.resize(bytes.size() + step);
    got = std::fread(&bytes[bytes.size() - step], 1, step, file.get());
    bytes.resize(bytes.size() - step + got);
  }
  if (std::ferror(file.get()) != 0) return file_error("read", path);
  if (bytes.size() > limit) return too_large(path, limit);
  return bytes;
}

VKEEL_INLINE NativePath follow_links(NativePath path) {
  for (int links = 0; links < 40; ++links) {
    const NativePath target = link_target(path);
    if (target.empty()) break;
    path = target;
  }
  return path;
}

VKEEL_INLINE Result<> replace_file(const std::string& path, std::initializer_list<std::string_view> parts) {
  const Result<NativePath> native = native_path("write", path);
  if (!native) return native.error();
  const NativePath target = follow_links(*native);
  if (is_special(target)) return refusal(ErrorCode::file_failed, {"cannot write ", path, ": it is not a regular file"});
  constexpr std::string_view suffix = ".vkeel-new";
  const NativePath temporary = target + NativePath(suffix.begin(), suffix.end());
  File file = open_alone(temporary);
  if (!file) return file_error("write", path);
  copy_mode(target, file, 0200);  // Private from its first byte, and writable for the next save if this one is killed.
  bool written = true;
  for (const std::string_view part : parts) {
    written = written && (part.empty() || std::fwrite(part.data(), 1, part.size(), file.get()) == part.size());
  }
  if (written && std::fflush(file.get()) == 0 && sync_and_rename(file, temporary, target)) return {};
  const Error error = file_error("write", path);
  static_cast<void>(remove_path(temporary));
  return error;
}

VKEEL_INLINE Result<> remove_file(const std::string& path) {
  const Result<NativePath> native = native_path("remove", path);
  if (!native) return native.error();
  if (remove_path(*native) || errno == ENOENT) return {};
  return file_error("remove", path);
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
