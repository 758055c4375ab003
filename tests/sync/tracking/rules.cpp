// What random programs do not show: that no barrier is needless, and the rarer ways of listing uses.
#include "spy.hpp"

namespace tracking {
namespace {

vkeel::TrackedImage image_of(std::uint32_t level_count, std::uint32_t layer_count = 1,
                             vk::Format format = vk::Format::eR8G8B8A8Unorm) {
  return {fake_handle<vk::Image>(1), {{}, vk::ImageType::e2D, format, {}, level_count, layer_count}};
}

/// Such as "0+2/0+6", for the levels and the layers of each barrier, with | between calls.
std::string ranges(const std::vector<Call>& calls) {
  std::string text;
  for (const Call& call : calls) {
    for (const Barrier& each : call) {
      const vk::ImageSubresourceRange& r = each.subresourceRange;
      if (!text.empty()) text += &each == call.data() ? " | " : " ";
      text += std::to_string(r.baseMipLevel) + '+' + std::to_string(r.levelCount) + '/' +
              std::to_string(r.baseArrayLayer) + '+' + std::to_string(r.layerCount);
    }
  }
  return text;
}

static_assert([] {
  vkeel::detail::AccessState state{vkeel::detail::buffer_access(use::transfer_write)};
  const vkeel::detail::Access read = vkeel::detail::buffer_access(use::indirect);
  return state.advance(read) && !state.advance(read);
}());

TEST_CASE("each kind of read after a write costs one barrier, and reads that are declared together share one") {
  const Spy spy;
  vkeel::TrackedBuffer buffer{fake_handle<vk::Buffer>(1)};
  CHECK(spy.use({{buffer, use::vertex_input}}).empty());
  CHECK(spy.use({{buffer, use::transfer_write}}).size() == 1);
  for (const std::size_t expected : {1U, 0U}) {
    for (const vkeel::Use& each : {use::indirect, use::compute_read, use::fragment_uniform})
      CHECK(spy.use({{buffer, each}}).size() == expected);
  }
  // Both this stage and this access have been named, but not together.
  CHECK(spy.use({{buffer, {Stage::eFragmentShader, Access::eShaderStorageRead}}}).size() == 1);

  spy.use({{buffer, use::transfer_write}});
  CHECK(spy.use({{buffer, use::indirect}, {buffer, use::graphics_uniform}}).at(0).size() == 1);
  CHECK(spy.use({{buffer, use::fragment_uniform}}).empty());
  CHECK(spy.use({{buffer, use::indirect}}).empty());
}

TEST_CASE("a read and a write that are listed together count as a write, in the general layout") {
  const Spy spy;
  vkeel::TrackedImage image = image_of(2);
  const auto calls = spy.use({{image, use::transfer_read}, {image.level(1), use::transfer_write}});
  REQUIRE(ranges(calls) == "0+1/0+1 1+1/0+1");
  CHECK(calls[0][0].newLayout == Layout::eTransferSrcOptimal);
  CHECK(calls[0][1].newLayout == Layout::eGeneral);
  CHECK(spy.use({{image.level(1), use::compute_read}}).at(0).at(0).srcAccessMask == Access::eTransferWrite);
}

TEST_CASE("a mip chain takes one call for each level, and one state serves the image again afterwards") {
  const Spy spy;
  vkeel::TrackedImage cube = image_of(4, 6);
  CHECK(ranges(spy.use({{cube, use::transfer_write}})) == "0+4/0+6");
  for (std::uint32_t i = 1; i < 4; ++i) {
    const auto calls = spy.use({{cube.level(i - 1), use::transfer_read}, {cube.level(i), use::transfer_write}});
    CHECK(ranges(calls) == std::to_string(i - 1) + "+1/0+6 " + std::to_string(i) + "+1/0+6");
  }
  CHECK(ranges(spy.use({{cube, use::fragment_sampled}})) == "0+3/0+6 3+1/0+6");
  CHECK(vkeel::detail::BarrierBatch::allows({{cube, use::fragment_sampled}}));
  CHECK(ranges(spy.use({{cube.layer(2, 3).level(1, VK_REMAINING_MIP_LEVELS), use::compute_write}})) == "1+3/2+3");
}

TEST_CASE("parts are counted from the tracked range, and more barriers than one call holds are all recorded") {
  const Spy spy;
  vkeel::TrackedImage atlas{fake_handle<vk::Image>(1),
                            {vk::ImageAspectFlagBits::eColor, 2, VK_REMAINING_MIP_LEVELS, 10, 100}};
  const vk::ImageSubresourceRange first = spy.use({{atlas.layer(1), use::transfer_write}}).at(0).at(0).subresourceRange;
  CHECK(first == vk::ImageSubresourceRange{vk::ImageAspectFlagBits::eColor, 2, VK_REMAINING_MIP_LEVELS, 11, 1});
  for (std::uint32_t layer = 3; layer < 100; layer += 2) spy.use({{atlas.layer(layer), use::transfer_write}});
  std::size_t barriers = 0;
  for (const Call& call : spy.use({{atlas, use::fragment_sampled}})) barriers += call.size();
  CHECK(barriers == 100);
}

TEST_CASE("a discarded image still waits for its last use, and its aspects come from its format") {
  const Spy spy;
  using Aspect = vk::ImageAspectFlagBits;
  for (const auto& [format, aspects] : {std::pair{vk::Format::eD24UnormS8Uint, Aspect::eDepth | Aspect::eStencil},
                                        {vk::Format::eD32Sfloat, Aspect::eDepth},
                                        {vk::Format::eS8Uint, Aspect::eStencil}}) {
    vkeel::TrackedImage depth = image_of(1, 1, format);
    spy.use({{depth, use::depth_attachment}});
    const Barrier barrier = spy.use({{depth.discard(), use::depth_attachment}}).at(0).at(0);
    CHECK(barrier.oldLayout == Layout::eUndefined);
    CHECK(barrier.srcAccessMask == Access::eDepthStencilAttachmentWrite);
    CHECK(barrier.subresourceRange.aspectMask == aspects);
  }
}

TEST_CASE("the host is never waited for, and does not hide the GPU's last write") {
  const Spy spy;
  vkeel::TrackedBuffer buffer{fake_handle<vk::Buffer>(1)};
  CHECK(spy.use({{buffer, use::host_write}}).empty());
  CHECK(spy.use({{buffer, use::compute_storage}}).empty());
  CHECK(spy.use({{buffer, use::host_read}}).size() == 1);
  const Barrier barrier = spy.use({{buffer, use::transfer_write}}).at(0).at(0);
  CHECK(barrier.srcStageMask == Stage::eComputeShader);
  CHECK(barrier.srcAccessMask == Access::eShaderStorageWrite);
}

TEST_CASE("an acquire repeats the release's layouts, whatever comes next") {
  const Spy spy;
  const vkeel::Queue queues[] = {{{}, 0}, {{}, 1}, {{}, 2}};
  vkeel::TrackedImage image = image_of(1);
  release_ownership(spy.device, {}, queues[1], queues[0], {{image, use::transfer_write}});
  CHECK(Spy::calls.empty());  // It has no contents.
  spy.use({{image, use::transfer_write}});
  release_ownership(spy.device, {}, queues[0], queues[1], {{image, use::fragment_sampled}});
  Spy::calls.clear();
  SUBCASE("another layout") { vkeel::use_as(spy.device, {}, image.discard(), use::compute_read); }
  SUBCASE("another release") { release_ownership(spy.device, {}, queues[1], queues[2], {{image, use::compute_read}}); }
  REQUIRE(ranges(Spy::calls) == "0+1/0+1 | 0+1/0+1");
  const Barrier& acquire = Spy::calls[0][0];
  const Barrier& next = Spy::calls[1][0];
  CHECK(acquire.dstQueueFamilyIndex == 1);
  CHECK(acquire.oldLayout == Layout::eTransferDstOptimal);
  CHECK(acquire.newLayout == Layout::eShaderReadOnlyOptimal);
  CHECK(next.srcStageMask == acquire.dstStageMask);
  CHECK(next.oldLayout == acquire.newLayout);
  CHECK(next.newLayout == Layout::eGeneral);
}

TEST_CASE(
    "without synchronization2, a batch is split only if vertex or compute work would wait for fragments unasked") {
  const Spy spy{false};
  const auto calls_for = [&](const vkeel::Use& from, const vkeel::Use& to, const vkeel::Use& other_to) {
    Spy::calls.clear();
    vkeel::pipeline_barrier(spy.device, {},
                            {.memory = {memory_barrier(use::color_attachment, other_to), memory_barrier(from, to)}});
    return Spy::calls.size();
  };
  REQUIRE(calls_for(use::compute_write, use::vertex_input, use::fragment_sampled) == 2);
  CHECK(Spy::calls[0].at(0).srcStageMask == Stage::eComputeShader);
  CHECK(Spy::calls[0].at(0).dstStageMask == Stage::eVertexInput);
  CHECK(Spy::calls[1].at(0).srcStageMask == Stage::eColorAttachmentOutput);
  CHECK(Spy::calls[1].at(0).dstStageMask == Stage::eFragmentShader);
  CHECK(calls_for(use::transfer_write, use::compute_read, use::fragment_sampled) == 2);
  CHECK(calls_for(use::transfer_write, use::vertex_input, use::compute_sampled) == 2);
  CHECK(calls_for(use::transfer_write, use::vertex_input, use::vertex_sampled) == 1);
  CHECK(calls_for(use::transfer_write, use::fragment_uniform, use::fragment_sampled) == 1);
  CHECK(calls_for(use::depth_attachment, use::compute_sampled, use::fragment_sampled) == 1);
}

}  // namespace
}  // namespace tracking
