// Why Vulkan was refused, as data.
//
//   const vkeel::Refusal refusal = vkeel::explain(context.error());
//   for (const vkeel::Reason& reason : refusal.reasons) count(reason.id, reason.item);
#pragma once

#include <vector>

#include "../core/reason.hpp"
#include "../core/result.hpp"
#include "capabilities.hpp"

namespace vkeel {

/// Why Vulkan was refused, as data.
/// A plain value, which needs no instance.
struct Refusal {
  ErrorCode code = ErrorCode::ruled_out;  ///< `Error::code`.
  VkResult result = VK_SUCCESS;           ///< `Error::result`.
  std::vector<Reason> reasons{};          ///< At least one.
  std::vector<DeviceIdentity> gpus{};     ///< In the driver's order. Empty if it came before they were listed.
};

/// Any error will do. One with nothing more to say has a single reason, whose id is the name of its code.
[[nodiscard]] Refusal explain(const Error& error);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/refusal.ipp"
#endif
