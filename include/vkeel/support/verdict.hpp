// Vulkan or OpenGL ES, decided from plain values. boot/decision.hpp does the same for the device at hand.
//
//   const vkeel::Verdict verdict = vkeel::judge_device(report, vkeel::android_recommended, {.android_api_level = 31});
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "profile_check.hpp"
#include "refusal.hpp"
#include "requirements.hpp"

namespace vkeel {

/// What to draw with.
enum class GraphicsApi : unsigned char {
  vulkan,  ///< The device meets the requirements.
  gles,    ///< OpenGL ES, or whatever else the application falls back on.
};

/// The stages of a verdict, in order.
enum class VerdictStage : unsigned char {
  system,        ///< From the operating system's facts, with no Vulkan call.
  crash_marker,  ///< From earlier launches that crashed or lost the device.
  driver,        ///< From what the driver reports.
};

/// Which API to draw with, the stage that decided it, and why.
struct Verdict {
  GraphicsApi api = GraphicsApi::vulkan;      ///< What to draw with.
  VerdictStage stage = VerdictStage::system;  ///< The last that was reached.
  std::vector<std::string> reasons{};         ///< Why not Vulkan, in words.
  std::optional<std::size_t> tier{};          ///< Into `Requirements::tiers`.
  std::optional<Refusal> refusal{};           ///< With OpenGL ES: `reasons` as data, with the code and each GPU.
  std::vector<Reason> doubts{};  ///< What a saved report left open, and was given the benefit of the doubt.
};

/// "vulkan" or "gles".
[[nodiscard]] constexpr const char* to_string(GraphicsApi api) {
  return api == GraphicsApi::vulkan ? "vulkan" : "gles";
}

/// Both the system's stage and the driver's, for a device that need not be at hand. A saved report that is silent on
/// part of a profile gets Vulkan, with a doubt.
[[nodiscard]] Verdict judge_device(const Capabilities& device, const Requirements& needs, const SystemFacts& system);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/verdict.ipp"
#endif
