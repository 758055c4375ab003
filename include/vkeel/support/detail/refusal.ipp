#pragma once

#include "../../core/detail/begin.ipp"
#include "../../core/detail/logging.hpp"
#include "../refusal.hpp"

namespace vkeel {

VKEEL_INLINE Refusal explain(const Error& error) {
  if (error.refusal_) return *error.refusal_;
  Refusal refusal{error.code(), error.result()};
  detail::note(refusal.reasons,
               {to_string(error.code()), "", "", error.result() < 0 ? detail::result_name(error.result()) : ""},
               {error.message()});
  return refusal;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
