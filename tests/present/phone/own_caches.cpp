#include "rig.hpp"

namespace own_caches_tests {
namespace {

TEST_CASE("a loop reports each swapchain once before it goes, when the GPU is idle and no later one exists") {
  std::vector<std::uint64_t> generations;
  const vkeel::FrameLoop* loop = nullptr;
  const auto on_destroy = [&](const vkeel::SwapchainInfo& info) {
    CHECK(loop->progress().completed() == loop->progress().submitted());
    CHECK(test::tally("swapchains") == static_cast<int>(info.generation));
    generations.push_back(info.generation);
  };
  test::PhoneRig rig{33, "", {.swapchain = {.on_destroy = on_destroy}}};
  loop = &rig.loop;
  rig.draw(3);
  CHECK(generations.empty());
  test::phone("rotate 90");
  rig.draw(12);
  CHECK(generations == std::vector<std::uint64_t>{1});
  rig.loop.detach();
  CHECK(generations == std::vector<std::uint64_t>{1, 2});
}

}  // namespace
}  // namespace own_caches_tests
