// Gathers the barriers that tracked resources need, and records them in one call.
#pragma once

#include "../tracked.hpp"

namespace vkeel::detail {

class BarrierBatch {
 public:
  template <class Device>
  BarrierBatch(const Device& device, vk::CommandBuffer commands)  // NOLINT(*-member-init): the arrays are counted.
      : device_(&device),
        commands_(commands),
        record_([](const void* erased, vk::CommandBuffer into, const Barriers& barriers) {
          pipeline_barrier(*static_cast<const Device*>(erased), into, barriers);
        }) {}

  // These are true only if nothing need be recorded or noted.
  [[nodiscard]] static bool allows(const TrackedBuffer& buffer, const Access& next) {
    return buffer.state_.allows(next);
  }
  [[nodiscard]] static bool allows(const TrackedImage& image, const Access& next) {
    return image.parts_.empty() && image.whole_.allows(next);
  }
  [[nodiscard]] static bool allows(List<ResourceUse> uses) {
    for (const ResourceUse& each : uses) {  // NOLINT(readability-use-anyofallof): this form is inlined.
      if (each.buffer_ != nullptr ? !allows(*each.buffer_, each.next_) : !allows(*each.part_.image_, each.next_))
        return false;
    }
    return true;
  }

  void use(List<ResourceUse> uses);
  void release(List<ResourceUse> uses, std::uint32_t from, std::uint32_t to);

  // One whole resource needs no batch. These are for a use that is not allowed yet.
  template <class Device>
  static void use_alone(const Device& device, vk::CommandBuffer commands, TrackedBuffer& buffer, const Use& use);
  template <class Device>
  static void use_alone(const Device& device, vk::CommandBuffer commands, TrackedImage& image, const Use& use);

 private:
  static constexpr std::uint32_t most = 32;

  static bool are_plain(List<ResourceUse> uses);
  void use_plainly(List<ResourceUse> uses);
  template <class Step>
  void for_each_state(List<ResourceUse> uses, const Step& step);
  static bool join_twins(List<ResourceUse> uses, const ResourceUse& entry, std::uint32_t level, std::uint32_t layer,
                         Access& joined);
  void add(const VkBufferMemoryBarrier2& barrier);
  void add(const VkImageMemoryBarrier2& barrier);
  void flush();

  const void* device_;
  vk::CommandBuffer commands_;
  void (*record_)(const void* device, vk::CommandBuffer, const Barriers&);
  std::uint32_t buffer_count_ = 0;
  std::uint32_t image_count_ = 0;
  VkBufferMemoryBarrier2 buffers_[most];
  VkImageMemoryBarrier2 images_[most];
};

template <class Device>
void BarrierBatch::use_alone(const Device& device, vk::CommandBuffer commands, TrackedBuffer& buffer, const Use& use) {
  const Dependency needed = buffer.state_.change(buffer_access(use));
  if (needed) record_one(device, commands, barrier_for(needed, buffer.buffer_, buffer.offset_, buffer.size_));
}

template <class Device>
void BarrierBatch::use_alone(const Device& device, vk::CommandBuffer commands, TrackedImage& image, const Use& use) {
  if (!image.parts_.empty() || image.whole_.is_released() || use.layout == vk::ImageLayout::eUndefined)
    return BarrierBatch{device, commands}.use({{image, use}});
  const Dependency needed = image.whole_.change(image_access(use));
  if (needed) record_one(device, commands, barrier_for(needed, image.image_, image.range_));
}

}  // namespace vkeel::detail
