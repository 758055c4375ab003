#include <vkeel/sync/event.hpp>
#include <vkeel/sync/run_once.hpp>
#include <vkeel/sync/semaphore.hpp>
#include <vkeel/sync/timeline.hpp>

#include "rig.hpp"

namespace ordering {
namespace {

namespace use = vkeel::use;
using test::must;
using Stage = vk::PipelineStageFlagBits2;
using Access = vk::AccessFlagBits2;

constexpr std::string_view hazard = "SYNC-HAZARD-READ-AFTER-WRITE";

/// Fills a buffer, records `between`, and copies the buffer. Returns what arrived.
std::uint32_t write_then_read(const test::Rig& rig, const std::function<void(vk::CommandBuffer, vk::Buffer)>& between) {
  const test::Buffer from = rig.buffer();
  const test::Buffer to = rig.buffer();
  rig.run({.commands = rig.record([&](vk::CommandBuffer commands) {
    rig.fill(commands, from, 7);
    between(commands, *from.handle);
    rig.copy(commands, from, to);
  })});
  return to.words.back();
}

TEST_CASE("between two families both halves of a hand-over name them, and neither has the other queue's access") {
  const auto whole = vkeel::image_barrier({}, use::transfer_write, use::fragment_sampled);
  const auto [release, acquire] = vkeel::hand_over(whole, {.family = 2}, {.family = 0});
  const auto moved = vk::ImageMemoryBarrier2{whole}.setSrcQueueFamilyIndex(2).setDstQueueFamilyIndex(0);
  CHECK((release == vk::ImageMemoryBarrier2{moved}.setDstStageMask(Stage::eBottomOfPipe).setDstAccessMask({})));
  CHECK((acquire == vk::ImageMemoryBarrier2{moved}.setSrcStageMask(Stage::eFragmentShader).setSrcAccessMask({})));
}

TEST_SUITE("driver") {
  TEST_CASE("a barrier in each of its forms orders a write before a read") {
    test::on_every_path([](test::Rig& rig) {
      const auto global = vkeel::memory_barrier(use::transfer_write, use::transfer_read);
      CHECK(write_then_read(rig, [&](auto commands, auto) { vkeel::pipeline_barrier(rig.gpu, commands, global); }) ==
            7);
      CHECK(write_then_read(rig, [&](auto commands, auto) {
              vkeel::pipeline_barrier(rig.gpu, commands, vk::DependencyInfo{{}, 1, &global});
            }) == 7);
      // One barrier for each word: more than fit on the stack, and a hazard if any is lost.
      CHECK(write_then_read(rig, [&](auto commands, auto buffer) {
              std::vector<vk::BufferMemoryBarrier2> words;
              for (vk::DeviceSize offset = 0; offset < 256; offset += 4) {
                words.push_back(
                    vkeel::buffer_barrier(buffer, use::transfer_write, {Stage::eCopy, Access::eTransferRead})
                        .setOffset(offset)
                        .setSize(4));
              }
              vkeel::pipeline_barrier(rig.gpu, commands, {.buffers = words});
            }) == 7);
    });
  }

  TEST_CASE("an image that is handed from the transfer queue to the graphics queue arrives whole") {
    test::on_every_path([](test::Rig& rig) {
      const vkeel::Gpu& gpu = rig.gpu;
      const test::Buffer source = rig.buffer();
      const test::Buffer result = rig.buffer();
      std::ranges::fill(source.words, 7U);
      const test::Image image = rig.image(vk::Format::eR32Uint, {8, 8}, {});
      const auto halves = vkeel::hand_over(vkeel::image_barrier(*image.handle, use::transfer_write, use::transfer_read),
                                           gpu.transfer, gpu.graphics);

      must(run_once(gpu, gpu.transfer, [&](vk::CommandBuffer commands) {
        pipeline_barrier(gpu, commands,
                         image_barrier(*image.handle, use::transfer_read.discarded(), use::transfer_write));
        const vk::BufferImageCopy all{0, 0, 0, {vk::ImageAspectFlagBits::eColor, 0, 0, 1}, {}, {8, 8, 1}};
        commands.copyBufferToImage(*source.handle, *image.handle, use::transfer_write.layout, all, rig.table);
        pipeline_barrier(gpu, commands, halves.release);
      }));
      must(run_once(gpu, gpu.graphics, [&](vk::CommandBuffer commands) {
        pipeline_barrier(gpu, commands, halves.acquire);
        rig.read_back(commands, image, {8, 8}, result);
      }));
      CHECK(result.words.back() == 7);
    });
  }

  TEST_CASE("work that is run once reports an empty queue, and a submit that fails") {
    const test::Rig rig;
    const auto nothing = [](vk::CommandBuffer /*commands*/) {};
    CHECK(run_once(rig.gpu, {}, nothing).error().code() == vkeel::ErrorCode::invalid_argument);
    const test::SubmitHooks full{rig.gpu, [] { return VK_ERROR_OUT_OF_DEVICE_MEMORY; }};
    CHECK(run_once(rig.gpu, rig.gpu.graphics, nothing).error().code() == vkeel::ErrorCode::out_of_memory);
  }

  TEST_CASE("validation objects when the barrier is left out, or names the wrong stage or range") {
    test::on_every_path([](test::Rig& rig) {
      rig.log.expect(hazard);
      const auto objects = [&](const std::function<void(vk::CommandBuffer, vk::Buffer)>& between) {
        const int before = rig.log.count(hazard);
        write_then_read(rig, between);
        return rig.log.count(hazard) > before;
      };
      CHECK(objects([](auto, auto) {}));
      CHECK(objects([&](auto commands, auto buffer) {
        vkeel::pipeline_barrier(rig.gpu, commands, vkeel::buffer_barrier(buffer, use::transfer_write, use::indirect));
      }));
      CHECK(objects([&](auto commands, auto buffer) {
        vkeel::pipeline_barrier(rig.gpu, commands,
                                vkeel::buffer_barrier(buffer, use::transfer_write, use::transfer_read).setSize(4));
      }));
    });
  }

  TEST_CASE("an event orders a write before a read") {
    test::on_every_path([](test::Rig& rig) {
      const auto event = must(vkeel::Event::create(rig.gpu, {vk::EventCreateFlagBits::eDeviceOnly}));
      CHECK(write_then_read(rig, [&](auto commands, auto buffer) {
              const auto written = vkeel::buffer_barrier(buffer, use::transfer_write, use::transfer_read);
              event.record_set(commands, {.buffers = written});
              event.record_wait(commands, {.buffers = written});
            }) == 7);
    });
  }

  TEST_CASE("semaphores order one submit after another, and validation objects without them") {
    test::on_every_path([](test::Rig& rig) {
      const auto across = [&](vkeel::detail::List<vkeel::SemaphoreUse> semaphores) {
        const test::Buffer from = rig.buffer();
        const test::Buffer to = rig.buffer();
        const auto write = rig.record([&](vk::CommandBuffer commands) { rig.fill(commands, from, 8); });
        const auto read = rig.record([&](vk::CommandBuffer commands) { rig.copy(commands, from, to); });
        must(vkeel::submit(rig.gpu, rig.gpu.graphics, {.commands = write, .signals = semaphores}));
        rig.run({.commands = read, .waits = semaphores});
        return to.words.back();
      };
      // More than fit on the stack.
      std::vector<vkeel::Semaphore> owners;
      std::vector<vkeel::SemaphoreUse> many;
      many.reserve(40);
      for (int i = 0; i < 40; ++i) {
        many.push_back({owners.emplace_back(must(vkeel::Semaphore::create(rig.gpu))).handle(), Stage::eAllTransfer});
      }
      CHECK(across(many.front()) == 8);
      CHECK(across(many) == 8);
      if (const auto timeline = vkeel::Timeline::create(rig.gpu)) {
        CHECK(across({many.front(), {timeline->handle(), Stage::eAllCommands, 6}}) == 8);
        CHECK(must(timeline->value()) == 6);
      }
      CHECK(rig.log.count(hazard) == 0);
      // Only on recent layers. After it has reported a hazard across submits, 1.3.239 sometimes crashes.
      if (rig.gpu.enabled.has_extension("VK_EXT_layer_settings")) {
        rig.log.expect(hazard);
        across({});
      }
    });
  }

  TEST_CASE("a submit may wait at no stage, or at one that Vulkan 1.0 has no name for") {
    test::on_every_path([](test::Rig& rig) {
      const auto semaphore = must(vkeel::Semaphore::create(rig.gpu));
      for (const Stage stage : {Stage::eNone, Stage::eBlit, Stage::ePreRasterizationShaders}) {
        must(vkeel::submit(rig.gpu, rig.gpu.graphics, {.signals = {{semaphore.handle()}}}));
        rig.run({.waits = {{semaphore.handle(), stage}}});
      }
      CHECK(rig.log.count("VUID") == 0);
    });
  }

  TEST_CASE("an image keeps its contents through every layout, named or left to the aspect") {
    test::on_every_path([](test::Rig& rig) {
      using enum vk::ImageUsageFlagBits;
      const test::Image image = rig.image(vk::Format::eR32Uint, {8, 8}, eColorAttachment | eSampled | eStorage);
      const test::Buffer pixels = rig.buffer();
      const vkeel::Use attachment{use::color_attachment.stages, use::color_attachment.access,
                                  vk::ImageLayout::eAttachmentOptimal};
      const vkeel::Use read_only{Stage::ePreRasterizationShaders, Access::eShaderSampledRead,
                                 vk::ImageLayout::eReadOnlyOptimal};
      rig.run({.commands = rig.record([&](vk::CommandBuffer commands) {
        vkeel::Use now = use::nothing;
        const auto change_to = [&](const vkeel::Use& next) {
          vkeel::pipeline_barrier(rig.gpu, commands,
                                  vkeel::image_barrier(*image.handle, std::exchange(now, next), next));
        };
        change_to(use::transfer_write);
        commands.clearColorImage(*image.handle, now.layout, vk::ClearColorValue{std::array{11U, 0U, 0U, 0U}},
                                 vkeel::whole_image(), rig.table);
        for (const vkeel::Use& next : {use::compute_storage, use::compute_sampled, use::color_attachment, read_only,
                                       attachment, use::fragment_sampled, use::transfer_read}) {
          change_to(next);
        }
        rig.read_back(commands, image, {8, 8}, pixels);
      })});
      CHECK(pixels.words.back() == 11);
    });
  }

  TEST_CASE("a barrier between equal layouts orders work, whatever layout the image is really in") {
    test::on_every_path([](test::Rig& rig) {
      // The 1.3.239 layer checks the layouts even with synchronization2.
      rig.log.allow("VUID-VkImageMemoryBarrier2-oldLayout-01197");
      for (const auto layout : {vk::ImageLayout::eUndefined, vk::ImageLayout::eGeneral}) {
        const test::Image image = rig.image(vk::Format::eR32Uint, {8, 8}, {});
        const test::Buffer pixels = rig.buffer();
        const vkeel::Use write{use::transfer_write.stages, use::transfer_write.access, layout};
        rig.run({.commands = rig.record([&](vk::CommandBuffer commands) {
          const auto barrier = [&](const vkeel::Use& from, const vkeel::Use& to) {
            vkeel::pipeline_barrier(rig.gpu, commands, vkeel::image_barrier(*image.handle, from, to));
          };
          const auto clear = [&](std::uint32_t value) {
            commands.clearColorImage(*image.handle, use::transfer_write.layout,
                                     vk::ClearColorValue{std::array{value, 0U, 0U, 0U}}, vkeel::whole_image(),
                                     rig.table);
          };
          barrier(use::nothing, use::transfer_write);
          clear(1);
          barrier(write, write);
          clear(2);
          barrier(use::transfer_write, use::transfer_read);
          rig.read_back(commands, image, {8, 8}, pixels);
        })});
        CHECK(pixels.words.back() == 2);
      }
    });
  }

  TEST_CASE("validation accepts barriers between all the common uses, the split stages and the depth layouts") {
    test::on_every_path([](test::Rig& rig) {
      using enum vk::ImageUsageFlagBits;
      const test::Image depth = rig.image(vk::Format::eD16Unorm, {8, 8}, eDepthStencilAttachment | eSampled);
      const std::vector<vkeel::Use> uses{use::nothing,
                                         use::host_read,
                                         use::host_write,
                                         use::transfer_read,
                                         use::transfer_write,
                                         use::indirect,
                                         use::vertex_input,
                                         use::graphics_uniform,
                                         use::fragment_sampled,
                                         use::compute_sampled,
                                         use::compute_storage,
                                         use::color_attachment,
                                         use::depth_attachment,
                                         use::present,
                                         {Stage::eCopy | Stage::eBlit, Access::eTransferRead},
                                         {Stage::eResolve | Stage::eClear, Access::eTransferWrite},
                                         {Stage::eIndexInput, Access::eIndexRead},
                                         {Stage::eVertexAttributeInput, Access::eVertexAttributeRead},
                                         {Stage::ePreRasterizationShaders, Access::eShaderStorageWrite}};
      rig.run({.commands = rig.record([&](vk::CommandBuffer commands) {
        for (const vkeel::Use& from : uses) {
          for (const vkeel::Use& to : uses) vkeel::pipeline_barrier(rig.gpu, commands, vkeel::memory_barrier(from, to));
        }
        vkeel::Use now = use::nothing;
        for (const auto layout :
             {vk::ImageLayout::eAttachmentOptimal, vk::ImageLayout::eReadOnlyOptimal, use::depth_attachment.layout}) {
          const vkeel::Use next{use::depth_attachment.stages, Access::eDepthStencilAttachmentRead, layout};
          vkeel::pipeline_barrier(rig.gpu, commands,
                                  vkeel::image_barrier(*depth.handle, std::exchange(now, next), next,
                                                       vkeel::whole_image(vk::ImageAspectFlagBits::eDepth)));
        }
      })});
      CHECK(rig.log.count("VUID") == 0);
    });
  }

  TEST_CASE("translation keeps queue families, ranges, flags and pNext, and joins the stages of all barriers") {
    const test::Rig rig{{.builtins = {.synchronization2 = false}}};
    const VkBaseInStructure marker{};
    const vk::ImageSubresourceRange range{vk::ImageAspectFlagBits::eColor, 1, 2, 3, 4};
    int calls = 0;
    const test::Hook<&vkeel::Dispatcher::vkCmdPipelineBarrier> look{
        rig.gpu, [&](auto, auto, auto source, auto destination, auto flags, auto globals, auto, auto, auto buffer, auto,
                     auto image) {
          ++calls;
          CHECK(source == (VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT));
          CHECK(destination == (VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT));
          CHECK(flags == VK_DEPENDENCY_BY_REGION_BIT);
          REQUIRE(globals == 0);
          CHECK(std::pair{buffer->srcQueueFamilyIndex, buffer->dstQueueFamilyIndex} == std::pair{1U, 2U});
          CHECK(std::pair{image->srcQueueFamilyIndex, image->dstQueueFamilyIndex} == std::pair{2U, 0U});
          CHECK(vk::ImageSubresourceRange{image->subresourceRange} == range);
          CHECK(image->pNext == &marker);
        }};
    vkeel::pipeline_barrier(rig.gpu, {},
                            {.buffers = vkeel::buffer_barrier({}, use::transfer_write, use::indirect)
                                            .setSrcQueueFamilyIndex(1)
                                            .setDstQueueFamilyIndex(2),
                             .images = vkeel::image_barrier({}, use::compute_storage, use::compute_storage, range)
                                           .setSrcQueueFamilyIndex(2)
                                           .setDstQueueFamilyIndex(0)
                                           .setPNext(&marker),
                             .flags = vk::DependencyFlagBits::eByRegion});
    CHECK(calls == 1);
  }
}

}  // namespace
}  // namespace ordering
