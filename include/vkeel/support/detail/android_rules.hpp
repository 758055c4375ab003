// The phones that several shipping engines keep on OpenGL ES. Each rule is the narrowest that they agree on.
// Their lists change often, and partly reflect their own needs. The sources are:
//
//   The emulator       Flutter (android_context_dynamic_impeller.cc)
//   Software           Chromium, for SwiftShader (gpu/vulkan/vulkan_util.cc)
//   Adreno 5xx         Flutter (driver_info_vk.cc), Chromium; Unity for the oldest drivers
//   Adreno 6xx         Flutter at any driver; Chromium, except some Adreno 630 drivers. Godot works around them
//   Mali Midgard       Chromium; Unity (release notes of 2021.1.0a4)
//   PowerVR            Unity (manual, Vulkan Device Filtering Asset); Flutter and Chromium at any driver
#pragma once

#include "../driver_rule.hpp"

namespace vkeel::detail {

/// The rules of the Android presets, in the order in which they are tried.
inline constexpr DriverRule android_driver_rules[] = {
    {.reason = "this is the Android emulator", .property = "ro.hardware", .property_value = "goldfish|ranchu|qemu"},
    {.reason = "it renders in software", .type = VK_PHYSICAL_DEVICE_TYPE_CPU},
    {.reason = "Vulkan is unreliable on Adreno 5xx and older",
     .vendor_id = vendor::qualcomm,
     .name = "Adreno (TM) [2-5][0-9][0-9]",
     .mesa = false},
    {.reason = "Vulkan is unreliable on Adreno 6xx up to 650 with a driver below 512.502",
     .vendor_id = vendor::qualcomm,
     .name = "Adreno (TM) 6[0-4][0-9]*|Adreno (TM) 650",
     .mesa = false,
     .driver_below = DriverVersion{512, 502}},
    {.reason = "Vulkan is unreliable on Mali Midgard (the T series)",
     .vendor_id = vendor::arm,
     .name = "Mali-T*",
     .mesa = false},
    {.reason = "Vulkan is unreliable on PowerVR Rogue and B series with a driver below 1.473.1397",
     .vendor_id = vendor::imagination,
     .name = "PowerVR Rogue*|PowerVR B*",
     .mesa = false,
     .driver_below = DriverVersion{1, 473, 1397}},
};

}  // namespace vkeel::detail
