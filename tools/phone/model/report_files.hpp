// How the launcher learns of a process, however that ends. Each has files of its own in one folder: NAME.json, which is
// replaced whole, NAME.frames, which is shared memory, and with the validation layer NAME.validation, which has a line
// for each error: its id and, the first time, a tab and its text.
#pragma once

#include <cstdint>
#include <string>

namespace phone {

void publish_report(const std::string& json);
/// Cheap enough for every frame.
void publish_frames(std::uint64_t frames);
// These two do not need the phone's lock.
void publish_validation_is_on();
void publish_validation_error(const std::string& id, const std::string& text);

}  // namespace phone
