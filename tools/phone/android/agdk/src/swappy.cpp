#include <swappy/swappy_common.h>

uint32_t Swappy_version() { return SWAPPY_PACKED_VERSION; }
const char* Swappy_versionString() { return "2.1.0.stand-in"; }
void Swappy_setThreadFunctions(const SwappyThreadFunctions*) { vkeel_phone_faked(__func__); }
