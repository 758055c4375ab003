// For tests that leak on purpose.
#pragma once

// They are null without LeakSanitizer.
extern "C" __attribute__((weak)) void __lsan_disable();  // NOLINT(readability-identifier-naming)
extern "C" __attribute__((weak)) void __lsan_enable();   // NOLINT(readability-identifier-naming)

namespace phone_tests {

/// What this thread allocates while it lives need not be freed.
struct MayLeak {
  MayLeak() {
    if (__lsan_disable != nullptr) __lsan_disable();
  }
  MayLeak(const MayLeak&) = delete;
  MayLeak& operator=(const MayLeak&) = delete;
  ~MayLeak() {
    if (__lsan_enable != nullptr) __lsan_enable();
  }
};

}  // namespace phone_tests
