/* For C programs that may be run by vkeel-phone. Off the phone nothing changes. It needs dlopen.
 *
 *   VkeelSystem phone;
 *   VkeelOptions options = {.system = vkeel_phone_system(&phone)};
 *
 * An activity does not need it, since there the real system is the phone. */
#ifndef VKEEL_PHONE_H
#define VKEEL_PHONE_H

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stdlib.h>
#include <string.h>
#include <vkeel/vkeel.h>
#ifdef __linux__
#include <dlfcn.h>
#endif

/* One of the functions of the phone's library, which stays loaded. It is null off the phone. */
static inline void* vkeel_phone_find(const char* name) {
#ifdef __linux__
  const char* path = getenv("VKEEL_PHONE_LIBRARY");
  void* library = path != NULL ? dlopen(path, RTLD_NOW) : NULL;
  if (library != NULL) return dlsym(library, name);
#endif
  (void)name;
  return NULL;
}

/* On the phone, fills in `system` and returns it. Anywhere else it returns null, which means the real system. */
static inline const VkeelSystem* vkeel_phone_system(VkeelSystem* system) {
  const char* level = getenv("VKEEL_PHONE_API_LEVEL");
  void* found[3];
  found[0] = vkeel_phone_find("__system_property_get");
  found[1] = vkeel_phone_find("vkeel_phone_now");
  found[2] = vkeel_phone_find("vkeel_phone_sleep_until");
  if (level == NULL || found[1] == NULL) return NULL;
  system->android_api_level = (int)strtol(level, NULL, 10);
  system->ndk_function = vkeel_phone_find;
  /* ISO C has no cast from an object's pointer to a function's. */
  memcpy(&system->property, &found[0], sizeof found[0]);
  memcpy(&system->now, &found[1], sizeof found[1]);
  memcpy(&system->sleep_until, &found[2], sizeof found[2]);
  system->now(); /* The launcher now knows that the program is on the phone, even if it never calls Vulkan. */
  return system;
}
/* NOLINTEND(modernize-*) */

#endif
