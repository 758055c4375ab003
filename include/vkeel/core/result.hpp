// Errors as values. vkeel throws nothing.
//
//   auto context = vkeel::Context::create({});
//   if (!context) return report(context.error().message());
//
// `Result<T>` is a value or an error. `Outcome<T>` has a third state, for calls that can come back empty-handed with
// nothing being wrong: no window, zero size, a timeout.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cassert>
#include <new>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "text.hpp"

namespace vkeel {

enum class ErrorCode : unsigned char {
  no_library,          ///< The system has no Vulkan library.
  no_driver,           ///< The library has no driver behind it.
  no_device,           ///< The driver lists no GPU.
  version_too_low,     ///< The system cannot give the minimum Vulkan version.
  missing_layer,       ///< A required layer is not installed.
  missing_extension,   ///< A required instance extension is not offered.
  no_suitable_device,  ///< Every GPU lacks something. The message names each.
  unsupported,         ///< The device or surface cannot do what was asked.
  invalid_argument,    ///< A mistake in the calling program.
  out_of_memory,       ///< Host or device memory ran out. A later call may succeed.
  device_lost,         ///< Final: destroy everything made from the device.
  vulkan_call_failed,  ///< Any other failure; see `Error::result`.
  ruled_out,           ///< The requirements exclude this system. No Vulkan call was made.
  crashed_before,      ///< The crash marker has tripped. No Vulkan call was made.
  file_missing,        ///< A file or its folder does not exist.
  file_failed,         ///< A file cannot be read or written.
  bad_data,            ///< A file's contents are wrong. The message names the place.
};

/// Why a call failed.
class Error {
 public:
  Error(ErrorCode code, std::string message, VkResult result = VK_SUCCESS)
      : message_(std::move(message)), result_(result), code_(code) {}

  [[nodiscard]] ErrorCode code() const { return code_; }
  /// What the Vulkan call returned; `VK_SUCCESS` where vkeel itself refused.
  [[nodiscard]] VkResult result() const { return result_; }
  /// For people: what was needed and what was found. The wording may change between releases.
  [[nodiscard]] const std::string& message() const { return message_; }

 private:
  std::string message_;
  VkResult result_;
  ErrorCode code_;
};

/// Why an `Outcome` has no value although nothing is wrong. Try again later.
enum class Skip : unsigned char {
  none,         ///< Not skipped.
  no_window,    ///< No window is attached, or the system took it away.
  zero_size,    ///< The window is minimised or has no area.
  timeout,      ///< The GPU or the display was not ready in time.
  out_of_date,  ///< The window changed under the swapchain, which will be rebuilt.
};

/// These two give the enumerator's name.
[[nodiscard]] constexpr const char* to_string(ErrorCode code) {
  constexpr const char* names[] = {"no_library",       "no_driver",         "no_device",          "version_too_low",
                                   "missing_layer",    "missing_extension", "no_suitable_device", "unsupported",
                                   "invalid_argument", "out_of_memory",     "device_lost",        "vulkan_call_failed",
                                   "ruled_out",        "crashed_before",    "file_missing",       "file_failed",
                                   "bad_data"};
  static_assert(sizeof names / sizeof names[0] == static_cast<std::size_t>(ErrorCode::bad_data) + 1);
  return names[static_cast<std::size_t>(code)];
}
[[nodiscard]] constexpr const char* to_string(Skip reason) {
  constexpr const char* names[] = {"none", "no_window", "zero_size", "timeout", "out_of_date"};
  return names[static_cast<std::size_t>(reason)];
}

namespace detail {

struct Nothing {};

// When it optimises, GCC loses track of which member of the union is alive.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

/// What `Result` and `Outcome` share. A union, because `std::optional` is slow to compile for so many types.
template <class T>
class ValueOrError {
 public:
  using Value = std::conditional_t<std::is_void_v<T>, Nothing, T>;

  /// Success, for a call with nothing to return.
  ValueOrError()
    requires std::is_void_v<T>
      : value_(), holds_(Holds::value) {}
  ValueOrError(Value value) : value_(std::move(value)), holds_(Holds::value) {}
  ValueOrError(Error error) : error_(std::move(error)), holds_(Holds::error) {}

  ValueOrError(const ValueOrError& other)
    requires std::is_copy_constructible_v<Value>
  {
    fill_from(other);
  }
  ValueOrError(ValueOrError&& other) noexcept { fill_from(std::move(other)); }
  ValueOrError& operator=(ValueOrError other) noexcept {
    clear();
    fill_from(std::move(other));
    return *this;
  }
  ~ValueOrError() { clear(); }

  /// True when there is a value.
  explicit operator bool() const { return holds_ == Holds::value; }
  [[nodiscard]] bool failed() const { return holds_ == Holds::error; }

  /// Only when `failed()`.
  [[nodiscard]] const Error& error() const {
    assert(failed() && "vkeel: error() on a call that did not fail");
    return error_;
  }

  /// Only when there is a value.
  Value* operator->() { return checked(&value_); }
  const Value* operator->() const { return checked(&value_); }
  Value& operator*() & { return *checked(&value_); }
  const Value& operator*() const& { return *checked(&value_); }
  Value&& operator*() && { return std::move(*checked(&value_)); }

 protected:
  explicit ValueOrError(std::nullopt_t /*neither*/) {}

 private:
  enum class Holds : unsigned char { neither, value, error };

  template <class Pointer>
  Pointer checked(Pointer value) const {
    assert(holds_ == Holds::value && "vkeel: the value was used without checking that there is one");
    return value;
  }

  template <class Other>
  void fill_from(Other&& other) {
    const Holds holds = other.holds_;
    if (holds == Holds::value) {
      ::new (static_cast<void*>(&value_)) Value(std::forward<Other>(other).value_);
    } else if (holds == Holds::error) {
      ::new (static_cast<void*>(&error_)) Error(std::forward<Other>(other).error_);
    }
    holds_ = holds;
  }

  void clear() {
    if (holds_ == Holds::value) {
      value_.~Value();
    } else if (holds_ == Holds::error) {
      error_.~Error();
    }
  }

  union {
    Value value_;  // NOLINT(readability-identifier-naming): it is private.
    Error error_;  // NOLINT(readability-identifier-naming)
  };
  Holds holds_ = Holds::neither;
};

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

}  // namespace detail

/// A `T` or an `Error`. Test it, then use `*` and `->`, or `error()`.
template <class T = void>
class Result : public detail::ValueOrError<T> {
 public:
  using detail::ValueOrError<T>::ValueOrError;
};

/// A `T`, a reason to try later, or an `Error`. Check `failed()` first, then whether there is a value.
template <class T = void>
class Outcome : public detail::ValueOrError<T> {
 public:
  using detail::ValueOrError<T>::ValueOrError;
  Outcome(Skip reason) : detail::ValueOrError<T>(std::nullopt), skip_(reason) {}

  [[nodiscard]] Skip skipped() const { return skip_; }

 private:
  Skip skip_ = Skip::none;
};

namespace detail {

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

}  // namespace detail
}  // namespace vkeel
