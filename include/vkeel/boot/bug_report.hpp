// Writes a plain-text bug report for a GPU vendor, or for a proposal to Android's CTS-D.
//
//   if (frame.failed()) send_to_support(vkeel::bug_report(*context, {.error = &frame.error()}));
#pragma once

#include <span>
#include <string>

#include "context.hpp"

namespace vkeel {

/// Optional contents of a `bug_report`.
/// The objects that the members point to are needed only during the call.
struct BugReportOptions {
  /// The error to report, if any.
  const Error* error = nullptr;
  /// The profiles to check the device against. The default is Android 2022.
  std::span<const Profile* const> profiles{};
};

/// Describes the GPU, the driver and the system. After a device loss, adds the `DeviceLoss` and the driver's fault
/// report. The text holds no serial number, UUID, account or path. The application's own text appears only in labels,
/// and in the object names that validation messages quote.
[[nodiscard]] std::string bug_report(const Gpu& gpu, const BugReportOptions& options = {});

/// Returns the bug report for the context's `Gpu`, with the latest validation messages added.
[[nodiscard]] std::string bug_report(const Context& context, const BugReportOptions& options = {});

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/bug_report.ipp"
#endif
