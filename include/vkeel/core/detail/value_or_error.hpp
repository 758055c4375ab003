// The storage of `Result` and `Outcome`.
#pragma once

#include <cassert>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>

#include "needs_cpp20.hpp"

namespace vkeel::detail {

struct Nothing {};

// When it optimises, GCC loses track of which member of the union is alive.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

/// What `Result` and `Outcome` share. A union, because `std::optional` is slow to compile for so many types.
template <class T, class Error>
class ValueOrError {
 public:
  using Value = std::conditional_t<std::is_void_v<T>, Nothing, T>;

  ValueOrError()
    requires std::is_void_v<T>
      : value_(), holds_(Holds::value) {}
  ValueOrError(Value value) : value_(std::move(value)), holds_(Holds::value) {}
  ValueOrError(Error error) : error_(std::move(error)), holds_(Holds::error) {}

  ValueOrError(const ValueOrError& other)
    requires std::is_copy_constructible_v<Value>
  {
    fill_from(other);
  }
  ValueOrError(ValueOrError&& other) noexcept { fill_from(std::move(other)); }
  ValueOrError& operator=(ValueOrError other) noexcept {
    clear();
    fill_from(std::move(other));
    return *this;
  }
  ~ValueOrError() { clear(); }

  explicit operator bool() const { return holds_ == Holds::value; }
  [[nodiscard]] bool failed() const { return holds_ == Holds::error; }

  [[nodiscard]] const Error& error() const {
    assert(failed() && "vkeel: error() on a call that did not fail");
    return error_;
  }

  Value* operator->() { return checked(&value_); }
  const Value* operator->() const { return checked(&value_); }
  Value& operator*() & { return *checked(&value_); }
  const Value& operator*() const& { return *checked(&value_); }
  Value&& operator*() && { return std::move(*checked(&value_)); }

 protected:
  explicit ValueOrError(std::nullopt_t /*neither*/) {}

 private:
  enum class Holds : unsigned char { neither, value, error };

  template <class Pointer>
  Pointer checked(Pointer value) const {
    assert(holds_ == Holds::value && "vkeel: the value was used without checking that there is one");
    return value;
  }

  template <class Other>
  void fill_from(Other&& other) {
    const Holds holds = other.holds_;
    if (holds == Holds::value) {
      ::new (static_cast<void*>(&value_)) Value(std::forward<Other>(other).value_);
    } else if (holds == Holds::error) {
      ::new (static_cast<void*>(&error_)) Error(std::forward<Other>(other).error_);
    }
    holds_ = holds;
  }

  void clear() {
    if (holds_ == Holds::value) {
      value_.~Value();
    } else if (holds_ == Holds::error) {
      error_.~Error();
    }
  }

  union {
    Value value_;  // NOLINT(readability-identifier-naming): it is private.
    Error error_;  // NOLINT(readability-identifier-naming)
  };
  Holds holds_ = Holds::neither;
};

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

}  // namespace vkeel::detail
