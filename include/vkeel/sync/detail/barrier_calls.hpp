// What the templates that record barriers call. The bodies are in barrier.ipp.
#pragma once

#include <concepts>

#include "../../core/detail/raw.hpp"
#include "../../core/device_ref.hpp"

namespace vkeel {
struct Barriers;
}

namespace vkeel::detail {

template <class T>
concept BarrierLike = std::same_as<T, vk::MemoryBarrier2> || std::same_as<T, vk::BufferMemoryBarrier2> ||
                      std::same_as<T, vk::ImageMemoryBarrier2> || std::convertible_to<T, vk::DependencyInfo>;

[[nodiscard]] Barriers as_barriers(const vk::MemoryBarrier2& one);
[[nodiscard]] Barriers as_barriers(const vk::BufferMemoryBarrier2& one);
[[nodiscard]] Barriers as_barriers(const vk::ImageMemoryBarrier2& one);
[[nodiscard]] Barriers as_barriers(const vk::DependencyInfo& info);

[[nodiscard]] VkDependencyInfo dependency_info(const Barriers& barriers);

// Each translates the barriers for one of Vulkan 1.0's calls, and makes it.
void record_legacy(PFN_vkCmdPipelineBarrier call, const SyncSupport& sync, vk::CommandBuffer commands,
                   const Barriers& barriers);
void record_legacy(PFN_vkCmdSetEvent call, const SyncSupport& sync, vk::CommandBuffer commands, VkEvent event,
                   const Barriers& barriers);
void record_legacy(PFN_vkCmdWaitEvents call, const SyncSupport& sync, vk::CommandBuffer commands, VkEvent event,
                   const Barriers& barriers);

}  // namespace vkeel::detail
