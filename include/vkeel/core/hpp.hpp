// Includes Vulkan-Hpp, and defines stable aliases for the names that differ between its releases.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <type_traits>
#include <vector>  // Vulkan-Hpp from 1.4.336 needs it first under VULKAN_HPP_DISABLE_ENHANCED_MODE.

#include "detail/needs_cpp20.hpp"

// Each of these two is defined only where vulkan.hpp would not compile without it.
#if !defined(__cpp_exceptions) && !defined(_MSC_VER) && !defined(VULKAN_HPP_NO_EXCEPTIONS)
#define VULKAN_HPP_NO_EXCEPTIONS
#endif
#if VK_USE_64_BIT_PTR_DEFINES == 0 && VK_HEADER_VERSION >= 326 && VK_HEADER_VERSION <= 344 && \
    !defined(VULKAN_HPP_TYPESAFE_CONVERSION) && !defined(VULKAN_HPP_NO_SPACESHIP_OPERATOR)
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#endif
#include <vulkan/vulkan.hpp>

#include "detail/link_check.hpp"
#include "version.hpp"

static_assert(VK_HEADER_VERSION >= 239, "vkeel needs Vulkan headers 1.3.239 or later");

namespace vkeel {

namespace vk = ::VULKAN_HPP_NAMESPACE;

/// Vulkan-Hpp's dynamic dispatcher. Pass it as the last argument of `vk::` calls.
#if VK_HEADER_VERSION >= 301
using Dispatcher = vk::detail::DispatchLoaderDynamic;
#else
using Dispatcher = vk::DispatchLoaderDynamic;
#endif

#ifndef VULKAN_HPP_NO_SMART_HANDLE
/// The smart handle that Vulkan-Hpp's `create...Unique` calls return with a `Dispatcher`.
template <class Handle>
using Unique = vk::UniqueHandle<Handle, Dispatcher>;
#endif

}  // namespace vkeel

#ifdef VKEEL_SEPARATE_COMPILATION
#include "detail/layout_check.hpp"
#endif
