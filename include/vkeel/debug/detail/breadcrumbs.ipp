#pragma once

#include <memory>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/failure.hpp"
#include "../../core/detail/own_features.hpp"
#include "../../core/detail/owned.hpp"
#include "../breadcrumbs.hpp"
#include "gpu_marks.hpp"

namespace vkeel {
namespace detail {

class MarkBuffer : Pinned {
 public:
  std::shared_ptr<GpuMarks> marks = std::make_shared<GpuMarks>();

  MarkBuffer(const Gpu& gpu, bool is_exact) : recorder_(gpu.recorder) {
    if (gpu.enabled.has_extension(buffer_marker_extension)) write_marker_ = gpu.dispatch().vkCmdWriteBufferMarkerAMD;
    marks->is_exact = is_exact;
    marks->ends_wait = is_exact || write_marker_ != nullptr;
  }
  /// The report may be asked for after the renderer has gone.
  ~MarkBuffer() {
    const std::scoped_lock guard{recorder_->mutex};
    for (std::size_t i = 0; i < GpuMarks::size; ++i) marks->copy[i] = marks->words[i].load();
    marks->words = marks->copy;
  }

  [[nodiscard]] Result<> allocate(const Gpu& gpu) {
    const Dispatcher& table = gpu.dispatch();
    const std::uint32_t families[] = {gpu.graphics.family, gpu.compute.family};
    auto info = make<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = sizeof marks->copy;
    info.usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    if (gpu.graphics && gpu.compute && families[0] != families[1]) {
      info.sharingMode = VK_SHARING_MODE_CONCURRENT;
      info.queueFamilyIndexCount = 2;
      info.pQueueFamilyIndices = families;
    }
    VkResult result = buffer_.create(gpu, table.vkCreateBuffer, info);
    if (result < 0) return call_failed("vkCreateBuffer", result);
    VkMemoryRequirements needs{};
    table.vkGetBufferMemoryRequirements(raw(gpu.device), raw(buffer_.handle()), &needs);
    const Result<std::uint32_t> type = gpu.memory_type(
        needs.memoryTypeBits, vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent);
    if (!type) return type.error();
    const VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, *type};
    result = memory_.create(gpu, table.vkAllocateMemory, allocation);
    const auto memory = raw(memory_.handle());
    if (result >= 0) result = table.vkBindBufferMemory(raw(gpu.device), raw(buffer_.handle()), memory, 0);
    void* mapped = nullptr;
    if (result >= 0) result = table.vkMapMemory(raw(gpu.device), memory, 0, VK_WHOLE_SIZE, 0, &mapped);
    if (result < 0) return call_failed("allocating memory for breadcrumbs", result);
    set_name(gpu, buffer_.handle(), "vkeel breadcrumbs");
    marks->words = static_cast<std::atomic<std::uint32_t>*>(mapped);
    std::uninitialized_value_construct_n(marks->words, GpuMarks::size);
    const std::scoped_lock guard{recorder_->mutex};
    recorder_->marks = marks;
    return {};
  }

  /// A fill neither waits for the work before it nor holds back the work after it. The barrier after it makes "not
  /// begun" certain, and stalls no earlier pass. The barrier before it makes "finished" certain, and stalls them all.
  void write(VkCommandBuffer commands, std::uint64_t mark) const {
    constexpr VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    constexpr VkPipelineStageFlags transfer = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const Dispatcher& table = buffer_.dispatch();
    const auto buffer = raw(buffer_.handle());
    const VkDeviceSize offset = 4 * (mark % GpuMarks::size);
    const std::uint32_t value = GpuMarks::value(mark, true);
    if (write_marker_ != nullptr && !marks->is_exact) {
      const auto stage = mark % 2 == 0 ? VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT : VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
      write_marker_(commands, stage, buffer, offset, value);
      return;
    }
    if (marks->is_exact) table.vkCmdPipelineBarrier(commands, all, transfer, 0, 0, nullptr, 0, nullptr, 0, nullptr);
    table.vkCmdFillBuffer(commands, buffer, offset, 4, value);
    auto written = make<VkBufferMemoryBarrier>(VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER);
    written.srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
    written.dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_HOST_READ_BIT;
    written.srcQueueFamilyIndex = written.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
    written.buffer = buffer;
    written.offset = offset;
    written.size = 4;
    table.vkCmdPipelineBarrier(commands, transfer, all | VK_PIPELINE_STAGE_HOST_BIT, 0, 0, nullptr, 1, &written, 0,
                               nullptr);
  }

 private:
  std::shared_ptr<FlightRecorder> recorder_;
  PFN_vkCmdWriteBufferMarkerAMD write_marker_ = nullptr;
  Owned<vk::DeviceMemory> memory_;
  Owned<vk::Buffer> buffer_;
};

}  // namespace detail

VKEEL_INLINE Result<Breadcrumbs> Breadcrumbs::create(const Gpu& gpu, BreadcrumbMode mode) {
  if (!gpu.recorder) return Error{ErrorCode::invalid_argument, "Breadcrumbs need a Gpu from a Context or adopt_gpu"};
  Breadcrumbs made{gpu, gpu.recorder->follows_loss ? BreadcrumbMode::exact : mode};
  if (made.mode_ == BreadcrumbMode::off) return made;
  made.buffer_ = std::make_shared<detail::MarkBuffer>(gpu, made.mode_ == BreadcrumbMode::exact);
  if (const Result<> allocated = made.buffer_->allocate(gpu); !allocated) return allocated.error();
  return made;
}

VKEEL_INLINE Breadcrumb::Breadcrumb(const Breadcrumbs& breadcrumbs, vk::CommandBuffer commands, const char* name,
                                    const LabelColor& color)
    : buffer_(breadcrumbs.buffer_.get()), commands_(detail::raw(commands)) {
  using detail::GpuMarks;
  if (buffer_ != nullptr) {
    serial_ = buffer_->marks->names.add(name);
    for (const std::uint64_t mark : {2 * serial_, 2 * serial_ + 1})
      buffer_->marks->words[mark % GpuMarks::size] = GpuMarks::value(mark, false);
    buffer_->write(commands_, 2 * serial_);
  }
  label_.emplace(*breadcrumbs.gpu_, commands, name, color);
  if (buffer_ == nullptr) return;
  GpuMarks::Pass& pass = buffer_->marks->passes[serial_ % detail::NameRing::size];
  pass.label = label_->serial_;
  pass.commands = commands_;
}

VKEEL_INLINE Breadcrumb::~Breadcrumb() {
  label_.reset();
  if (buffer_ != nullptr) buffer_->write(commands_, 2 * serial_ + 1);
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
