// An owner of a type that its header leaves incomplete, so that the owning class needs no special members.
#pragma once

#include <memory>

#include "needs_cpp20.hpp"

namespace vkeel::detail {

template <class T>
using Opaque = std::unique_ptr<T, void (*)(T*)>;

template <class T, class Made = T, class... Arguments>
Opaque<T> make_opaque(Arguments&&... arguments) {
  return {new Made(std::forward<Arguments>(arguments)...), [](T* made) { delete made; }};
}

}  // namespace vkeel::detail
