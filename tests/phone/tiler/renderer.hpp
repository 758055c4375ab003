// A small renderer on the phone, which can begin the same passes in each of Vulkan's three ways.
// Its images stay in the general layout, and a barrier follows each step.
#pragma once

#include <bit>
#include <map>
#include <set>
#include <span>

#include "../client.hpp"
#include "paint.frag.hpp"
#include "shape.vert.hpp"
#include "show.frag.hpp"

namespace phone_tests {

using Load = vk::AttachmentLoadOp;
using Store = vk::AttachmentStoreOp;
using Usage = vk::ImageUsageFlagBits;
using Stage = vk::PipelineStageFlagBits;
using Code = std::span<const std::uint32_t>;
using Json = nlohmann::json;

enum class Way { render_pass, render_pass2, dynamic };
inline constexpr Way ways[] = {Way::render_pass, Way::render_pass2, Way::dynamic};

inline constexpr vk::Extent2D screen_size{96, 160};
inline constexpr std::uint64_t screen_bytes = std::uint64_t{96} * 160 * 4;
inline constexpr vk::ImageLayout general = vk::ImageLayout::eGeneral;
inline constexpr vk::Format rgba = vk::Format::eR8G8B8A8Unorm;
inline constexpr vk::Format d32 = vk::Format::eD32Sfloat;
inline constexpr vk::ClearColorValue blue{std::array{0.0F, 0.0F, 1.0F, 1.0F}};

struct Target {
  vk::Format format = rgba;
  vk::ImageUsageFlags usage{};  ///< Beside that of an attachment.
  vk::SampleCountFlagBits samples = vk::SampleCountFlagBits::e1;
  vk::Extent2D size = screen_size;
  std::uint32_t layers = 1;
  vk::ImageCreateFlags flags{};
  bool is_attachment = true;
  bool prefers_lazy = true;
  vk::Image image{};
  vk::ImageView view{};

  [[nodiscard]] bool is_depth() const { return format != rgba; }
  [[nodiscard]] vk::ImageSubresourceRange range() const {
    vk::ImageAspectFlags aspects = is_depth() ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor;
    if (is_depth() && format != d32) aspects |= vk::ImageAspectFlagBits::eStencil;
    return {aspects, 0, 1, 0, layers};
  }
};

struct Use {
  Target target;
  Load load = Load::eClear;
  Store store = Store::eStore;
  std::optional<Target> resolve{};
  Store stencil_store = Store::eDontCare;  ///< Only in a render pass.
};

struct PassOptions {
  std::optional<vk::Rect2D> area{};
  bool in_secondary = false;  ///< Its contents, that is.
  bool from_undefined = false;
  vk::RenderingFlags flags{};
};

/// With one set of one descriptor.
struct Layout {
  vk::DescriptorType type{};
  vk::DescriptorSetLayout set{};
  vk::PipelineLayout pipeline{};
};

class Renderer : public Client {
 public:
  Way way;
  Target screen;               ///< The frame's swapchain image.
  vk::CommandBuffer commands;  ///< The one being recorded.
  vk::RenderPass render_pass;  ///< The latest.
  std::uint32_t subpass = 0;
  std::vector<Use> uses;          ///< Of the latest pass.
  std::array<Layout, 2> layouts;  ///< By subpass.
  vk::Sampler sampler;

  explicit Renderer(Way chosen, const std::string& script = "", const Change& change = {})
      : Client{33, "capture on; " + script, validated,
               [&](vkeel::ContextOptions& options, test::Log& log) {
                 options.device.optional_features.add(&vk::PhysicalDeviceVulkan13Features::dynamicRendering);
                 log.ignore("OutputNotConsumed");
                 log.ignore("instead of GENERAL");
                 if (change) change(options, log);
               }},
        way(chosen) {
    build([](VkSwapchainCreateInfoKHR& info) { info.imageUsage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT; });
    for (VkImage each : images()) screens_.push_back(with_view({.image = each}));
    layouts = {make_layout(vk::DescriptorType::eCombinedImageSampler, vk::ShaderStageFlagBits::eAll),
               make_layout(vk::DescriptorType::eInputAttachment, vk::ShaderStageFlagBits::eFragment)};
    sampler = keep(owner().createSamplerUnique({}, nullptr, api));
    pool_ = keep(owner().createCommandPoolUnique({}, nullptr, api));
  }
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer() {
    static_cast<void>(api.vkDeviceWaitIdle(device));
    while (!kept_.empty()) kept_.pop_back();
  }

