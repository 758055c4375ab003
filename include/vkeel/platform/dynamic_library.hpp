// Opening a shared library at run time, without windows.h.
#pragma once

#include <string>
#include <utility>

#if defined(_WIN32)
// The declarations of windows.h to the letter, so that it may come before or after this file.
struct HINSTANCE__;
extern "C" {
__declspec(dllimport) HINSTANCE__* __stdcall LoadLibraryA(const char*);
__declspec(dllimport) HINSTANCE__* __stdcall GetModuleHandleA(const char*);
__declspec(dllimport) int __stdcall FreeLibrary(HINSTANCE__*);
#if defined(_WIN64)
__declspec(dllimport) long long(__stdcall* __stdcall GetProcAddress(HINSTANCE__*, const char*))();
#else
__declspec(dllimport) int(__stdcall* __stdcall GetProcAddress(HINSTANCE__*, const char*))();
#endif
}
#else
#include <dlfcn.h>
#endif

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

class DynamicLibrary {
 public:
  /// On failure the object is false, and `why` says what the system said.
  DynamicLibrary(const char* name, std::string& why) {
#if defined(_WIN32)
    handle_ = ::LoadLibraryA(name);
    if (handle_ == nullptr) why = std::string{name} + ": cannot be loaded";
#else
    handle_ = ::dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (handle_ == nullptr) {
      const char* reason = ::dlerror();
      why = reason != nullptr ? reason : name;
    }
#endif
  }
  DynamicLibrary(const DynamicLibrary&) = delete;
  DynamicLibrary& operator=(const DynamicLibrary&) = delete;
  ~DynamicLibrary() {
    if (handle_ == nullptr) return;
#if defined(_WIN32)
    ::FreeLibrary(static_cast<HINSTANCE__*>(handle_));
#else
    ::dlclose(handle_);
#endif
  }

  explicit operator bool() const { return handle_ != nullptr; }

  template <class Function>
  [[nodiscard]] Function find(const char* name) const {
#if defined(_WIN32)
    return reinterpret_cast<Function>(
        reinterpret_cast<void (*)()>(::GetProcAddress(static_cast<HINSTANCE__*>(handle_), name)));
#else
    return reinterpret_cast<Function>(::dlsym(handle_, name));
#endif
  }

 private:
  void* handle_ = nullptr;
};

/// A function of a library that somebody else has loaded and keeps loaded. It never loads one.
template <class Function>
[[nodiscard]] Function find_in_loaded(const char* library, const char* name) {
#if defined(_WIN32)
  HINSTANCE__* handle = ::GetModuleHandleA(library);
  return handle == nullptr ? nullptr
                           : reinterpret_cast<Function>(reinterpret_cast<void (*)()>(::GetProcAddress(handle, name)));
#else
  void* handle = ::dlopen(library, RTLD_NOW | RTLD_NOLOAD);
  if (handle == nullptr) return nullptr;
  const auto function = reinterpret_cast<Function>(::dlsym(handle, name));
  ::dlclose(handle);
  return function;
#endif
}

/// A function of the NDK's libandroid.so, which every app has loaded. Null where the API level lacks it. On other Unix
/// systems the program may supply a stand-in.
template <class Function>
[[nodiscard]] Function find_in_ndk([[maybe_unused]] const char* name) {
#if defined(_WIN32)
  return nullptr;
#elif defined(__ANDROID__)
  return find_in_loaded<Function>("libandroid.so", name);
#else
  return reinterpret_cast<Function>(::dlsym(RTLD_DEFAULT, name));
#endif
}

}  // namespace vkeel::detail
