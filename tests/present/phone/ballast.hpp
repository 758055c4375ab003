// Work that keeps a fast GPU behind the CPU. VKEEL_TEST_BALLAST is how many times a frame fills 256 MiB.
#pragma once

#include <cstdlib>
#include <vkeel/sync/barrier.hpp>

#include "harness/frames.hpp"

namespace test {

inline long number_from_environment(const char* name, long otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtol(text, nullptr, 10) : otherwise;
}

class Ballast {
 public:
  explicit Ballast(const vkeel::Gpu& gpu) : gpu_(gpu) {
    if (fills_ == 0) return;
    const vkeel::Dispatcher& table = gpu.dispatch();
    buffer_ = gpu.device.createBufferUnique({{}, size, vk::BufferUsageFlagBits::eTransferDst}, nullptr, table);
    const vk::MemoryRequirements needs = gpu.device.getBufferMemoryRequirements(*buffer_, table);
    std::uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1U) == 0 ||
           !(gpu.memory.memoryTypes[type].propertyFlags & vk::MemoryPropertyFlagBits::eDeviceLocal)) {
      ++type;
    }
    memory_ = gpu.device.allocateMemoryUnique({needs.size, type}, nullptr, table);
    gpu.device.bindBufferMemory(*buffer_, *memory_, 0, table);
  }

  void load(vk::CommandBuffer commands) const {
    for (long fill = 0; fill < fills_; ++fill) {
      vkeel::pipeline_barrier(gpu_, commands,
                              vkeel::memory_barrier(vkeel::use::transfer_write, vkeel::use::transfer_write));
      commands.fillBuffer(*buffer_, 0, size, static_cast<std::uint32_t>(fill + 1), gpu_.dispatch());
    }
  }

 private:
  static constexpr vk::DeviceSize size = 256 << 20;

  const vkeel::Gpu& gpu_;
  long fills_ = number_from_environment("VKEEL_TEST_BALLAST", 0);
  vk::UniqueHandle<vk::DeviceMemory, vkeel::Dispatcher> memory_;
  vk::UniqueHandle<vk::Buffer, vkeel::Dispatcher> buffer_;
};

}  // namespace test
