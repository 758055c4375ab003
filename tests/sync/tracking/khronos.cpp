// The cases of the Vulkan Guide's chapter "Synchronization Examples" that have a dependency to write, with its masks.
#include "spy.hpp"

namespace tracking::khronos {
namespace {

using vkeel::Use;

struct Masks {
  Stages source;
  vk::AccessFlags2 source_access;
  Stages destination;
  vk::AccessFlags2 destination_access;
};

/// Its stages are the same, and its accesses are no wider. It names an access wherever the example does.
void compare(const Barrier& ours, const Masks& theirs) {
  // As a destination this stage means none.
  const Stages destination = ours.dstStageMask & ~Stages{Stage::eBottomOfPipe};
  CHECK(to_string(ours.srcStageMask) == to_string(theirs.source));
  CHECK(to_string(destination) == to_string(theirs.destination));
  for (const auto& [mine, given] : {std::pair{ours.srcAccessMask, theirs.source_access},
                                    std::pair{ours.dstAccessMask, theirs.destination_access}}) {
    CHECK(to_string(mine & ~spelt_out(given)) == to_string(vk::AccessFlags2{}));
    CHECK(static_cast<bool>(mine) == static_cast<bool>(given));
  }
}

Barrier only(const std::vector<Call>& calls) {
  REQUIRE(calls.size() == 1);
  REQUIRE(calls[0].size() == 1);
  return calls[0][0];
}

constexpr Stage compute = Stage::eComputeShader;
constexpr Stage fragment = Stage::eFragmentShader;
constexpr Stage color = Stage::eColorAttachmentOutput;
constexpr Stage transfer = Stage::eAllTransfer;
constexpr Stages tests = Stage::eEarlyFragmentTests | Stage::eLateFragmentTests;
constexpr Access reads = Access::eShaderRead;
constexpr Access writes = Access::eShaderWrite;
constexpr Access color_writes = Access::eColorAttachmentWrite;
constexpr Access depth_writes = Access::eDepthStencilAttachmentWrite;
constexpr vk::AccessFlags2 anything = Access::eMemoryRead | Access::eMemoryWrite;

struct Example {
  const char* name;
  enum : unsigned char { buffer, image, subpasses, passes } of;
  Use first;
  Use second;
  Masks masks;
};

// clang-format off
constexpr Example examples[] = {
    {"storage buffer, written then read", Example::buffer, use::compute_write, use::compute_read, {compute, writes, compute, reads}},
    {"storage buffer, read then written", Example::buffer, use::compute_read, use::compute_write, {compute, {}, compute, {}}},
    {"storage image, written then read", Example::image, use::compute_write, use::compute_read, {compute, writes, compute, reads}},
    {"index buffer", Example::buffer, use::compute_write, use::index_buffer, {compute, writes, Stage::eIndexInput, Access::eMemoryRead}},
    {"index and uniform buffer", Example::buffer, use::compute_write, use::index_buffer | use::compute_uniform,
     {compute, writes, Stage::eIndexInput | compute, Access::eIndexRead | Access::eUniformRead}},
    {"indirect buffer", Example::buffer, use::compute_write, use::indirect, {compute, writes, Stage::eDrawIndirect, Access::eMemoryRead}},
    {"storage image, then sampled", Example::image, use::compute_write, use::fragment_sampled, {compute, writes, fragment, reads}},
    {"indirect and uniform buffer", Example::buffer, use::compute_write, use::indirect | use::fragment_uniform,
     {compute, writes, Stage::eDrawIndirect | fragment, Access::eIndirectCommandRead | Access::eUniformRead}},
    {"colour, sampled by compute", Example::image, use::color_attachment, use::compute_sampled, {color, color_writes, compute, reads}},
    {"depth, sampled by compute", Example::image, use::depth_attachment, use::compute_sampled, {tests, depth_writes, compute, reads}},
    {"depth as input", Example::subpasses, use::depth_attachment, use::input_attachment, {tests, depth_writes, fragment, Access::eInputAttachmentRead}},
    {"shadow map", Example::image, use::depth_attachment, use::fragment_sampled, {tests, depth_writes, fragment, reads}},
    {"colour as input", Example::subpasses, use::color_attachment, use::input_attachment, {color, color_writes, fragment, Access::eInputAttachmentRead}},
    {"colour, sampled by fragments", Example::image, use::color_attachment, use::fragment_sampled, {color, color_writes, fragment, reads}},
    {"colour, sampled by vertices", Example::image, use::color_attachment, use::vertex_sampled, {color, color_writes, Stage::eVertexShader, reads}},
    {"sampled, then drawn to", Example::image, use::fragment_sampled, use::color_write, {fragment, {}, color, color_writes}},
    {"depth, used again", Example::passes, use::depth_store, use::depth_load,
     {Stage::eLateFragmentTests, depth_writes, Stage::eEarlyFragmentTests, depth_writes | Access::eDepthStencilAttachmentRead}},
    {"read-back", Example::buffer, use::compute_write, use::host_read, {compute, writes, Stage::eHost, Access::eHostRead}},
    {"swapchain image on one queue", Example::passes, use::acquired, use::color_write, {color, {}, color, color_writes}},
    {"full barrier", Example::buffer, use::everything, use::everything, {Stage::eAllCommands, anything, Stage::eAllCommands, anything}},
};
// clang-format on

TEST_CASE("the 20 examples with one dependency get masks no wider than Khronos's") {
  static_assert(std::size(examples) == 20);
  const Spy spy;
  for (const Example& example : examples) {
    INFO(std::string{example.name});
    if (example.of >= Example::subpasses) {
      const bool is_inside = example.of == Example::subpasses;
      const auto dependency = is_inside ? subpass_dependency(example.first, example.second, 0, 1)
                                        : subpass_dependency(example.first, example.second);
      compare(as_barrier(dependency), example.masks);
      CHECK(static_cast<bool>(dependency.dependencyFlags & vk::DependencyFlagBits::eByRegion) == is_inside);
      continue;
    }
    vkeel::TrackedBuffer buffer{fake_handle<vk::Buffer>(1)};
    vkeel::TrackedImage image{fake_handle<vk::Image>(2)};
    const auto next = [&](const Use& use) {
      return example.of == Example::image ? spy.use({{image, use}}) : spy.use({{buffer, use}});
    };
    next(example.first);
    const Barrier barrier = only(next(example.second));
    compare(barrier, example.masks);
    if (example.of == Example::image) CHECK(barrier.oldLayout == example.first.layout);
    if (example.of == Example::image) CHECK(barrier.newLayout == example.second.layout);
  }
}

TEST_CASE("the 2 examples with two writers and one reader take one call") {
  const Spy spy;
  for (const bool is_one_buffer : {true, false}) {
    vkeel::TrackedBuffer first{fake_handle<vk::Buffer>(1), 0, 64};
    vkeel::TrackedBuffer second{fake_handle<vk::Buffer>(is_one_buffer ? 1 : 2), is_one_buffer ? 64U : 0U};
    CHECK(spy.use({{first, use::compute_write}}).empty());
    CHECK(spy.use({{second, use::compute_write}}).empty());
    const std::vector<Call> calls = spy.use({{first, use::compute_read}, {second, use::compute_read}});
    REQUIRE(calls.size() == 1);
    CHECK(calls[0].size() == 2);
    for (const Barrier& each : calls[0]) compare(each, {compute, writes, compute, reads});
  }
}

TEST_CASE("the 3 examples with two queues get a release and an acquire, or one barrier on one family") {
  const Spy spy;
  const vkeel::Queue from{{}, 1};
  for (const vkeel::Queue& to : {vkeel::Queue{{}, 0}, from}) {
    const auto hand_over = [&](const vkeel::ResourceUse& next, const Masks& both) {
      Spy::calls.clear();
      vkeel::release_ownership(spy.device, {}, from, to, next);
      if (to.family == from.family) {
        CHECK(Spy::calls.empty());
        return compare(only(spy.use(next)), both);
      }
      const Barrier release = only(Spy::calls);
      const Barrier acquire = only(spy.use(next));
      compare(release, {both.source, both.source_access, {}, {}});
      compare(acquire, {{}, {}, both.destination, both.destination_access});
      for (const Barrier& half : {release, acquire}) {
        CHECK(std::tie(half.srcQueueFamilyIndex, half.dstQueueFamilyIndex) == std::tie(from.family, to.family));
        CHECK(std::tie(half.oldLayout, half.newLayout) == std::tie(release.oldLayout, release.newLayout));
      }
    };
    vkeel::TrackedBuffer vertices{fake_handle<vk::Buffer>(1)};
    spy.use({{vertices, use::transfer_write}});
    hand_over({vertices, use::vertex_buffer},
              {transfer, Access::eMemoryWrite, Stage::eVertexAttributeInput, Access::eMemoryRead});

    vkeel::TrackedImage texture{fake_handle<vk::Image>(2)};
    compare(only(spy.use({{texture, use::transfer_write}})), {{}, {}, transfer, Access::eMemoryWrite});
    hand_over({texture, use::fragment_sampled}, {transfer, Access::eTransferWrite, fragment, reads});

    vkeel::TrackedImage presented{fake_handle<vk::Image>(3)};
    presented.assume(use::acquired);
    compare(only(spy.use({{presented, use::color_write}})), {color, {}, color, color_writes});
    hand_over({presented, use::present}, {color, color_writes, {}, {}});
  }
}

}  // namespace
}  // namespace tracking::khronos
