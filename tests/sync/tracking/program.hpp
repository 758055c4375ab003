// Random programs of copies, dispatches and render passes over a few buffers and images.
#pragma once

#include <array>
#include <random>

#include "hazards.hpp"

namespace tracking {

inline constexpr std::uint32_t buffer_count = 4;  // The last two are halves of one.
inline constexpr std::uint32_t image_count = 2;   // The depth image comes after them.
inline constexpr std::uint32_t levels = 3;
inline constexpr std::uint32_t layers = 2;
inline constexpr std::uint32_t side = 4;
inline constexpr vk::DeviceSize buffer_size = 256;

struct Part {
  std::uint32_t image = 0;
  std::uint32_t level = 0;
  std::uint32_t level_count = levels;
  std::uint32_t layer = 0;
  std::uint32_t layer_count = layers;

  [[nodiscard]] vk::ImageSubresourceRange range() const {
    return {image < image_count ? vk::ImageAspectFlagBits::eColor : vk::ImageAspectFlagBits::eDepth, level, level_count,
            layer, layer_count};
  }
  [[nodiscard]] bool overlaps(const Part& other) const {
    return image == other.image && level < other.level + other.level_count && other.level < level + level_count &&
           layer < other.layer + other.layer_count && other.layer < layer + layer_count;
  }
};
inline constexpr Part depth_part{image_count, 0, 1, 0, 1};

enum class Kind : unsigned char { fill, copy, upload, download, clear, blit, mix, paint, draw };
/// The last also ends in the layout for sampling, by a dependency of its own.
enum class Pass : unsigned char { loads, clears, hands_on };

struct Command {
  Kind kind = Kind::fill;
  std::uint32_t from = 0;  ///< These two are buffers.
  std::uint32_t to = 0;
  Part source{};
  Part target{};
  bool discards = false;  ///< Its target.
  Pass pass = Pass::loads;
  bool samples_in_vertex_shader = false;
  std::uint32_t word = 0;
};

inline Command random_command(std::mt19937& random) {
  const auto below = [&](std::uint32_t count) { return static_cast<std::uint32_t>(random() % count); };
  const auto any_part = [&](bool one_level, bool one_layer) {
    Part part{below(image_count)};
    if (one_level || below(2) == 0) part.level = below(levels);
    if (one_level || part.level != 0) part.level_count = one_level ? 1 : 1 + below(levels - part.level);
    if (one_layer || below(3) == 0) part = {part.image, part.level, part.level_count, below(layers), 1};
    return part;
  };
  Command command{static_cast<Kind>(std::min(below(10), 8U)), below(buffer_count), below(buffer_count)};
  const Kind kind = command.kind;
  if (kind != Kind::draw && command.to == command.from) command.to = (command.to + 1) % buffer_count;
  do {
    command.source = any_part(kind == Kind::blit, false);
    command.target = any_part(kind >= Kind::blit, kind == Kind::draw);
    if (kind == Kind::blit) command.source.layer = command.target.layer;
    if (kind == Kind::blit) command.source.layer_count = command.target.layer_count;
  } while (command.source.overlaps(command.target));
  command.pass = static_cast<Pass>(below(3));
  // Validation layer 1.3.239 misplaces a pass's last transition on any other level.
  if (command.pass == Pass::hands_on && command.target.level != 0) command.pass = Pass::clears;
  command.discards = below(3) == 0 && (kind != Kind::draw || command.pass != Pass::loads);
  command.samples_in_vertex_shader = below(2) == 0;
  command.word = below(1000);
  return command;
}

inline std::vector<Command> random_program(unsigned seed) {
  std::mt19937 random{seed};
  std::vector<Command> program(24);
  std::ranges::generate(program, [&] { return random_command(random); });
  return program;
}

/// What a program tells the tracker of one resource, and what the command really does to it.
struct Need {
  std::optional<std::uint32_t> buffer;
  Part part;
  vkeel::Use use;
  std::vector<std::pair<Stage, Access>> real;
  bool discards = false;
};

inline std::vector<Need> needs_of(const Command& command) {
  using Real = std::vector<std::pair<Stage, Access>>;
  const Real reads{{Stage::eAllTransfer, Access::eTransferRead}};
  const Real writes{{Stage::eAllTransfer, Access::eTransferWrite}};
  const auto from = [&](const vkeel::Use& use, const Real& real) { return Need{command.from, {}, use, real}; };
  const auto to = [&](const vkeel::Use& use, const Real& real) { return Need{command.to, {}, use, real}; };
  const auto source = [&](const vkeel::Use& use, const Real& real) { return Need{{}, command.source, use, real}; };
  const auto target = [&](const vkeel::Use& use, const Real& real) {
    return Need{{}, command.target, use, real, command.discards};
  };
  constexpr Stage compute = Stage::eComputeShader;
  switch (command.kind) {
    case Kind::fill: return {to(use::transfer_write, writes)};
    case Kind::copy: return {from(use::transfer_read, reads), to(use::transfer_write, writes)};
    case Kind::upload: return {from(use::transfer_read, reads), target(use::transfer_write, writes)};
    case Kind::download: return {source(use::transfer_read, reads), to(use::transfer_write, writes)};
    case Kind::clear: return {target(use::transfer_write, writes)};
    case Kind::blit: return {source(use::transfer_read, reads), target(use::transfer_write, writes)};
    case Kind::mix:
      return {
          from(use::compute_uniform, {{compute, Access::eUniformRead}}),
          source(use::compute_sampled, {{compute, Access::eShaderSampledRead}}),
          to(use::compute_storage, {{compute, Access::eShaderStorageRead}, {compute, Access::eShaderStorageWrite}})};
    case Kind::paint:
      return {from(use::compute_read, {{compute, Access::eShaderStorageRead}}),
              target(use::compute_write, {{compute, Access::eShaderStorageWrite}})};
    default: break;
  }
  const bool early = command.samples_in_vertex_shader;
  const bool loads = command.pass == Pass::loads;
  Real color{{Stage::eColorAttachmentOutput, Access::eColorAttachmentWrite}};
  if (loads) color.insert(color.begin(), {Stage::eColorAttachmentOutput, Access::eColorAttachmentRead});
  const Real depth{{Stage::eEarlyFragmentTests, Access::eDepthStencilAttachmentWrite},
                   {Stage::eLateFragmentTests, Access::eDepthStencilAttachmentWrite}};
  return {from(use::vertex_buffer, {{Stage::eVertexAttributeInput, Access::eVertexAttributeRead}}),
          to(use::fragment_uniform, {{Stage::eFragmentShader, Access::eUniformRead}}),
          source(early ? use::vertex_sampled : use::fragment_sampled,
                 {{early ? Stage::eVertexShader : Stage::eFragmentShader, Access::eShaderSampledRead}}),
          target(loads ? use::color_attachment : use::color_write, color),
          {{}, depth_part, use::depth_attachment, depth, command.word % 2 == 0}};
}

inline constexpr vk::SubpassDependency handing_on =
    vkeel::subpass_dependency(use::color_write, use::fragment_sampled, 0, VK_SUBPASS_EXTERNAL);

/// Declares a program's uses, and writes down all that happens for the model.
class Tracker {
 public:
  using Buffers = std::array<vk::Buffer, buffer_count>;
  using Images = std::array<vk::Image, image_count + 1>;

