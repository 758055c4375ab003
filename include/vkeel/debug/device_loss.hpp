// Reports where the device was lost, as data for a crash console. `bug_report` returns the same facts as text.
//
//   if (const auto loss = vkeel::device_loss(gpu)) crash_console.set_key("gpu_signature", loss->signature);
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../core/gpu.hpp"

namespace vkeel {

/// A `Label` that was recorded for a frame in flight.
struct RecordedLabel {
  std::uint64_t frame = 0;  ///< The frame during which the label was recorded.
  std::string name{};       ///< The first 47 bytes of the label, unescaped.
};

/// The work in flight when the device was lost. With several windows, the numbers describe one that had such work.
struct DeviceLoss {
  std::uint64_t frame = 0;      ///< The number of the frame that the CPU had reached, as `Frame::number` counts.
  std::uint64_t submitted = 0;  ///< The last ticket (submission number) that was submitted.
  std::uint64_t passed = 0;     ///< The last ticket that the GPU is known to have finished.
  /// The labels of the frames in flight and of the frame before them, oldest first. At most the last 256 are kept.
  std::vector<RecordedLabel> labels{};
  /// The scopes that the GPU may have been running, according to `Breadcrumbs`. Empty means unknown.
  std::vector<std::string> scopes{};
  bool is_exact = false;  ///< True if exact breadcrumbs found one scope.
  /// A key for grouping reports, such as "5e1c07aa-9b30f2d4". The first half is a hash of the GPU and its driver. The
  /// second half is a hash of the exact scope, or "unknown".
  std::string signature{};
};

/// Returns the device loss, or nothing until vkeel has seen `VK_ERROR_DEVICE_LOST` on this device. Makes no Vulkan
/// call. Any thread may call this, even after the loop and the breadcrumbs are destroyed.
[[nodiscard]] std::optional<DeviceLoss> device_loss(const Gpu& gpu);

/// Reports to vkeel and the crash marker that one of your own Vulkan calls returned `VK_ERROR_DEVICE_LOST`.
/// Any thread may call this, before the device is destroyed.
void note_device_loss(const Gpu& gpu);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/device_loss.ipp"
#endif
