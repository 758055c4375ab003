// Linked into every sanitized program. Drivers and X11's libraries keep some memory until the process ends, and once
// they are unloaded LeakSanitizer takes that for a leak.
extern "C" int dlclose(void* /*handle*/) { return 0; }
