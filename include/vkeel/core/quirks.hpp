// Quirks are the known bugs of systems and drivers that vkeel works around. The rest of the library checks for a quirk,
// and never for an API level or a vendor.
//
//   if (gpu.quirks().has(vkeel::Quirk::display_timing_crashes)) leave_display_timing_alone();
//
//   // The manufacturer has fixed this bug on the only phone that this kiosk runs on.
//   vkeel::ContextOptions options{.quirks = {.absent = {vkeel::Quirk::display_timing_crashes}}};
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "detail/known_quirk.hpp"
#include "system_facts.hpp"

namespace vkeel {

/// A known bug of a system or a driver. `known_quirks` describes each one. New values are added at the end.
enum class Quirk : unsigned char {
  acquire_ignores_timeout,
  rebuild_destroys_images,
  failed_present_retires_swapchain,
  retired_present_keeps_fence,
  zero_size_means_dead_window,
  dead_window_refuses_surface,
  dead_window_fails_initialization,
  display_timing_crashes,
  timings_need_count_query,
  desired_time_sticks,
  present_stages_use_steady_clock,
  naming_swapchain_crashes,
  image_minimum_follows_mode,
  empty_submit_hangs,
  timeline_creation_fails,
  optional_parts_fail,
  present_wait_loses_device,
  device_creation_fails,
  surface_support_overstated,
  layered_driver_comes_first,
  acquire_gives_bad_index,
  display_clock_differs,
  display_timing_blocks,
  suboptimal_until_rebuilt,
  changing_window_fails_calls,
  naming_objects_crashes,
  hdr_formats_overstated,
  split_hint_reports_dropped,
};

/// A set of quirks.
class Quirks {
 public:
  /// Creates a set of the listed quirks.
  constexpr Quirks(std::initializer_list<Quirk> quirks = {}) {
    for (const Quirk quirk : quirks) bits_ |= bit(quirk);
  }

  /// Returns whether the set contains the quirk.
  [[nodiscard]] constexpr bool has(Quirk quirk) const { return (bits_ & bit(quirk)) != 0; }

  friend constexpr Quirks& operator|=(Quirks& set, Quirks more) {
    set.bits_ |= more.bits_;
    return set;
  }
  friend constexpr bool operator==(const Quirks&, const Quirks&) = default;

 private:
  static constexpr std::uint64_t bit(Quirk quirk) { return std::uint64_t{1} << static_cast<unsigned>(quirk); }

