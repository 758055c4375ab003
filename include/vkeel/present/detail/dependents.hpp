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
  /// More than there are frames in flight or, as a rule, images, so keys that take turns are all kept.
  static constexpr int most_unused_frames = 16;

  Dependents() = default;
  Dependents(const Dependents&) = delete;
  Dependents& operator=(const Dependents&) = delete;
  ~Dependents() { clear(); }

  /// The newest goes first, since it may refer to an older one.
  void clear() {
    while (!entries_.empty()) remove(entries_.size() - 1);
  }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// `T&` for a function that returns `T`; `Result<T*>` for one that returns `Result<T>`.
  template <class Key, class Make>
  decltype(auto) get(const Key& key, const Make& make, const SwapchainInfo& info) {
    static_assert(std::is_class_v<Make>, "pass a lambda: its type identifies the object");
    assert(info.generation != 0 && "vkeel: per_swapchain() while there is no swapchain");
    using Made = decltype(make(info));
    if constexpr (is_result<Made>) {
      using Kept = Keyed<Key, Make, typename Made::Value>;
      using Answer = Result<typename Made::Value*>;
      if (Kept* kept = find<Kept>(key)) return Answer{&kept->object};
      Making making{*this};
      Made made = make(info);
      return made ? Answer{&keep(new Kept{key, std::move(*made)}, making)->object} : Answer{made.error()};
    } else {
      using Kept = Keyed<Key, Make, Made>;
      if (Kept* kept = find<Kept>(key)) return *std::addressof(kept->object);
      Making making{*this};
      return *std::addressof(keep(new Kept{key, make(info)}, making)->object);
    }
  }

  /// At a present. A frame counts against an object only if it asked the same function for other keys alone.
  void frame_ended(std::uint64_t latest_ticket) {
    for (Entry& entry : entries_) {
      const bool is_passed_over = std::exchange(entry.asked, Asked::not_at_all) == Asked::for_other_key;
      if (!is_passed_over || entry.unused_frames == most_unused_frames) continue;
      ++entry.unused_frames;
      entry.last_ticket = latest_ticket;
    }
  }

  /// Between frames: destroys those that are long unused, once the GPU is done and no other was made from them.
  template <class HasPassed>
  void collect(const HasPassed& has_passed) {
    for (std::size_t i = entries_.size(); i-- > 0;) {
      const Entry& entry = entries_[i];
      if (entry.unused_frames == most_unused_frames && entry.kept.use_count() == 1 && has_passed(entry.last_ticket))
        remove(i);
    }
  }

 private:
  using Objects = std::vector<std::shared_ptr<void>>;
  enum class Asked : unsigned char { not_at_all, for_other_key, for_this_key };

  template <class Key, class Make, class T>
  struct Keyed {
    /// Only its address is used. Linkers may merge constants, so it is not one.
    static inline char tag = 0;
    Key key;
    T object;
  };

  struct Entry {
    const void* tag;
    Objects made_from;  ///< Before `kept`, so that they outlive it.
    std::shared_ptr<void> kept;
    Asked asked = Asked::for_this_key;  ///< Since the last present.
    int unused_frames = 0;
    std::uint64_t last_ticket = 0;
  };

  /// Collects the objects that are asked for while it lives.
  struct Making {
    Dependents& owner;
    Making* outer;
    Objects asked_for;

    explicit Making(Dependents& all) : owner(all), outer(std::exchange(all.making_, this)) {}
    Making(const Making&) = delete;
    Making& operator=(const Making&) = delete;
    ~Making() { owner.making_ = outer; }
  };

  template <class Kept, class Key>
  [[nodiscard]] Kept* find(const Key& key) {
    Kept* found = nullptr;
    for (Entry& entry : entries_) {
      if (entry.tag != &Kept::tag) continue;
      auto* kept = static_cast<Kept*>(entry.kept.get());
      if (kept->key == key) {
        entry.asked = Asked::for_this_key;
        entry.unused_frames = 0;
        if (making_ != nullptr) making_->asked_for.push_back(entry.kept);
        found = kept;
      } else if (entry.asked == Asked::not_at_all) {
        entry.asked = Asked::for_other_key;
      }
    }
    return found;
  }

  template <class Kept>
  Kept* keep(Kept* kept, Making& making) {
    std::shared_ptr<void> owned{kept};
    if (making.outer != nullptr) making.outer->asked_for.push_back(owned);
    entries_.push_back({&Kept::tag, std::move(making.asked_for), std::move(owned)});
    return kept;
  }

  /// The object goes last, since its destructor may use the loop.
  void remove(std::size_t index) {
    const Entry removed = std::move(entries_[index]);
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(index));
  }

  std::vector<Entry> entries_;
  Making* making_ = nullptr;
};

}  // namespace vkeel::detail
