#include <vkeel/debug/labels.hpp>

#include "fake_driver.hpp"

namespace label_tests {
namespace {

TEST_CASE("without debug utils, or with its functions missing, start-up succeeds and names and labels do nothing") {
  test::FakeDriver driver;
  SUBCASE("debug report alone") { driver.extensions.emplace_back("VK_EXT_debug_report"); }
  SUBCASE("null functions") { driver.extensions.emplace_back("VK_EXT_debug_utils"); }
  SUBCASE("in a layer that is not enabled") { driver.layers["VK_LAYER_KHRONOS_validation"] = {"VK_EXT_debug_utils"}; }
  const vkeel::Context context = test::must(vkeel::Context::create(driver.options()));
  const vkeel::Gpu& gpu = context.gpu();
  CHECK_FALSE(gpu.has_labels);
  CHECK(gpu.enabled.layers.empty());
  set_name(gpu, gpu.graphics.handle, "ours");
  insert_label(gpu, {}, "here");
  const vkeel::Label label{gpu, {}, "commands"};
  const vkeel::QueueLabel queue_label{gpu, gpu.graphics, "queue"};
}

}  // namespace
}  // namespace label_tests
