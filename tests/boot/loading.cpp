#include <vkeel/core/detail/raw.hpp>
#include <vkeel/core/detail/strings.hpp>
#include "fake_driver.hpp"

namespace loading_tests {
namespace {

using namespace test;
using namespace vkeel;

TEST_CASE("an entry point that lacks a basic function is an error, not a crash") {
  for (const char* name : {"vkEnumerateInstanceExtensionProperties", "vkCreateInstance"}) {
    FakeDriver driver;
    driver.withheld = {name};
    CHECK(refused(Context::create(driver.options()), ErrorCode::no_library).message().ends_with(name));
  }
}

TEST_CASE("a driver without surfaces is not mistaken for no driver") {
  FakeDriver driver;
  driver.extensions.clear();
  auto options = driver.options();
  options.window = driver.window();
  refused(Context::create(options), ErrorCode::missing_extension);
  options.instance.extensions = {"VK_KHR_surface"};
  refused(Context::create(options), ErrorCode::missing_extension);
}

TEST_CASE("an empty list of GPUs and a failure to list them both mean no device") {
  FakeDriver driver;
  auto options = driver.options();
  options.window = driver.window();
  SUBCASE("Android") { driver.gpus.clear(); }
  SUBCASE("desktop") { driver.failing["vkEnumeratePhysicalDevices"] = VK_ERROR_INITIALIZATION_FAILED; }
  CHECK(refused(Context::create(options), ErrorCode::no_device).message() ==
        "Vulkan is installed, but it lists no GPU");
  CHECK(driver.instances == 0);
  CHECK(driver.surface_window == nullptr);
}

TEST_CASE("a failure at any required step is reported and leaves nothing behind") {
  for (const char* step : {"vkEnumerateInstanceVersion", "vkCreateInstance", "vkEnumeratePhysicalDevices",
                           "vkCreateAndroidSurfaceKHR", "vkCreateDevice"}) {
    INFO(std::string{step});
    FakeDriver driver;
    driver.extensions.emplace_back("VK_EXT_debug_utils");
    driver.failing[step] = VK_ERROR_OUT_OF_HOST_MEMORY;
    auto options = driver.options();
    options.window = driver.window();
    options.debug.always_listen = true;
    CHECK(refused(Context::create(options), ErrorCode::out_of_memory).result() == VK_ERROR_OUT_OF_HOST_MEMORY);
  }
}

TEST_CASE("a context keeps the library open after the loader that opened it has gone") {
  const Context context = [] { return must(Context::create({.headless = true, .loader = must(Loader::open())})); }();
  VkPhysicalDeviceProperties properties{};
  context.gpu().dispatch().vkGetPhysicalDeviceProperties(detail::raw(context.gpu().physical_device), &properties);
  CHECK(context.gpu().name() == detail::field_text(properties.deviceName));
}

TEST_CASE("an Android window makes its surface through the entry point that it is given") {
  FakeDriver driver;
  CHECK_FALSE(static_cast<bool>(android_window(nullptr)));
  const SurfaceRequest request{nullptr, FakeDriver::entry(), nullptr};
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  CHECK(driver.window().create_surface(request, &surface) == VK_SUCCESS);
  CHECK(static_cast<void*>(driver.surface_window) == static_cast<void*>(&driver));
  CHECK(surface != VK_NULL_HANDLE);
  CHECK(std::exchange(driver.surfaces, 0) == 1);

  driver.withheld = {"vkCreateAndroidSurfaceKHR"};
  CHECK(driver.window().create_surface(request, &surface) == VK_ERROR_EXTENSION_NOT_PRESENT);
}

}  // namespace
}  // namespace loading_tests
