// The CPU's record of the marks that `Breadcrumbs` has asked the GPU to write.
#pragma once

#include <atomic>
#include <cstdint>

#include "../../core/detail/flight_recorder.hpp"

namespace vkeel::detail {

/// Pass number N has the marks 2N, for its beginning, and 2N + 1, for its end.
struct GpuMarks {
  static constexpr std::size_t size = 2 * NameRing::size;
  struct Pass {
    std::atomic<std::uint64_t> label;  ///< Its serial number among all labels.
    std::atomic<VkCommandBuffer> commands;
  };

  NameRing names;
  Pass passes[NameRing::size];
  std::atomic<std::uint32_t> copy[size];
  std::atomic<std::uint32_t>* words = copy;  ///< Mapped memory, and a copy of it once the buffer is destroyed.
  bool is_exact = false;
  bool ends_wait = false;  ///< An end mark is written only after its pass has finished.

  /// The CPU writes one value when it records a mark, and the GPU another when it reaches it. Memory is undefined after
  /// a loss, so both differ from mark to mark, and any third value shows that the marks cannot be trusted.
  [[nodiscard]] static constexpr std::uint32_t value(std::uint64_t mark, bool is_reached) {
    return static_cast<std::uint32_t>((2 * mark + (is_reached ? 2 : 1)) * 0x9E3779B1U);
  }
};

}  // namespace vkeel::detail
