// Clears, copies, blits and resolves outside a pass.
#include <cstdlib>

#include "stage.hpp"

namespace phone::tiler {
namespace {

using Origin = Contents::Origin;

Transfer::Part part_of(const Device& device, VkImage image, const VkImageSubresourceLayers& layers, VkOffset3D offset,
                       VkExtent3D size) {
  View view = device.view_of(image, {layers.aspectMask, layers.mipLevel, 1, layers.baseArrayLayer, layers.layerCount});
  const std::uint64_t samples = view.image ? view.image->info.samples : 1;
  return {std::move(view),
          {{offset.x, offset.y}, {size.width, size.height}},
          samples * size.width * size.height * size.depth};
}

Transfer::Part part_of(const Device& device, VkImage image, const VkImageSubresourceLayers& layers,
                       const VkOffset3D (&corners)[2]) {
  const auto& [one, other] = corners;
  const auto span = [](std::int64_t a, std::int64_t b) { return static_cast<std::uint32_t>(std::abs(a - b)); };
  return part_of(device, image, layers, {std::min(one.x, other.x), std::min(one.y, other.y), 0},
                 {span(one.x, other.x), span(one.y, other.y), span(one.z, other.z)});
}

void add(Recording& recording, Transfer transfer) {
  if (!transfer.destinations.empty()) recording.commands.emplace_back(std::move(transfer));
}

constexpr auto clear_image = [](Device& device, Recording& recording, VkImage image, VkImageLayout /*layout*/,
                                auto /*value*/, std::uint32_t count, const VkImageSubresourceRange* ranges) {
  Transfer transfer{"clear", Origin::cleared};
  for (const VkImageSubresourceRange& range : std::span{ranges, count}) {
    const View view = device.view_of(image, range);
    for (std::uint32_t mip = range.baseMipLevel; mip < range.baseMipLevel + view.range.levelCount; ++mip) {
      const VkExtent2D size = view.image->area(mip).extent;
      transfer.destinations.push_back(
          part_of(device, image, {range.aspectMask, mip, range.baseArrayLayer, range.layerCount}, {},
                  {size.width, size.height, std::max(view.image->info.extent.depth >> mip, 1U)}));
    }
  }
  add(recording, std::move(transfer));
};

constexpr auto between_images = []<class Region>(Device& device, Recording& recording, VkImage from,
                                                 VkImageLayout /*from_layout*/, VkImage to, VkImageLayout /*to_layout*/,
                                                 std::uint32_t count, const Region* regions, auto... /*filter*/) {
  Transfer transfer{"copy", Origin::copied};
  if (std::is_same_v<Region, VkImageResolve> || std::is_same_v<Region, VkImageResolve2>)
    transfer = {"resolve", Origin::resolved_apart};
  for (const Region& each : std::span{regions, count}) {
    if constexpr (requires { each.srcOffsets; }) {
      transfer.kind = "blit";
      transfer.sources.push_back(part_of(device, from, each.srcSubresource, each.srcOffsets));
      transfer.destinations.push_back(part_of(device, to, each.dstSubresource, each.dstOffsets));
    } else {
      transfer.sources.push_back(part_of(device, from, each.srcSubresource, each.srcOffset, each.extent));
      transfer.destinations.push_back(part_of(device, to, each.dstSubresource, each.dstOffset, each.extent));
    }
  }
  add(recording, std::move(transfer));
};

constexpr auto between_images2 = [](Device& device, Recording& recording, const auto* info) {
  between_images(device, recording, info->srcImage, info->srcImageLayout, info->dstImage, info->dstImageLayout,
                 info->regionCount, info->pRegions);
};

template <class Region>
void with_buffer(const Device& device, Recording& recording, VkImage image, std::span<const Region> regions,
                 bool to_image) {
  Transfer transfer{"copy", Origin::unknown};
  for (const Region& each : regions) {
    Transfer::Part part = part_of(device, image, each.imageSubresource, each.imageOffset, each.imageExtent);
    (to_image ? transfer.destinations : transfer.sources).push_back(part);
    part.view.image = nullptr;
    (to_image ? transfer.sources : transfer.destinations).push_back(part);
  }
  add(recording, std::move(transfer));
}

void upload(Device& device, Recording& recording, VkBuffer /*buffer*/, VkImage image, VkImageLayout /*layout*/,
            std::uint32_t count, const VkBufferImageCopy* regions) {
  with_buffer(device, recording, image, std::span{regions, count}, true);
}

void upload2(Device& device, Recording& recording, const VkCopyBufferToImageInfo2* info) {
  with_buffer(device, recording, info->dstImage, std::span{info->pRegions, info->regionCount}, true);
}

void download(Device& device, Recording& recording, VkImage image, VkImageLayout /*layout*/, VkBuffer /*buffer*/,
              std::uint32_t count, const VkBufferImageCopy* regions) {
  with_buffer(device, recording, image, std::span{regions, count}, false);
}

void download2(Device& device, Recording& recording, const VkCopyImageToBufferInfo2* info) {
  with_buffer(device, recording, info->srcImage, std::span{info->pRegions, info->regionCount}, false);
}

}  // namespace

std::span<const Hook> transfer_hooks() {
  static const Hook hooks[] = {
      TILER_RECORD(vkCmdClearColorImage, clear_image),      TILER_RECORD(vkCmdClearDepthStencilImage, clear_image),
      TILER_RECORD(vkCmdCopyImage, between_images),         TILER_RECORD(vkCmdCopyImage2, between_images2),
      TILER_RECORD(vkCmdCopyImage2KHR, between_images2),    TILER_RECORD(vkCmdBlitImage, between_images),
      TILER_RECORD(vkCmdBlitImage2, between_images2),       TILER_RECORD(vkCmdBlitImage2KHR, between_images2),
      TILER_RECORD(vkCmdResolveImage, between_images),      TILER_RECORD(vkCmdResolveImage2, between_images2),
      TILER_RECORD(vkCmdResolveImage2KHR, between_images2), TILER_RECORD(vkCmdCopyBufferToImage, upload),
      TILER_RECORD(vkCmdCopyBufferToImage2, upload2),       TILER_RECORD(vkCmdCopyBufferToImage2KHR, upload2),
      TILER_RECORD(vkCmdCopyImageToBuffer, download),       TILER_RECORD(vkCmdCopyImageToBuffer2, download2),
      TILER_RECORD(vkCmdCopyImageToBuffer2KHR, download2),
  };
  return hooks;
}

}  // namespace phone::tiler