  std::uint64_t bits_ = 0;
};

/// Forces workarounds on or off. A quirk that is in both sets counts as present.
struct QuirkOverrides {
  Quirks present{};  ///< The quirks to work around, even where `known_quirks` does not list them.
  Quirks absent{};   ///< The quirks not to work around.
};

/// The table of quirks, in the order of `Quirk`. Each row has the name, the affected systems, the symptom, the
/// workaround and the source.
inline constexpr detail::KnownQuirk known_quirks[] = {
    {Quirk::acquire_ignores_timeout,
     "acquire_ignores_timeout",
     {24, 29},
     "Acquire ignores a finite timeout, and logs a complaint about it.",
     "Acquires with no timeout.",
     "swapchain.cpp, AcquireNextImageKHR"},
    {Quirk::rebuild_destroys_images,
     "rebuild_destroys_images",
     {24, 30},
     "Creating a swapchain destroys the old one's images, even if the GPU is drawing to them.",
     "Waits for the old swapchain's last frame first.",
     "swapchain.cpp, OrphanSwapchain"},
    {Quirk::failed_present_retires_swapchain,
     "failed_present_retires_swapchain",
     {24},
     "A failed present retires the swapchain, which is then refused as oldSwapchain.",
     "Destroys the swapchain before creating the next one.",
     "swapchain.cpp, QueuePresentKHR"},
    {Quirk::retired_present_keeps_fence,
     "retired_present_keeps_fence",
     {24},
     "The fence of a present to a retired swapchain is never signalled.",
     "Waits for the queue instead.",
     "swapchain.cpp, PresentOneSwapchain"},
    {Quirk::zero_size_means_dead_window,
     "zero_size_means_dead_window",
     {24},
     "After a present to a dead window its size can read 0 x 0, and nothing but a present or a new surface changes it.",
     "Treats a size of 0 x 0 as a lost surface.",
     "Surface.cpp, queueBuffer"},
    {Quirk::dead_window_refuses_surface,
     "dead_window_refuses_surface",
     {24},
     "A surface for a dead window fails as if the window were in use.",
     "Skips frames, even if the window has never worked.",
     "swapchain.cpp, CreateAndroidSurfaceKHR"},
    {Quirk::dead_window_fails_initialization,
     "dead_window_fails_initialization",
     {24, 25},
     "A swapchain for a dead window fails with VK_ERROR_INITIALIZATION_FAILED.",
     "Treats that result as a lost surface.",
     "swapchain.cpp, CreateSwapchainKHR"},
    {Quirk::display_timing_crashes,
     "display_timing_crashes",
     {26, 29},
     "Destroying a retired swapchain that used VK_GOOGLE_display_timing crashes, and Android retires a swapchain "
     "when its window dies.",
     "Paces by the clock, and asks the extension only for the refresh rate.",
     "swapchain.cpp, DestroySwapchainKHR"},
    {Quirk::timings_need_count_query,
     "timings_need_count_query",
     {26, 29},
     "Past timings are fetched only by the query for their count.",
     "Asks for the count first.",
     "swapchain.cpp, GetPastPresentationTimingGOOGLE"},
    {Quirk::desired_time_sticks,
     "desired_time_sticks",
     {26},
     "A desired time stays with the window, whose later frames then count as timed and can be dropped in FIFO.",
     "Clears the time in each untimed present, unless it is known to be clear.",
     "swapchain.cpp, SetSwapchainFrameTimestamp"},
    {Quirk::present_stages_use_steady_clock,
     "present_stages_use_steady_clock",
     {37},
     "The local time domain of VK_EXT_present_timing holds CLOCK_MONOTONIC, and the driver cannot calibrate it.",
     "Reads the times without calibration.",
     "swapchain.cpp, GetSwapchainTimeDomainPropertiesEXT, in forks after Android 16"},
    {Quirk::naming_swapchain_crashes,
     "naming_swapchain_crashes",
     {24},
     "Naming a swapchain or a surface hands the driver a pointer of the loader's, which it may write through.",
     "Does not name swapchains or surfaces.",
     "driver_gen.cpp, which has no hook for vkSetDebugUtilsObjectNameEXT"},
    {Quirk::image_minimum_follows_mode,
     "image_minimum_follows_mode",
     {34},
     "minImageCount is one higher while the window is in MAILBOX mode, so it changes when a swapchain is created.",
     "Does not recreate the swapchain for that change alone.",
     "swapchain.cpp, GetPhysicalDeviceSurfaceCapabilities2KHR"},
    {Quirk::empty_submit_hangs,
     "empty_submit_hangs",
     {},
     "A submit that waits for a binary semaphore and has no command buffer can hang, as on NVIDIA.",
     "Adds an empty command buffer to its own submits of that kind.",
     "doitsujin/dxvk#4380"},
    {Quirk::timeline_creation_fails,
     "timeline_creation_fails",
     {},
     "Timeline semaphores are listed, but creating one fails.",
     "Creates one at start-up, and falls back to fences if that fails.",
     "gfx-rs/wgpu#3693"},
    {Quirk::optional_parts_fail,
     "optional_parts_fail",
     {},
     "A layer, an extension, a feature, a format or a present mode is listed, but creating an object with it fails.",
     "Finds which optional parts are at fault, and retries without them.",
     "cemu-project/Cemu#909"},
    {Quirk::present_wait_loses_device,
     "present_wait_loses_device",
     {.vendor_id = 0x10DE, .driver_version = 525U << 22U | 60U << 14U | 11U << 6U},
     "With PRIME, the device is lost if present id and present wait are merely enabled.",
     "Disables both extensions, unless they are required.",
     "HansKristian-Work/vkd3d-proton#1317"},
    {Quirk::device_creation_fails,
     "device_creation_fails",
     {},
     "A GPU is listed and suitable, but creating its device fails.",
     "Tries the next suitable GPU.",
     "NVIDIA/open-gpu-kernel-modules#1123"},
    {Quirk::surface_support_overstated,
     "surface_support_overstated",
     {},
     "A GPU claims that it can present to a window, and has no formats for it.",
     "Checks all that a swapchain needs before selecting the GPU.",
     "NVIDIA/egl-wayland#96"},
    {Quirk::layered_driver_comes_first,
     "layered_driver_comes_first",
     {},
     "A driver on top of another API is listed before the same GPU's native driver.",
     "Ranks the layered driver last among equal GPUs.",
     "yuzu-emu/yuzu#12781"},
    {Quirk::acquire_gives_bad_index,
     "acquire_gives_bad_index",
     {},
     "At a resize, acquire succeeds with an invalid image index.",
     "Treats the swapchain as out of date.",
     "gfx-rs/gfx#3141"},
    {Quirk::display_clock_differs,
     "display_clock_differs",
     {.not_on_android = true},
     "The display's clock stops while the machine sleeps, so desired times lie far ahead.",
     "Sets no desired time until feedback has shown that the clocks agree.",
     "KhronosGroup/MoltenVK#1958"},
    {Quirk::display_timing_blocks,
     "display_timing_blocks",
     {.driver_id = 14},
     "Asking VK_GOOGLE_display_timing for the refresh rate waits for the main thread.",
     "Does not use that extension.",
     "haasn/libplacebo#208"},
    {Quirk::suboptimal_until_rebuilt,
     "suboptimal_until_rebuilt",
     {.not_on_android = true},
     "Results are suboptimal until the swapchain is recreated, although the surface reports no change.",
     "Rebuilds once, and not again until a frame has been optimal.",
     "KhronosGroup/Vulkan-Tools#1245"},
    {Quirk::changing_window_fails_calls,
     "changing_window_fails_calls",
     {},
     "While a window is resized or closed, calls on it fail with any code.",
     "Skips frames.",
     "KhronosGroup/Vulkan-Docs#828"},
    {Quirk::naming_objects_crashes,
     "naming_objects_crashes",
     {24},
     "Naming any object crashes the emulator's driver.",
     "Names no objects, unless a layer is enabled or a tool is attached.",
     "google/gfxstream#68"},
    {Quirk::hdr_formats_overstated,
     "hdr_formats_overstated",
     {24},
     "HDR formats are listed on any wide-gamut panel.",
     "Enables HDR only with VK_EXT_hdr_metadata.",
     "driver.cpp, EnumerateDeviceExtensionProperties"},
    {Quirk::split_hint_reports_dropped,
     "split_hint_reports_dropped",
     {36},
     "APerformanceHint_reportActualWorkDuration2 may do nothing for a game, and report success.",
     "Reports the CPU's time by the older call.",
     "frameworks/base, performance_hint.cpp, after Android 16's first release"},
};

/// Returns the enumerator's name.
[[nodiscard]] constexpr std::string_view to_string(Quirk quirk) {
  return known_quirks[static_cast<std::size_t>(quirk)].name;
}

/// Returns the quirks of this driver on this system, with the overrides applied.
[[nodiscard]] Quirks find_quirks(const SystemFacts& system, const DeviceIdentity& driver,
                                 const QuirkOverrides& overrides = {});

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/quirks.ipp"
#endif
