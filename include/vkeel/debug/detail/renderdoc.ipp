#pragma once

#include "../../core/detail/begin.ipp"
#include "../../platform/detail/dynamic_library.hpp"
#include "../renderdoc.hpp"

namespace vkeel {

VKEEL_INLINE RenderDoc::RenderDoc() {
  constexpr int version_1_1_2 = 10102;
  using GetApi = int (*)(int, void**);
  for (const char* library : {"librenderdoc.so", "libVkLayer_GLES_RenderDoc.so", "renderdoc.dll"}) {
    void* api = nullptr;
    const auto get = reinterpret_cast<GetApi>(detail::find_in_loaded(library, "RENDERDOC_GetAPI"));
    if (get != nullptr && get(version_1_1_2, &api) == 1) api_ = static_cast<const Api*>(api);
  }
}

VKEEL_INLINE void RenderDoc::set_path_prefix(const char* prefix) const {
  if (api_ != nullptr) api_->set_path(prefix);
}

VKEEL_INLINE void RenderDoc::capture_next_frame() const {
  if (api_ != nullptr) api_->trigger();
}

VKEEL_INLINE RenderDoc::Scope::Scope(const RenderDoc& renderdoc) {
  if (!renderdoc || renderdoc.api_->is_capturing() != 0) return;
  renderdoc.api_->start(nullptr, nullptr);
  end_ = renderdoc.api_->end;
}

VKEEL_INLINE RenderDoc::Scope::~Scope() {
  if (end_ != nullptr) end_(nullptr, nullptr);
}

VKEEL_INLINE std::vector<std::string> RenderDoc::captures() const {
  std::vector<std::string> paths;
  for (std::uint32_t size = 0, i = 0; api_ != nullptr && api_->get_capture(i, nullptr, &size, nullptr) == 1; ++i) {
    std::string path(size + 1, '\0');
    api_->get_capture(i, path.data(), &size, nullptr);
    paths.emplace_back(path.substr(0, path.find('\0')));
  }
  return paths;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
