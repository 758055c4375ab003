// vkeel's own messages and reasons.
#pragma once

#include <initializer_list>
#include <vector>

#include "../log.hpp"
#include "../reason.hpp"
#include "strings.hpp"

namespace vkeel::detail {

/// The data of a `Reason`. Give each new id a row in docs/reasons.md.
struct About {
  const char* id;
  Piece item = "";
  Piece needed = "";
  Piece found = "";
};

void note(std::vector<Reason>& reasons, const About& about, std::initializer_list<Piece> message);

/// Adds each that is not there yet.
void note_all(std::vector<Reason>& reasons, std::vector<Reason> more);

void log(const LogSink& sink, Severity severity, const About& about, std::initializer_list<Piece> message);

}  // namespace vkeel::detail

#ifndef VKEEL_SEPARATE_COMPILATION
#include "logging.ipp"
#endif
