// The application's objects that live and die with one swapchain. See `Swapchain::per_swapchain`.
#pragma once

#include <cassert>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "../../core/result.hpp"
#include "../swapchain_options.hpp"

namespace vkeel::detail {

template <class T>
inline constexpr bool is_result = false;
template <class T>
inline constexpr bool is_result<Result<T>> = true;

class Dependents {
 public:
  Dependents() = default;
  Dependents(const Dependents&) = delete;
  Dependents& operator=(const Dependents&) = delete;
  /// The newest goes first, since it may refer to an older one.
  ~Dependents() {
    while (!entries_.empty()) entries_.pop_back();
  }

  /// `T&` for a function that returns `T`; `Result<T*>` for one that returns `Result<T>`.
  template <class Make>
  decltype(auto) get(const Make& make, const SwapchainInfo& info) {
    static_assert(std::is_class_v<Make>, "pass a lambda: its type is what tells this object from others");
    using Made = decltype(make(info));
    void* kept = find(&tag<Make>);
    if constexpr (is_result<Made>) {
      using Answer = Result<typename Made::Value*>;
      if (kept != nullptr) return Answer{static_cast<typename Made::Value*>(kept)};
      Made made = make(info);
      return made ? Answer{keep(&tag<Make>, new typename Made::Value(std::move(*made)))} : Answer{made.error()};
    } else {
      return *(kept != nullptr ? static_cast<Made*>(kept) : keep(&tag<Make>, new Made(make(info))));
    }
  }

 private:
  /// Only its address is used. Linkers may merge constants, so it is not one.
  template <class Make>
  static inline char tag = 0;

  struct Entry {
    const void* tag;
    std::unique_ptr<void, void (*)(void*)> object;
  };

  [[nodiscard]] void* find(const void* wanted) const {
    for (const Entry& entry : entries_) {
      if (entry.tag == wanted) return entry.object.get();
    }
    return nullptr;
  }

  template <class T>
  T* keep(const void* key, T* object) {
    entries_.push_back({key, {object, [](void* erased) { delete static_cast<T*>(erased); }}});
    return object;
  }

  std::vector<Entry> entries_;
};

template <class Make>
decltype(auto) dependent_of(Dependents* dependents, const Make& make, const SwapchainInfo& info) {
  assert(dependents != nullptr && "vkeel: per_swapchain() while there is no swapchain");
  return dependents->get(make, info);
}

}  // namespace vkeel::detail
