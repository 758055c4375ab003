// Captures from code, when RenderDoc has launched the program or been injected. vkeel never loads it.
//
//   const vkeel::RenderDoc renderdoc;          // after the instance is made
//   if (bug_was_seen) renderdoc.capture_next_frame();
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../platform/dynamic_library.hpp"

namespace vkeel {

/// Without RenderDoc it is false and does nothing. Any thread may use it.
class RenderDoc {
 public:
  RenderDoc() {
    constexpr int version_1_1_2 = 10102;
    using GetApi = int (*)(int, void**);
    for (const char* library : {"librenderdoc.so", "libVkLayer_GLES_RenderDoc.so", "renderdoc.dll"}) {
      void* api = nullptr;
      const auto get = detail::find_in_loaded<GetApi>(library, "RENDERDOC_GetAPI");
      if (get != nullptr && get(version_1_1_2, &api) == 1) api_ = static_cast<const Api*>(api);
    }
  }

  explicit operator bool() const { return api_ != nullptr; }

  /// Captures are named PREFIX_frame123.rdc and the like.
  void set_path_prefix(const char* prefix) const {
    if (api_ != nullptr) api_->set_path(prefix);
  }

  /// From the next present to the one after.
  void capture_next_frame() const {
    if (api_ != nullptr) api_->trigger();
  }

  /// Captures all that is submitted while it lives, which needs no window. It does nothing inside another capture.
  class Scope {
   public:
    [[nodiscard]] explicit Scope(const RenderDoc& renderdoc) {
      if (!renderdoc || renderdoc.api_->is_capturing() != 0) return;
      renderdoc.api_->start(nullptr, nullptr);
      end_ = renderdoc.api_->end;
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      if (end_ != nullptr) end_(nullptr, nullptr);
    }

   private:
    std::uint32_t (*end_)(void*, void*) = nullptr;
  };

  /// The files written so far.
  [[nodiscard]] std::vector<std::string> captures() const {
    std::vector<std::string> paths;
    for (std::uint32_t size = 0, i = 0; api_ != nullptr && api_->get_capture(i, nullptr, &size, nullptr) == 1; ++i) {
      std::string path(size + 1, '\0');
      api_->get_capture(i, path.data(), &size, nullptr);
      paths.emplace_back(path.substr(0, path.find('\0')));
    }
    return paths;
  }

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
