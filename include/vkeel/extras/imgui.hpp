// Pre-rotation for Dear ImGui. ImGui lays out the window as the user sees it, and its Vulkan backend needs no change.
//
//   ImGui::Render();
//   vkeel::turn_draw_data(*ImGui::GetDrawData(), frame->rotation());
//   ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), frame->commands());
#pragma once

#include <imgui.h>

#include <algorithm>

#include "../display/rotation.hpp"

namespace vkeel {

/// Rotates ImGui's vertices and clip rectangles for the swapchain. Call this function once after each `ImGui::Render`.
/// The output fills the image, whatever the framebuffer scale or `size_scale` is.
inline void turn_draw_data(ImDrawData& data, const Rotation& rotation) {
  if (data.DisplaySize.x <= 0 || data.DisplaySize.y <= 0) return;
  const VkExtent2D window = rotation.user_extent();
  const Vec2 scale{static_cast<float>(window.width) / data.DisplaySize.x,
                   static_cast<float>(window.height) / data.DisplaySize.y};
  const auto to_image = [&](float x, float y) {
    const Vec2 turned = rotation.to_image(Vec2{(x - data.DisplayPos.x) * scale.x, (y - data.DisplayPos.y) * scale.y});
    return ImVec2{turned.x, turned.y};
  };
#if IMGUI_VERSION_NUM >= 18980
  const int lists = data.CmdLists.Size;  // CmdListsCount is 0 in 1.92.9.
#else
  const int lists = data.CmdListsCount;
#endif
  for (int i = 0; i < lists; ++i) {
    for (ImDrawVert& vertex : data.CmdLists[i]->VtxBuffer) vertex.pos = to_image(vertex.pos.x, vertex.pos.y);
    for (ImDrawCmd& command : data.CmdLists[i]->CmdBuffer) {
      const ImVec2 a = to_image(command.ClipRect.x, command.ClipRect.y);
      const ImVec2 b = to_image(command.ClipRect.z, command.ClipRect.w);
      command.ClipRect = {(std::min)(a.x, b.x), (std::min)(a.y, b.y), (std::max)(a.x, b.x), (std::max)(a.y, b.y)};
    }
  }
  const VkExtent2D image = rotation.image_extent();
  data.DisplayPos = {0, 0};
  data.DisplaySize = {static_cast<float>(image.width), static_cast<float>(image.height)};
  data.FramebufferScale = {1, 1};
}

}  // namespace vkeel
