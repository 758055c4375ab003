// Dear ImGui 1.86 to 1.92 and its own Vulkan backend, upright on a turned display.
#pragma once

#include <imgui.h>
#include <imgui_impl_vulkan.h>

#include <vkeel/extras/imgui.hpp>

#include "../common/screen.hpp"

/// Destroy it after the loop.
class Overlay {
 public:
  explicit Overlay(const vkeel::Gpu& gpu) {
    // Which of these the backend takes for its fonts depends on its release.
    using enum vk::DescriptorType;
    const std::array<vk::DescriptorPoolSize, 3> sizes{{{eCombinedImageSampler, 8}, {eSampledImage, 8}, {eSampler, 2}}};
    pool_ = gpu.device.createDescriptorPoolUnique({vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, 10, sizes},
                                                  nullptr, gpu.dispatch());
    cache_ = gpu.device.createPipelineCacheUnique({}, nullptr, gpu.dispatch());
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
    ImGui_ImplVulkan_NewFrame();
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
    info.PipelineCache = static_cast<VkPipelineCache>(*cache_);
    // The backend keeps so many vertex buffers, and uses them in turn.
    info.MinImageCount = info.ImageCount = std::max(loop.frames_in_flight(), 2U);
    const auto pass = static_cast<VkRenderPass>(screen_.pass());
#if IMGUI_VERSION_NUM >= 19240
    info.PipelineInfoMain.RenderPass = pass;
    ImGui_ImplVulkan_Init(&info);
#elif IMGUI_VERSION_NUM >= 19030
    info.RenderPass = pass;
    ImGui_ImplVulkan_Init(&info);
#else
    ImGui_ImplVulkan_Init(&info, pass);
#endif
#if IMGUI_VERSION_NUM < 19000
    ImGui_ImplVulkan_CreateFontsTexture(frame.commands());
#endif
  }

  vkeel::Unique<vk::DescriptorPool> pool_;
  vkeel::Unique<vk::PipelineCache> cache_;
  Screen screen_;
  bool started_ = false;
};
