// Everything vkeel has to say, validation messages included, goes to one function of the application's.
#pragma once

#include <functional>
#include <string_view>

#include "version.hpp"

namespace vkeel {

/// How much a message matters, from the least to the most.
enum class Severity : unsigned char {
  debug,    ///< Detail from the loader and the layers.
  info,     ///< What was chosen.
  warning,  ///< Something was done without, or is unwise.
  error,    ///< A mistake, or a lost device.
};

/// Who a message is from.
enum class LogSource : unsigned char {
  vkeel,        ///< vkeel itself.
  general,      ///< The loader, a layer or the driver, about nothing in the specification.
  validation,   ///< A layer, about a breach of the specification or a likely mistake.
  performance,  ///< A layer or the driver, about slow but valid use.
};

/// One message for the log.
/// Its text is valid only during the call to the sink.
struct LogMessage {
  Severity severity = Severity::info;   ///< The default sink starts at `warning`, or on Android at `info`.
  LogSource source = LogSource::vkeel;  ///< Who it is from.
  /// Such as "VUID-vkQueueSubmit-pSignalSemaphores-00067". vkeel's own have one from docs/reasons.md; others may not.
  std::string_view id{};
  std::string_view text{};  ///< For people.
  /// For vkeel's own, as in a `Reason`.
  std::string_view item{};
  std::string_view needed{};  ///< As `Reason::needed`.
  std::string_view found{};   ///< As `Reason::found`.
};

/// Called on whichever thread made the Vulkan call, possibly on several at once. It must not call Vulkan or throw.
/// An empty sink discards everything.
using LogSink = std::function<void(const LogMessage&)>;

}  // namespace vkeel
