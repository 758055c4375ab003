// Which attachments each descriptor set holds, and which sets are bound.
#include <cstddef>

#include "stage.hpp"

namespace phone::tiler {
namespace {

const std::shared_ptr<DescriptorSet>& set_for(Device& device, VkDescriptorSet handle) {
  std::shared_ptr<DescriptorSet>& set = device.sets[handle];
  if (!set) set = std::make_shared<DescriptorSet>();
  return set;
}

/// A pass reads its input attachments from the tile, so those are left out.
bool reads_memory(VkDescriptorType type) {
  return type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER || type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ||
         type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
}

void put(const Device& device, DescriptorSet& set, std::uint32_t binding, std::uint32_t element, VkDescriptorType type,
         const VkDescriptorImageInfo& info) {
  View view = kept_for(device.views, info.imageView);
  if (view.image && type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE) view.image->needs_storage = true;
  set.erase({binding, element});
  if (view.image && view.image->is_followed()) set[{binding, element}] = std::move(view);
}

void write_set(const Device& device, DescriptorSet& set, const VkWriteDescriptorSet& write) {
  for (std::uint32_t i = 0; reads_memory(write.descriptorType) && i < write.descriptorCount; ++i)
    put(device, set, write.dstBinding, write.dstArrayElement + i, write.descriptorType, write.pImageInfo[i]);
}

VKAPI_ATTR VkResult VKAPI_CALL allocate_sets(VkDevice handle, const VkDescriptorSetAllocateInfo* info,
                                             VkDescriptorSet* made) {
  Device& device = Registry<Device>::of(handle);
  const VkResult result = device.vkAllocateDescriptorSets(handle, info, made);
  const std::scoped_lock guard{device.mutex};
  for (VkDescriptorSet each : std::span{made, result == VK_SUCCESS ? info->descriptorSetCount : 0})
    device.sets.erase(each);
  return result;
}

/// Where they land depends on the layout, so the target keeps all of the source's, in a binding that none has.
void copy_set(Device& device, const VkCopyDescriptorSet& copy) {
  DescriptorSet& target = *set_for(device, copy.dstSet);
  for (const auto& [slot, view] : DescriptorSet{*set_for(device, copy.srcSet)}) {
    View whole = device.view_of(view.image->handle, {color | depth | stencil, 0, ~0U, 0, ~0U});
    if (whole.image) target[{UINT64_MAX, reinterpret_cast<std::uintptr_t>(view.image->handle)}] = std::move(whole);
  }
}

VKAPI_ATTR void VKAPI_CALL update_sets(VkDevice handle, std::uint32_t write_count, const VkWriteDescriptorSet* writes,
                                       std::uint32_t copy_count, const VkCopyDescriptorSet* copies) {
  Device& device = Registry<Device>::of(handle);
  device.vkUpdateDescriptorSets(handle, write_count, writes, copy_count, copies);
  const std::scoped_lock guard{device.mutex};
  for (const VkWriteDescriptorSet& each : std::span{writes, write_count}) {
    if (reads_memory(each.descriptorType)) write_set(device, *set_for(device, each.dstSet), each);
  }
  for (const VkCopyDescriptorSet& each : std::span{copies, copy_count}) copy_set(device, each);
}

void note_template(Device& device, const VkDescriptorUpdateTemplateCreateInfo& info,
                   VkDescriptorUpdateTemplate handle) {
  device.templates[handle].assign(info.pDescriptorUpdateEntries,
                                  info.pDescriptorUpdateEntries + info.descriptorUpdateEntryCount);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL update_by_template(VkDevice handle, VkDescriptorSet set, VkDescriptorUpdateTemplate pattern,
                                              const void* data) {
  Device& device = Registry<Device>::of(handle);
  (device.*Next)(handle, set, pattern, data);
  const std::scoped_lock guard{device.mutex};
  for (const VkDescriptorUpdateTemplateEntry& each : device.templates[pattern]) {
    for (std::uint32_t i = 0; reads_memory(each.descriptorType) && i < each.descriptorCount; ++i) {
      VkDescriptorImageInfo info{};
      std::memcpy(&info, static_cast<const std::byte*>(data) + each.offset + i * each.stride, sizeof info);
      put(device, *set_for(device, set), each.dstBinding, each.dstArrayElement + i, each.descriptorType, info);
    }
  }
}

std::shared_ptr<DescriptorSet>& slot_to_bind(Recording& recording, VkPipelineBindPoint point, std::size_t number) {
  auto& bound = recording.bound[point];
  bound.resize(std::max(bound.size(), number + 1));
  recording.pass_has_bound_sets = false;
  return bound[number];
}

void bind_sets(Device& device, Recording& recording, VkPipelineBindPoint point, VkPipelineLayout /*layout*/,
               std::uint32_t first, std::uint32_t count, const VkDescriptorSet* sets, std::uint32_t /*offset_count*/,
               const std::uint32_t* /*offsets*/) {
  for (std::uint32_t i = 0; i < count; ++i) slot_to_bind(recording, point, first + i) = set_for(device, sets[i]);
}

/// Earlier draws keep the set as it was.
void push_set(Device& device, Recording& recording, VkPipelineBindPoint point, VkPipelineLayout /*layout*/,
              std::uint32_t number, std::uint32_t count, const VkWriteDescriptorSet* writes) {
  std::shared_ptr<DescriptorSet>& set = slot_to_bind(recording, point, number);
  set = std::make_shared<DescriptorSet>(set ? *set : DescriptorSet{});
  for (const VkWriteDescriptorSet& each : std::span{writes, count}) write_set(device, *set, each);
}

constexpr auto lose_sight = [](Device& device, Recording& /*recording*/, auto... /*arguments*/) {
  device.analysis->lose_sight_of_descriptors();
};

}  // namespace

std::span<const Hook> descriptor_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkAllocateDescriptorSets, allocate_sets),
      PHONE_HOOK(vkUpdateDescriptorSets, update_sets),
      TILER_HOOK(vkCreateDescriptorUpdateTemplate, created, note_template),
      TILER_HOOK(vkCreateDescriptorUpdateTemplateKHR, created, note_template),
      PHONE_WRAP(vkUpdateDescriptorSetWithTemplate, update_by_template),
      PHONE_WRAP(vkUpdateDescriptorSetWithTemplateKHR, update_by_template),
      TILER_RECORD(vkCmdBindDescriptorSets, bind_sets),
      TILER_RECORD(vkCmdBindDescriptorSets2, lose_sight),
      TILER_RECORD(vkCmdBindDescriptorSets2KHR, lose_sight),
      TILER_RECORD(vkCmdPushDescriptorSet, push_set),
      TILER_RECORD(vkCmdPushDescriptorSetKHR, push_set),
      TILER_RECORD(vkCmdPushDescriptorSet2, lose_sight),
      TILER_RECORD(vkCmdPushDescriptorSet2KHR, lose_sight),
      TILER_RECORD(vkCmdPushDescriptorSetWithTemplate, lose_sight),
      TILER_RECORD(vkCmdPushDescriptorSetWithTemplateKHR, lose_sight),
      TILER_RECORD(vkCmdPushDescriptorSetWithTemplate2, lose_sight),
      TILER_RECORD(vkCmdPushDescriptorSetWithTemplate2KHR, lose_sight),
  };
  return hooks;
}

}  // namespace phone::tiler
