// The second step of start-up: judging and ranking the GPUs. See context.hpp.
#pragma once

#include <vector>

#include "candidate.hpp"

namespace vkeel {

/// Every GPU, the best first and the unsuitable last. Fails with `ErrorCode::no_device` if there is none at all.
[[nodiscard]] Result<std::vector<Candidate>> rank_devices(const Instance& instance, const ContextOptions& options);

/// The best GPU. If none is suitable, fails with `ErrorCode::no_suitable_device`, naming each and what it lacks.
[[nodiscard]] Result<Candidate> select_device(const Instance& instance, const ContextOptions& options);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/select.ipp"
#endif
