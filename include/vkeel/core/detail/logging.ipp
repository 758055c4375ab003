#pragma once

#include <algorithm>

#include "begin.ipp"
#include "logging.hpp"

namespace vkeel::detail {

VKEEL_INLINE void note(std::vector<Reason>& reasons, const About& about, std::initializer_list<Piece> message) {
  reasons.push_back({about.id, text({about.item}), text({about.needed}), text({about.found}), text(message)});
}

VKEEL_INLINE void note_all(std::vector<Reason>& reasons, std::vector<Reason> more) {
  for (Reason& each : more) {
    if (std::ranges::count(reasons, each.text, &Reason::text) == 0) reasons.push_back(std::move(each));
  }
}

VKEEL_INLINE void log(const LogSink& sink, Severity severity, const About& about,
                      std::initializer_list<Piece> message) {
  if (!sink) return;
  sink({severity, LogSource::vkeel, about.id, text(message), text({about.item}), text({about.needed}),
        text({about.found})});
}

}  // namespace vkeel::detail

#include "end.ipp"
