// Work that is recorded, submitted and waited for in one call, such as an upload while loading.
//
//   auto done = vkeel::run_once(gpu, gpu.transfer, [&](vk::CommandBuffer commands) { copy_meshes(commands); });
#pragma once

#include <functional>

#include "../core/gpu.hpp"
#include "progress.hpp"

namespace vkeel {
namespace detail {
[[nodiscard]] Result<> run_once(const Gpu& gpu, const Queue& queue,
                                const std::function<void(vk::CommandBuffer)>& record);
}  // namespace detail

/// Calls `record` with a command buffer that is begun, submits it, and returns when the GPU has finished it.
/// It makes a pool each time, so it does not suit a frame. Any thread may call it.
template <class Record>
[[nodiscard]] Result<> run_once(const Gpu& gpu, const Queue& queue, const Record& record) {
  return detail::run_once(gpu, queue, [&record](const vk::CommandBuffer& commands) { record(commands); });
}

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/run_once.ipp"
#endif
