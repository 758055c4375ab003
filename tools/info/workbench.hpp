// A buffer that the CPU can see, a compute pipeline that fills it, and command buffers. Failures throw.
#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <vkeel/vkeel.hpp>

#include "hash.comp.hpp"

namespace info {

template <class Result>
auto checked(Result result) {
  if (result.failed()) throw std::runtime_error{result.error().message()};
  if (!result) throw std::runtime_error{"the GPU did not finish in time"};
  return *std::move(result);
}

/// The device must be idle when it goes.
class Workbench {
 public:
  static constexpr std::uint32_t word_count = 1024;

  const vkeel::Gpu& gpu;
  const vkeel::Dispatcher& table = gpu.dispatch();
  std::span<std::uint32_t> words;

  explicit Workbench(const vkeel::Gpu& device) : gpu(device) {
    using enum vk::BufferUsageFlagBits;
    buffer_ = gpu.device.createBufferUnique({{}, 4ULL * word_count, eStorageBuffer | eTransferSrc | eTransferDst},
                                            nullptr, table);
    memory_ =
        allocate(gpu.device.getBufferMemoryRequirements(*buffer_, table), vk::MemoryPropertyFlagBits::eHostCoherent);
    gpu.device.bindBufferMemory(*buffer_, *memory_, 0, table);
    words = {static_cast<std::uint32_t*>(gpu.device.mapMemory(*memory_, 0, VK_WHOLE_SIZE, {}, table)), word_count};
    std::ranges::fill(words, 0U);
    pool_ = gpu.device.createCommandPoolUnique({{}, gpu.graphics.family}, nullptr, table);
  }

  [[nodiscard]] vk::Buffer buffer() const { return *buffer_; }

  [[nodiscard]] vkeel::Unique<vk::DeviceMemory> allocate(const vk::MemoryRequirements& needs,
                                                         vk::MemoryPropertyFlags flags) const {
    const std::uint32_t type = checked(gpu.memory_type(needs.memoryTypeBits, flags));
    return gpu.device.allocateMemoryUnique({needs.size, type}, nullptr, table);
  }

  /// What the GPU writes in it is made visible to the CPU at its end.
  template <class Record>
  [[nodiscard]] vk::CommandBuffer record(const Record& record) const {
    const vk::CommandBuffer commands =
        gpu.device.allocateCommandBuffers({*pool_, vk::CommandBufferLevel::ePrimary, 1}, table)[0];
    commands.begin(vk::CommandBufferBeginInfo{}, table);
    record(commands);
    const vkeel::Use any_write{vk::PipelineStageFlagBits2::eAllCommands, vk::AccessFlagBits2::eMemoryWrite};
    pipeline_barrier(gpu, commands, memory_barrier(any_write, vkeel::use::host_read));
    commands.end(table);
    return commands;
  }

  /// Sets each word to `hash(its index, rounds)`.
  void dispatch(vk::CommandBuffer commands, std::uint32_t rounds) {
    if (!pipeline_) make_pipeline();
    commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline_, table);
    commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *layout_, 0, set_, {}, table);
    commands.pushConstants(*layout_, vk::ShaderStageFlagBits::eCompute, 0, sizeof rounds, &rounds, table);
    commands.dispatch(word_count / 64, 1, 1, table);
  }
  static constexpr std::uint32_t hash(std::uint32_t value, std::uint32_t rounds) {
    for (; rounds > 0; --rounds) value = (value ^ value >> 7U) * 1664525U + 1013904223U;
    return value;
  }

 private:
  void make_pipeline() {
    constexpr auto storage = vk::DescriptorType::eStorageBuffer;
    const vk::DescriptorSetLayoutBinding binding{0, storage, 1, vk::ShaderStageFlagBits::eCompute};
    const vk::PushConstantRange rounds{vk::ShaderStageFlagBits::eCompute, 0, 4};
    set_layout_ = gpu.device.createDescriptorSetLayoutUnique({{}, binding}, nullptr, table);
    layout_ = gpu.device.createPipelineLayoutUnique({{}, *set_layout_, rounds}, nullptr, table);
    const vkeel::ShaderModule shader = checked(vkeel::ShaderModule::create(gpu, shaders::hash_comp));
    pipeline_ = gpu.device.createComputePipelineUnique({}, {{}, shader.stage_info(), *layout_}, nullptr, table).value;
    const vk::DescriptorPoolSize size{storage, 1};
    sets_ = gpu.device.createDescriptorPoolUnique({{}, 1, size}, nullptr, table);
    set_ = gpu.device.allocateDescriptorSets({*sets_, *set_layout_}, table)[0];
    const vk::DescriptorBufferInfo whole{*buffer_, 0, VK_WHOLE_SIZE};
    gpu.device.updateDescriptorSets(vk::WriteDescriptorSet{set_, 0, 0, storage, {}, whole}, {}, table);
  }

  vkeel::Unique<vk::DeviceMemory> memory_;
  vkeel::Unique<vk::Buffer> buffer_;
  vkeel::Unique<vk::CommandPool> pool_;
  vkeel::Unique<vk::DescriptorSetLayout> set_layout_;
  vkeel::Unique<vk::PipelineLayout> layout_;
  vkeel::Unique<vk::Pipeline> pipeline_;
  vkeel::Unique<vk::DescriptorPool> sets_;
  vk::DescriptorSet set_;
};

}  // namespace info
