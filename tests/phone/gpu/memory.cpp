// A report's memory types behave as their flags say.
#include "reported.hpp"

namespace gpu_tests {
namespace {

TEST_CASE("the phone has its report's memory types and heap, and no allocation is larger than that") {
  if (host_is_discrete()) return;
  Reported phone{small_phone()};
  const vk::PhysicalDeviceMemoryProperties shown = phone.gpu.physical_device.getMemoryProperties(phone.api);
  REQUIRE(shown.memoryTypeCount == 3);
  CHECK(static_cast<VkFlags>(shown.memoryTypes[cached].propertyFlags) == 11);
  CHECK(shown.memoryHeaps[0].size == 0x4000000);
  phone.log.expect("VUID-vkAllocateMemory-pAllocateInfo-01713");
  const vk::MemoryAllocateInfo too_much{0x4000001, coherent};
  vk::DeviceMemory memory;
  CHECK(phone.device.allocateMemory(&too_much, nullptr, &memory, phone.api) == vk::Result::eErrorOutOfDeviceMemory);
}

TEST_CASE("only a transient attachment may have lazily allocated memory, and none of that is committed") {
  if (host_is_discrete()) return;
  const Reported phone{small_phone()};
  const auto image_for = [&](vk::ImageUsageFlags usage) {
    return phone.device.createImageUnique(Reported::image_of(vk::Format::eR8G8B8A8Unorm, usage), nullptr, phone.api);
  };
  using Usage = vk::ImageUsageFlagBits;
  CHECK(phone.device.getImageMemoryRequirements(*image_for(Usage::eColorAttachment), phone.api).memoryTypeBits == 3);
  CHECK(phone.device.getBufferMemoryRequirements(*phone.buffer(coherent).handle, phone.api).memoryTypeBits == 3);
  const auto transient = image_for(Usage::eColorAttachment | Usage::eTransientAttachment);
  const vk::MemoryRequirements needs =
      phone.device.getImageMemoryRequirements2({*transient}, phone.api).memoryRequirements;
  CHECK(needs.memoryTypeBits == 7);
  const auto memory = phone.device.allocateMemoryUnique({needs.size, lazy}, nullptr, phone.api);
  phone.device.bindImageMemory(*transient, *memory, 0, phone.api);
  CHECK(phone.device.getMemoryCommitment(*memory, phone.api) == 0);
}

TEST_CASE("in memory that is not coherent, the GPU sees only what was flushed and the CPU what was invalidated") {
  if (host_is_discrete()) return;
  const Reported phone{small_phone()};
  const Reported::Buffer behind_cache = phone.buffer(cached);
  const Reported::Buffer plain = phone.buffer(coherent);
  const auto seen_by_gpu = [&] {
    phone.run([&](vk::CommandBuffer commands) {
      commands.copyBuffer(*behind_cache.handle, *plain.handle, vk::BufferCopy{0, 0, 256}, phone.api);
    });
    return std::array{plain.words[0], plain.words[16], plain.words[32]};
  };
  const auto range = [&](vk::DeviceSize offset, vk::DeviceSize size) {
    return vk::MappedMemoryRange{*behind_cache.memory, offset, size};
  };
  behind_cache.words[0] = 1;
  behind_cache.words[16] = 2;
  CHECK(seen_by_gpu() == std::array{0U, 0U, 0U});
  phone.device.flushMappedMemoryRanges(range(64, 64), phone.api);
  CHECK(seen_by_gpu() == std::array{0U, 2U, 0U});

  // A flush leaves alone what the GPU wrote in another line.
  phone.run([&](vk::CommandBuffer commands) { commands.fillBuffer(*behind_cache.handle, 128, 128, 3, phone.api); });
  phone.device.flushMappedMemoryRanges(range(0, VK_WHOLE_SIZE), phone.api);
  CHECK(seen_by_gpu() == std::array{1U, 2U, 3U});

  CHECK(behind_cache.words[32] == 0);
  phone.device.invalidateMappedMemoryRanges(range(128, 64), phone.api);
  CHECK(behind_cache.words[32] == 3);
  CHECK(behind_cache.words[48] == 0);
}

}  // namespace
}  // namespace gpu_tests
