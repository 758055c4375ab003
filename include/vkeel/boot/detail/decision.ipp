#pragma once

#include "../../core/detail/begin.ipp"
#include "../../core/detail/strings.hpp"
#include "../decision.hpp"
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

VKEEL_INLINE Decision::Decision(const ContextOptions& options) : verdict_{.stage = VerdictStage::driver} {
  if (const Result<> chosen = choose(options); !chosen) refuse(chosen.error(), options);
}

VKEEL_INLINE Result<> Decision::choose(const ContextOptions& options) {
  Result<Instance> instance = Instance::create(options);
  if (!instance) return instance.error();
  instance_.emplace(std::move(*instance));
  auto ranked = rank_devices(*instance_, options);
  if (!ranked) return ranked.error();
  ranked_ = std::move(*ranked);
  if (!candidate().suitable()) return detail::refuse_all(ranked_);
  verdict_.tier = candidate().enabled.tier;
  return {};
}

VKEEL_INLINE void Decision::refuse(const Error& error, const ContextOptions& options) {
  const ErrorCode code = error.code();
  verdict_ = {
      .api = GraphicsApi::gles, .stage = VerdictStage::driver, .reasons = {error.message()}, .refusal = explain(error)};
  if (code == ErrorCode::ruled_out) verdict_.stage = VerdictStage::system;
  if (code == ErrorCode::crashed_before || code == ErrorCode::lost_before) verdict_.stage = VerdictStage::crash_marker;
  if (code == ErrorCode::ruled_out || code == ErrorCode::no_suitable_device)
    verdict_.reasons = detail::words_of(verdict_.refusal->reasons);
  instance_.reset();  // First, since even this can crash.
  if (options.crash_marker != nullptr) options.crash_marker->clear();
}

VKEEL_INLINE Decision decide(const ContextOptions& options) { return Decision{options}; }

}  // namespace vkeel

#include "../../core/detail/end.ipp"
