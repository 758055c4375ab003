// What an activity is given in place of Java: a `JavaVM` and a `JNIEnv` whose answers are empty.
#pragma once

#include <string_view>

namespace phone {

/// Counts a call in the report's `faked_calls`. It takes the phone's lock.
void count_faked(std::string_view call, std::string_view subject = {});

[[nodiscard]] void* java_machine();
/// The `JNIEnv`. The calling thread is attached from now on.
[[nodiscard]] void* attach_to_java();
/// An empty object of that class. It stands for the class too.
[[nodiscard]] void* java_object(std::string_view class_name);

}  // namespace phone
