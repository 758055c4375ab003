// Errors as values. vkeel throws nothing.
//
//   auto context = vkeel::Context::create({});
//   if (!context) return report(context.error().message());
//
// `Result<T>` is a value or an error. `Outcome<T>` has a third state, for calls that can come back empty-handed with
// nothing being wrong: no window, zero size, a timeout.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "detail/value_or_error.hpp"
#include "version.hpp"

namespace vkeel {

/// The kind of a failure. docs/symptoms.md says what to do about each.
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
  lost_before,         ///< The crash marker has counted too many launches in a row that lost the device.
};

struct Refusal;

/// Why a call failed.
class Error {
 public:
  /// For code that reports its own failures in vkeel's way.
  Error(ErrorCode code, std::string message, VkResult result = VK_SUCCESS, std::shared_ptr<const Refusal> refusal = {})
      : message_(std::move(message)), refusal_(std::move(refusal)), result_(result), code_(code) {}

  /// What a program should branch on.
  [[nodiscard]] ErrorCode code() const { return code_; }
  /// What the Vulkan call returned; `VK_SUCCESS` where vkeel itself refused.
  [[nodiscard]] VkResult result() const { return result_; }
  /// For people: what was needed and what was found. The wording may change between releases.
  [[nodiscard]] const std::string& message() const { return message_; }

 private:
  friend Refusal explain(const Error& error);

  std::string message_;
  std::shared_ptr<const Refusal> refusal_;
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
  not_due,      ///< Another paced window on this thread has a frame to draw first.
};

/// The enumerator's name.
[[nodiscard]] constexpr const char* to_string(ErrorCode code) {
  constexpr const char* names[] = {"no_library",       "no_driver",         "no_device",          "version_too_low",
                                   "missing_layer",    "missing_extension", "no_suitable_device", "unsupported",
                                   "invalid_argument", "out_of_memory",     "device_lost",        "vulkan_call_failed",
                                   "ruled_out",        "crashed_before",    "file_missing",       "file_failed",
                                   "bad_data",         "lost_before"};
  static_assert(sizeof names / sizeof names[0] == static_cast<std::size_t>(ErrorCode::lost_before) + 1);
  return names[static_cast<std::size_t>(code)];
}
/// The enumerator's name.
[[nodiscard]] constexpr const char* to_string(Skip reason) {
  constexpr const char* names[] = {"none", "no_window", "zero_size", "timeout", "out_of_date", "not_due"};
  return names[static_cast<std::size_t>(reason)];
}

/// A `T` or an `Error`. Test it, then use `*` and `->`, or `error()`.
template <class T = void>
class Result : public detail::ValueOrError<T, Error> {
  using Base = detail::ValueOrError<T, Error>;

 public:
  using Base::Base;  ///< From a `T` or an `Error`; from nothing, for success, if `T` is `void`.

  using Base::operator bool;  ///< True when there is a value.
  using Base::operator*;      ///< Only when there is a value.
  using Base::operator->;
  using Base::error;   ///< Only when there is.
  using Base::failed;  ///< True when there is an error.
};

/// A `T`, a reason to try later, or an `Error`. Check `failed()` first, then whether there is a value.
template <class T = void>
class Outcome : public detail::ValueOrError<T, Error> {
  using Base = detail::ValueOrError<T, Error>;

 public:
  /// It has all that a `Result` has.
  using Base::Base;
  /// No value, for this reason, and nothing wrong.
  Outcome(Skip reason) : Base(std::nullopt), skip_(reason) {}

  /// Why there is no value, or `Skip::none` if there is one or it failed.
  [[nodiscard]] Skip skipped() const { return skip_; }

 private:
  Skip skip_ = Skip::none;
};

}  // namespace vkeel
