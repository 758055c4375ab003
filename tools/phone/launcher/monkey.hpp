// Random events that a correct program survives, as a script.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "../model/words.hpp"
#include "events.hpp"
#include "settings.hpp"

namespace phone {

inline std::vector<unsigned> rotations_of(const Settings& settings) {
  return settings.manifest.rotations(Words{settings.size}.size(), static_cast<unsigned>(settings.rotation / 90));
}

inline Events events_of(const Settings& settings) {
  return {settings.seed, Words{settings.size}.size(), rotations_of(settings)};
}

/// Those that Android can do to this app, and that were not left out.
inline std::vector<EventKind> kinds_of(const Settings& settings) {
  const Events events = events_of(settings);
  std::vector<EventKind> kinds;
  for (std::size_t i = 0; i < std::size(event_names); ++i) {
    const auto kind = static_cast<EventKind>(i);
    if (events.can_happen(kind) && (kind != EventKind::resize || settings.manifest.is_resizable) &&
        std::ranges::count(settings.left_out, name_of(kind)) == 0)
      kinds.push_back(kind);
  }
  return kinds;
}

/// Events are dealt from a shuffled pack, so each kind comes once before any comes again.
inline std::string monkey_script(const Settings& settings) {
  const std::vector<EventKind> kinds = kinds_of(settings);
  if (kinds.empty()) throw std::runtime_error{"--without leaves the monkey no kind of event"};
  Events events = events_of(settings);
  std::vector<EventKind> pack;
  std::string script;
  std::uint32_t wait = Events::few_frames;
  for (std::uint32_t i = 0; i < settings.monkey; ++i) {
    if (pack.empty()) pack = kinds;
    std::swap(pack[events.pick(pack.size())], pack.back());
    script += '+' + std::to_string(wait) + ": " + events.steps(pack.back()) + '\n';
    wait = Events::frames_after(pack.back());
    pack.pop_back();
  }
  return script + '+' + std::to_string(wait) + ": quit\n";
}

}  // namespace phone
