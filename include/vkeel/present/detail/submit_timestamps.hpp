// How long the GPU works on each frame, from a timestamp before its submit's commands and one after.
#pragma once

#include <optional>

#include "../../core/detail/owned.hpp"
#include "../../core/detail/timestamp_mask.hpp"
#include "../../core/list.hpp"
#include "../../debug/labels.hpp"
#include "../../display/detail/arithmetic.hpp"
#include "../../display/pacing.hpp"
#include "../../sync/detail/command_pool.hpp"

namespace vkeel::detail {

/// Destroying it does not wait.
class SubmitTimestamps {
 public:
  static constexpr std::uint32_t slots = 8;

  struct Commands {
    List<vk::CommandBuffer> start{};
    List<vk::CommandBuffer> stop{};
  };

  /// Where the queue has no timestamps, or a call fails, it measures nothing.
  explicit SubmitTimestamps(const Gpu& gpu) : gpu_(gpu), mask_(timestamp_mask(gpu, gpu.graphics.family)) {
    if (mask_ != 0 && !record()) mask_ = 0;
    set_name(gpu, queries_.handle(), "vkeel frame timer");
  }

  [[nodiscard]] Commands commands(std::uint32_t slot) const {
    return mask_ == 0 ? Commands{} : Commands{buffers_[std::size_t{2} * slot], buffers_[std::size_t{2} * slot + 1]};
  }

  /// Frame by frame, once the GPU has finished each.
  [[nodiscard]] std::optional<Duration> read(std::uint32_t slot) {
    std::uint64_t ticks[2] = {};
    if (mask_ == 0 || table().vkGetQueryPoolResults(raw(gpu_.device), raw(queries_.handle()), 2 * slot, 2, sizeof ticks,
                                                    ticks, sizeof ticks[0], VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
      return std::nullopt;
    }
    // The first timestamp may be written while the frame before is still being drawn.
    const std::uint64_t busy =
        smaller((ticks[1] - ticks[0]) & mask_, (ticks[1] - std::exchange(last_end_, ticks[1])) & mask_);
    const double nanoseconds = static_cast<double>(busy) * static_cast<double>(gpu_.properties.limits.timestampPeriod);
    return Duration{static_cast<Duration::rep>(smaller(nanoseconds, 1e12))};
  }

 private:
  [[nodiscard]] const Dispatcher& table() const { return gpu_.dispatch(); }

  bool record() {
    const VkQueryPoolCreateInfo queries{
        VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 2 * slots, 0};
    VkCommandBuffer made[2 * slots] = {};
    if (queries_.create(gpu_, table().vkCreateQueryPool, queries) < 0) return false;
    if (!pool_.create(gpu_, gpu_.graphics.family, 0, made, 2 * slots)) return false;
    for (std::uint32_t query = 0; query < 2 * slots; ++query) {
      buffers_[query] = vk::CommandBuffer{made[query]};
      if (!pool_.begin(buffers_[query], 0)) return false;
      table().vkCmdResetQueryPool(made[query], raw(queries_.handle()), query, 1);
      const auto stage = query % 2 == 0 ? VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT : VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
      table().vkCmdWriteTimestamp(made[query], stage, raw(queries_.handle()), query);
      if (!pool_.end(buffers_[query])) return false;
    }
    return true;
  }

  const Gpu& gpu_;
  Owned<vk::QueryPool> queries_;
  CommandPool pool_;
  vk::CommandBuffer buffers_[2 * slots];
  std::uint64_t mask_;  ///< Of the valid bits; 0 if it measures nothing.
  std::uint64_t last_end_ = 0;
};

}  // namespace vkeel::detail
