// The storage behind `DeletionList`, which `FrameLoop` also fills before it has a ticket.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "../../core/detail/needs_cpp20.hpp"

namespace vkeel::detail {

class DeletionList {
 public:
  /// A ticket for objects whose last submit is still to come. They stay until `stamp` gives them a real one.
  static constexpr std::uint64_t unstamped = UINT64_MAX;

  DeletionList() = default;
  DeletionList(DeletionList&& other) noexcept : lists_(std::exchange(other.lists_, {})) {}
  DeletionList& operator=(DeletionList&& other) noexcept;
  ~DeletionList();

  template <class T>
  void retire(std::uint64_t ticket, T object) {  // NOLINT(performance-unnecessary-value-param): it is moved from.
    static_assert(!std::is_trivially_destructible_v<T>,
                  "destroying this does nothing; for a plain handle or a function, use defer()");
    if constexpr (sizeof(T) <= sizeof(Node::storage) && alignof(T) <= alignof(std::max_align_t)) {
      if (lists_.spare == nullptr) lists_.spare = new Node;
      Node* node = lists_.spare;
      ::new (static_cast<void*>(node->storage)) T(std::move(object));
      lists_.spare = node->next;
      node->destroy = [](void* storage) { std::launder(static_cast<T*>(storage))->~T(); };
      append(node, ticket);
    } else {
      retire(ticket, std::make_unique<T>(std::move(object)));
    }
  }

  template <class Function>
  void defer(std::uint64_t ticket, Function function) {
    if constexpr (sizeof(Call<Function>) <= sizeof(Node::storage) && alignof(Function) <= alignof(std::max_align_t)) {
      retire(ticket, Call<Function>{std::move(function)});
    } else {
      defer(ticket, [boxed = std::make_unique<Function>(std::move(function))] { (*boxed)(); });
    }
  }

  /// Gives the ticket to everything that is `unstamped`.
  void stamp(std::uint64_t ticket);

  void collect(std::uint64_t completed);

  [[nodiscard]] std::size_t size() const { return lists_.size; }

 private:
  struct Node {
    alignas(std::max_align_t) unsigned char storage[64];
    void (*destroy)(void*) = nullptr;
    std::uint64_t ticket = 0;
    Node* next = nullptr;
  };

  template <class Function>
  class Call {
   public:
    explicit Call(Function function) : function_(std::move(function)) {}
    Call(Call&& other) noexcept : function_(std::move(other.function_)), armed_(std::exchange(other.armed_, false)) {}
    Call& operator=(Call&&) = delete;
    ~Call() noexcept(false) {
      if (armed_) function_();
    }

   private:
    Function function_;
    bool armed_ = true;
  };

  void append(Node* node, std::uint64_t ticket) {
    node->ticket = ticket;
    node->next = nullptr;
    (lists_.first == nullptr ? lists_.first : lists_.last->next) = node;
    lists_.last = node;
    if (ticket == unstamped && lists_.first_unstamped == nullptr) lists_.first_unstamped = node;
    ++lists_.size;
  }

  struct Lists {
    Node* first = nullptr;
    Node* last = nullptr;
    Node* first_unstamped = nullptr;
    Node* spare = nullptr;
    std::size_t size = 0;
  };
  Lists lists_;
};

}  // namespace vkeel::detail

#ifndef VKEEL_SEPARATE_COMPILATION
#include "deletion_list.ipp"
#endif
