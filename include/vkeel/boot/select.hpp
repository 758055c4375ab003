// GPU selection, the second step of start-up. See context.hpp.
#pragma once

#include <vector>

#include "candidate.hpp"

namespace vkeel {

/// Returns every GPU, the best first and the unsuitable last. Fails with `ErrorCode::no_device` if there is no GPU.
[[nodiscard]] Result<std::vector<Candidate>> rank_devices(const Instance& instance, const ContextOptions& options);

/// Returns the best GPU. If no GPU is suitable, fails with `ErrorCode::no_suitable_device` and lists what each lacks.
[[nodiscard]] Result<Candidate> select_device(const Instance& instance, const ContextOptions& options);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/select.ipp"
#endif
