// Names and labels, as RenderDoc, Android GPU Inspector and validation messages show them.
// Without VK_EXT_debug_utils each costs one branch.
//
//   vkeel::set_name(gpu, shadow_map, "shadow map");
//   const vkeel::Label label{gpu, commands, "shadows"};   // until the end of the scope
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "../core/gpu.hpp"

namespace vkeel {

/// Any `vk::` handle of the device. No other thread may be using it. On Android a swapchain or a surface stays unnamed:
/// see `Quirk::naming_swapchain_crashes`.
template <class Handle>
void set_name(const Gpu& gpu, Handle handle, const char* name) {
  if (!gpu.has_labels || !handle) return;
  if constexpr (std::is_same_v<Handle, vk::SwapchainKHR> || std::is_same_v<Handle, vk::SurfaceKHR>) {
    if (gpu.quirks().has(Quirk::naming_swapchain_crashes)) return;
  }
  std::uint64_t number = 0;
  if constexpr (std::is_pointer_v<typename Handle::CType>) {
    number = reinterpret_cast<std::uintptr_t>(detail::raw(handle));
  } else {
    number = detail::raw(handle);
  }
  const VkDebugUtilsObjectNameInfoEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr,
                                           static_cast<VkObjectType>(Handle::objectType), number, name};
  static_cast<void>(gpu.dispatch().vkSetDebugUtilsObjectNameEXT(detail::raw(gpu.device), &info));
}

/// Red, green, blue and alpha. All zeros leaves the choice to the tool.
using LabelColor = std::array<float, 4>;

namespace detail {

[[nodiscard]] inline VkDebugUtilsLabelEXT label_info(const char* name, const LabelColor& color) {
  return {VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, name, {color[0], color[1], color[2], color[3]}};
}

/// "vkeel image 2".
template <class Handle>
void name_own(const Gpu& gpu, Handle handle, const char* what, std::uint64_t number) {
  if (gpu.has_labels) set_name(gpu, handle, text({"vkeel ", what, " ", number}).c_str());
}

}  // namespace detail

/// Labels the commands that are recorded while it lives. It must go before the command buffer is ended, so before
/// `FrameLoop::present`.
/// It belongs to the thread that records the command buffer.
class Label {
 public:
  [[nodiscard]] Label(const Gpu& gpu, vk::CommandBuffer commands, const char* name, const LabelColor& color = {})
      : commands_(detail::raw(commands)) {
    if (!gpu.has_labels) return;
    const VkDebugUtilsLabelEXT info = detail::label_info(name, color);
    gpu.dispatch().vkCmdBeginDebugUtilsLabelEXT(commands_, &info);
    end_ = gpu.dispatch().vkCmdEndDebugUtilsLabelEXT;
  }
  Label(const Label&) = delete;
  Label& operator=(const Label&) = delete;
  ~Label() {
    if (end_ != nullptr) end_(commands_);
  }

 private:
  VkCommandBuffer commands_;
  PFN_vkCmdEndDebugUtilsLabelEXT end_ = nullptr;
};

/// Labels what is submitted to a queue while it lives. It takes the queue's lock, if there is one, at each end.
/// Any thread may make one, if the queue has a lock.
class QueueLabel {
 public:
  [[nodiscard]] QueueLabel(const Gpu& gpu, const Queue& queue, const char* name, const LabelColor& color = {})
      : queue_(queue) {
    if (!gpu.has_labels) return;
    const VkDebugUtilsLabelEXT info = detail::label_info(name, color);
    detail::on_queue(queue_, gpu.dispatch().vkQueueBeginDebugUtilsLabelEXT, &info);
    end_ = gpu.dispatch().vkQueueEndDebugUtilsLabelEXT;
  }
  QueueLabel(const QueueLabel&) = delete;
  QueueLabel& operator=(const QueueLabel&) = delete;
  ~QueueLabel() {
    if (end_ != nullptr) detail::on_queue(queue_, end_);
  }

 private:
  Queue queue_;
  PFN_vkQueueEndDebugUtilsLabelEXT end_ = nullptr;
};

/// Marks one place among the commands.
inline void insert_label(const Gpu& gpu, vk::CommandBuffer commands, const char* name, const LabelColor& color = {}) {
  if (!gpu.has_labels) return;
  const VkDebugUtilsLabelEXT info = detail::label_info(name, color);
  gpu.dispatch().vkCmdInsertDebugUtilsLabelEXT(detail::raw(commands), &info);
}

}  // namespace vkeel
