// Dear ImGui 1.86 and its own Vulkan backend, upright on a turned display.
#pragma once

#include <imgui.h>
#include <imgui_impl_vulkan.h>

#include <vkeel/extras/imgui.hpp>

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
    const VkExtent2D size = frame.rotation().user_extent();
    const float scale = std::min(size.width, size.height) >= 400 ? 2 : 1;  // As on a dense panel.
    ImGui::GetIO().DisplaySize = {static_cast<float>(size.width) / scale, static_cast<float>(size.height) / scale};
    ImGui::GetIO().DisplayFramebufferScale = {scale, scale};
    ImGui::GetIO().DeltaTime = std::max(std::chrono::duration<float>{frame.time_step()}.count(), 1e-4F);
    ImGui::NewFrame();
  }

  void end(const vkeel::Frame& frame) const {
    ImGui::Render();
    vkeel::turn_draw_data(*ImGui::GetDrawData(), frame.rotation());
    screen_.begin(frame);
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), frame.commands());
    Screen::end(frame);
  }

 private:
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
