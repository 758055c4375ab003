#pragma once

#include <algorithm>

#include "begin.ipp"
#include "logging.hpp"

namespace vkeel::detail {

VKEEL_INLINE void note(std::vector<Reason>& reasons, const About& about, std::initializer_list<Piece> message) {
  reasons.push_back({about.id, text({about.item}), text({about.needed}), text({about.found}), text(message)});
}

VKEEL_INLINE void note_all(std::vector<Reason>& reasons, const std::vector<Reason>& more) {
  for (const Reason& each : more) {
    const auto is_same = [&](const Reason& known) { return known.text == each.text; };
    if (std::none_of(reasons.begin(), reasons.end(), is_same)) reasons.push_back(Reason{each});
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
