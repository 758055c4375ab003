// What the stand-ins for Android's libraries share. They are part of the layer's library, which is given their names,
// and they declare the NDK's types themselves, so that building the phone needs no Android headers.
#pragma once

#include <cstdlib>

#include "../model/phone.hpp"
#include "java.hpp"

namespace phone {

using AnyFunction = void (*)();

/// A resolver may run while a library is being loaded, so this takes no lock.
inline bool is_from_level(long level) {
  const char* given = std::getenv("VKEEL_PHONE_API_LEVEL");
  return given != nullptr && std::strtol(given, nullptr, 10) >= level;
}

/// The phone, with the call counted for the report.
class Serving : public Locked {
 public:
  explicit Serving(std::string_view call) { ++(*this)->services.calls[call]; }
};

/// Counts a call that the phone has no real answer to, and gives the empty one.
template <class Answer = int>
Answer empty_answer(const char* call, Answer answer = {}) {
  count_faked(call);
  return answer;
}

/// An `ANativeWindow`. None is ever freed, so that a late use is reported and does not crash.
struct NativeWindow {
  std::uint64_t identity = 0;
  std::uint64_t references = 0;  ///< The app's own. The phone's lock guards it.

  [[nodiscard]] static NativeWindow* current(const Phone& phone);
  /// If not, it has broken a rule.
  [[nodiscard]] bool usable(Phone& phone, const char* call) const;
};

}  // namespace phone

/// Exports a lambda as a function that `dlsym` finds only from an API level. In it, `name` is the function's name.
#define PHONE_NDK(level, function, ...)                                                                \
  extern "C" phone::AnyFunction phone_find_##function() {                                              \
    [[maybe_unused]] static constexpr const char* name = #function;                                    \
    return phone::is_from_level(level) ? reinterpret_cast<phone::AnyFunction>(+__VA_ARGS__) : nullptr; \
  }                                                                                                    \
  extern "C" [[gnu::visibility("default"), gnu::ifunc("phone_find_" #function)]] void function();
