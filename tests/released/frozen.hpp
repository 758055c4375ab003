// What the files that tools/freeze.py writes have in common.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

template <class T>
using Is = T;

#define JOIN(a, b) a##b
#define NAME_AT(line) JOIN(use_, line)
#define NAME NAME_AT(__LINE__)
/// A function that nothing calls, and that is linked all the same.
#define USE [[gnu::used]] static auto NAME
#define PASS(argument) std::forward<decltype(argument)>(argument)
