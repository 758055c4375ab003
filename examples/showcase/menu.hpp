// The settings that a player can change: each has a key, and a line that says how it stands.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vkeel/vkeel.hpp>

using MenuLines = std::array<std::string, 4>;

inline void press(vkeel::FrameLoop& loop, char key) {
  using Mode = vk::PresentModeKHR;
  vkeel::SwapchainOptions options = loop.swapchain_options();
  if (key == 'V')
    options.present_modes =
        options.present_modes.empty() ? std::vector{Mode::eImmediate, Mode::eMailbox} : std::vector<Mode>{};
  if (key == 'H') options.hdr = !options.hdr;
  if (key == 'R') options.size_scale = options.size_scale > 0.5F ? options.size_scale - 0.25F : 1;
  loop.set_swapchain_options(options);
  if (key != 'C') return;
  // Down through the caps that the display can hold, then none, and round again.
  std::vector<double> caps = loop.pacing().caps(30);
  if (caps.empty()) caps = {60, 30};
  const auto next =
      std::ranges::find_if(caps, [&](double cap) { return loop.target_fps() == 0 || cap < loop.target_fps() - 1; });
  loop.set_target_fps(next != caps.end() ? *next : 0);
}

/// What was granted, which is not always what was wished.
[[nodiscard]] inline MenuLines menu_of(const vkeel::FrameLoop& loop) {
  const vkeel::SwapchainInfo& swapchain = loop.swapchain();
  const auto whole = [](double number) { return std::to_string(std::lround(number)); };
  std::string hdr = loop.swapchain_options().hdr ? "NONE" : "OFF";
  if (is_hdr(swapchain.encoding)) hdr = swapchain.encoding == vkeel::Encoding::hdr10 ? "HDR10" : "SCRGB";
  return {
      std::string{"V VSYNC "} + (swapchain.present_mode == vk::PresentModeKHR::eFifo ? "ON" : "OFF"),
      "C CAP   " + (loop.target_fps() > 0 ? whole(loop.target_fps()) : "OFF"), "H HDR   " + hdr,
      "R RES   " + (swapchain.size_scale == loop.swapchain_options().size_scale ? whole(100.0 * swapchain.size_scale)
                                                                                : "FIXED")};
}
