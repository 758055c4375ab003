// An activity's `dlopen`. It is linked with --wrap=dlopen, so the drivers in the same process keep the real one.
#include <dlfcn.h>

#include <filesystem>
#include <string>
#include <string_view>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker chose the name.
extern "C" [[gnu::visibility("default")]] void* __wrap_dlopen(const char* file, int flags) {
  if (file == nullptr) return dlopen(file, flags);
  std::string_view name = file;
  constexpr std::string_view system_folder = "/system/lib64/";
  if (name.starts_with(system_folder)) name.remove_prefix(system_folder.size());
  if (name.find('/') != std::string_view::npos) return dlopen(file, flags);

  // No library on Android has a version after its name. This fails, and leaves a message for `dlerror`.
  if (name.find(".so.") != std::string_view::npos)
    return dlopen(std::string{system_folder}.append(name).c_str(), flags);
  // The phone's library has Android's additions to the C library, and links the rest.
  if (name == "libc.so" || name == "libm.so" || name == "libdl.so") return dlopen("libandroid.so", flags);
  if (name == "libGLESv3.so") return dlopen("libGLESv2.so.2", flags);

  // An app's own libraries lie in one folder.
  if (Dl_info caller{}; dladdr(__builtin_return_address(0), &caller) != 0) {
    const std::filesystem::path beside = std::filesystem::path{caller.dli_fname}.replace_filename(name);
    if (std::error_code error; std::filesystem::exists(beside, error)) return dlopen(beside.c_str(), flags);
  }
  return dlopen(std::string{name}.c_str(), flags);
}
