// Each kind of waste is planted and found, and its cure keeps the picture. What only looks like waste is no finding.
#include "../gpu/reported.hpp"
#include "fetch.comp.hpp"
#include "heavy.vert.hpp"
#include "lifted.vert.hpp"
#include "light.frag.hpp"
#include "renderer.hpp"

namespace phone_tests {
namespace {

/// The one finding that `game` must have until it is cured.
void plant(const std::string& finding, const std::function<void(Renderer&, bool)>& game,
           std::span<const Way> these = ways, const std::string& script = "") {
  for (const Way way : these) {
    INFO("way ", static_cast<int>(way));
    std::vector<test::Screenshot> pictures;
    for (const bool is_cured : {false, true}) {
      {
        Renderer r{way, script};
        game(r, is_cured);
        pictures.push_back(test::Screenshot::take());
      }
      CHECK(wastes() == (is_cured ? "" : finding));
    }
    CHECK(pictures[0].at(2, 2)[1] == 255);
    CHECK((pictures[0].rgb == pictures[1].rgb));
  }
}

std::string wastes_of(const std::function<void(Renderer&)>& game) {
  {
    Renderer r{Way::render_pass};
    game(r);
  }
  return wastes();
}

constexpr std::span<const Way> one_way = std::span{ways}.first(1);
const Target transient_depth{d32, Usage::eTransientAttachment};

TEST_CASE("waste: a store that nothing reads") {
  plant("dead-store, scene, depth, 61440", [](Renderer& r, bool is_cured) {
    const Target depth = r.target("depth", transient_depth);
    r.play(4, [&] {
      r.pass("scene", {{r.screen}, {depth, Load::eClear, is_cured ? Store::eDontCare : Store::eStore}},
             [&] { r.paint_corner(); });
    });
    CHECK(traffic()["passes"][0]["wasted"] == (is_cured ? 0 : screen_bytes));
  });
}

TEST_CASE("waste: a load of nothing") {
  plant("load-of-nothing, scene, swapchain image, 61440", [](Renderer& r, bool is_cured) {
    r.play(4, [&] { r.pass("scene", {{r.screen, is_cured ? Load::eDontCare : Load::eLoad}}, [&] { r.paint_all(); }); });
  });
}

TEST_CASE("waste: a clear command before a load, or at the start of a pass") {
  plant("clear-then-load, scene, swapchain image, 122880", [](Renderer& r, bool is_cured) {
    r.play(4, [&] {
      if (!is_cured) r.clear(r.screen);
      r.pass("scene", {{r.screen, is_cured ? Load::eClear : Load::eLoad}}, [&] { r.paint_corner(); });
    });
  });
  plant("clear-then-load, scene, swapchain image, 61440", [](Renderer& r, bool is_cured) {
    r.play(4, [&] {
      r.pass("scene", {{r.screen, is_cured ? Load::eClear : Load::eLoad}}, [&] {
        const vk::ClearAttachment color{vk::ImageAspectFlagBits::eColor, 0, blue};
        if (!is_cured) r.commands.clearAttachments(color, vk::ClearRect{{{}, screen_size}, 0, 1}, r.api);
        r.paint_corner();
      });
    });
  });
}

TEST_CASE("waste: a split pass") {
  plant("split-pass, interface, swapchain image, 122880", [](Renderer& r, bool is_cured) {
    r.play(4, [&] {
      if (!is_cured) r.pass("scene", {{r.screen}});
      r.pass("interface", {{r.screen, is_cured ? Load::eClear : Load::eLoad}}, [&] { r.paint_corner(); });
    });
  });
}

TEST_CASE("waste: a blit before a load") {
  plant("blit-then-load, interface, swapchain image, 122880", [](Renderer& r, bool is_cured) {
    const Target scene = r.target("scene", {.usage = Usage::eSampled | Usage::eTransferSrc});
    r.play(4, [&] {
      r.pass("scene", {{scene}});
      if (!is_cured) r.blit(scene, r.screen);
      r.pass("interface", {{r.screen, is_cured ? Load::eDontCare : Load::eLoad}}, [&] {
        if (is_cured) r.show(scene);
        r.paint_corner();
      });
    });
  });
}

TEST_CASE("waste: a resolve apart from the pass") {
  plant("resolve-apart, scene, samples, 491520", [](Renderer& r, bool is_cured) {
    const Target samples = r.target(
        "samples", {rgba, is_cured ? Usage::eTransientAttachment : Usage::eTransferSrc, vk::SampleCountFlagBits::e4});
    r.play(4, [&] {
      r.pass("scene", {is_cured ? Use{samples, Load::eClear, Store::eDontCare, r.screen} : Use{samples}},
             [&] { r.paint_all(); });
      if (!is_cured) r.resolve(samples, r.screen);
    });
  });
}

TEST_CASE("waste: an attachment that could be transient") {
  plant("not-transient, scene, depth, 61440", [](Renderer& r, bool is_cured) {
    const Target depth = r.target("depth", is_cured ? transient_depth : Target{d32});
    r.play(4,
           [&] { r.pass("scene", {{r.screen}, {depth, Load::eClear, Store::eDontCare}}, [&] { r.paint_corner(); }); });
  });
}

TEST_CASE("waste: a transient attachment that passes over lazy memory") {
  if (gpu_tests::host_is_discrete()) return;
  const test::Folder folder;
  Json report = gpu_tests::small_phone();
  report["formats"][1] = report["formats"][0];
  report["formats"][1][0] = VK_FORMAT_D32_SFLOAT;
  report["formats"][1][1]["optimalTilingFeatures"] = VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
  test::write_text(folder.file("phone.json"), report.dump());
  const auto game = [](Renderer& r, bool is_cured) {
    const Target depth =
        r.target("depth", {.format = d32, .usage = Usage::eTransientAttachment, .prefers_lazy = is_cured});
    r.play(4,
           [&] { r.pass("scene", {{r.screen}, {depth, Load::eClear, Store::eDontCare}}, [&] { r.paint_corner(); }); });
  };
  plant("not-transient, scene, depth, 61440", game, one_way, "device " + folder.file("phone.json"));
}

TEST_CASE("waste: a usage or a flag that stops compression") {
  for (const Target& wasteful : {Target{.usage = Usage::eSampled | Usage::eStorage},
                                 Target{.usage = Usage::eSampled, .flags = vk::ImageCreateFlagBits::eMutableFormat},
                                 Target{.usage = Usage::eSampled, .flags = vk::ImageCreateFlagBits::eAlias}}) {
    const auto game = [&](Renderer& r, bool is_cured) {
      const Target scene = r.target("scene", is_cured ? Target{.usage = Usage::eSampled} : wasteful);
      r.play(4, [&] {
        r.pass("off screen", {{scene}}, [&] { r.paint_corner(); });
        r.pass("post", {{r.screen}}, [&] { r.show(scene); });
      });
    };
    plant("compression-lost, off screen, scene, 20480", game, one_way);
  }
}

void light_in_a_second_subpass(Renderer& r, const Target& albedo, const Target& depth, const Target& second_depth) {
  const auto described = [](const Target& target, Store store) {
    return vk::AttachmentDescription{
        {}, target.format, target.samples, Load::eClear, store, Load::eDontCare, Store::eDontCare, general, general};
  };
  const bool shares_depth = depth.image == second_depth.image;
  const std::uint32_t count = shares_depth ? 3 : 4;
  const std::array attachments{described(r.screen, Store::eStore), described(albedo, Store::eDontCare),
                               described(depth, Store::eDontCare), described(second_depth, Store::eDontCare)};
  const std::array views{r.screen.view, albedo.view, depth.view, second_depth.view};
  const vk::AttachmentReference at[] = {{0, general}, {1, general}, {2, general}, {count - 1, general}};
  const vk::SubpassDescription subpasses[] = {{{}, vk::PipelineBindPoint::eGraphics, {}, at[1], {}, &at[2]},
                                              {{}, vk::PipelineBindPoint::eGraphics, at[1], at[0], {}, &at[3]}};
  const vk::AccessFlags access = vk::AccessFlagBits::eMemoryRead | vk::AccessFlagBits::eMemoryWrite;
  const vk::SubpassDependency between{0, 1, Stage::eAllGraphics, Stage::eAllGraphics, access, access};
  r.render_pass = r.keep(r.owner().createRenderPassUnique(
      {{}, count, attachments.data(), 2, std::data(subpasses), 1, &between}, nullptr, r.api));
  const auto framebuffer =
      r.keep(r.owner().createFramebufferUnique({{}, r.render_pass, count, views.data(), 96, 160, 1}, nullptr, r.api));
  const vk::ClearDepthStencilValue far{1, 0};
  const std::array<vk::ClearValue, 4> values{blue, blue, far, far};
  r.uses = {{albedo}, {depth}};
  r.commands.beginRenderPass({r.render_pass, framebuffer, {{}, screen_size}, count, values.data()},
                             vk::SubpassContents::eInline, r.api);
  r.subpass = 0;
  r.paint_corner();
  r.commands.nextSubpass(vk::SubpassContents::eInline, r.api);
  r.subpass = 1;
  r.bind(albedo);
  r.run(shaders::shape_vert, shaders::light_frag, 3, 0);
  r.commands.endRenderPass(r.api);
  r.barrier();
}

TEST_CASE("waste: subpasses that cannot be merged") {
  const auto game = [](Renderer& r, bool is_cured) {
    const Target albedo = r.target("albedo", {.usage = Usage::eInputAttachment | Usage::eTransientAttachment});
    const Target depth = r.target("depth", transient_depth);
    const Target second_depth = is_cured ? depth : r.target("second depth", transient_depth);
    r.play(4, [&] { light_in_a_second_subpass(r, albedo, depth, second_depth); });
    CHECK(traffic()["read_per_frame"] == (is_cured ? 0 : screen_bytes));
    CHECK(traffic()["written_per_frame"] == (is_cured ? 1 : 2) * screen_bytes);
  };
  plant("unmerged-subpasses, pass 1, albedo, 122880", game, one_way);
}

TEST_CASE("waste: a backward barrier") {
  plant("backward-barrier, post, all memory, 0", [](Renderer& r, bool is_cured) {
    const Target scene = r.target("scene", {.usage = Usage::eSampled});
    r.play(4, [&] {
      r.pass("off screen", {{scene}}, [&] { r.paint_corner(); });
      r.barrier(is_cured ? Stage::eFragmentShader : Stage::eVertexShader);
      r.pass("post", {{r.screen}}, [&] { r.show(scene); });
    });
  });
}

TEST_CASE("waste: vertex output near 180 MB") {
  const auto game = [](Renderer& r, bool is_cured) {
    r.play(1, [&] {
      r.pass("crowd", {{r.screen}}, [&] {
        r.paint_corner();
        r.run(shaders::heavy_vert, shaders::paint_frag, is_cured ? 6'000 : 660'000, 0);
      });
    });
  };
  plant("vertex-output, crowd, vertex output, " + std::to_string(660'000 * 256 + 3 * 16), game, one_way);
}

TEST_CASE("a history that the next frame reads is no waste, though the first load finds nothing") {
  CHECK(wastes_of([](Renderer& r) {
          const Target trails = r.target("trails", {.usage = Usage::eSampled});
          r.play(4, [&] {
            r.pass("post", {{r.screen}}, [&] { r.show(trails); });
            r.pass("trails", {{trails, Load::eLoad}}, [&] { r.paint_corner(); });
          });
        }) == "");
}

TEST_CASE("passes over different parts of an atlas are no waste") {
  CHECK(wastes_of([](Renderer& r) {
          const Target atlas = r.target("atlas", {.usage = Usage::eSampled});
          r.play(4, [&] {
            r.pass("top", {{atlas}}, {}, {.area = vk::Rect2D{{0, 0}, {96, 80}}});
            r.pass("bottom", {{atlas}}, {}, {.area = vk::Rect2D{{0, 80}, {96, 80}}});
            r.pass("post", {{r.screen}}, [&] { r.show(atlas); });
          });
        }) == "");
}

TEST_CASE("two passes are split only if what lies between them could come first") {
  const auto with_shadows = [](bool first_reads_them) {
    return wastes_of([&](Renderer& r) {
      const Target shadows = r.target("shadows", {.usage = Usage::eSampled});
      r.play(4, [&] {
        r.pass("first light", {{r.screen}}, [&] { first_reads_them ? r.show(shadows) : r.paint_all(); });
        r.pass("shadows", {{shadows}});
        r.pass("second light", {{r.screen, Load::eLoad}}, [&] { r.show(shadows); });
      });
    });
  };
  CHECK(with_shadows(true) == "");
  CHECK(with_shadows(false) == "split-pass, second light, swapchain image, 122880");
}

TEST_CASE("a pass that samples the depth of the one before is not split from it") {
  CHECK(wastes_of([](Renderer& r) {
          const Target depth = r.target("depth", {d32, Usage::eSampled});
          r.play(4, [&] {
            r.pass("scene", {{r.screen}, {depth}});
            r.pass("fog", {{r.screen, Load::eLoad}}, [&] { r.show(depth); });
          });
        }) == "");
}

TEST_CASE("a barrier before a vertex shader that samples is no waste") {
  CHECK(wastes_of([](Renderer& r) {
          const Target heights = r.target("heights", {.usage = Usage::eSampled});
          r.play(4, [&] {
            r.pass("waves", {{heights}});
            r.barrier(Stage::eVertexShader);
            r.pass("sea", {{r.screen}}, [&] {
              r.bind(heights);
              r.run(shaders::lifted_vert, shaders::paint_frag, 3, 0);
            });
          });
        }) == "");
}

TEST_CASE("what a dispatch reads through a copy of a set that a template wrote is no waste, nor is its barrier") {
  CHECK(wastes_of([](Renderer& r) {
          const Target scene = r.target("scene", {.usage = Usage::eSampled});
          const Layout& layout = r.layouts[0];
          const vk::DescriptorUpdateTemplateEntry entry{0, 0, 1, layout.type};
          const auto pattern = r.keep(r.owner().createDescriptorUpdateTemplateUnique(
              {{}, entry, vk::DescriptorUpdateTemplateType::eDescriptorSet, layout.set}, nullptr, r.api));
          const std::array sets{r.make_set(), r.make_set()};
          r.owner().updateDescriptorSetWithTemplate(sets[0], pattern,
                                                    vk::DescriptorImageInfo{r.sampler, scene.view, general}, r.api);
          r.owner().updateDescriptorSets({}, vk::CopyDescriptorSet{sets[0], 0, 0, sets[1], 0, 0, 1}, r.api);
          const Code code = shaders::fetch_comp;
          const auto shader =
              r.keep(r.owner().createShaderModuleUnique({{}, code.size_bytes(), code.data()}, nullptr, r.api));
          const vk::ComputePipelineCreateInfo info{
              {}, {{}, vk::ShaderStageFlagBits::eCompute, shader, "main"}, layout.pipeline};
          const auto pipeline = r.keep(r.owner().createComputePipelineUnique({}, info, nullptr, r.api).value);
          r.play(4, [&] {
            r.commands.bindPipeline(vk::PipelineBindPoint::eCompute, pipeline, r.api);
            r.commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, layout.pipeline, 0, sets[1], {}, r.api);
            r.pass("scene", {{scene}});
            r.barrier(Stage::eComputeShader);
            r.pass("screen", {{r.screen}});
            r.commands.dispatch(1, 1, 1, r.api);
          });
        }) == "");
}

TEST_CASE("a pushed descriptor counts as a read, and after a push by template every sampled image does") {
  for (const bool by_template : {false, true}) {
    Renderer r{Way::render_pass, "", [](vkeel::ContextOptions& options, test::Log& /*log*/) {
                 options.device.extensions.emplace_back("VK_KHR_push_descriptor");
               }};
    const Target scene = r.target("scene", {.usage = Usage::eSampled});
    const Target depth = r.target("depth", {d32, Usage::eSampled});
    const Layout& pushed = r.layouts[0] = r.make_layout(r.layouts[0].type, vk::ShaderStageFlagBits::eFragment,
                                                        vk::DescriptorSetLayoutCreateFlagBits::ePushDescriptorKHR);
    const vk::DescriptorImageInfo image{r.sampler, scene.view, general};
    const vk::DescriptorUpdateTemplateEntry entry{0, 0, 1, pushed.type};
    const auto pattern = r.keep(r.owner().createDescriptorUpdateTemplateUnique(
        {{},
         entry,
         static_cast<vk::DescriptorUpdateTemplateType>(VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS_KHR),
         pushed.set,
         {},
         pushed.pipeline},
        nullptr, r.api));
    r.play(4, [&] {
      r.pass("scene", {{scene}, {depth}});
      r.pass("scene", {{r.screen}}, [&] {
        if (by_template) {
          r.commands.pushDescriptorSetWithTemplateKHR(pattern, pushed.pipeline, 0, image, r.api);
        } else {
          r.commands.pushDescriptorSetKHR({}, pushed.pipeline, 0, vk::WriteDescriptorSet{{}, 0, 0, pushed.type, image},
                                          r.api);
        }
        r.run(shaders::shape_vert, shaders::show_frag, 3, 0);
      });
    });
    CHECK(wastes() == (by_template ? "" : "dead-store, scene, depth, 61440"));
    CHECK(traffic()["passes"][1]["name"] == "scene (2)");
  }
}

TEST_CASE("an attachment that is stored even once need not be transient") {
  CHECK(wastes_of([](Renderer& r) {
          const Target depth = r.target("depth", {d32, Usage::eSampled});
          r.play(4, [&] { r.pass("scene", {{r.screen}, {depth, Load::eClear, Store::eDontCare}}); });
          r.play(1, [&] {
            r.pass("photo", {{depth}});
            r.pass("blur", {{r.screen}}, [&] { r.show(depth); });
          });
        }) == "");
}

TEST_CASE("a store that only the image's destruction ends is found, under names that stay as they were given") {
  wastes_of([](Renderer& r) {
    const Target unused = r.target("{pass} \xff");
    r.submit([&] { r.pass("{attachment}", {{unused}}); });
  });
  CHECK(test::phone_report().at("findings").back().at("text") ==
        "stored \"{pass} \uFFFD\" in \"{attachment}\", and nothing read it");
}

}  // namespace
}  // namespace phone_tests
