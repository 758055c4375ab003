#pragma once

#include "dynamic_library.hpp"
#include "native_path.hpp"

#if defined(_WIN32)
// The declarations of windows.h to the letter, so that it may come before or after this file.
struct HINSTANCE__;
extern "C" {
__declspec(dllimport) HINSTANCE__* __stdcall LoadLibraryW(const wchar_t*);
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

#include "../../core/detail/begin.ipp"

namespace vkeel::detail {

#if defined(_WIN32)

VKEEL_INLINE DynamicLibrary::DynamicLibrary(const char* name, std::string& why) {
  const Result<NativePath> path = native_path("load", name);
  if (path) handle_ = ::LoadLibraryW(path->c_str());
  if (handle_ == nullptr) why = path ? std::string{name} + ": cannot be loaded" : path.error().message();
}

VKEEL_INLINE DynamicLibrary::~DynamicLibrary() {
  if (handle_ != nullptr) ::FreeLibrary(static_cast<HINSTANCE__*>(handle_));
}

VKEEL_INLINE AnyFunction DynamicLibrary::symbol(const char* name) const {
  return reinterpret_cast<AnyFunction>(::GetProcAddress(static_cast<HINSTANCE__*>(handle_), name));
}

VKEEL_INLINE AnyFunction find_in_loaded(const char* library, const char* name) {
  HINSTANCE__* handle = ::GetModuleHandleA(library);
  return handle == nullptr ? nullptr : reinterpret_cast<AnyFunction>(::GetProcAddress(handle, name));
}

VKEEL_INLINE AnyFunction find_in_ndk(const char* /*name*/) { return nullptr; }

#else

VKEEL_INLINE DynamicLibrary::DynamicLibrary(const char* name, std::string& why)
    : handle_(::dlopen(name, RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ != nullptr) return;
  const char* reason = ::dlerror();
  why = reason != nullptr ? reason : name;
}

VKEEL_INLINE DynamicLibrary::~DynamicLibrary() {
  if (handle_ != nullptr) ::dlclose(handle_);
}

VKEEL_INLINE AnyFunction DynamicLibrary::symbol(const char* name) const {
  return reinterpret_cast<AnyFunction>(::dlsym(handle_, name));
}

VKEEL_INLINE AnyFunction find_in_loaded(const char* library, const char* name) {
  void* handle = ::dlopen(library, RTLD_NOW | RTLD_NOLOAD);
  if (handle == nullptr) return nullptr;
  const auto function = reinterpret_cast<AnyFunction>(::dlsym(handle, name));
  ::dlclose(handle);
  return function;
}

VKEEL_INLINE AnyFunction find_in_ndk(const char* name) {
#if defined(__ANDROID__)
  return find_in_loaded("libandroid.so", name);
#else
  return reinterpret_cast<AnyFunction>(::dlsym(RTLD_DEFAULT, name));
#endif
}

#endif

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
