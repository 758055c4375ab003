// A library that the game opens by its name. It also shows that these headers compile.
#include <android/data_space.h>
#include <android/performance_hint.h>
#include <android/set_abort_message.h>
#include <android/thermal.h>
#include <cpu-features.h>

#include <memory>

#if !defined(__ANDROID__) || !defined(_LIBCPP_VERSION)
#error "Each file is built for Android, with libc++"
#endif

// On Android <memory> is enough for this.
void print_processors() { printf("%d\n", android_getCpuCount()); }
