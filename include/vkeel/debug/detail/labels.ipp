#pragma once

#include "../../core/detail/begin.ipp"
#include "../../core/detail/flight_recorder.hpp"
#include "../../core/detail/on_queue.hpp"
#include "../labels.hpp"

namespace vkeel {

namespace detail {

[[nodiscard]] inline VkDebugUtilsLabelEXT label_info(const char* name, const LabelColor& color) {
  return {VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, name, {color[0], color[1], color[2], color[3]}};
}

}  // namespace detail

VKEEL_INLINE void Label::begin(const Gpu& gpu, const char* name, const LabelColor& color) {
  if (gpu.recorder) serial_ = gpu.recorder->labels.add(name);
  if (!gpu.has_labels) return;
  const VkDebugUtilsLabelEXT info = detail::label_info(name, color);
  gpu.dispatch().vkCmdBeginDebugUtilsLabelEXT(commands_, &info);
  end_ = gpu.dispatch().vkCmdEndDebugUtilsLabelEXT;
}

VKEEL_INLINE QueueLabel::QueueLabel(const Gpu& gpu, Queue queue, const char* name, const LabelColor& color)
    : queue_(std::move(queue)) {
  if (!gpu.has_labels) return;
  const VkDebugUtilsLabelEXT info = detail::label_info(name, color);
  detail::on_queue(queue_, gpu.dispatch().vkQueueBeginDebugUtilsLabelEXT, &info);
  end_ = gpu.dispatch().vkQueueEndDebugUtilsLabelEXT;
}

VKEEL_INLINE QueueLabel::~QueueLabel() {
  if (end_ != nullptr) detail::on_queue(queue_, end_);
}

VKEEL_INLINE void insert_label(const Gpu& gpu, vk::CommandBuffer commands, const char* name, const LabelColor& color) {
  if (!gpu.has_labels) return;
  const VkDebugUtilsLabelEXT info = detail::label_info(name, color);
  gpu.dispatch().vkCmdInsertDebugUtilsLabelEXT(detail::raw(commands), &info);
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
