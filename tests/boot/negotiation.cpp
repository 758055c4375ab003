#include "fake_driver.hpp"

namespace negotiation_tests {
namespace {

using namespace test;
using namespace vkeel;

TEST_CASE("a loader with no vkEnumerateInstanceVersion is asked for 1.0, and a higher minimum names both versions") {
  FakeDriver driver;
  driver.loader_version.reset();
  auto options = driver.options();
  CHECK(must(Context::create(options)).gpu().api_version == Version{1, 0});
  CHECK(driver.instance.version == Version{1, 0});

  options.requirements.min_version = {1, 1};
  CHECK(refused(Context::create(options), ErrorCode::version_too_low).message() ==
        "instance version too low: Vulkan 1.1 is needed, but the Vulkan loader is 1.0");
}

TEST_CASE("a 1.2.189 instance over a 1.1 device gives 1.1, and keeps the instance's version apart") {
  FakeDriver driver;
  driver.loader_version = {1, 2, 189};
  driver.gpus = {{.version = {1, 1, 128}}};
  const Context context = must(Context::create(driver.options()));
  CHECK(context.gpu().api_version == Version{1, 1});
  CHECK(context.gpu().instance_version == Version{1, 2});
}

TEST_CASE("the usable version is never above the request") {
  FakeDriver driver;
  auto options = driver.options();
  options.max_version = {1, 1};
  CHECK(must(Context::create(options)).gpu().api_version == Version{1, 1});
  CHECK(driver.instance.version == Version{1, 1});
}

TEST_CASE("a minimum of 1.3 with no highest version makes a 1.3 instance") {
  FakeDriver driver;
  must(Context::create({.requirements = {.min_version = {1, 3}}, .loader = FakeDriver::entry()}));
  CHECK(driver.instance.version == Version{1, 3});
}

TEST_CASE("the version is held to what the headers can call") {
  FakeDriver driver;
  driver.loader_version = driver.gpus[0].version = {1, 9};
  auto options = driver.options();
  options.max_version = {1, 9};
  CHECK(must(Context::create(options)).gpu().api_version == detail::header_version.without_patch());
  CHECK(driver.instance.version == detail::header_version.without_patch());
  options.requirements.min_version = {1, 9};
  CHECK(refused(Context::create(options), ErrorCode::version_too_low)
            .message()
            .ends_with("headers " + to_string(detail::header_version)));
}

TEST_CASE("Android's API level caps the instance, and a 1.2 device counts as 1.1") {
  FakeDriver driver;
  driver.gpus[0].version = {1, 2, 170};
  auto options = driver.options();
  options.system.android_api_level = 28;
  CHECK(must(Instance::create(options)).version() == Version{1, 0});
  options.system.android_api_level = 33;
  CHECK(must(Context::create(options)).gpu().api_version == Version{1, 1});

  options.requirements.min_version = {1, 2};
  CHECK(refused(Context::create(options), ErrorCode::no_suitable_device)
            .message()
            .ends_with("lacks Vulkan 1.2 (has 1.2.170, of which the system supports 1.1)"));
  options.system.android_api_level = 31;
  CHECK(refused(Context::create(options), ErrorCode::version_too_low).message() ==
        "instance version too low: Vulkan 1.2 is needed, but Android API level 31 gives 1.1 (loader 1.3, application "
        "up to 1.3)");
}

TEST_CASE("the patch number of a minimum is compared with the device's") {
  FakeDriver driver;
  driver.gpus = {{.name = "old", .version = {1, 1, 87}}, {.name = "new", .version = {1, 1, 128}}};
  auto options = driver.options();
  options.requirements.min_version = {1, 1, 128};
  CHECK(must(Context::create(options)).gpu().name() == "new");
}

TEST_CASE("a highest version below the minimum is the caller's mistake") {
  FakeDriver driver;
  auto options = driver.options();
  options.requirements.min_version = {1, 2};
  options.max_version = {1, 1};
  refused(Context::create(options), ErrorCode::invalid_argument);
  options.requirements.min_version = options.max_version = {};
  refused(Context::create(options), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace negotiation_tests
