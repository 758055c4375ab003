// A command buffer as the tiler records it: plain values, which outlive the program's objects.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "formats.hpp"

namespace phone::tiler {

struct Step;

inline bool covers(const VkRect2D& outer, const VkRect2D& inner) {
  const auto end = [](std::int64_t start, std::int64_t size) { return start + size; };
  return outer.offset.x <= inner.offset.x && outer.offset.y <= inner.offset.y &&
         end(outer.offset.x, outer.extent.width) >= end(inner.offset.x, inner.extent.width) &&
         end(outer.offset.y, outer.extent.height) >= end(inner.offset.y, inner.extent.height);
}

/// Of one aspect of one layer of one mip level, after all that has been submitted.
struct Contents {
  enum class Origin { undefined, unknown, stored, resolved, cleared, copied, resolved_apart };
  Origin origin = Origin::undefined;
  std::shared_ptr<Step> writer{};  ///< Null once the write is known to be needed or not.
  std::size_t row = 0;             ///< Among the writer's.
  VkRect2D area{};
  std::uint64_t bytes = 0;
  std::vector<std::shared_ptr<Step>> users{};  ///< The last to write it, if in this frame, and all that read it since.
};

/// A view and a framebuffer of the tiler's own, for spoiling.
struct Canvas {
  VkImageView view = VK_NULL_HANDLE;
  VkFramebuffer framebuffer = VK_NULL_HANDLE;
};

struct Image {
  VkImage handle = VK_NULL_HANDLE;
  VkImageCreateInfo info{};  ///< As the program gave it, without pointers.
  std::string name;
  bool is_swapchains = false;
  /// Something that a layer cannot see may read or write it, such as the host or another process.
  bool is_shared = false;
  bool passed_over_lazy_memory = false;
  bool can_be_transferred_to = false;

  // Each takes back a finding, also an earlier one. The report reads them from any thread.
  std::atomic<bool> needs_memory = false;
  std::atomic<bool> needs_storage = false;
  std::atomic<bool> needs_other_format = false;
  std::atomic<bool> needs_alias = false;

  std::map<std::tuple<std::uint32_t, std::uint32_t, VkImageAspectFlags>, Contents> contents;
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, Canvas> canvases;

  [[nodiscard]] bool is_attachment() const {
    return (info.usage & (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) != 0;
  }
  /// Whether the analysis knows what becomes of its contents.
  [[nodiscard]] bool is_followed() const {
    return is_attachment() && !is_shared && info.imageType == VK_IMAGE_TYPE_2D &&
           (info.flags & VK_IMAGE_CREATE_ALIAS_BIT) == 0;
  }
  [[nodiscard]] VkRect2D area(std::uint32_t mip) const {
    return {{0, 0}, {std::max(info.extent.width >> mip, 1U), std::max(info.extent.height >> mip, 1U)}};
  }
};

/// A part of an image. The image is null if the tiler has not seen it made.
struct View {
  std::shared_ptr<Image> image;
  VkImageSubresourceRange range{};  ///< With true counts.
  VkFormat format = VK_FORMAT_UNDEFINED;
};

/// Only the views of followed images, by binding and element.
using DescriptorSet = std::map<std::pair<std::uint64_t, std::uint64_t>, View>;
/// What they hold counts at the submit, since a set can be updated after it is bound.
using DescriptorSets = std::set<std::shared_ptr<DescriptorSet>>;

/// One aspect of a pass's attachment.
struct Attachment {
  View view;
  std::uint32_t index = 0;  ///< In the framebuffer.
  VkImageAspectFlags aspect = 0;
  VkFormat format = VK_FORMAT_UNDEFINED;
  std::uint32_t samples = 1;
  std::uint32_t view_mask = 0;
  VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  VkAttachmentStoreOp store = VK_ATTACHMENT_STORE_OP_DONT_CARE;
  std::optional<std::uint32_t> first_slot;  ///< By which `vkCmdClearAttachments` names it in the first subpass.
  bool is_resolve = false;
  bool starts_undefined = false;
  bool spills = false;          ///< It is an input attachment of a subpass that is not merged with its writer.
  bool spoils_at_load = false;  ///< The driver was told to clear it.
  VkImageLayout final_layout = VK_IMAGE_LAYOUT_UNDEFINED;  ///< Undefined where it must not be spoiled.
};

struct VertexShader {
  std::uint64_t output_bytes = 0;  ///< For each vertex, with its position.
  bool may_read_images = true;
};

/// What happens inside a pass.
struct Drawing {
  bool has_drawn = false;
  bool vertices_read_images = false;
  std::uint64_t vertex_bytes = 0;
  std::string first_label;
  DescriptorSets sets;
  std::vector<std::pair<VkClearAttachment, VkClearRect>> early_clears;  ///< Those before any draw.
};

/// A wait of vertex or compute work for fragment work.
struct BackwardBarrier {
  bool holds_vertices = false;
  bool holds_compute = false;
  std::shared_ptr<Image> image{};
};

struct Pass {
  std::string name;
  VkRect2D area{};
  std::uint32_t layers = 1;
  std::vector<Attachment> attachments;
  std::string why_not_merged;
  std::optional<BackwardBarrier> barrier_before;
  std::optional<BackwardBarrier> barrier_after;
  bool has_hidden_dependency = false;
  bool resumes = false;
  bool suspends = false;
  Drawing drawing;
};

struct Transfer {
  struct Part {
    View view;  ///< Without an image for a buffer.
    VkRect2D area{};
    std::uint64_t texels = 0;  ///< Of one layer, times the samples.
  };
  const char* kind = "";
  Contents::Origin origin = Contents::Origin::unknown;
  std::vector<Part> sources{};
  std::vector<Part> destinations{};
};

struct Dispatch {
  DescriptorSets sets;
};
struct Discard {
  View view;
};
/// A barrier for what shaders or transfers wrote to memory that the tiler does not follow.
struct HiddenDependency {};
struct BeginLabel {
  std::string name;
};
struct EndLabel {};

using Command = std::variant<std::shared_ptr<Pass>, Transfer, Dispatch, Discard, BackwardBarrier, HiddenDependency,
                             BeginLabel, EndLabel>;

}  // namespace phone::tiler
