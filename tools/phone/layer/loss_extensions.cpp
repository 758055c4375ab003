// The extensions that tell of a loss, as validation sees them. loss.cpp has their part above validation.
#include "back.hpp"

namespace phone {
namespace {

/// A fill that waits for everything is a marker for any stage.
template <class Stage>
VKAPI_ATTR void VKAPI_CALL write_marker(VkCommandBuffer commands, Stage /*stage*/, VkBuffer buffer, VkDeviceSize offset,
                                        std::uint32_t value) {
  const Device& device = Registry<Device>::of(commands);
  const VkMemoryBarrier writes{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                               VK_ACCESS_TRANSFER_WRITE_BIT};
  device.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1,
                              &writes, 0, nullptr, 0, nullptr);
  device.vkCmdFillBuffer(commands, buffer, offset, sizeof value, value);
}

VKAPI_ATTR VkResult VKAPI_CALL report_no_fault(VkDevice /*device*/, VkDeviceFaultCountsEXT* counts,
                                               VkDeviceFaultInfoEXT* info) {
  counts->addressInfoCount = counts->vendorInfoCount = 0;
  counts->vendorBinarySize = 0;
  if (info != nullptr) info->description[0] = '\0';
  return VK_SUCCESS;
}

}  // namespace

std::span<const Hook> loss_extension_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkCmdWriteBufferMarkerAMD, write_marker, "VK_AMD_buffer_marker"),
      PHONE_HOOK(vkCmdWriteBufferMarker2AMD, write_marker, "VK_AMD_buffer_marker"),
      PHONE_HOOK(vkGetDeviceFaultInfoEXT, report_no_fault, "VK_EXT_device_fault"),
  };
  return hooks;
}

}  // namespace phone
