// The base of a type that is neither copied nor moved.
#pragma once

namespace vkeel::detail {

class Pinned {
 public:
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
};

}  // namespace vkeel::detail
