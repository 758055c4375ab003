// Object names and command labels for RenderDoc, Android's GPU profilers and validation messages.
// Without VK_EXT_debug_utils a name costs one branch. vkeel also keeps each `Label` on the CPU, for `device_loss()`.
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

/// Sets the debug name of any `vk::` handle of the device. No other thread may be using the handle. On Android, names
/// are set only while a layer or a tool is present, and never on a swapchain or a surface. See
/// `Quirk::naming_objects_crashes` and `Quirk::naming_swapchain_crashes`.
template <class Handle>
void set_name(const Gpu& gpu, Handle handle, const char* name) {
  if (!gpu.has_labels || gpu.skips_names || !handle) return;
  detail::name_object(gpu, static_cast<VkObjectType>(Handle::objectType), detail::number_of(handle), name);
}

/// A label's colour as red, green, blue and alpha. All zeros lets the tool choose.
using LabelColor = std::array<float, 4>;

/// Labels the commands that are recorded during its lifetime.
/// Destroy the label before the command buffer ends, and so before `FrameLoop::present`. Use it only on the thread that
/// records the command buffer.
class Label : detail::Pinned {
 public:
  /// Labels the commands that are recorded until this object is destroyed.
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

/// Labels the work that is submitted to a queue during its lifetime.
/// The constructor and the destructor take the queue's lock, if there is one. With a lock, any thread may create one.
class QueueLabel : detail::Pinned {
 public:
  /// Labels the work that is submitted until this object is destroyed.
  [[nodiscard]] QueueLabel(const Gpu& gpu, Queue queue, const char* name, const LabelColor& color = {});
  ~QueueLabel();

 private:
  Queue queue_;
  PFN_vkQueueEndDebugUtilsLabelEXT end_ = nullptr;
};

/// Inserts a label at one point in a command buffer.
void insert_label(const Gpu& gpu, vk::CommandBuffer commands, const char* name, const LabelColor& color = {});

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/labels.ipp"
#endif
