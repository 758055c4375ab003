#pragma once

#include <chrono>
#include <cstddef>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/failure.hpp"
#include "../../core/detail/queries.hpp"
#include "../gpu_timers.hpp"
#include "trace_events.hpp"

namespace vkeel {

VKEEL_INLINE Result<GpuTimers> GpuTimers::create(const Gpu& gpu, const GpuTimersOptions& options) {
  if (options.frames_in_flight - 1 >= 64 || options.scopes_per_frame - 1 >= 16'384) {
    return Error{ErrorCode::invalid_argument, "GpuTimers take 1 to 64 frames in flight, and 1 to 16384 scopes in each"};
  }
  GpuTimers timers{gpu, options};
  timers.mask_ =
      detail::timestamp_mask(gpu, options.family.value_or(gpu.graphics ? gpu.graphics.family : gpu.compute.family));
  if (timers.mask_ == 0) return timers;
  const VkQueryPoolCreateInfo info{VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   nullptr,
                                   0,
                                   VK_QUERY_TYPE_TIMESTAMP,
                                   options.frames_in_flight * timers.queries_per_frame(),
                                   0};
  const VkResult result = timers.pool_.create(gpu, gpu.dispatch().vkCreateQueryPool, info);
  if (result < 0) return detail::call_failed("vkCreateQueryPool", result);
  set_name(gpu, timers.pool_.handle(), "vkeel GPU timers");
  return timers;
}

VKEEL_INLINE void GpuTimers::begin_frame(vk::CommandBuffer commands, std::uint64_t number) {
  if (mask_ == 0) return;
  current_ = static_cast<std::uint32_t>(number % frames_.size());
  Frame& frame = frames_[*current_];
  if (frame.number != number && !frame.scopes.empty()) read(frame);
  frame.number = number;
  frame.scopes.clear();
  frame.recorded = std::chrono::steady_clock::now();
  depth_ = 0;
  gpu_->dispatch().vkCmdResetQueryPool(detail::raw(commands), detail::raw(pool_.handle()), first_query(),
                                       queries_per_frame());
}

VKEEL_INLINE GpuTimers::GpuTimers(const Gpu& gpu, const GpuTimersOptions& options)
    : gpu_(std::make_shared<const Gpu>(gpu)),
      trace_(options.trace),
      frames_(options.frames_in_flight),
      ticks_(std::size_t{2} * options.scopes_per_frame) {
  for (Frame& frame : frames_) frame.scopes.reserve(options.scopes_per_frame);
  results_.reserve(options.scopes_per_frame);
}

VKEEL_INLINE Duration GpuTimers::between(std::uint64_t from, std::uint64_t to) const {
  // More than half the range is a timestamp that was written a little out of order.
  const std::uint64_t ticks = (to - from) & mask_;
  const double nanoseconds = static_cast<double>(ticks) * static_cast<double>(gpu_->properties.limits.timestampPeriod);
  return Duration{ticks > mask_ / 2 || nanoseconds > 1e15 ? 0 : static_cast<Duration::rep>(nanoseconds)};
}

VKEEL_INLINE void GpuTimers::read(Frame& frame) {
  const std::uint32_t count = 2 * detail::count_of(frame.scopes);
  if (gpu_->dispatch().vkGetQueryPoolResults(detail::raw(gpu_->device), detail::raw(pool_.handle()), first_query(),
                                             count, count * sizeof ticks_[0], ticks_.data(), sizeof ticks_[0],
                                             VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
    return;
  }
  const Time reckoned = origin_ + between(origin_tick_, ticks_[0]);
  const bool is_plausible = reckoned >= frame.recorded && reckoned <= std::chrono::steady_clock::now();
  origin_ = is_plausible ? reckoned : frame.recorded;
  origin_tick_ = ticks_[0];
  for (std::size_t i = 0; i < frame.scopes.size(); ++i) {
    GpuTiming& scope = frame.scopes[i];
    scope.start = origin_ + between(origin_tick_, ticks_[2 * i]);
    scope.duration = between(ticks_[2 * i], ticks_[2 * i + 1]);
    if (trace_ != nullptr) detail::TraceEvents::add(*trace_, {scope.name, scope.start, scope.duration});
  }
  results_.swap(frame.scopes);
  results_frame_ = frame.number;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
