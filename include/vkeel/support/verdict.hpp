// The verdict: Vulkan or OpenGL ES, chosen from plain values. For the device at hand, use boot/decision.hpp.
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

/// The graphics API to render with.
enum class GraphicsApi : unsigned char {
  vulkan,  ///< The device meets the requirements.
  gles,    ///< The application must fall back to OpenGL ES or another renderer.
};

/// The stages of a verdict, in order.
enum class VerdictStage : unsigned char {
  system,        ///< Checks the operating system's facts, with no Vulkan call.
  crash_marker,  ///< Checks for earlier launches that crashed or lost the device.
  driver,        ///< Checks what the driver reports.
};

/// The choice between Vulkan and OpenGL ES, with the stage that decided it and the reasons.
struct Verdict {
  GraphicsApi api = GraphicsApi::vulkan;      ///< The API to render with.
  VerdictStage stage = VerdictStage::system;  ///< The last stage that ran.
  std::vector<std::string> reasons{};         ///< The reasons for refusing Vulkan, as text.
  std::optional<std::size_t> tier{};          ///< The index of the tier in `Requirements::tiers`.
  std::optional<Refusal> refusal{};  ///< The reasons as data, with the code and each GPU. Set only for OpenGL ES.
  std::vector<Reason> doubts{};      ///< The conditions that a saved report could not verify. They count as met.
};

/// Returns "vulkan" or "gles".
[[nodiscard]] constexpr const char* to_string(GraphicsApi api) {
  return api == GraphicsApi::vulkan ? "vulkan" : "gles";
}

/// Runs the system and driver stages on a snapshot, such as a saved report. Profile items that a report does not record
/// count as met, and are listed in `Verdict::doubts`.
[[nodiscard]] Verdict judge_device(const Capabilities& device, const Requirements& needs, const SystemFacts& system);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/verdict.ipp"
#endif
