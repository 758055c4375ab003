// Dear ImGui's current release, as a stand-in. tests/examples/on_phone.py runs the one that is installed.
#include <doctest/doctest.h>

#include <vkeel/extras/imgui.hpp>

namespace imgui_tests {
namespace {

TEST_CASE("draw data is rotated though its obsolete count of lists is 0") {
  ImDrawList list{{{{10, 20}}}, {{{10, 20, 310, 120}}}};
  ImDrawList* lists[] = {&list};
  ImDrawData data{.CmdLists = {1, lists}, .DisplaySize = {2400, 1080}};
  vkeel::turn_draw_data(data, vkeel::Rotation{VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR, VkExtent2D{2400, 1080}});
  CHECK(list.VtxBuffer[0].pos.x == 1060);
  CHECK(list.VtxBuffer[0].pos.y == 10);
  CHECK(list.CmdBuffer[0].ClipRect.x == 960);
}

}  // namespace
}  // namespace imgui_tests
