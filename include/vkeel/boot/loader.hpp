// Loads the Vulkan library at run time. Nothing links to libvulkan.
//
//   auto loader = vkeel::Loader::open();              // the system's library
//   vkeel::Loader mine{my_get_instance_proc_addr};    // or volk's, SDL's, GLFW's, or a linked one
//
// `Context::create` opens the library itself. Use a `Loader` to query the system first, or to supply the entry point.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "../core/hpp.hpp"
#include "../core/result.hpp"

namespace vkeel {
namespace detail {
class DynamicLibrary;
}

/// The Vulkan library, opened at run time.
/// Copies share the library, which stays open while any copy or any instance created from one lives. Any thread may use
/// a loader.
class Loader {
 public:
  /// Wraps an entry point, whose library the caller must keep open. In `ContextOptions`, an empty loader selects the
  /// system's library.
  Loader(PFN_vkGetInstanceProcAddr entry = nullptr) : entry_(entry) {}

  /// Opens the system's Vulkan library, or the file at the given UTF-8 path. Fails with `ErrorCode::no_library`.
  /// Success does not prove that a driver is installed.
  [[nodiscard]] static Result<Loader> open(const char* file = nullptr);

  /// Returns false if the loader has no library and no entry point.
  explicit operator bool() const { return entry_ != nullptr; }
  /// Returns the entry point from which all other functions are loaded.
  [[nodiscard]] PFN_vkGetInstanceProcAddr get_instance_proc_addr() const { return entry_; }

  /// Returns the loader's version, which may differ from any driver's.
  [[nodiscard]] Result<Version> version() const;

  /// Returns the names of the installed layers.
  [[nodiscard]] Result<std::vector<std::string>> layers() const;

  /// Returns the instance extensions of the loader and its drivers, or those of one layer.
  [[nodiscard]] Result<std::vector<std::string>> extensions(const char* layer = nullptr) const;

 private:
  template <class Function>
  Function find(const char* name) const {
    return entry_ == nullptr ? nullptr : reinterpret_cast<Function>(entry_(nullptr, name));
  }
  static Error lacks(const char* call);

  PFN_vkGetInstanceProcAddr entry_ = nullptr;
  std::shared_ptr<const detail::DynamicLibrary> library_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/loader.ipp"
#endif
