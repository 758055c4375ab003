// JNI's two function tables. The numbers are the places that the JNI specification gives its functions.
#include "java.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <memory>

#include "ndk.hpp"

namespace phone {
namespace jni {
namespace {

/// A reference or an ID. It is a number, so that a stale or null one reads as empty and does not crash.
using Handle = std::uintptr_t;
using Env = void*;

struct Object {
  std::string name{};    ///< Its class, or `Class.member` for an ID.
  std::string result{};  ///< The class of a member's value. Empty if that value is null.
  std::string bytes{};   ///< A string's text, or an array's elements.
  std::size_t length = 0;
  int references = 0;  ///< 0 for one that is never freed.
};

class Heap {
 public:
  static constexpr std::size_t most_names = 4096;

  /// The same names give the same handle.
  Handle named(const std::string& name, const std::string& result = {}) {
    const std::scoped_lock guard{mutex_};
    std::pair key{name.substr(0, 200), result.substr(0, 200)};
    if (names_.size() >= most_names && !names_.contains(key)) key = {"(other)", "java/lang/Object"};
    Handle& handle = names_[key];
    if (handle == 0) objects_[handle = ++last_] = std::make_shared<Object>(Object{key.first, key.second});
    return handle;
  }
  Handle make(const char* class_name, std::string bytes, std::size_t length) {
    const std::scoped_lock guard{mutex_};
    objects_[++last_] = std::make_shared<Object>(Object{class_name, {}, std::move(bytes), length, 1});
    return last_;
  }
  std::shared_ptr<Object> find(Handle handle) {
    const std::scoped_lock guard{mutex_};
    const auto found = objects_.find(handle);
    return found != objects_.end() ? found->second : null_;
  }
  Handle add_references(Handle handle, int count) {
    const std::scoped_lock guard{mutex_};
    if (const auto found = objects_.find(handle); found != objects_.end() && found->second->references > 0) {
      found->second->references += count;
      if (found->second->references == 0) objects_.erase(found);
    }
    return handle;
  }

 private:
  std::mutex mutex_;
  std::map<Handle, std::shared_ptr<Object>> objects_;
  std::map<std::pair<std::string, std::string>, Handle> names_;
  std::shared_ptr<Object> null_ = std::make_shared<Object>(Object{"null"});
  Handle last_ = 0;
};

Heap& heap() {
  static auto* const one = new Heap;  // Other threads may use it while the program exits.
  return *one;
}

thread_local bool is_attached = false;

std::string text_of(const char* text) { return text != nullptr ? text : ""; }

std::string fake(const char* call, Handle subject) {
  const auto object = heap().find(subject);
  count_faked(call, object->name);
  return object->name;
}

Handle member(const char* call, Handle owner, const char* name, const char* signature) {
  const std::string full = heap().find(owner)->name + '.' + text_of(name);
  count_faked(call, full);
  std::string result = text_of(signature);
  result.erase(0, result.rfind(')') + 1);
  if (result.starts_with('L') && result.ends_with(';')) result = result.substr(1, result.size() - 2);
  // An Intent that lacks an extra gives null.
  const bool is_extra = full.ends_with("Extra") || full.ends_with("Extras");
  return heap().named(full, is_extra && text_of(name).starts_with("get") ? "" : result);
}

struct Reference {};  // As a type of value, beside the numbers.

template <class Type>
auto empty_value(const char* call, Handle id) {
  fake(call, id);
  if constexpr (std::is_same_v<Type, Reference>) {
    const std::string result = heap().find(id)->result;
    return result.empty() ? 0 : heap().named(result);
  } else {
    return Type{};
  }
}

/// Each byte of a string is one UTF-16 unit here, which is right for ASCII.
template <class Unit>
Unit* copy_text(Env /*env*/, Handle string, std::uint8_t* is_copy) {
  if (is_copy != nullptr) *is_copy = 1;
  const std::string text = heap().find(string)->bytes;
  auto* copy = new Unit[text.size() + 1]{};
  std::ranges::transform(text, copy, [](unsigned char byte) { return static_cast<Unit>(byte); });
  return copy;
}

template <class Unit>
void copy_text_region(Env /*env*/, Handle string, std::uint32_t start, std::uint32_t count, Unit* to) {
  const std::string text = heap().find(string)->bytes;
  for (std::size_t i = 0; i < count && start + i < text.size(); ++i)
    to[i] = static_cast<unsigned char>(text[start + i]);
  if constexpr (sizeof(Unit) == 1) {
    if (start + std::size_t{count} <= text.size() && to != nullptr) to[count] = 0;
  }
}

char* elements(Env /*env*/, Handle array, std::uint8_t* is_copy) {
  if (is_copy != nullptr) *is_copy = 0;
  return heap().find(array)->bytes.data();
}

class Table {
 public:
  Table() {
    // What is not set below has nothing to do, and gives 0: success, false or null.
    slots_.fill(reinterpret_cast<AnyFunction>(+[] { return Handle{0}; }));
    add_classes();
    add_references();
    add_strings();
    add_arrays();
    add_members<Reference>(0);
    for (std::size_t type = 1; type <= 6; ++type) add_members<std::int64_t>(type);
    add_members<float>(7);
    add_members<double>(8);
    add_methods<std::int64_t>(9);  // Void.
  }

