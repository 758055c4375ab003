// Keeps objects alive until the GPU has passed the last submit that uses them.
//
//   trash.retire(ticket, std::move(old_texture));                   // anything whose destructor frees it
//   trash.defer(ticket, [=] { vmaDestroyBuffer(vma, buffer, memory); });
//   trash.collect(progress.completed());
//
// `FrameLoop` has one built in.
#pragma once

#include "detail/deletion_list.hpp"

namespace vkeel {

/// Keeps objects until the GPU is done with them.
/// Objects go in the order they came, so one with a late ticket holds back those behind it. Storage is reused: once
/// the queue has reached its usual length, objects of up to 64 bytes cost no allocation.
/// Destroying the queue, or assigning to it, destroys all that is in it, so let the GPU finish first. One thread at a
/// time.
class DeletionQueue {
 public:
  /// Takes the object, and destroys it once `collect` is told that the GPU has passed the ticket.
  template <class T>
  void retire(std::uint64_t ticket, T object) {  // NOLINT(performance-unnecessary-value-param): it is moved from.
    list_.retire(ticket, std::move(object));
  }
  /// Calls the function at that time instead.
  template <class Function>
  void defer(std::uint64_t ticket, Function function) {
    list_.defer(ticket, std::move(function));
  }
  /// Destroys what the GPU has passed. Its cost depends on that alone, not on how much is waiting.
  void collect(std::uint64_t completed) { list_.collect(completed); }
  /// How many objects and functions are waiting.
  [[nodiscard]] std::size_t size() const { return list_.size(); }

 private:
  detail::DeletionList list_;
};

}  // namespace vkeel
