// Linked into every test and every sanitized program. Drivers and X11's libraries keep some memory until the process
// ends, and once they are unloaded LeakSanitizer takes that for a leak. NVIDIA's driver 580 runs out of static TLS when
// one process has loaded it some 30 times.
extern "C" int dlclose(void* /*handle*/) { return 0; }
