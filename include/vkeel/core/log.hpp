// Logging. vkeel sends all its messages, and those of the validation layer, to one callback of the application.
#pragma once

#include <functional>
#include <string_view>

#include "version.hpp"

namespace vkeel {

/// The severity of a log message, in rising order.
enum class Severity : unsigned char {
  debug,    ///< Detail from the loader and the layers.
  info,     ///< A choice that vkeel made.
  warning,  ///< A fallback was used, or something is unwise.
  error,    ///< A programming error, or a lost device.
};

/// The origin of a log message.
enum class LogSource : unsigned char {
  vkeel,        ///< vkeel itself.
  general,      ///< The loader, a layer or the driver, on a matter outside the specification.
  validation,   ///< A layer, about a breach of the specification or a likely mistake.
  performance,  ///< A layer or the driver, about slow but valid use.
};

/// One log message. Its strings are valid only during the call to the sink.
struct LogMessage {
  /// The severity. The default sink prints `warning` and above, and on Android also `info`.
  Severity severity = Severity::info;
  LogSource source = LogSource::vkeel;  ///< The origin of the message.
  /// The message id, such as "VUID-vkQueueSubmit-pSignalSemaphores-00067". docs/reasons.md lists vkeel's own ids. A
  /// message from another source may have no id.
  std::string_view id{};
  std::string_view text{};  ///< The human-readable text.
  /// The subject of one of vkeel's own messages, as in `Reason::item`.
  std::string_view item{};
  std::string_view needed{};  ///< The requested value, as in `Reason::needed`.
  std::string_view found{};   ///< The actual value, as in `Reason::found`.
};

/// A log callback. It runs on the thread that made the Vulkan call, possibly on several threads at once, and must not
/// call Vulkan or throw. An empty sink discards all messages.
using LogSink = std::function<void(const LogMessage&)>;

}  // namespace vkeel
