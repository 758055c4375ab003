// How Android's loader and window system behave at one API level. docs/phone-model.md has it as a table.
#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "feedback_extensions.hpp"

namespace phone {

struct Personality {
  static constexpr int oldest = 24;
  static constexpr int default_level = 35;
  static constexpr std::uint32_t queue_slots = 64;

  int level = default_level;                  ///< 37 and above are all alike.
  std::map<std::string_view, bool> chosen{};  ///< Feedback extensions that a script offered or hid.
  bool has_hdr_panel = true;
  /// How many queues the families for graphics, compute and transfer have. With none, the driver's own are shown.
  std::array<std::uint32_t, 3> queues{};

  /// For a feedback extension. Hiding one also hides those that need it.
  [[nodiscard]] bool offers(std::string_view name) const {
    for (const FeedbackExtension& each : feedback_extensions) {
      if (each.name != name) continue;
      return (chosen.contains(name) ? chosen.at(name) : level >= each.first_level) &&
             (each.needs.empty() || offers(each.needs));
    }
    return false;
  }

  [[nodiscard]] std::uint32_t version() const {
    if (level >= 36) return VK_MAKE_API_VERSION(0, 1, 4, 0);
    if (level >= 33) return VK_API_VERSION_1_3;
    return level >= 28 ? VK_API_VERSION_1_1 : VK_API_VERSION_1_0;
  }

  /// X11 and headless surfaces stand in for `VK_KHR_android_surface`, which Android's profiles ask for by name.
  [[nodiscard]] std::vector<std::string> instance_extensions() const {
    std::vector<std::string> names{"VK_KHR_surface", "VK_KHR_android_surface", "VK_EXT_headless_surface",
                                   "VK_KHR_xcb_surface", "VK_KHR_xlib_surface"};
    if (level >= 26 || offers("VK_KHR_present_id2")) names.emplace_back("VK_KHR_get_surface_capabilities2");
    if (level >= 26) names.emplace_back("VK_EXT_swapchain_colorspace");
    if (level >= 34) names.emplace_back("VK_EXT_surface_maintenance1");
    return names;
  }
  [[nodiscard]] std::vector<std::string> device_extensions() const {
    std::vector<std::string> names{"VK_KHR_swapchain"};
    if (level >= 26) names.emplace_back("VK_KHR_incremental_present");
    if (level >= 28 && has_hdr_panel) names.emplace_back("VK_EXT_hdr_metadata");
    for (const FeedbackExtension& each : feedback_extensions) {
      if (offers(each.name)) names.emplace_back(each.name);
    }
    if (offers("VK_EXT_present_timing")) names.emplace_back("VK_KHR_calibrated_timestamps");
    if (level >= 34) names.emplace_back("VK_EXT_swapchain_maintenance1");
    return names;
  }

  [[nodiscard]] std::uint32_t swapchain_revision() const { return level >= 29 ? 70 : 68; }

  [[nodiscard]] bool knows_mirrors() const { return level >= 30; }
  [[nodiscard]] VkSurfaceTransformFlagsKHR transforms() const { return knows_mirrors() ? 0x1FFU : 0x10FU; }
  [[nodiscard]] std::uint32_t max_extent(std::uint32_t window) const {
    return level >= 34 ? std::max(window, 4096U) : 4096U;
  }

  /// What most phones report. Below API level 34 no query shows it, so there it is AOSP's default.
  [[nodiscard]] std::uint32_t usually_withheld() const { return level >= 34 ? 2 : 1; }
  // `withheld` is how many buffers the window keeps from the program, which is one more while it is in MAILBOX mode.
  // `mailbox` is the mode that is asked about.
  [[nodiscard]] std::uint32_t min_images(std::uint32_t withheld, bool mailbox) const {
    if (level >= 35) return withheld + 2;
    if (level == 34) return withheld + (mailbox ? 2 : 1);
    return level == 33 ? 3 : 2;
  }
  [[nodiscard]] std::uint32_t max_images() const { return level >= 28 ? queue_slots : 3; }
  [[nodiscard]] std::uint32_t images_made(std::uint32_t asked, std::uint32_t withheld, bool mailbox) const {
    if (level >= 35) return std::clamp(asked, min_images(withheld, mailbox), max_images());
    if (level == 31 || level == 32) return std::max(asked, withheld + 2);
    return (mailbox && level >= 29 ? std::max(asked, 3U) : asked) - 1 + withheld;
  }
  /// The loader sets the mode only after the count, so MAILBOX's extra image is the program's to hold.
  [[nodiscard]] bool lends_mailbox_image() const { return level <= 25; }

  [[nodiscard]] bool reports_suboptimal() const { return level >= 29; }
  [[nodiscard]] bool honours_timeout() const { return level >= 30; }
  [[nodiscard]] bool destroys_old_images_at_once() const { return level <= 30; }
  [[nodiscard]] bool reconnects_for_first_swapchain() const { return level <= 33; }

  /// Before, a frame goes to the compositor through a buffer queue, and from then as a transaction.
  [[nodiscard]] bool presents_by_transaction() const { return level >= 31; }
  [[nodiscard]] bool crashes_on_retired_timing() const { return level <= 29; }
  [[nodiscard]] bool gathers_timings_only_to_count() const { return level <= 29; }
  /// Of how many frames the window keeps the times.
  [[nodiscard]] std::size_t frames_remembered(std::size_t images) const {
    return level >= 34 ? std::max<std::size_t>(images + 2, 8) : 8;
  }
  /// How many of the newest timing records are never looked at.
  [[nodiscard]] std::size_t timings_held_back() const { return level >= 37 ? 0 : 4; }
  /// `VK_EXT_present_timing` is the loader's. Where a script offers it earlier, it follows the specification instead.
  [[nodiscard]] bool has_own_present_timing() const { return level >= 37; }

  [[nodiscard]] VkResult cannot_connect() const {
    return level >= 26 ? VK_ERROR_NATIVE_WINDOW_IN_USE_KHR : VK_ERROR_INITIALIZATION_FAILED;
  }
  /// From acquire and from making a swapchain.
  [[nodiscard]] VkResult window_failure() const {
    return level >= 26 ? VK_ERROR_SURFACE_LOST_KHR : VK_ERROR_INITIALIZATION_FAILED;
  }
  [[nodiscard]] VkResult present_to_dead_window() const {
    return level >= 31 ? VK_ERROR_SURFACE_LOST_KHR : VK_ERROR_OUT_OF_DATE_KHR;
  }
  [[nodiscard]] bool queries_notice_dead_window() const { return level == 28 || level == 29 || level >= 34; }
  [[nodiscard]] bool modes_notice_dead_window() const { return level >= 28; }
};

}  // namespace phone
