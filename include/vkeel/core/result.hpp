// Error handling. vkeel returns errors as values, and throws no exceptions.
//
//   auto context = vkeel::Context::create({});
//   if (!context) return report(context.error().message());
//
// `Result<T>` holds a value or an error. `Outcome<T>` has a third state, skipped, in which there is no value and no
// error. A call is skipped when, for example, there is no window, the window's size is zero, or a wait times out.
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
  no_driver,           ///< The Vulkan loader found no driver.
  no_device,           ///< The driver lists no GPU.
  version_too_low,     ///< The system does not support the minimum Vulkan version.
  missing_layer,       ///< A required layer is not installed.
  missing_extension,   ///< A required instance extension is not offered.
  no_suitable_device,  ///< No GPU meets the requirements. The message lists what each one lacks.
  unsupported,         ///< The device or the surface does not support the request.
  invalid_argument,    ///< A mistake in the calling program.
  out_of_memory,       ///< Host or device memory ran out. A later call may succeed.
  device_lost,         ///< The device is lost. Destroy every object that was created from it.
  vulkan_call_failed,  ///< A Vulkan call failed in another way. See `Error::result`.
  ruled_out,           ///< The requirements exclude this system. No Vulkan call was made.
  crashed_before,      ///< The crash marker shows that earlier launches crashed. No Vulkan call was made.
  file_missing,        ///< A file or its folder does not exist.
  file_failed,         ///< A file cannot be read or written.
  bad_data,            ///< A file's contents are wrong. The message names the place.
  lost_before,         ///< The crash marker has counted too many launches in a row that lost the device.
};

struct Refusal;

/// Why a call failed.
class Error {
 public:
  /// Creates an error, for code that reports its own failures with vkeel's types.
  Error(ErrorCode code, std::string message, VkResult result = VK_SUCCESS, std::shared_ptr<const Refusal> refusal = {})
      : message_(std::move(message)), refusal_(std::move(refusal)), result_(result), code_(code) {}

  /// Returns the kind of failure. Branch on this code, and not on the message.
  [[nodiscard]] ErrorCode code() const { return code_; }
  /// Returns the result of the failed Vulkan call, or `VK_SUCCESS` if vkeel itself refused the request.
  [[nodiscard]] VkResult result() const { return result_; }
  /// Returns a readable message that says what was needed and what was found. The wording may change between releases.
  [[nodiscard]] const std::string& message() const { return message_; }

 private:
  friend Refusal explain(const Error& error);

  std::string message_;
  std::shared_ptr<const Refusal> refusal_;
  VkResult result_;
  ErrorCode code_;
};

/// The reason why an `Outcome` has no value and no error. Try the call again later.
enum class Skip : unsigned char {
  none,         ///< The call was not skipped.
  no_window,    ///< No window is attached, or the system took it away.
  zero_size,    ///< The window is minimised or has no area.
  timeout,      ///< The GPU or the display was not ready in time.
  out_of_date,  ///< The swapchain is out of date, and vkeel will recreate it.
  not_due,      ///< Another paced window on this thread has a frame to draw first.
};

/// Returns the enumerator's name.
[[nodiscard]] constexpr const char* to_string(ErrorCode code) {
  constexpr const char* names[] = {"no_library",       "no_driver",         "no_device",          "version_too_low",
                                   "missing_layer",    "missing_extension", "no_suitable_device", "unsupported",
                                   "invalid_argument", "out_of_memory",     "device_lost",        "vulkan_call_failed",
                                   "ruled_out",        "crashed_before",    "file_missing",       "file_failed",
                                   "bad_data",         "lost_before"};
  static_assert(sizeof names / sizeof names[0] == static_cast<std::size_t>(ErrorCode::lost_before) + 1);
  return names[static_cast<std::size_t>(code)];
}
/// Returns the enumerator's name.
[[nodiscard]] constexpr const char* to_string(Skip reason) {
  constexpr const char* names[] = {"none", "no_window", "zero_size", "timeout", "out_of_date", "not_due"};
  return names[static_cast<std::size_t>(reason)];
}

/// A `T` or an `Error`. Test the result first, and then use `*` and `->`, or `error()`.
template <class T = void>
class Result : public detail::ValueOrError<T, Error> {
  using Base = detail::ValueOrError<T, Error>;

 public:
  using Base::Base;  ///< Constructs from a `T` or an `Error`. A default `Result<void>` means success.

  using Base::operator bool;  ///< Returns whether there is a value.
  using Base::operator*;      ///< Returns the value, which must exist.
  using Base::operator->;
  using Base::error;   ///< Returns the error, which must exist.
  using Base::failed;  ///< Returns whether there is an error.
};

/// A `T`, a reason to try later, or an `Error`. Check `failed()` first, then whether there is a value.
template <class T = void>
class Outcome : public detail::ValueOrError<T, Error> {
  using Base = detail::ValueOrError<T, Error>;

 public:
  /// Constructs from a `T` or an `Error`. An `Outcome` has all the members of a `Result`.
  using Base::Base;
  /// Creates a skipped outcome, which has no value and no error.
  Outcome(Skip reason) : Base(std::nullopt), skip_(reason) {}

  /// Returns why the call was skipped, or `Skip::none` if it succeeded or failed.
  [[nodiscard]] Skip skipped() const { return skip_; }

 private:
  Skip skip_ = Skip::none;
};

}  // namespace vkeel
