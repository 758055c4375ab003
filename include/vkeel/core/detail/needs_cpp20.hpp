// Every public header reaches this file before any code of its own.
#pragma once

// A compiler goes on after #error, into hundreds of others, but a missing file stops it. MSVC has the standard's number
// in _MSVC_LANG, and leaves __cplusplus at 199711 by default.
#if __cplusplus <= 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#include <this header of vkeel needs C++20. With an older standard, include vkeel/vkeel.h instead>
#endif
