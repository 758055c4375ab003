// For programs that use exceptions, as Vulkan-Hpp does by default. The rest of vkeel throws nothing.
//
//   const vkeel::Context context = or_throw(vkeel::Context::create());
//   if (const auto frame = or_throw(loop.begin())) draw(*frame);
#pragma once

#include <stdexcept>

#include "../core/result.hpp"

namespace vkeel {

/// An `Error`, with its message as `what()`.
class Exception : public std::runtime_error {
 public:
  /// Copies what it needs.
  explicit Exception(const Error& error)
      : std::runtime_error(error.message()), code_(error.code()), result_(error.result()) {}

  /// `Error::code`.
  [[nodiscard]] ErrorCode code() const { return code_; }
  /// `Error::result`.
  [[nodiscard]] VkResult result() const { return result_; }

 private:
  ErrorCode code_;
  VkResult result_;
};

/// Gives the value.
template <class T>
T or_throw(Result<T> result) {  // NOLINT(performance-unnecessary-value-param): it is moved from.
  if (result.failed()) throw Exception{result.error()};
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// Gives the outcome back, since a skip is no failure.
template <class T>
Outcome<T> or_throw(Outcome<T> outcome) {
  if (outcome.failed()) throw Exception{outcome.error()};
  return outcome;
}

}  // namespace vkeel
