#include "fake_driver.hpp"

namespace instance_tests {
namespace {

using namespace test;
using namespace vkeel;

TEST_CASE("the application's names, versions and chain reach the driver") {
  FakeDriver driver;
  const vk::ValidationFlagsEXT extra;
  must(Instance::create({.app_name = "Tunnel",
                         .app_version = 3,
                         .engine_name = "Mole",
                         .engine_version = 9,
                         .instance = {.next = &extra},
                         .loader = FakeDriver::entry()}));
  CHECK(driver.instance.application == "Tunnel 3, Mole 9");
  CHECK(driver.instance.chain == std::vector<std::uint32_t>{VK_STRUCTURE_TYPE_VALIDATION_FLAGS_EXT});
}

TEST_CASE("optional layers and instance extensions are enabled where they exist, and recorded") {
  FakeDriver driver;
  driver.layers = {{"A", {"VK_EXT_of_a"}}, {"B", {}}, {"C", {"VK_EXT_of_c"}}};
  auto options = driver.options();
  options.instance = {.extensions = {"VK_EXT_of_a"},
                      .optional_extensions = {"VK_EXT_of_c", "VK_EXT_of_a"},
                      .layers = {"B"},
                      .optional_layers = {"absent", "A", "B"}};
  const Enabled enabled = must(Context::create(options)).gpu().enabled;
  CHECK(driver.instance.layers == Names{"B", "A"});
  CHECK(enabled.layers == driver.instance.layers);
  CHECK(enabled.instance_extensions == driver.instance.extensions);
  CHECK(enabled.has_extension("VK_EXT_of_a"));
  CHECK(enabled.has_extension("VK_KHR_android_surface"));
  CHECK_FALSE(enabled.has_extension("VK_EXT_of_c"));
}

TEST_CASE("every missing layer and instance extension is named") {
  FakeDriver driver;
  driver.layers = {{"A", {}}};
  auto options = driver.options();
  options.instance.extensions = {"VK_EXT_one", "VK_KHR_surface", "VK_EXT_two"};
  CHECK(refused(Instance::create(options), ErrorCode::missing_extension).message() ==
        "required instance extensions are not offered: VK_EXT_one, VK_EXT_two");
  options.instance.layers = {"X", "A"};
  options.validation = Validation::required;
  CHECK(refused(Instance::create(options), ErrorCode::missing_layer).message() ==
        "required layers are not installed: VK_LAYER_KHRONOS_validation, X (installed: A)");
}

TEST_CASE("a portability driver is listed, and gets its subset extension and the features it has") {
  FakeDriver driver;
  const detail::Feature events{1000163000, 1};
  driver.extensions.emplace_back("VK_KHR_portability_enumeration");
  driver.gpus[0].extensions.emplace_back("VK_KHR_portability_subset");
  driver.gpus[0].features = {events};
  auto options = driver.options();
  CHECK(must(Context::create(options)).gpu().enabled.has_feature(events));
  CHECK(driver.instance.flags == VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR);
  CHECK(driver.device.extensions == Names{"VK_KHR_swapchain", "VK_KHR_portability_subset"});
  CHECK(driver.device.features == std::vector<Stated>{{1000163000, 1}});

  driver.gpus[0].features = {};
  CHECK(must(Context::create(options)).gpu().enabled.has_extension("VK_KHR_portability_subset"));

  options.instance.portability = false;
  CHECK_FALSE(must(Instance::create(options)).enabled().has_extension("VK_KHR_portability_enumeration"));
  CHECK(driver.instance.flags == 0);
}

}  // namespace
}  // namespace instance_tests
