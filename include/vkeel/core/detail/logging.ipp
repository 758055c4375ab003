#pragma once

#include <string>
#include <utility>

#include "begin.ipp"
#include "logging.hpp"

namespace vkeel::detail {

VKEEL_INLINE void note(std::vector<Reason>& reasons, const About& about, std::initializer_list<Piece> message) {
  reasons.push_back({about.id, text({about.item}), text({about.needed}), text({about.found}), text(message)});
}

VKEEL_INLINE void note_all(std::vector<Reason>& reasons, const std::vector<Reason>& more) {
  for (const Reason& each : more) {
    bool is_new = true;
    for (const Reason& known : reasons) is_new = is_new && known.text != each.text;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): each id is a whole literal.
    if (is_new) note(reasons, {each.id.data(), each.item, each.needed, each.found}, {each.text});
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
