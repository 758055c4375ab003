// For programs and tests that may be run by vkeel-phone. Nothing is linked, and off the phone nothing changes.
//
//   auto context = vkeel::Context::create({.system = vkeel_phone::system_facts()});
//   vkeel_phone::run("rotate 90");
#pragma once

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vkeel/core/result.hpp>
#include <vkeel/platform/detail/dynamic_library.hpp>
#include <vkeel/platform/system.hpp>

namespace vkeel_phone {

/// Whether this program was started by vkeel-phone.
[[nodiscard]] inline bool is_running() { return std::getenv("VKEEL_PHONE_API_LEVEL") != nullptr; }

/// One of the C functions of the phone's library; null off the phone.
template <class Function>
[[nodiscard]] Function* find(const char* name) {
  const char* path = std::getenv("VKEEL_PHONE_LIBRARY");
  if (path == nullptr) return nullptr;
  std::string why;
  // The library stays loaded when it is closed.
  const vkeel::detail::DynamicLibrary library{path, why};
  return library ? library.find<Function*>(name) : nullptr;
}

/// On the phone its API level, properties, clock and NDK; anywhere else the real system's.
[[nodiscard]] inline vkeel::SystemFacts system_facts() {
  vkeel::SystemFacts facts = vkeel::read_system_facts();
  const char* level = std::getenv("VKEEL_PHONE_API_LEVEL");
  if (level == nullptr) return facts;
  const char* given = std::getenv("VKEEL_PHONE_PROPERTIES");
  facts.android_api_level = static_cast<int>(std::strtol(level, nullptr, 10));
  facts.property = [all = std::string{"ro.build.version.sdk="} + level + '\n' +
                          (given != nullptr ? given : "")](std::string_view name) {
    std::istringstream lines{all};
    std::string value;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(std::string{name} + '=')) value = line.substr(name.size() + 1);
    }
    return value;
  };
  facts.os_build = facts.property("ro.build.fingerprint");
  static auto* const now = find<std::int64_t()>("vkeel_phone_now");
  static auto* const sleep_until = find<void(std::int64_t)>("vkeel_phone_sleep_until");
  facts.ndk_function = [](const char* name) { return reinterpret_cast<void*>(find<void()>(name)); };
  if (now != nullptr && sleep_until != nullptr) {
    now();  // The launcher now knows that the program is on the phone, even if it never calls Vulkan.
    facts.clock = {[] { return vkeel::Time{vkeel::Duration{now()}}; },
                   [](vkeel::Time time) { sleep_until(time.time_since_epoch().count()); }};
  }
  return facts;
}

/// Runs a script, as `--script` does, and gives its last command's answer. Any thread may call it.
inline vkeel::Result<std::string> run(const std::string& script) {
  static auto* const entry = find<int(const char*, const char**)>("vkeel_phone_run");
  if (entry == nullptr)
    return vkeel::Error{vkeel::ErrorCode::unsupported, "this program was not started by vkeel-phone"};
  const char* answer = nullptr;
  if (entry(script.c_str(), &answer) != 0) return vkeel::Error{vkeel::ErrorCode::invalid_argument, answer};
  return std::string{answer};
}

}  // namespace vkeel_phone
