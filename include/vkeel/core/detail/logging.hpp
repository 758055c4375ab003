// vkeel's own messages.
#pragma once

#include <initializer_list>

#include "../log.hpp"
#include "strings.hpp"

namespace vkeel::detail {

inline void log(const LogSink& sink, Severity severity, std::initializer_list<Piece> message) {
  if (sink) sink({severity, LogSource::vkeel, {}, text(message)});
}

}  // namespace vkeel::detail
