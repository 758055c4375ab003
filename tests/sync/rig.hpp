// A validated device with the few resources that the tests of ordering and drawing need.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <span>
#include <vkeel/sync/barrier.hpp>
#include <vkeel/sync/fence.hpp>
#include <vkeel/sync/submit.hpp>

#include "harness/harness.hpp"

namespace test {

using vkeel::Unique;

/// Long enough for any work here, so that a fault fails the test instead of hanging it.
inline constexpr std::chrono::seconds patience{20};

struct Buffer {
  Unique<vk::DeviceMemory> memory;
  Unique<vk::Buffer> handle;
  std::span<std::uint32_t> words;
};

struct Image {
  Unique<vk::DeviceMemory> memory;
  Unique<vk::Image> handle;
};

struct Rig {
  Log log;
  vkeel::Context context;
  const vkeel::Gpu& gpu = context.gpu();
  const vkeel::Dispatcher& table = gpu.dispatch();
  Unique<vk::CommandPool> pool = gpu.device.createCommandPoolUnique({{}, gpu.graphics.family}, nullptr, table);

  explicit Rig(const vkeel::DeviceOptions& device = {}) : context(open(log, device)) {}

  [[nodiscard]] Buffer buffer(std::size_t words = 64, vk::BufferUsageFlags usage = {}) const {
    using enum vk::BufferUsageFlagBits;
    Buffer made;
    made.handle = gpu.device.createBufferUnique({{}, words * 4, usage | eTransferSrc | eTransferDst}, nullptr, table);
    made.memory = allocate(gpu.device.getBufferMemoryRequirements(*made.handle, table),
                           vk::MemoryPropertyFlagBits::eHostCoherent);
    gpu.device.bindBufferMemory(*made.handle, *made.memory, 0, table);
    made.words = {static_cast<std::uint32_t*>(gpu.device.mapMemory(*made.memory, 0, VK_WHOLE_SIZE, {}, table)), words};
    std::ranges::fill(made.words, 0U);
    return made;
  }

  [[nodiscard]] Image image(vk::Format format, vk::Extent2D size, vk::ImageUsageFlags usage, std::uint32_t levels = 1,
                            std::uint32_t layers = 1) const {
    vk::ImageCreateInfo info{{}, vk::ImageType::e2D, format, {size.width, size.height, 1}, levels, layers};
    info.usage = usage | vk::ImageUsageFlagBits::eTransferSrc | vk::ImageUsageFlagBits::eTransferDst;
    Image made;
    made.handle = gpu.device.createImageUnique(info, nullptr, table);
    made.memory =
        allocate(gpu.device.getImageMemoryRequirements(*made.handle, table), vk::MemoryPropertyFlagBits::eDeviceLocal);
    gpu.device.bindImageMemory(*made.handle, *made.memory, 0, table);
    return made;
  }

  [[nodiscard]] vk::CommandBuffer record(const std::function<void(vk::CommandBuffer)>& body) const {
    const vk::CommandBuffer commands =
        gpu.device.allocateCommandBuffers({*pool, vk::CommandBufferLevel::ePrimary, 1}, table).front();
    commands.begin(vk::CommandBufferBeginInfo{}, table);
    body(commands);
    commands.end(table);
    return commands;
  }

  void fill(vk::CommandBuffer commands, const Buffer& target, std::uint32_t value) const {
    commands.fillBuffer(*target.handle, 0, target.words.size_bytes(), value, table);
  }
  /// Copies, and lets the CPU see the result.
  void copy(vk::CommandBuffer commands, const Buffer& from, const Buffer& to) const {
    commands.copyBuffer(*from.handle, *to.handle, vk::BufferCopy{0, 0, from.words.size_bytes()}, table);
    show_host(commands, to);
  }
  void read_back(vk::CommandBuffer commands, const Image& from, vk::Extent2D size, const Buffer& to) const {
    const vk::BufferImageCopy all{0, 0, 0, {vk::ImageAspectFlagBits::eColor, 0, 0, 1}, {}, vk::Extent3D{size, 1}};
    commands.copyImageToBuffer(*from.handle, vk::ImageLayout::eTransferSrcOptimal, *to.handle, all, table);
    show_host(commands, to);
  }

  /// Submits and waits.
  void run(const vkeel::Submit& batch) const {
    const vkeel::Fence fence = must(vkeel::Fence::create(gpu));
    must(vkeel::submit(gpu, gpu.graphics, batch, fence.handle()));
    must(fence.wait(patience));
  }

 private:
  static vkeel::Context open(Log& log, const vkeel::DeviceOptions& device) {
    vkeel::ContextOptions all = options(log);
    all.device = device;
    return must(vkeel::Context::create(all));
  }

  void show_host(vk::CommandBuffer commands, const Buffer& buffer) const {
    vkeel::pipeline_barrier(gpu, commands,
                            vkeel::buffer_barrier(*buffer.handle, vkeel::use::transfer_write, vkeel::use::host_read));
  }

  [[nodiscard]] Unique<vk::DeviceMemory> allocate(const vk::MemoryRequirements& needs,
                                                  vk::MemoryPropertyFlags flags) const {
    const std::uint32_t type = must(gpu.memory_type(needs.memoryTypeBits, flags));
    return gpu.device.allocateMemoryUnique({needs.size, type}, nullptr, table);
  }
};

/// Answers every submit, by whichever name it is made, in the driver's place.
struct SubmitHooks {
  Hook<&vkeel::Dispatcher::vkQueueSubmit> older;
  Hook<&vkeel::Dispatcher::vkQueueSubmit2> core;
  Hook<&vkeel::Dispatcher::vkQueueSubmit2KHR> extension;

  SubmitHooks(const vkeel::Gpu& gpu, const std::function<VkResult()>& answer)
      : older(gpu, [answer](auto...) { return answer(); }),
        core(gpu, [answer](auto...) { return answer(); }),
        extension(gpu, [answer](auto...) { return answer(); }) {}
};

/// Runs the test with and without timelines and synchronization2. The Vulkan version decides between core and KHR.
inline void on_every_path(const std::function<void(Rig&)>& body) {
  for (const bool timeline : {false, true}) {
    for (const bool synchronization2 : {false, true}) {
      CAPTURE(timeline);
      CAPTURE(synchronization2);
      Rig rig{{.builtins = {.timeline_semaphore = timeline, .synchronization2 = synchronization2}}};
      const auto expected = [](bool on, vkeel::Version core) {
        if (!on) return vkeel::Provided::no;
        return vulkan_version() >= core ? vkeel::Provided::core : vkeel::Provided::extension;
      };
      REQUIRE(rig.gpu.sync.timeline == expected(timeline, {1, 2}));
      REQUIRE(rig.gpu.sync.synchronization2 == expected(synchronization2, {1, 3}));
      body(rig);
    }
  }
}

}  // namespace test
