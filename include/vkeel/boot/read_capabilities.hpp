// Reads the capabilities of a live device, for `check_profile`:
//
//   auto device = vkeel::read_capabilities(context->gpu(), &vkeel::profiles::android_2022);
//   const vkeel::ProfileCheck check = vkeel::check_profile(*device, vkeel::profiles::android_2022);
#pragma once

#include "../core/detail/list.hpp"
#include "../core/gpu.hpp"
#include "../support/capabilities.hpp"
#include "../support/profile.hpp"
#include "instance.hpp"

namespace vkeel {

/// Reads the device's identity, extensions and queues, and the items that these profiles name. The rest stays unknown.
/// `profiles` is one pointer, a braced list or a contiguous container.
[[nodiscard]] Result<Capabilities> read_capabilities(const Instance& instance, vk::PhysicalDevice device,
                                                     detail::List<const Profile*> profiles = {});

/// Reads the capabilities that these profiles name from a `Gpu`, which may be an adopted one. The call enumerates the
/// instance extensions again, which takes milliseconds with a desktop loader.
[[nodiscard]] Result<Capabilities> read_capabilities(const Gpu& gpu, detail::List<const Profile*> profiles = {});

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/read_capabilities.ipp"
#endif