  std::vector<Event> events;

  static vk::DeviceSize offset_of(std::uint32_t buffer) { return buffer == buffer_count - 1 ? buffer_size : 0; }

  Tracker(const Buffers& buffers, const Images& images) : buffers_(buffers), images_(images) {
    for (std::uint32_t i = 0; i < buffer_count; ++i)
      tracked_buffers_.emplace_back(buffers[i], offset_of(i), i < 2 ? VK_WHOLE_SIZE : buffer_size);
    for (std::uint32_t i = 0; i < image_count; ++i) tracked_images_.emplace_back(images[i], Part{i}.range());
    tracked_images_.emplace_back(images.back(), vkeel::whole_image(vk::ImageAspectFlagBits::eDepth));
  }

  void before(const Spy& spy, vk::CommandBuffer commands, const std::vector<Need>& needs) {
    Spy::calls.clear();
    std::vector<vkeel::ResourceUse> uses;
    Event command;
    for (const Need& need : needs) {
      uses.push_back(use_of(need));
      for (const Cell& cell : cells_of(need)) {
        for (const auto& [stage, access] : need.real)
          command.touches.push_back({cell, stage, access, need.buffer ? Layout::eUndefined : need.use.layout});
      }
    }
    if (needs.size() == 1 && needs[0].buffer) {
      vkeel::use_as(spy.device, commands, tracked_buffers_[needs[0].buffer.value_or(0)], needs[0].use);
    } else if (needs.size() == 1 && is_whole(needs[0].part)) {
      vkeel::use_as(spy.device, commands, tracked_images_[needs[0].part.image], needs[0].use);
    } else {
      vkeel::use_as(spy.device, commands, uses);
    }
    for (const Call& call : Spy::calls) events.push_back({call});
    events.push_back(command);
  }

  void after(const Command& command) {
    if (command.kind != Kind::draw || command.pass != Pass::hands_on) return;
    part_of(command.target).assume(use::fragment_sampled);
    Barrier transition = as_barrier(handing_on);
    transition.setImage(images_[command.target.image]).setSubresourceRange(command.target.range());
    transition.setOldLayout(Layout::eColorAttachmentOptimal).setNewLayout(Layout::eShaderReadOnlyOptimal);
    events.push_back({.barriers = {transition, as_barrier(handing_on)}, .is_in_pass = true});
  }

 private:
  static bool is_whole(const Part& part) {
    return part.image == image_count || (part.level_count == levels && part.layer_count == layers);
  }

  vkeel::ImagePart part_of(const Part& part) {
    return tracked_images_[part.image].level(part.level, part.level_count).layer(part.layer, part.layer_count);
  }

  vkeel::ResourceUse use_of(const Need& need) {
    if (need.buffer) return {tracked_buffers_[*need.buffer], need.use};
    vkeel::TrackedImage& image = tracked_images_[need.part.image];
    if (is_whole(need.part)) return {need.discards ? image.discard() : image, need.use};
    return {need.discards ? part_of(need.part).discard() : part_of(need.part), need.use};
  }

  [[nodiscard]] std::vector<Cell> cells_of(const Need& need) const {
    if (need.buffer) return {{buffers_[*need.buffer], offset_of(*need.buffer)}};
    const Part& part = need.part;
    std::vector<Cell> cells;
    cells.reserve(std::size_t{part.level_count} * part.layer_count);
    for (std::uint32_t i = 0; i < part.level_count * part.layer_count; ++i)
      cells.push_back(
          {{}, 0, images_[part.image], part.level + i / part.layer_count, part.layer + i % part.layer_count});
    return cells;
  }

  Buffers buffers_;
  Images images_;
  std::vector<vkeel::TrackedBuffer> tracked_buffers_;
  std::vector<vkeel::TrackedImage> tracked_images_;
};

}  // namespace tracking
