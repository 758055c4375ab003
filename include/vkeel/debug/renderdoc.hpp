// Triggers RenderDoc captures from code, if RenderDoc launched the program or was injected. vkeel never loads it.
//
//   const vkeel::RenderDoc renderdoc;          // after the instance is made
//   if (bug_was_seen) renderdoc.capture_next_frame();
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../core/detail/pinned.hpp"

namespace vkeel {

/// Starts captures in RenderDoc.
/// Without RenderDoc, the object converts to false and does nothing. Any thread may use it.
class RenderDoc {
 public:
  RenderDoc();

  /// Returns true if RenderDoc is loaded in this process.
  explicit operator bool() const { return api_ != nullptr; }

  /// Sets the UTF-8 path prefix of captures, which get names such as PREFIX_frame123.rdc.
  void set_path_prefix(const char* prefix) const;

  /// Captures the work between the next present and the one after it.
  void capture_next_frame() const;

  /// Captures all work submitted during its lifetime, and needs no window. Does nothing inside another capture.
  class Scope : detail::Pinned {
   public:
    /// Starts a capture, which ends when this object is destroyed.
    [[nodiscard]] explicit Scope(const RenderDoc& renderdoc);
    ~Scope();

   private:
    std::uint32_t (*end_)(void*, void*) = nullptr;
  };

  /// Returns the UTF-8 paths of the captures written so far.
  [[nodiscard]] std::vector<std::string> captures() const;

 private:
  /// The layout of RenderDoc's table of functions, with those that are not used left unnamed.
  struct Api {
    void* before[11];
    void (*set_path)(const char*);
    void* path_and_count[2];
    std::uint32_t (*get_capture)(std::uint32_t, char*, std::uint32_t*, std::uint64_t*);
    void (*trigger)();
    void* replay_and_window[3];
    void (*start)(void*, void*);
    std::uint32_t (*is_capturing)();
    std::uint32_t (*end)(void*, void*);
  };

  const Api* api_ = nullptr;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/renderdoc.ipp"
#endif
