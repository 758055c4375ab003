// A function of Android's that may be missing.
#pragma once

#include "../../core/system_facts.hpp"

namespace vkeel::detail {

template <class Function>
bool find_ndk_function(const SystemFacts& system, const char* name, Function*& function) {
  function = system.ndk_function ? reinterpret_cast<Function*>(system.ndk_function(name)) : nullptr;
  return function != nullptr;
}

}  // namespace vkeel::detail
