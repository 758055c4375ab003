// Deferred destruction: keeps objects alive until the GPU has completed the last submit that uses them.
//
//   trash.retire(ticket, std::move(old_texture));                   // anything whose destructor frees it
//   trash.defer(ticket, [=] { vmaDestroyBuffer(vma, buffer, memory); });
//   trash.collect(progress.completed());
//
// `FrameLoop` has one built in.
#pragma once

#include "detail/deletion_list.hpp"

namespace vkeel {

/// A queue that keeps objects alive until the GPU is done with them. Use it from one thread at a time.
/// Objects are destroyed in the order they were added, so an object with a late ticket delays those behind it. Once the
/// queue has reached its usual length, objects of up to 64 bytes need no allocation.
/// Destroying the queue or assigning to it destroys all its objects, so wait for the GPU first.
class DeletionQueue {
 public:
  /// Takes ownership of the object, and destroys it when `collect` is called with this ticket or a later one.
  template <class T>
  void retire(std::uint64_t ticket, T object) {  // NOLINT(performance-unnecessary-value-param): it is moved from.
    list_.retire(ticket, std::move(object));
  }
  /// Calls the function when `collect` is called with this ticket or a later one.
  template <class Function>
  void defer(std::uint64_t ticket, Function function) {
    list_.defer(ticket, std::move(function));
  }
  /// Destroys the objects whose tickets have completed. The cost does not depend on how many others are waiting.
  void collect(std::uint64_t completed) { list_.collect(completed); }
  /// Returns the number of objects and functions that are waiting.
  [[nodiscard]] std::size_t size() const { return list_.size(); }

 private:
  detail::DeletionList list_;
};

}  // namespace vkeel
