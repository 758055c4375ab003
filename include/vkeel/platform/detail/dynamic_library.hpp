// Opening a shared library at run time, without windows.h.
#pragma once

#include <string>

#include "../../core/detail/pinned.hpp"

namespace vkeel::detail {

/// Where this system keeps Vulkan, in the order to try.
inline constexpr const char* vulkan_library_names[] = {
#if defined(_WIN32)
    "vulkan-1.dll",
#elif defined(__APPLE__)
    "libvulkan.1.dylib", "libvulkan.dylib",         "/usr/local/lib/libvulkan.1.dylib",
    "libMoltenVK.dylib", "vulkan.framework/vulkan", "MoltenVK.framework/MoltenVK",
#elif defined(__ANDROID__)
    "libvulkan.so",
#else
    // Only development packages have the name without a number.
    "libvulkan.so.1",
    "libvulkan.so",
#endif
};

/// To be cast to the function's real type.
using AnyFunction = void (*)();

class DynamicLibrary : Pinned {
 public:
  /// On failure the object is false, and `why` says what the system said.
  DynamicLibrary(const char* name, std::string& why);
  ~DynamicLibrary();

  explicit operator bool() const { return handle_ != nullptr; }

  template <class Function>
  [[nodiscard]] Function find(const char* name) const {
    return reinterpret_cast<Function>(symbol(name));
  }

 private:
  [[nodiscard]] AnyFunction symbol(const char* name) const;

  void* handle_ = nullptr;
};

/// A function of a library that somebody else has loaded and keeps loaded. It never loads one.
[[nodiscard]] AnyFunction find_in_loaded(const char* library, const char* name);

/// A function of the NDK's libandroid.so, which every app has loaded. Null where the API level lacks it. On other Unix
/// systems the program may supply a stand-in.
[[nodiscard]] AnyFunction find_in_ndk(const char* name);

}  // namespace vkeel::detail

#ifndef VKEEL_SEPARATE_COMPILATION
#include "dynamic_library.ipp"
#endif
