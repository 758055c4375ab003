// Converts errors to exceptions, for programs that use them. The rest of vkeel throws no exceptions.
//
//   const vkeel::Context context = or_throw(vkeel::Context::create());
//   if (const auto frame = or_throw(loop.begin())) draw(*frame);
#pragma once

#include <stdexcept>

#include "../core/result.hpp"

namespace vkeel {

/// The exception that `or_throw` throws. `what()` returns the message of the `Error`.
class Exception : public std::runtime_error {
 public:
  /// Copies the error's code, result and message.
  explicit Exception(const Error& error)
      : std::runtime_error(error.message()), code_(error.code()), result_(error.result()) {}

  /// Returns the kind of failure, as `Error::code` does.
  [[nodiscard]] ErrorCode code() const { return code_; }
  /// Returns the result of the failed Vulkan call, as `Error::result` does.
  [[nodiscard]] VkResult result() const { return result_; }

 private:
  ErrorCode code_;
  VkResult result_;
};

/// Returns the result's value, or throws `Exception` if the call failed.
template <class T>
T or_throw(Result<T> result) {  // NOLINT(performance-unnecessary-value-param): it is moved from.
  if (result.failed()) throw Exception{result.error()};
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// Returns the outcome, or throws `Exception` if the call failed. A skipped call does not throw.
template <class T>
Outcome<T> or_throw(Outcome<T> outcome) {
  if (outcome.failed()) throw Exception{outcome.error()};
  return outcome;
}

}  // namespace vkeel
