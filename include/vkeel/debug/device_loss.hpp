// Where the device was lost, as data for a crash console. `bug_report` has the same as text.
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
  std::uint64_t frame = 0;  ///< The frame during which it was recorded.
  std::string name{};       ///< Its first 47 bytes, unescaped.
};

/// What the device was doing when it was lost. With several windows, the numbers are those of one with work in flight.
struct DeviceLoss {
  std::uint64_t frame = 0;      ///< The number of the frame that the CPU had reached, as `Frame::number` counts.
  std::uint64_t submitted = 0;  ///< The last ticket that was submitted.
  std::uint64_t passed = 0;     ///< The last ticket that the GPU is known to have passed.
  std::vector<RecordedLabel> labels{};  ///< The labels of the frames in flight, oldest first. At most the last 256.
  /// The scopes that the GPU can have been in, according to `Breadcrumbs`. Empty means unknown.
  std::vector<std::string> scopes{};
  bool is_exact = false;  ///< Exact breadcrumbs found one scope.
  /// For grouping reports, such as "5e1c07aa-9b30f2d4". The first half stands for the GPU and its driver. The second
  /// stands for the exact scope, and is "unknown" without one.
  std::string signature{};
};

/// Returns nothing until vkeel has seen `VK_ERROR_DEVICE_LOST` on this device. It makes no Vulkan call.
/// Any thread may call it, also after the loop and the breadcrumbs have been destroyed.
[[nodiscard]] std::optional<DeviceLoss> device_loss(const Gpu& gpu);

/// Tells vkeel and the crash marker that a Vulkan call of your own returned `VK_ERROR_DEVICE_LOST`.
/// Any thread may call it, before the device is destroyed.
void note_device_loss(const Gpu& gpu);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/device_loss.ipp"
#endif
