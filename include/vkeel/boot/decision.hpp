// Vulkan or OpenGL ES, decided before there is a window, on whichever thread suits:
//
//   vkeel::Decision decision = vkeel::decide(options);
//   if (!decision) return run_gles(decision.verdict().reasons);
//   auto context = decision.create_context(options);   // on the instance that was probed
//
// `Context::create` goes through the same stages in one call.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "../support/verdict.hpp"
#include "context.hpp"

namespace vkeel {

/// The answer of `decide`, with the instance that it probed.
/// With OpenGL ES as its verdict, it holds nothing of Vulkan's. One thread at a time.
class Decision {
 public:
  /// True for Vulkan.
  explicit operator bool() const { return verdict_.api == GraphicsApi::vulkan; }
  /// Which API, and why.
  [[nodiscard]] const Verdict& verdict() const& { return verdict_; }
  /// The same from a temporary.
  [[nodiscard]] Verdict verdict() && { return std::move(verdict_); }
  /// The one that was probed. Only for Vulkan.
  [[nodiscard]] const Instance& instance() const { return *instance_; }
  /// The GPU that was chosen. Only for Vulkan.
  [[nodiscard]] const Candidate& candidate() const { return ranked_[chosen_]; }

  /// Judges the GPUs again by these options, which may require more of them than `decide` did, but not of the instance.
  /// If making the device fails it goes on to the next GPU, which becomes the candidate. After the last, the verdict
  /// becomes OpenGL ES.
  [[nodiscard]] Result<Context> create_context(const ContextOptions& options);

 private:
  friend Decision decide(const ContextOptions& options);

  explicit Decision(const ContextOptions& options);

  [[nodiscard]] Result<> choose(const ContextOptions& options);

  void refuse(const Error& error, const ContextOptions& options);

  Verdict verdict_;
  std::optional<Instance> instance_;
  std::vector<Candidate> ranked_;
  std::size_t chosen_ = 0;
};

/// The system's facts, then the crash marker, then the driver. It stops at the first stage that says no.
[[nodiscard]] Decision decide(const ContextOptions& options);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/decision.ipp"
#endif
