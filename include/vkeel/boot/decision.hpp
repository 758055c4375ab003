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

#include "context.hpp"

namespace vkeel {

/// With OpenGL ES as its verdict, it holds nothing of Vulkan's. One thread at a time.
class Decision {
 public:
  /// True for Vulkan.
  explicit operator bool() const { return verdict_.api == GraphicsApi::vulkan; }
  [[nodiscard]] const Verdict& verdict() const& { return verdict_; }
  [[nodiscard]] Verdict verdict() && { return std::move(verdict_); }
  /// These two only for Vulkan.
  [[nodiscard]] const Instance& instance() const { return *instance_; }
  [[nodiscard]] const Candidate& candidate() const { return gpu_; }

  /// Give it the options that `decide` had. If making the device fails, the verdict becomes OpenGL ES.
  [[nodiscard]] Result<Context> create_context(const ContextOptions& options) {
    if (!*this) return Error{code_, detail::join(verdict_.reasons, "; "), result_};
    Result<Context> context = Context::create(*instance_, gpu_, options);
    if (!context) refuse(context.error(), options);
    return context;
  }

 private:
  friend Decision decide(const ContextOptions& options);

  explicit Decision(const ContextOptions& options) : verdict_(judge_system(options.requirements, options.system)) {
    if (!*this) return;
    Result<Instance> instance = Instance::create(options);
    const bool crashed = instance.failed() && instance.error().code() == ErrorCode::crashed_before;
    verdict_.stage = crashed ? VerdictStage::crash_marker : VerdictStage::driver;
    if (instance) {
      instance_.emplace(std::move(*instance));
      choose(options);
    } else {
      refuse(instance.error(), options);
    }
  }

  void choose(const ContextOptions& options) {
    auto ranked = rank_devices(*instance_, options);
    if (!ranked) return refuse(ranked.error(), options);
    if (ranked->front().suitable()) {
      gpu_ = std::move(ranked->front());
      verdict_.tier = gpu_.enabled.tier;
      return;
    }
    std::vector<std::string> reasons;
    for (const Candidate& gpu : *ranked) {
      for (const std::string& lack : gpu.lacks) reasons.push_back(detail::text({gpu.name, " lacks ", lack}));
    }
    code_ = ErrorCode::no_suitable_device;
    refuse(std::move(reasons), options);
  }

  void refuse(const Error& error, const ContextOptions& options) {
    code_ = error.code();
    result_ = error.result();
    refuse(std::vector{error.message()}, options);
  }

  void refuse(std::vector<std::string> reasons, const ContextOptions& options) {
    verdict_ = {GraphicsApi::gles, verdict_.stage, std::move(reasons)};
    instance_.reset();  // First, since even this can crash.
    if (options.crash_marker != nullptr) options.crash_marker->clear();
  }

  Verdict verdict_;
  ErrorCode code_ = ErrorCode::ruled_out;
  VkResult result_ = VK_SUCCESS;
  std::optional<Instance> instance_;
  Candidate gpu_;
};

/// The system's facts, then the crash marker, then the driver. It stops at the first stage that says no.
[[nodiscard]] inline Decision decide(const ContextOptions& options) { return Decision{options}; }

}  // namespace vkeel
