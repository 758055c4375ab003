#pragma once

#include <string>
#include <string_view>

#include "../system.hpp"
#include "clock.hpp"
#include "dynamic_library.hpp"

#if defined(__ANDROID__)
#include <android/api-level.h>
#include <sys/system_properties.h>
#endif
#if defined(__linux__)
#include <sys/syscall.h>
#include <unistd.h>
#endif
#if !defined(_WIN32)
#include <sys/utsname.h>
#endif

#include "../../core/detail/begin.ipp"

namespace vkeel {

VKEEL_INLINE SystemFacts read_system_facts() {
  SystemFacts facts;
#if defined(__ANDROID__)
  // The level of the build is a safe floor if the device does not answer.
  const int level = android_get_device_api_level();
  facts.android_api_level = level > 0 ? level : __ANDROID_API__;
  facts.property = [](std::string_view name) {
    char value[PROP_VALUE_MAX] = {};
    __system_property_get(std::string{name}.c_str(), value);
    return std::string{value};
  };
  facts.os_build = facts.property("ro.build.fingerprint");
  facts.ndk_function = [](const char* name) { return reinterpret_cast<void*>(detail::find_in_ndk(name)); };
#elif !defined(_WIN32)
  if (utsname system{}; ::uname(&system) == 0) facts.os_build = std::string{system.sysname} + ' ' + system.release;
#endif
  return facts;
}

VKEEL_INLINE std::int32_t this_thread_id() {
#if defined(__linux__)
  return static_cast<std::int32_t>(::syscall(SYS_gettid));
#else
  return 0;
#endif
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