  [[nodiscard]] vk::Device owner() const { return device; }
  template <class Handle>
  Handle keep(vkeel::Unique<Handle> object) {
    const Handle handle = *object;
    kept_.push_back(std::make_shared<vkeel::Unique<Handle>>(std::move(object)));
    return handle;
  }

  Target target(const char* name, Target wanted = {}) {
    vk::ImageCreateInfo info{wanted.flags,  vk::ImageType::e2D, wanted.format, vk::Extent3D{wanted.size, 1}, 1,
                             wanted.layers, wanted.samples};
    info.usage = wanted.usage;
    if (wanted.is_attachment)
      info.usage |= wanted.is_depth() ? Usage::eDepthStencilAttachment : Usage::eColorAttachment;
    wanted.image = keep(owner().createImageUnique(info, nullptr, api));
    const vk::MemoryRequirements needs = owner().getImageMemoryRequirements(wanted.image, api);
    const auto types = vk::PhysicalDevice{gpu}.getMemoryProperties(api).memoryTypes;
    auto type = static_cast<std::uint32_t>(std::countr_zero(needs.memoryTypeBits));
    for (std::uint32_t i = 0; wanted.prefers_lazy && i < types.size(); ++i) {
      if ((needs.memoryTypeBits >> i & 1U) != 0 &&
          types[i].propertyFlags & vk::MemoryPropertyFlagBits::eLazilyAllocated)
        type = i;
    }
    owner().bindImageMemory(wanted.image, keep(owner().allocateMemoryUnique({needs.size, type}, nullptr, api)), 0, api);
    std::swap(kept_.back(), kept_[kept_.size() - 2]);  // The image goes before its memory.
    if (name != nullptr)
      owner().setDebugUtilsObjectNameEXT({vk::ObjectType::eImage, std::bit_cast<std::uint64_t>(wanted.image), name},
                                         api);
    submit([&] { discard(wanted); });
    return with_view(wanted);
  }

  void barrier(vk::PipelineStageFlags to = after_vertices) const {
    commands.pipelineBarrier(Stage::eAllCommands, to, {}, vk::MemoryBarrier{writes, any_access}, {}, {}, api);
  }
  void discard(const Target& target) const { transition(target, vk::ImageLayout::eUndefined, general); }
  void clear(const Target& target) const {
    commands.clearColorImage(target.image, general, blue, target.range(), api);
    barrier();
  }
  void blit(const Target& from, const Target& to) const {
    const std::array corners{vk::Offset3D{}, vk::Offset3D{96, 160, 1}};
    commands.blitImage(from.image, general, to.image, general, vk::ImageBlit{layer, corners, layer, corners},
                       vk::Filter::eNearest, api);
    barrier();
  }
  void resolve(const Target& from, const Target& to) const {
    commands.resolveImage(from.image, general, to.image, general,
                          vk::ImageResolve{layer, {}, layer, {}, vk::Extent3D{from.size, 1}}, api);
    barrier();
  }

  /// One colour attachment at most, which comes first.
  void pass(const char* name, std::vector<Use> attachments, const std::function<void()>& contents = {},
            const PassOptions& options = {}) {
    uses = std::move(attachments);
    const bool is_labelled = name != nullptr && !(options.flags & vk::RenderingFlagBits::eResuming);
    if (is_labelled) commands.beginDebugUtilsLabelEXT({name}, api);
    begin_pass(options);
    if (options.in_secondary) {
      execute(contents, true);
    } else if (contents) {
      contents();
    }
    way == Way::dynamic ? commands.endRendering(api) : commands.endRenderPass(api);
    if (options.flags & vk::RenderingFlagBits::eSuspending) return;
    if (name != nullptr) commands.endDebugUtilsLabelEXT(api);
    barrier();
  }

