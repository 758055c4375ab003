// Making errors, and handing them on.
#pragma once

#include <initializer_list>

#include "../result.hpp"
#include "strings.hpp"

namespace vkeel::detail {

/// Hands an outcome that has no value on as one of another type.
template <class To, class From>
[[nodiscard]] Outcome<To> pass_on(const Outcome<From>& outcome) {
  if (outcome.failed()) return outcome.error();
  return outcome.skipped();
}

[[nodiscard]] inline Error call_failed(const char* call, VkResult result) {
  ErrorCode code = ErrorCode::vulkan_call_failed;
  if (result == VK_ERROR_DEVICE_LOST) code = ErrorCode::device_lost;
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) code = ErrorCode::out_of_memory;
  return {code, text({call, " failed with ", result_name(result)}), result};
}

[[nodiscard]] inline Result<> check(const char* call, VkResult result) {
  if (result < 0) return call_failed(call, result);
  return {};
}

/// The way back from `check_wait`.
[[nodiscard]] inline VkResult result_of(const Outcome<>& outcome) {
  if (!outcome.failed()) return outcome ? VK_SUCCESS : VK_TIMEOUT;
  return outcome.error().result() < 0 ? outcome.error().result() : VK_ERROR_UNKNOWN;
}

/// For calls that wait or poll.
[[nodiscard]] inline Outcome<> check_wait(const char* call, VkResult result) {
  if (result == VK_SUCCESS) return {};
  if (result > 0) return Skip::timeout;
  return call_failed(call, result);
}

[[nodiscard]] inline Error refusal(ErrorCode code, std::initializer_list<Piece> message) {
  return {code, text(message)};
}

}  // namespace vkeel::detail
