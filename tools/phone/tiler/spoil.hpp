// Overwrites contents that the program has discarded, as a tile-based GPU may. A desktop's GPU mostly keeps them.
#pragma once

#include "stage.hpp"

namespace phone::tiler {

/// Whether the tiler may write to an image whose contents the program has given up.
bool may_spoil(const Image& image);
/// Whether a load operation may clear this aspect in this layout.
bool is_writable(VkImageLayout layout, VkImageAspectFlags aspect);

/// Records commands outside a pass that spoil the view's aspects in the area, or in all of it, and leave it in the
/// layout that it had. It does nothing where the command buffer or the image's usage allows no way to write.
void spoil(Device& device, const Recording& recording, const View& view, VkImageLayout layout,
           std::optional<VkRect2D> area = std::nullopt);
void destroy_canvases(const Device& device, Image& image);

}  // namespace phone::tiler
