// What a GPU vendor, or a proposal for Android's CTS-D, needs to know, as plain text.
//
//   if (frame.failed()) send_to_support(vkeel::bug_report(*context, {.error = &frame.error()}));
#pragma once

#include <span>
#include <string>

#include "context.hpp"

namespace vkeel {

/// What to add to a `bug_report`.
/// What its members point to is needed only during the call.
struct BugReportOptions {
  /// What went wrong.
  const Error* error = nullptr;
  /// To check the device against. By default, Android 2022.
  std::span<const Profile* const> profiles{};
};

/// Describes the GPU, the driver and the system. After a device loss it adds the `DeviceLoss` and the driver's fault
/// report. It holds no serial number, UUID, account or path. The only text of the application's own is in labels, and
/// in the object names that validation messages quote.
[[nodiscard]] std::string bug_report(const Gpu& gpu, const BugReportOptions& options = {});

/// The same, with the latest validation messages.
[[nodiscard]] std::string bug_report(const Context& context, const BugReportOptions& options = {});

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/bug_report.ipp"
#endif
