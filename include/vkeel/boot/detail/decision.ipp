#pragma once

#include "../../core/detail/strings.hpp"
#include "../decision.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel {

VKEEL_COLD VKEEL_INLINE Result<Context> Decision::create_context(const ContextOptions& options) {
  if (!*this) return Error{code_, detail::join(verdict_.reasons, "; "), result_};
  Result<Context> context = Context::create(*instance_, gpu_, options);
  if (!context) refuse(context.error(), options);
  return context;
}

VKEEL_COLD VKEEL_INLINE Decision::Decision(const ContextOptions& options)
    : verdict_(judge_system(options.requirements, options.system)) {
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

VKEEL_COLD VKEEL_INLINE void Decision::choose(const ContextOptions& options) {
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

VKEEL_COLD VKEEL_INLINE void Decision::refuse(const Error& error, const ContextOptions& options) {
  code_ = error.code();
  result_ = error.result();
  refuse(std::vector{error.message()}, options);
}

VKEEL_COLD VKEEL_INLINE void Decision::refuse(std::vector<std::string> reasons, const ContextOptions& options) {
  verdict_ = {GraphicsApi::gles, verdict_.stage, std::move(reasons)};
  instance_.reset();  // First, since even this can crash.
  if (options.crash_marker != nullptr) options.crash_marker->clear();
}

VKEEL_COLD VKEEL_INLINE Decision decide(const ContextOptions& options) { return Decision{options}; }

}  // namespace vkeel

#include "../../core/detail/end.ipp"
