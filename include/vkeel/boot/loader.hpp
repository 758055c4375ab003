// The way into Vulkan, found at run time. Nothing links to libvulkan.
//
//   auto loader = vkeel::Loader::open();              // the system's library
//   vkeel::Loader mine{my_get_instance_proc_addr};    // or volk's, SDL's, GLFW's, or a linked one
//
// `Context::create` opens one by itself. Use this to ask what the system has first, or to supply the entry point.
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
/// Copies share the library, which stays open while any copy, or any instance made from one, lives. Any thread may use
/// it.
class Loader {
 public:
  /// The caller keeps the library behind the entry point open. As an option, none means "open the system's library".
  Loader(PFN_vkGetInstanceProcAddr entry = nullptr) : entry_(entry) {}

  /// Opens the system's Vulkan library, or the given file, whose path is UTF-8. Fails with `ErrorCode::no_library`.
  /// That it opens does not show that there is a driver.
  [[nodiscard]] static Result<Loader> open(const char* file = nullptr);

  /// False for one that has no library and no entry point.
  explicit operator bool() const { return entry_ != nullptr; }
  /// The entry point, from which every other function is found.
  [[nodiscard]] PFN_vkGetInstanceProcAddr get_instance_proc_addr() const { return entry_; }

  /// The loader's own version, which says nothing about any driver's.
  [[nodiscard]] Result<Version> version() const;

  /// The names of those that are installed.
  [[nodiscard]] Result<std::vector<std::string>> layers() const;

  /// The instance extensions of the loader and its drivers, or those of one layer.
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
