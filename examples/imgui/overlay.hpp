// Dear ImGui 1.86 and its own Vulkan backend, upright on a turned display.
#pragma once

#include <imgui.h>
#include <imgui_impl_vulkan.h>

#include <span>

#include "../common/screen.hpp"

/// Destroy it after the loop.
class Overlay {
 public:
  explicit Overlay(const vkeel::Gpu& gpu) {
    const vk::DescriptorPoolSize font{vk::DescriptorType::eCombinedImageSampler, 1};
    pool_ = gpu.device.createDescriptorPoolUnique({{}, 1, font}, nullptr, gpu.dispatch());
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
  }
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay() {
    if (started_) ImGui_ImplVulkan_Shutdown();
    ImGui::DestroyContext();
  }

  /// ImGui lays out, and takes its input, as the user sees the window.
  void begin(vkeel::FrameLoop& loop, const vkeel::Frame& frame) {
    if (screen_.prepare(loop, frame)) start_backend(loop, frame);
    const vkeel::Vec2 size = frame.rotation().shader_data().user_size;
    ImGui::GetIO().DisplaySize = {size.x, size.y};
    ImGui::GetIO().DeltaTime = std::max(std::chrono::duration<float>{frame.time_step()}.count(), 1e-4F);
    ImGui::NewFrame();
  }

  void end(const vkeel::Frame& frame) const {
    ImGui::Render();
    turn(*ImGui::GetDrawData(), frame.rotation());
    screen_.begin(frame);
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), frame.commands());
    Screen::end(frame);
  }

 private:
  /// All that pre-rotation takes. The backend stays as it is.
  static void turn(ImDrawData& data, const vkeel::Rotation& rotation) {
    const auto to_image = [&](float x, float y) {
      const vkeel::Vec2 turned = rotation.to_image(vkeel::Vec2{x, y});
      return ImVec2{turned.x, turned.y};
    };
    for (ImDrawList* list : std::span{data.CmdLists, static_cast<std::size_t>(data.CmdListsCount)}) {
      for (ImDrawVert& vertex : list->VtxBuffer) vertex.pos = to_image(vertex.pos.x, vertex.pos.y);
      for (ImDrawCmd& command : list->CmdBuffer) {
        const ImVec2 a = to_image(command.ClipRect.x, command.ClipRect.y);
        const ImVec2 b = to_image(command.ClipRect.z, command.ClipRect.w);
        command.ClipRect = {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
      }
    }
    if (rotation.swaps_axes()) std::swap(data.DisplaySize.x, data.DisplaySize.y);
  }

  void start_backend(vkeel::FrameLoop& loop, const vkeel::Frame& frame) {
    const vkeel::Gpu& gpu = frame.gpu();
    if (std::exchange(started_, true)) {
      loop.finish();
      ImGui_ImplVulkan_Shutdown();
      gpu.device.resetDescriptorPool(*pool_, {}, gpu.dispatch());
    }
    ImGui_ImplVulkan_InitInfo info{};
    info.Instance = gpu.instance;
    info.PhysicalDevice = gpu.physical_device;
    info.Device = gpu.device;
    info.QueueFamily = gpu.graphics.family;
    info.Queue = gpu.graphics.handle;
    info.DescriptorPool = static_cast<VkDescriptorPool>(*pool_);
    // The backend keeps so many vertex buffers, and uses them in turn.
    info.MinImageCount = info.ImageCount = std::max(loop.frames_in_flight(), 2U);
    ImGui_ImplVulkan_Init(&info, static_cast<VkRenderPass>(screen_.pass()));
    ImGui_ImplVulkan_CreateFontsTexture(frame.commands());
  }

  vkeel::Unique<vk::DescriptorPool> pool_;
  Screen screen_;
  bool started_ = false;
};