  void paint_all() { run(shaders::shape_vert, shaders::paint_frag, 3, 0); }
  void paint_corner() { run(shaders::shape_vert, shaders::paint_frag, 3, 3); }
  void show(const Target& source) {
    bind(source);
    run(shaders::shape_vert, shaders::show_frag, 3, 0);
  }
  Layout make_layout(vk::DescriptorType type, vk::ShaderStageFlags stages,
                     vk::DescriptorSetLayoutCreateFlags flags = {}) {
    const vk::DescriptorSetLayoutBinding binding{0, type, 1, stages};
    const auto set = keep(owner().createDescriptorSetLayoutUnique({flags, binding}, nullptr, api));
    return {type, set, keep(owner().createPipelineLayoutUnique({{}, set}, nullptr, api))};
  }
  vk::DescriptorSet make_set() {
    const vk::DescriptorPoolSize size{layouts.at(subpass).type, 1};
    const auto pool = keep(owner().createDescriptorPoolUnique({{}, 1, size}, nullptr, api));
    return owner().allocateDescriptorSets({pool, layouts.at(subpass).set}, api).front();
  }
  void bind(const Target& source) {
    const vk::DescriptorSet set = make_set();
    const vk::DescriptorImageInfo image{sampler, source.view, general};
    owner().updateDescriptorSets(vk::WriteDescriptorSet{set, 0, 0, layouts.at(subpass).type, image}, {}, api);
    commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, layouts.at(subpass).pipeline, 0, set, {}, api);
  }
  void run(Code vertex, Code fragment, std::uint32_t vertices, std::uint32_t first) {
    vk::Pipeline& pipeline =
        pipelines_[{vertex.data(), fragment.data(), uses.size(), uses[0].target.format, uses[0].target.samples}];
    if (!pipeline) pipeline = make_pipeline(vertex, fragment);
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline, api);
    commands.draw(vertices, 1, first, 0, api);
  }

  /// Records in a secondary command buffer, and executes that.
  void execute(const std::function<void()>& contents, bool continues = false) {
    const vk::CommandBuffer primary = commands;
    commands = owner().allocateCommandBuffers({pool_, vk::CommandBufferLevel::eSecondary, 1}, api).front();
    const vk::CommandBufferInheritanceRenderingInfo rendering{{}, 0, 1, &rgba};
    vk::CommandBufferInheritanceInfo inherited{continues ? render_pass : nullptr};
    if (continues && way == Way::dynamic) inherited.pNext = &rendering;
    vk::CommandBufferBeginInfo begin{{}, &inherited};
    if (continues) begin.flags = vk::CommandBufferUsageFlagBits::eRenderPassContinue;
    commands.begin(begin, api);
    contents();
    commands.end(api);
    primary.executeCommands(std::exchange(commands, primary), api);
  }

  void submit(const std::function<void()>& contents) { submit(recorded(contents), VK_NULL_HANDLE, VK_NULL_HANDLE); }

  /// It records once for each swapchain image, and submits that again when the image comes back.
  void play(int frames, const std::function<void()>& contents) {
    std::map<std::uint32_t, vk::CommandBuffer> made;
    for (int frame = 0; frame < frames; ++frame) {
      Image image = acquire();
      screen = screens_.at(image.index);
      if (!made.contains(image.index)) {
        made[image.index] = recorded([&] {
          discard(screen);
          contents();
          transition(screen, general, vk::ImageLayout::ePresentSrcKHR);
        });
      }
      const VkSemaphore acquired = std::exchange(image.ready, semaphore());
      submit(made[image.index], acquired, image.ready);
      REQUIRE(present(image) == VK_SUCCESS);
    }
  }

 private:
  static constexpr vk::AccessFlags writes = vk::AccessFlagBits::eMemoryWrite;
  static constexpr vk::AccessFlags any_access = writes | vk::AccessFlagBits::eMemoryRead;
  static constexpr vk::PipelineStageFlags in_pass =
      Stage::eFragmentShader | Stage::eEarlyFragmentTests | Stage::eLateFragmentTests | Stage::eColorAttachmentOutput;
  static constexpr vk::PipelineStageFlags after_vertices = in_pass | Stage::eTransfer;
  static constexpr vk::ImageSubresourceLayers layer{vk::ImageAspectFlagBits::eColor, 0, 0, 1};

  Target with_view(Target target) {
    const auto type = target.layers == 1 ? vk::ImageViewType::e2D : vk::ImageViewType::e2DArray;
    if (!target.is_attachment && !(target.usage & Usage::eStorage)) return target;
    target.view =
        keep(owner().createImageViewUnique({{}, target.image, type, target.format, {}, target.range()}, nullptr, api));
    return target;
  }

  void transition(const Target& target, vk::ImageLayout from, vk::ImageLayout to) const {
    const vk::ImageMemoryBarrier change{
        writes, any_access, from, to, VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED, target.image, target.range()};
    commands.pipelineBarrier(Stage::eAllCommands, after_vertices, {}, {}, {}, change, api);
  }

  vk::CommandBuffer recorded(const std::function<void()>& contents) {
    return record([&](VkCommandBuffer into) {
      commands = into;
      contents();
    });
  }

  void submit(VkCommandBuffer buffer, VkSemaphore after, VkSemaphore signal) {
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const std::uint32_t count = after != VK_NULL_HANDLE ? 1 : 0;
    const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, count, &after, &stage, 1, &buffer, count, &signal};
    const VkFence done = fence();
    REQUIRE(api.vkQueueSubmit(queue, 1, &batch, done) == VK_SUCCESS);
    REQUIRE(wait(done) == VK_SUCCESS);
  }

  static vk::ClearValue clear_value(const Target& target) {
    return target.is_depth() ? vk::ClearValue{vk::ClearDepthStencilValue{1, 0}} : vk::ClearValue{blue};
  }

  template <class Dependency, class Description, class Subpass, class Reference>
  vk::RenderPass make_render_pass(const PassOptions& options) {
    std::vector<Description> descriptions;
    std::array<Reference, 3> references;
    const auto add = [&](const Target& target, Load load, Store store) {
      Reference& reference = references.at(descriptions.size());
      reference.setAttachment(static_cast<std::uint32_t>(descriptions.size())).setLayout(general);
      descriptions.emplace_back()
          .setFormat(target.format)
          .setSamples(target.samples)
          .setLoadOp(load)
          .setStoreOp(store)
          .setStencilLoadOp(Load::eDontCare)
          .setStencilStoreOp(uses.back().stencil_store)
          .setInitialLayout(options.from_undefined ? vk::ImageLayout::eUndefined : general)
          .setFinalLayout(general);
      return &reference;
    };
    Subpass only;
    for (const Use& use : uses) {
      const Reference* reference = add(use.target, use.load, use.store);
      (use.target.is_depth() ? only.pDepthStencilAttachment : only.pColorAttachments) = reference;
    }
    only.colorAttachmentCount = only.pColorAttachments != nullptr ? 1 : 0;
    if (uses[0].resolve) only.pResolveAttachments = add(*uses[0].resolve, Load::eDontCare, Store::eStore);
    const Dependency before{VK_SUBPASS_EXTERNAL, 0, after_vertices, in_pass, writes, any_access};
    if constexpr (std::is_same_v<Subpass, vk::SubpassDescription>) {
      return keep(owner().createRenderPassUnique({{}, descriptions, only, before}, nullptr, api));
    } else {
      return keep(owner().createRenderPass2Unique({{}, descriptions, only, before}, nullptr, api));
    }
  }

  void begin_rendering(const PassOptions& options, vk::Rect2D area) const {
    std::array<vk::RenderingAttachmentInfo, 2> attachments;
    vk::RenderingInfo info{options.flags, area, uses[0].target.layers};
    if (options.in_secondary) info.flags |= vk::RenderingFlagBits::eContentsSecondaryCommandBuffers;
    for (const Use& use : uses) {
      if (options.from_undefined) discard(use.target);
      vk::RenderingAttachmentInfo& each = attachments.at(use.target.is_depth() ? 1 : 0);
      each = vk::RenderingAttachmentInfo{use.target.view, general, {}, {}, general, use.load, use.store};
      each.clearValue = clear_value(use.target);
      if (use.resolve) each.setResolveMode(vk::ResolveModeFlagBits::eAverage).setResolveImageView(use.resolve->view);
      use.target.is_depth() ? info.setPDepthAttachment(&each) : info.setColorAttachments(each);
    }
    commands.beginRendering(info, api);
  }

  void begin_pass(const PassOptions& options) {
    const Target& first = uses[0].target;
    const vk::Rect2D area = options.area.value_or(vk::Rect2D{{}, first.size});
    if (way == Way::dynamic) return begin_rendering(options, area);
    render_pass = way == Way::render_pass
                      ? make_render_pass<vk::SubpassDependency, vk::AttachmentDescription, vk::SubpassDescription,
                                         vk::AttachmentReference>(options)
                      : make_render_pass<vk::SubpassDependency2, vk::AttachmentDescription2, vk::SubpassDescription2,
                                         vk::AttachmentReference2>(options);
    std::vector<vk::ImageView> views;
    std::vector<vk::ClearValue> values;
    for (const Use& use : uses) {
      views.push_back(use.target.view);
      values.push_back(clear_value(use.target));
    }
    if (std::ranges::count(uses, Load::eClear, &Use::load) == 0) values.clear();
    if (uses[0].resolve) views.push_back(uses[0].resolve->view);
    const vk::Framebuffer framebuffer = keep(owner().createFramebufferUnique(
        {{}, render_pass, views, first.size.width, first.size.height, first.layers}, nullptr, api));
    const vk::RenderPassBeginInfo info{render_pass, framebuffer, area, values};
    const auto contents =
        options.in_secondary ? vk::SubpassContents::eSecondaryCommandBuffers : vk::SubpassContents::eInline;
    way == Way::render_pass ? commands.beginRenderPass(info, contents, api)
                            : commands.beginRenderPass2(info, {contents}, api);
  }

  vk::Pipeline make_pipeline(Code vertex, Code fragment) {
    const auto stage = [&](vk::ShaderStageFlagBits which, Code code) {
      const auto shader = keep(owner().createShaderModuleUnique({{}, code.size_bytes(), code.data()}, nullptr, api));
      return vk::PipelineShaderStageCreateInfo{{}, which, shader, "main"};
    };
    const std::array stages{stage(vk::ShaderStageFlagBits::eVertex, vertex),
                            stage(vk::ShaderStageFlagBits::eFragment, fragment)};
    const vk::PipelineVertexInputStateCreateInfo input;
    const vk::PipelineInputAssemblyStateCreateInfo assembly{{}, vk::PrimitiveTopology::eTriangleList};
    const vk::Viewport viewport{0, 0, 96, 160, 0, 1};
    const vk::Rect2D scissor{{}, screen_size};
    const vk::PipelineViewportStateCreateInfo view{{}, viewport, scissor};
    const auto raster = vk::PipelineRasterizationStateCreateInfo{}.setLineWidth(1);
    const vk::PipelineMultisampleStateCreateInfo samples{{}, uses[0].target.samples};
    const vk::PipelineDepthStencilStateCreateInfo test{{}, VK_TRUE, VK_TRUE, vk::CompareOp::eLessOrEqual};
    const auto mask = vk::PipelineColorBlendAttachmentState{}.setColorWriteMask(vk::ColorComponentFlags{0xF});
    const auto blend = vk::PipelineColorBlendStateCreateInfo{}.setAttachments(mask);
    const vk::PipelineRenderingCreateInfo formats{0, 1, &rgba, uses.size() > 1 ? d32 : vk::Format::eUndefined};
    vk::GraphicsPipelineCreateInfo info{{},          stages,   &input, &assembly, nullptr, &view,
                                        &raster,     &samples, &test,  &blend,    nullptr, layouts.at(subpass).pipeline,
                                        render_pass, subpass};
    if (way == Way::dynamic) info.pNext = &formats;
    return keep(owner().createGraphicsPipelineUnique({}, info, nullptr, api).value);
  }

  std::vector<std::shared_ptr<void>> kept_;
  std::vector<Target> screens_;
  vk::CommandPool pool_;
  std::map<std::tuple<const void*, const void*, std::size_t, vk::Format, vk::SampleCountFlagBits>, vk::Pipeline>
      pipelines_;
};

inline Json traffic() { return test::phone_report().at("traffic"); }

/// A line for each finding, in the order of the alphabet: its id, pass, attachment and bytes.
inline std::string wastes() {
  std::multiset<std::string> lines;
  const Json report = test::phone_report();
  for (const Json& each : report.at("findings")) {
    if (each.at("kind") != "waste") continue;
    CHECK_FALSE(each.at("cure").get<std::string>().empty());
    lines.insert(each.at("waste").get<std::string>() + ", " + each.at("pass").get<std::string>() + ", " +
                 each.at("attachment").get<std::string>() + ", " + each.at("bytes").dump());
  }
  std::string all;
  for (const std::string& line : lines) all += (all.empty() ? "" : "\n") + line;
  return all;
}

}  // namespace phone_tests
