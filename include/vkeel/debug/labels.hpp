// Names and labels, as RenderDoc, Android GPU Inspector and validation messages show them.
// Without VK_EXT_debug_utils a name costs one branch. A `Label` is also kept on the CPU, for `device_loss()`.
//
//   vkeel::set_name(gpu, shadow_map, "shadow map");
//   const vkeel::Label label{gpu, commands, "shadows"};   // until the end of the scope
#pragma once

#include <array>
#include <cstdint>

#include "../core/detail/pinned.hpp"
#include "../core/gpu.hpp"
#include "detail/object_names.hpp"

namespace vkeel {

/// Any `vk::` handle of the device. No other thread may be using it. On Android it takes a layer or a tool,
/// and a swapchain or a surface stays unnamed: see `Quirk::naming_objects_crashes` and `naming_swapchain_crashes`.
template <class Handle>
void set_name(const Gpu& gpu, Handle handle, const char* name) {
  if (!gpu.has_labels || gpu.skips_names || !handle) return;
  detail::name_object(gpu, static_cast<VkObjectType>(Handle::objectType), detail::number_of(handle), name);
}

/// Red, green, blue and alpha. All zeros leaves the choice to the tool.
using LabelColor = std::array<float, 4>;

/// Labels the commands that are recorded while it lives. It must go before the command buffer is ended, so before
/// `FrameLoop::present`.
/// It belongs to the thread that records the command buffer.
class Label : detail::Pinned {
 public:
  /// Labels what is recorded until it is destroyed.
  [[nodiscard]] Label(const Gpu& gpu, vk::CommandBuffer commands, const char* name, const LabelColor& color = {})
      : commands_(detail::raw(commands)) {
    begin(gpu, name, color);
  }
  ~Label() {
    if (end_ != nullptr) end_(commands_);
  }

 private:
  friend class Breadcrumb;
  void begin(const Gpu& gpu, const char* name, const LabelColor& color);

  VkCommandBuffer commands_;
  std::uint64_t serial_ = 0;
  PFN_vkCmdEndDebugUtilsLabelEXT end_ = nullptr;
};

/// Labels what is submitted to a queue while it lives. It takes the queue's lock, if there is one, at each end.
/// Any thread may make one, if the queue has a lock.
class QueueLabel : detail::Pinned {
 public:
  /// Labels what is submitted until it is destroyed.
  [[nodiscard]] QueueLabel(const Gpu& gpu, Queue queue, const char* name, const LabelColor& color = {});
  ~QueueLabel();

 private:
  Queue queue_;
  PFN_vkQueueEndDebugUtilsLabelEXT end_ = nullptr;
};

/// Marks one place among the commands.
void insert_label(const Gpu& gpu, vk::CommandBuffer commands, const char* name, const LabelColor& color = {});

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/labels.ipp"
#endif
