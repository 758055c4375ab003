// How the launcher learns of a process, however that ends. Each has files of its own in one folder: NAME.json, which is
// replaced whole, and NAME.frames, which is shared memory.
#pragma once

#include <cstdint>
#include <string>

namespace phone {

void publish_report(const std::string& json);
/// Cheap enough for every frame.
void publish_frames(std::uint64_t frames);

}  // namespace phone
