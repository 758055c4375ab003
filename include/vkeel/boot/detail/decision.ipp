#pragma once

#include "../../core/detail/begin.ipp"
#include "../../core/detail/strings.hpp"
#include "../decision.hpp"
#include "first_that_works.hpp"
#include "recheck.hpp"

namespace vkeel {

VKEEL_INLINE Result<Context> Decision::create_context(const ContextOptions& options) {
  if (!*this) return detail::error_for(Refusal{*verdict_.refusal}, detail::join(verdict_.reasons, "; "));
  Result<Context> context = [&]() -> Result<Context> {
    // These options may require more than the first did.
    if (const Result<> checked = detail::recheck_instance(*instance_, options); !checked) return checked.error();
    Result<std::vector<Candidate>> ranked = rank_devices(*instance_, options);
    if (!ranked) return ranked.error();
    ranked_ = std::move(*ranked);
    chosen_ = 0;
    return detail::first_that_works(*instance_, ranked_, options, chosen_);
  }();
  if (context) {
    verdict_.tier = candidate().enabled.tier;
  } else {
    refuse(context.error(), options);
  }
  return context;
}

VKEEL_INLINE Decision::Decision(const ContextOptions& options)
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

VKEEL_INLINE void Decision::choose(const ContextOptions& options) {
  auto ranked = rank_devices(*instance_, options);
  if (!ranked) return refuse(ranked.error(), options);
  ranked_ = std::move(*ranked);
  if (!candidate().suitable()) return refuse(detail::refuse_all(ranked_), options);
  verdict_.tier = candidate().enabled.tier;
}

VKEEL_INLINE void Decision::refuse(const Error& error, const ContextOptions& options) {
  verdict_ = {GraphicsApi::gles, verdict_.stage, {error.message()}, {}, {}, explain(error)};
  if (error.code() == ErrorCode::no_suitable_device) verdict_.reasons = detail::words_of(verdict_.refusal->reasons);
  instance_.reset();  // First, since even this can crash.
  if (options.crash_marker != nullptr) options.crash_marker->clear();
}

VKEEL_INLINE Decision decide(const ContextOptions& options) { return Decision{options}; }

}  // namespace vkeel

#include "../../core/detail/end.ipp"
