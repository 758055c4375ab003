// One-time submits: records, submits and waits in one call, for example to upload data while loading.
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

/// Calls `record` with a command buffer in the recording state, submits the buffer, and waits for the GPU to finish it.
/// Each call creates a command pool, so do not call it in every frame. Any thread may call it.
template <class Record>
[[nodiscard]] Result<> run_once(const Gpu& gpu, const Queue& queue, const Record& record) {
  return detail::run_once(gpu, queue, [&record](const vk::CommandBuffer& commands) { record(commands); });
}

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/run_once.ipp"
#endif
