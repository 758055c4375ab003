// The reasons why Vulkan was refused, as data.
//
//   const vkeel::Refusal refusal = vkeel::explain(context.error());
//   for (const vkeel::Reason& reason : refusal.reasons) count(reason.id, reason.item);
#pragma once

#include <vector>

#include "../core/reason.hpp"
#include "../core/result.hpp"
#include "capabilities.hpp"

namespace vkeel {

/// The reasons why Vulkan was refused, as data.
/// A refusal is a plain value that needs no instance.
struct Refusal {
  ErrorCode code = ErrorCode::ruled_out;  ///< The value of `Error::code`.
  VkResult result = VK_SUCCESS;           ///< The value of `Error::result`.
  std::vector<Reason> reasons{};          ///< The reasons. There is at least one.
  std::vector<DeviceIdentity> gpus{};     ///< The GPUs in the driver's order. Empty if they were not listed yet.
};

/// Returns the reasons of any error as data. An error without details has one reason, whose id is its code's name.
[[nodiscard]] Refusal explain(const Error& error);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/refusal.ipp"
#endif
