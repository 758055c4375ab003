// Names for vkeel's own objects.
#pragma once

#include <cstdint>

#include "../../core/detail/strings.hpp"
#include "../labels.hpp"

namespace vkeel::detail {

/// "vkeel image 2".
template <class Handle>
void name_own(const Gpu& gpu, Handle handle, const char* what, std::uint64_t number) {
  if (gpu.has_labels) set_name(gpu, handle, text({"vkeel ", what, " ", number}).c_str());
}

}  // namespace vkeel::detail
