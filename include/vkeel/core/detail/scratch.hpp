// Room for passing a call's arguments on without touching the heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

#include "pinned.hpp"

namespace vkeel::detail {

/// An array of plain values that lives on the stack unless it is unusually long.
template <class T>
class Scratch : Pinned {
 public:
  explicit Scratch(std::size_t capacity) {
    if (capacity > std::size(inline_)) data_ = new T[capacity];
  }
  ~Scratch() {
    if (data_ != inline_) delete[] data_;
  }

  void push(const T& item) { data_[size_++] = item; }
  [[nodiscard]] const T* data() const { return size_ == 0 ? nullptr : data_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }

 private:
  T inline_[32];
  T* data_ = inline_;
  std::uint32_t size_ = 0;
};

}  // namespace vkeel::detail