 private:
  [[maybe_unused]] const void* const functions_ = &slots_;  // A JNIEnv is a pointer to its table.
  std::array<AnyFunction, 235> slots_{};

  template <class Function>
  void set(std::initializer_list<std::size_t> places, Function function) {
    for (const std::size_t place : places) slots_.at(place) = reinterpret_cast<AnyFunction>(+function);
  }

  /// Each call has three forms. None reads the method's arguments, so one function serves them.
  template <class Type>
  void add_methods(std::size_t type) {
    for (std::size_t at = 3 * type; at < 3 * type + 3; ++at) {
      set({34 + at, 114 + at}, [](Env, Handle, Handle id) { return empty_value<Type>("CallMethod", id); });
      set({64 + at}, [](Env, Handle, Handle, Handle id) { return empty_value<Type>("CallMethod", id); });
    }
  }

  template <class Type>
  void add_members(std::size_t type) {
    add_methods<Type>(type);
    set({95 + type, 145 + type}, [](Env, Handle, Handle id) { return empty_value<Type>("GetField", id); });
    set({104 + type, 154 + type}, [](Env, Handle, Handle id) { fake("SetField", id); });
  }

  void add_classes() {
    set({4}, [] { return 0x10006; });  // GetVersion
    set({6}, [](Env, const char* name) {
      count_faked("FindClass", text_of(name));
      return heap().named(text_of(name));
    });
    set({10}, [](Env, Handle type) { return empty_value<Handle>("GetSuperclass", type); });
    set({11, 32}, [](Env, Handle, Handle type) { return !fake("IsInstanceOf", type).empty(); });
    set({13, 14}, [](Env, Handle type) { return empty_value<int>("Throw", type); });
    set({18}, [](Env, const char* message) {
      std::fprintf(stderr, "JNI FatalError: %s\n", text_of(message).c_str());
      std::abort();
    });
    set({27, 28, 29, 30}, [](Env, Handle type) { return heap().named(fake("NewObject", type)); });
    set({31}, [](Env, Handle object) { return heap().named(fake("GetObjectClass", object)); });
    set({33, 113}, [](Env, Handle type, const char* name, const char* signature) {
      return member("GetMethodID", type, name, signature);
    });
    set({94, 144}, [](Env, Handle type, const char* name, const char* signature) {
      return member("GetFieldID", type, name, signature);
    });
    set({215}, [](Env, Handle type) { return empty_value<int>("RegisterNatives", type); });
    set({219}, [](Env, void** machine) {  // GetJavaVM
      *machine = java_machine();
      return 0;
    });
    set({229}, [] {
      count_faked("NewDirectByteBuffer");
      return heap().named("java/nio/ByteBuffer");
    });
  }

  void add_references() {
    set({20}, [](Env, Handle kept) { return kept; });  // PopLocalFrame
    set({21, 25, 226}, [](Env, Handle object) { return heap().add_references(object, 1); });
    set({22, 23, 227}, [](Env, Handle object) { heap().add_references(object, -1); });
    set({24}, [](Env, Handle one, Handle other) { return one == other; });  // IsSameObject
  }

