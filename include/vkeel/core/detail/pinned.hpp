// The base of a type that is neither copied nor moved.
#pragma once

#include "needs_cpp20.hpp"

namespace vkeel::detail {

class Pinned {
 public:
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
};

}  // namespace vkeel::detail
