// The application's objects that live and die with one swapchain. See `Swapchain::per_swapchain`.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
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

/// The key of a caller that gives none.
struct NoKey {
  friend constexpr bool operator==(NoKey /*a*/, NoKey /*b*/) { return true; }
};

class Dependents {
 public:
  Dependents() = default;
  Dependents(const Dependents&) = delete;
  Dependents& operator=(const Dependents&) = delete;
  ~Dependents() { clear(); }

  /// The newest goes first, since it may refer to an older one.
  void clear() {
    while (!entries_.empty()) remove(entries_.size() - 1);
  }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  void swap(Dependents& other) noexcept { entries_.swap(other.entries_); }

  /// `T&` for a function that returns `T`; `Result<T*>` for one that returns `Result<T>`.
  template <class Key, class Make>
  decltype(auto) get(const Key& key, const Make& make, const SwapchainInfo& info) {
    static_assert(std::is_class_v<Make>, "pass a lambda: its type is what tells this object from others");
    using Made = decltype(make(info));
    if constexpr (is_result<Made>) {
      using Kept = Keyed<Key, Make, typename Made::Value>;
      using Answer = Result<typename Made::Value*>;
      if (Kept* kept = find<Kept>(key)) return Answer{&kept->object};
      Made made = make(info);
      return made ? Answer{&keep(new Kept{key, std::move(*made)})->object} : Answer{made.error()};
    } else {
      using Kept = Keyed<Key, Make, Made>;
      Kept* kept = find<Kept>(key);
      return *std::addressof((kept != nullptr ? kept : keep(new Kept{key, make(info)}))->object);
    }
  }

  [[nodiscard]] bool has_rivals() const { return has_rivals_; }

  /// Between frames: destroys those that another key has replaced, once a whole frame has done without them and
  /// `has_passed` says so of `latest` as it was then.
  template <class HasPassed>
  void collect(std::uint64_t latest, const HasPassed& has_passed) {
    has_rivals_ = false;
    for (std::size_t i = entries_.size(); i-- > 0;) {
      Entry& entry = entries_[i];
      if (!entry.is_replaced) continue;
      has_rivals_ = true;
      if (std::exchange(entry.was_asked_for, false)) {
        entry.last_ticket = latest;
      } else if (has_passed(entry.last_ticket)) {
        remove(i);
      }
    }
  }

 private:
  template <class Key, class Make, class T>
  struct Keyed {
    /// Only its address is used. Linkers may merge constants, so it is not one.
    static inline char tag = 0;
    Key key;
    T object;
  };

  struct Entry {
    const void* tag;
    std::unique_ptr<void, void (*)(void*)> kept;
    bool is_replaced = false;
    bool was_asked_for = true;
    std::uint64_t last_ticket = 0;
  };

  template <class Kept, class Key>
  [[nodiscard]] Kept* find(const Key& key) {
    Kept* found = nullptr;
    for (Entry& entry : entries_) {
      if (entry.tag != &Kept::tag) continue;
      auto* kept = static_cast<Kept*>(entry.kept.get());
      entry.is_replaced = !(kept->key == key);
      has_rivals_ = has_rivals_ || entry.is_replaced;
      if (entry.is_replaced) continue;
      entry.was_asked_for = true;
      found = kept;
    }
    return found;
  }

  template <class Kept>
  Kept* keep(Kept* kept) {
    entries_.push_back({&Kept::tag, {kept, [](void* erased) { delete static_cast<Kept*>(erased); }}});
    return kept;
  }

  /// The object goes last, since its destructor may use the loop.
  void remove(std::size_t index) {
    const Entry removed = std::move(entries_[index]);
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(index));
  }

  std::vector<Entry> entries_;
  bool has_rivals_ = false;
};

template <class Key, class Make>
decltype(auto) dependent_of(Dependents* dependents, const Key& key, const Make& make, const SwapchainInfo& info) {
  assert(dependents != nullptr && "vkeel: per_swapchain() while there is no swapchain");
  return dependents->get(key, make, info);
}

}  // namespace vkeel::detail