  void add_strings() {
    set({163}, [](Env, const char16_t* units, std::uint32_t count) {  // NewString
      std::string text(count, '?');
      std::transform(units, units + count, text.begin(),
                     [](char16_t unit) { return unit < 128 ? static_cast<char>(unit) : '?'; });
      return heap().make("java/lang/String", text, count);
    });
    set({167}, [](Env, const char* text) {  // NewStringUTF
      return text != nullptr ? heap().make("java/lang/String", text, std::strlen(text)) : 0;
    });
    set({164, 168, 171}, [](Env, Handle object) { return heap().find(object)->length; });  // Also GetArrayLength.
    set({165, 224}, copy_text<char16_t>);
    set({169}, copy_text<std::uint8_t>);
    set({166, 225}, [](Env, Handle, const char16_t* copy) { delete[] copy; });
    set({170}, [](Env, Handle, const std::uint8_t* copy) { delete[] copy; });
    set({220}, copy_text_region<char16_t>);
    set({221}, copy_text_region<std::uint8_t>);
  }

  template <std::size_t size>
  void add_array(std::size_t type) {
    set({175 + type}, [](Env, std::int32_t count) {
      const auto length = static_cast<std::size_t>(count);
      return count >= 0 ? heap().make("array", std::string(length * size, '\0'), length) : 0;
    });
    set({183 + type, 222}, elements);
    set({199 + type}, [](Env, Handle array, std::uint32_t start, std::uint32_t count, char* to) {
      const auto object = heap().find(array);
      if (start * size <= object->bytes.size()) object->bytes.copy(to, count * size, start * size);
    });
    set({207 + type}, [](Env, Handle array, std::uint32_t start, std::uint32_t count, const char* from) {
      const auto object = heap().find(array);
      if ((std::size_t{start} + count) * size <= object->bytes.size())
        std::copy_n(from, count * size, &object->bytes[start * size]);
    });
  }

  void add_arrays() {
    set({172}, [](Env, std::uint32_t count) { return heap().make("array", {}, count); });  // NewObjectArray
    set({173}, [](Env, Handle array) {
      fake("GetObjectArrayElement", array);
      return heap().named("java/lang/Object");
    });
    // Boolean, byte, char, short, int, long, float and double.
    for (const std::size_t type : {0U, 1U}) add_array<1>(type);
    for (const std::size_t type : {2U, 3U}) add_array<2>(type);
    for (const std::size_t type : {4U, 6U}) add_array<4>(type);
    for (const std::size_t type : {5U, 7U}) add_array<8>(type);
  }
};

int attach(void* /*machine*/, Env* env) {
  count_faked("AttachCurrentThread");
  *env = attach_to_java();
  return 0;
}

int detach() {
  is_attached = false;
  return 0;
}

int get_env(void* /*machine*/, Env* env) {
  constexpr int detached = -2;
  *env = is_attached ? attach_to_java() : nullptr;
  return is_attached ? 0 : detached;
}

}  // namespace
}  // namespace jni

void* java_machine() {
  static const struct {
    void* reserved[3]{};
    int (*destroy)() = jni::detach;
    int (*attach)(void*, void**) = jni::attach;
    int (*detach)() = jni::detach;
    int (*get_env)(void*, void**) = jni::get_env;
    int (*attach_as_daemon)(void*, void**) = jni::attach;
  } functions;
  static const void* machine = &functions;
  return static_cast<void*>(&machine);
}

void* attach_to_java() {
  static jni::Table table;
  jni::is_attached = true;
  return &table;
}

void* java_object(std::string_view class_name) {
  return reinterpret_cast<void*>(jni::heap().named(std::string{class_name}));
}

// The phone has one set of assets and one window, whatever object is given.
PHONE_NDK(24, AAssetManager_fromJava, [](void*, void*) {
  count_faked(name);
  return java_machine();  // Any pointer but null serves.
})
PHONE_NDK(24, ANativeWindow_fromSurface, [](void*, void*) {
  count_faked(name);
  const Locked phone;
  NativeWindow* window = phone->window.alive() ? NativeWindow::current(*phone) : nullptr;
  if (window != nullptr) ++window->references;  // The caller releases it.
  return window;
})

}  // namespace phone
