// A view of the arguments of one call.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <span>

#include "needs_cpp20.hpp"

#if __has_cpp_attribute(clang::lifetimebound)
#define VKEEL_LIFETIMEBOUND [[clang::lifetimebound]]
#else
#define VKEEL_LIFETIMEBOUND
#endif

namespace vkeel::detail {

/// Refers to one item, a braced list or a contiguous container. Like `std::span` it owns nothing, so a braced list
/// lasts only until the end of the call that it is written in. Clang warns of a list that outlives its items.
template <class T>
class List {
 public:
  constexpr List() = default;
  /// So many items from there on.
  constexpr List(const T* data, std::size_t size) : data_(data), size_(size) {}
  /// Just that one.
  constexpr List(const T& item VKEEL_LIFETIMEBOUND) : List(&item, 1) {}
  /// A braced list, which lasts until the end of the call.
  constexpr List(const std::initializer_list<T>& items VKEEL_LIFETIMEBOUND) : List(items.begin(), items.size()) {}
  /// What the span refers to, which may outlive the span.
  template <class Item, std::size_t count>
    requires std::same_as<const Item, const T>
  constexpr List(std::span<Item, count> items) : List(items.data(), items.size()) {}
  /// A contiguous container.
  template <class Container>
    requires requires(const Container& items) {
      { std::data(items) } -> std::convertible_to<const T*>;
      requires sizeof(*std::data(items)) == sizeof(T);  // An array of a derived type has another stride.
    }
  constexpr List(const Container& items VKEEL_LIFETIMEBOUND) : List(std::data(items), std::size(items)) {}

  /// For a range-based loop.
  [[nodiscard]] constexpr const T* begin() const { return data_; }
  /// For a range-based loop.
  [[nodiscard]] constexpr const T* end() const { return data_ + size_; }
  /// How many items it has.
  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  /// Whether it has none.
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }

 private:
  const T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace vkeel::detail

#undef VKEEL_LIFETIMEBOUND
