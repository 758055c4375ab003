// Errors that carry their reasons.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "../../core/detail/logging.hpp"
#include "../refusal.hpp"

namespace vkeel::detail {

[[nodiscard]] inline Error error_for(Refusal&& refusal, std::string message) {
  const ErrorCode code = refusal.code;
  const VkResult result = refusal.result;
  return {code, std::move(message), result, std::make_shared<const Refusal>(std::move(refusal))};
}

/// With a reason for each item, or one for `about` if there are none.
[[nodiscard]] inline Error refusal(ErrorCode code, About about, const std::vector<std::string>& items,
                                   std::initializer_list<Piece> message) {
  Refusal refusal{code};
  if (items.empty()) note(refusal.reasons, about, message);
  for (const std::string& item : items) {
    about.item = item;
    note(refusal.reasons, about, message);
  }
  return error_for(std::move(refusal), text(message));
}

/// Makes whole sentences of what a GPU lacks.
inline void attribute(std::span<Reason> lacks, std::string_view name, std::uint32_t gpu) {
  for (Reason& lack : lacks) {
    lack.text = text({name, " lacks ", lack.text});
    lack.gpu = gpu;
  }
}

/// Each reason's words once, without the items of a profile, which the profile's own words sum up.
[[nodiscard]] inline std::vector<std::string> words_of(const std::vector<Reason>& reasons) {
  std::vector<std::string> words;
  for (const Reason& reason : reasons) {
    if (reason.id != "profile_item") add_once(words, reason.text);
  }
  return words;
}

}  // namespace vkeel::detail
