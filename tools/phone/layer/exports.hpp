// What the layer's library offers the launcher and tests. An answer lasts until the thread's next call.
#pragma once

#include <cstdint>

extern "C" {

/// Runs a script. Gives 0 and the last command's answer, or 1 and a message.
__attribute__((visibility("default"))) int vkeel_phone_run(const char* script, const char** answer);
/// The phone's clock, in nanoseconds.
__attribute__((visibility("default"))) std::int64_t vkeel_phone_now();
/// Sleeps on that clock. The virtual one is moved instead.
__attribute__((visibility("default"))) void vkeel_phone_sleep_until(std::int64_t time);
/// Only reads a script. Gives null if it is in order, or else a message.
__attribute__((visibility("default"))) const char* vkeel_phone_check(const char* script);
/// The same for a device report.
__attribute__((visibility("default"))) const char* vkeel_phone_check_device(const char* path);
/// The API level in a device report, or 0 if it gives none.
__attribute__((visibility("default"))) int vkeel_phone_device_level(const char* path);
/// The file of each step with that command, one to a line. Mistakes in the script are passed over.
__attribute__((visibility("default"))) const char* vkeel_phone_step_files(const char* script, const char* command);
/// Loads a NativeActivity's library and drives it until the script quits or the activity finishes. It must come before
/// any other use of the phone. Returns only with a message, if the library cannot be loaded.
__attribute__((visibility("default"))) const char* vkeel_phone_host(const char* library);
/// The phone's present `ANativeWindow`.
__attribute__((visibility("default"))) void* vkeel_phone_window();
/// 0 if a surface may be made for this `ANativeWindow`, and otherwise the `VkResult` to fail with.
__attribute__((visibility("default"))) int vkeel_phone_check_window(const void* window);
/// The report of a phone on which nothing has run.
__attribute__((visibility("default"))) const char* vkeel_phone_empty_report(int api_level);
/// The commands, one to a line.
__attribute__((visibility("default"))) const char* vkeel_phone_commands();
/// On each line a call that can be made to fail, and then its results, with spaces between.
__attribute__((visibility("default"))) const char* vkeel_phone_calls();
}
