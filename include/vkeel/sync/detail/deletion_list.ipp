#pragma once

#include "../../core/detail/begin.ipp"
#include "deletion_list.hpp"

namespace vkeel::detail {

VKEEL_INLINE DeletionList& DeletionList::operator=(DeletionList&& other) noexcept {
  DeletionList taken{std::move(other)};
  std::swap(lists_, taken.lists_);
  return *this;
}

VKEEL_INLINE DeletionList::~DeletionList() {
  collect(unstamped);
  while (lists_.spare != nullptr) delete std::exchange(lists_.spare, lists_.spare->next);
}

VKEEL_INLINE void DeletionList::stamp(std::uint64_t ticket) {
  for (Node* node = std::exchange(lists_.first_unstamped, nullptr); node != nullptr; node = node->next) {
    if (node->ticket == unstamped) node->ticket = ticket;
  }
}

VKEEL_INLINE void DeletionList::collect(std::uint64_t completed) {
  while (lists_.first != nullptr && lists_.first->ticket <= completed) {
    Node* node = std::exchange(lists_.first, lists_.first->next);
    if (lists_.first_unstamped == node) lists_.first_unstamped = lists_.first;
    --lists_.size;
    const struct Recycle {
      Node* node;
      Node*& spare;
      ~Recycle() { node->next = std::exchange(spare, node); }
    } afterwards{node, lists_.spare};
    node->destroy(node->storage);  // This may retire something else, or throw.
  }
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
