// What a run did, for the closing report.
#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace phone {

/// Frames on which something happened, and the most in a row.
struct Streak {
  std::uint64_t frames = 0;
  std::uint64_t longest = 0;
  std::uint64_t current = 0;

  void count(bool happened) {
    current = happened ? current + 1 : 0;
    frames += happened ? 1 : 0;
    longest = std::max(longest, current);
  }
};

struct Rule {
  std::string_view id;
  std::string_view text;
};

namespace rule {
inline constexpr Rule version{"version", "asked for a Vulkan version, or its features, above what this API level has"};
inline constexpr Rule second_surface{"second-surface", "made a surface while the window already had one"};
inline constexpr Rule surface_first{"surface-first", "destroyed a surface before its swapchains"};
inline constexpr Rule parameters{"parameters", "made a swapchain with parameters that the surface does not offer"};
inline constexpr Rule old_swapchain{"old-swapchain",
                                    "gave an oldSwapchain that was not the surface's active swapchain"};
inline constexpr Rule images_in_use{"images-in-use", "let swapchain images be destroyed without waiting for the GPU"};
inline constexpr Rule retired{"retired", "acquired from or presented to a swapchain that it had replaced"};
inline constexpr Rule too_many_images{"too-many-images", "acquired more images than the window can spare"};
inline constexpr Rule not_acquired{"not-acquired", "presented an image that it had not acquired"};
inline constexpr Rule finite_timeout{"finite-timeout", "gave acquire a timeout, which is ignored before API level 30"};
inline constexpr Rule several_swapchains{"several-swapchains", "presented to several swapchains in one call"};
inline constexpr Rule timing_crash{"timing-crash",
                                   "destroyed a retired swapchain that had used VK_GOOGLE_display_timing, which "
                                   "crashes Android's loader on API levels 26 to 29"};
inline constexpr Rule naming_crash{"naming-crash",
                                   "named or tagged a swapchain or a surface, which at every API level hands the "
                                   "driver a pointer of the loader's, and can crash it"};
inline constexpr Rule stage_calibration{"stage-calibration",
                                        "asked the driver to calibrate a present stage's time domain, which from API "
                                        "level 37 only the loader knows"};
inline constexpr Rule window_gone{"window-gone", "used its window after onNativeWindowDestroyed had returned"};
inline constexpr Rule window_release{"window-release", "released its window more often than it had acquired it"};
inline constexpr Rule not_responding{"not-responding", "did not return from a callback of its activity"};

inline constexpr Rule all[] = {
    version,      second_surface,    surface_first, parameters,     old_swapchain,      images_in_use,
    retired,      too_many_images,   not_acquired,  finite_timeout, several_swapchains, timing_crash,
    naming_crash, stage_calibration, window_gone,   window_release, not_responding};
}  // namespace rule

/// A part of the layer that keeps its own counts.
struct ReportPart {
  virtual ~ReportPart() = default;
  virtual void add_to(nlohmann::ordered_json& report) const = 0;
};

struct Tally {
  struct Breach {
    std::string_view text;
    std::uint64_t count = 0;
    std::uint64_t first_frame = 0;
    std::string detail{};  ///< Of the first time.
  };

  std::uint64_t frames = 0;
  std::uint64_t suboptimal = 0;
  std::uint64_t surfaces = 0;
  std::uint64_t swapchains = 0;
  std::uint64_t rebuilds = 0;           ///< Swapchains after the first of their surface.
  std::uint64_t needless_rebuilds = 0;  ///< Those just like the one before, which was in good order.
  Streak rotated;
  Streak stretched;
  std::uint64_t scaled = 0;  ///< Frames that were smaller than the window and had its shape.
  std::uint64_t hdr_frames = 0;
  std::optional<VkHdrMetadataEXT> hdr_metadata;  ///< Of the last frame's swapchain.
  std::uint64_t device_idles = 0;
  std::uint64_t queue_idles = 0;
  std::uint64_t idles_between_frames = 0;  ///< Of either kind, between two frames of one surface.
  std::uint64_t faults = 0;
  std::map<std::string_view, Breach> breaches;
  std::map<std::string_view, std::int64_t> live_objects;
  std::map<std::pair<std::string_view, std::string>, std::uint64_t> other_findings;  ///< By kind and text.
  std::shared_ptr<ReportPart> traffic;

  bool has_news = false;  ///< The report should be written before the program can crash.

  /// For the parts of the layer beside the window system. `kind` must be a literal.
  void found(std::string_view kind, std::string text) {
    constexpr std::size_t most_texts = 256;
    if (other_findings.size() >= most_texts && !other_findings.contains({kind, text})) text = "and others";
    has_news = ++other_findings[{kind, std::move(text)}] == 1 || has_news;
  }

  void broke(const Rule& rule, std::string detail = {}) {
    const auto [breach, is_first] = breaches.try_emplace(rule.id, Breach{rule.text, 0, frames, std::move(detail)});
    ++breach->second.count;
    has_news = has_news || is_first;
  }
};

}  // namespace phone
