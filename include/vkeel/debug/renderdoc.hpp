// Captures from code, when RenderDoc has launched the program or been injected. vkeel never loads it.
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
/// Without RenderDoc it is false and does nothing. Any thread may use it.
class RenderDoc {
 public:
  RenderDoc();

  /// Whether RenderDoc is in this process.
  explicit operator bool() const { return api_ != nullptr; }

  /// Captures are named PREFIX_frame123.rdc and the like. The prefix is UTF-8.
  void set_path_prefix(const char* prefix) const;

  /// From the next present to the one after.
  void capture_next_frame() const;

  /// Captures all that is submitted while it lives, which needs no window. It does nothing inside another capture.
  class Scope : detail::Pinned {
   public:
    /// Starts a capture, which ends when this is destroyed.
    [[nodiscard]] explicit Scope(const RenderDoc& renderdoc);
    ~Scope();

   private:
    std::uint32_t (*end_)(void*, void*) = nullptr;
  };

  /// The UTF-8 paths of the files written so far.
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
