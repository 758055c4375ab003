#pragma once

#include <initializer_list>

#include "begin.ipp"
#include "failure.hpp"

namespace vkeel::detail {

VKEEL_INLINE Error call_failed(const char* call, VkResult result) {
  ErrorCode code = ErrorCode::vulkan_call_failed;
  if (result == VK_ERROR_DEVICE_LOST) code = ErrorCode::device_lost;
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) code = ErrorCode::out_of_memory;
  return {code, text({call, " failed with ", result_name(result)}), result};
}

VKEEL_INLINE Error refusal(ErrorCode code, std::initializer_list<Piece> message) { return {code, text(message)}; }

}  // namespace vkeel::detail

#include "end.ipp"
