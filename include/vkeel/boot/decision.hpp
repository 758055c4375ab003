// Chooses Vulkan or OpenGL ES before there is a window, on any thread:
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

/// The result of `decide`: the verdict (Vulkan or OpenGL ES) and the instance that was probed.
/// With an OpenGL ES verdict, the decision holds no Vulkan object. Use it on one thread at a time.
class Decision {
 public:
  /// Returns true if the verdict is Vulkan.
  explicit operator bool() const { return verdict_.api == GraphicsApi::vulkan; }
  /// Returns the chosen API and the reasons.
  [[nodiscard]] const Verdict& verdict() const& { return verdict_; }
  /// Returns the verdict of a temporary by value.
  [[nodiscard]] Verdict verdict() && { return std::move(verdict_); }
  /// Returns the instance that was probed. Call this only if the verdict is Vulkan.
  [[nodiscard]] const Instance& instance() const { return *instance_; }
  /// Returns the chosen GPU. Call this only if the verdict is Vulkan.
  [[nodiscard]] const Candidate& candidate() const { return ranked_[chosen_]; }

  /// Checks the GPUs again and creates the device. These options may require more of a GPU than those of `decide`, but
  /// not more of the instance. If device creation fails, the next GPU becomes the candidate. If the last GPU fails, the
  /// verdict becomes OpenGL ES.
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

/// Chooses Vulkan or OpenGL ES. Checks the system, the crash marker and the driver, and stops at the first refusal.
[[nodiscard]] Decision decide(const ContextOptions& options);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/decision.ipp"
#endif
