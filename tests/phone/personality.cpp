// What each API level offers.
#include <algorithm>
#include <set>
#include <vkeel/platform/detail/dynamic_library.hpp>

#include "client.hpp"

namespace phone_tests {
namespace {

/// Those of window systems, in order, with spaces between.
std::string window_system(const std::vector<VkExtensionProperties>& extensions) {
  std::set<std::string> names;
  for (const VkExtensionProperties& each : extensions) {
    const std::string name = each.extensionName;
    for (const char* part : {"surface", "swapchain", "_present", "display"}) {
      if (name.find(part) != std::string::npos) names.insert(name.substr(3));
    }
  }
  std::string all;
  for (const std::string& name : names) all += (all.empty() ? "" : " ") + name;
  return all;
}

/// The result of asking for an instance, with nothing negotiated.
VkResult try_instance(std::uint32_t version, const char* extension = "VK_KHR_surface") {
  std::string why;
  const vkeel::detail::DynamicLibrary loader{"libvulkan.so.1", why};
  const VkApplicationInfo application{VK_STRUCTURE_TYPE_APPLICATION_INFO, nullptr, nullptr, 0, nullptr, 0, version};
  const VkInstanceCreateInfo info{
      VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application, 0, nullptr, 1, &extension};
  VkInstance instance = nullptr;
  const VkResult result = loader.find<PFN_vkCreateInstance>("vkCreateInstance")(&info, nullptr, &instance);
  if (result == VK_SUCCESS) loader.find<PFN_vkDestroyInstance>("vkDestroyInstance")(instance, nullptr);
  return result;
}

VkResult try_device(const Client& client, const void* features, const char* extension = "VK_KHR_swapchain") {
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
  const VkDeviceCreateInfo info{
      VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, features, 0, 1, &queue, 0, nullptr, 1, &extension, nullptr};
  VkDevice device = nullptr;
  const VkResult result = client.api.vkCreateDevice(client.gpu, &info, nullptr, &device);
  if (result == VK_SUCCESS) client.api.vkDestroyDevice(device, nullptr);
  return result;
}

/// The minor versions of the instance and of the GPU.
std::array<std::uint32_t, 2> minor_versions(const Client& client) {
  std::uint32_t version = 0;
  REQUIRE(client.api.vkEnumerateInstanceVersion(&version) == VK_SUCCESS);
  VkPhysicalDeviceProperties properties{};
  client.api.vkGetPhysicalDeviceProperties(client.gpu, &properties);
  return {VK_API_VERSION_MINOR(version), VK_API_VERSION_MINOR(properties.apiVersion)};
}

TEST_CASE("each API level has its Vulkan version, extensions, capabilities, formats and modes") {
  const std::string surfaces_24 =
      "EXT_headless_surface KHR_android_surface KHR_surface KHR_xcb_surface KHR_xlib_surface";
  const std::string rest_26 =
      "EXT_swapchain_colorspace KHR_android_surface KHR_get_surface_capabilities2 KHR_surface KHR_xcb_surface "
      "KHR_xlib_surface";
  const std::string surfaces_26 = "EXT_headless_surface " + rest_26;
  const std::string surfaces_34 = "EXT_headless_surface EXT_surface_maintenance1 " + rest_26;
  const std::string device_24 = "KHR_swapchain";
  const std::string device_26 = "GOOGLE_display_timing KHR_incremental_present KHR_swapchain";
  const std::string device_34 = "EXT_swapchain_maintenance1 " + device_26;
  struct Row {
    int level;
    std::uint32_t minor, min_images, max_images, transforms, widest, formats, revision;
    std::string instance_extensions, device_extensions;
  };
  const Row rows[] = {
      {24, 0, 2, 3, 0x10F, 4096, 3, 68, surfaces_24, device_24},
      {25, 0, 2, 3, 0x10F, 4096, 3, 68, surfaces_24, device_24},
      {26, 0, 2, 3, 0x10F, 4096, 3, 68, surfaces_26, device_26},
      {27, 0, 2, 3, 0x10F, 4096, 3, 68, surfaces_26, device_26},
      {28, 1, 2, 64, 0x10F, 4096, 3, 68, surfaces_26, device_26},
      {29, 1, 2, 64, 0x10F, 4096, 5, 70, surfaces_26, device_26},
      {30, 1, 2, 64, 0x1FF, 4096, 5, 70, surfaces_26, device_26},
      {31, 1, 2, 64, 0x1FF, 4096, 5, 70, surfaces_26, device_26},
      {32, 1, 2, 64, 0x1FF, 4096, 5, 70, surfaces_26, device_26},
      {33, 3, 3, 64, 0x1FF, 4096, 5, 70, surfaces_26, device_26},
      {34, 3, 2, 64, 0x1FF, 5000, 5, 70, surfaces_34, device_34},
      {35, 3, 3, 64, 0x1FF, 5000, 5, 70, surfaces_34, device_34},
  };
  for (const Row& row : rows) {
    CAPTURE(row.level);
    const Client client{row.level, "resize 5000x160"};
    const vkeel::Dispatcher& api = client.api;
    CHECK(minor_versions(client) == std::array{row.minor, row.minor});
    CHECK(window_system(listed<VkExtensionProperties>(api.vkEnumerateInstanceExtensionProperties, nullptr)) ==
          row.instance_extensions);
    const auto extensions =
        listed<VkExtensionProperties>(api.vkEnumerateDeviceExtensionProperties, client.gpu, nullptr);
    CHECK(window_system(extensions) == row.device_extensions);
    for (const VkExtensionProperties& each : extensions) {
      if (std::string_view{each.extensionName} == "VK_KHR_swapchain") CHECK(each.specVersion == row.revision);
    }

    const VkSurfaceCapabilitiesKHR limits = client.capabilities();
    CHECK(limits.minImageCount == row.min_images);
    CHECK(limits.maxImageCount == row.max_images);
    CHECK(text(limits.currentExtent) == "5000x160");
    CHECK(text(limits.minImageExtent) == "1x1");
    CHECK(text(limits.maxImageExtent) == text({row.widest, 4096}));
    CHECK(limits.maxImageArrayLayers == 1);
    CHECK(limits.supportedTransforms == row.transforms);
    CHECK(limits.supportedCompositeAlpha == VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR);
    CHECK(limits.supportedUsageFlags == 0x9F);

    std::vector wanted{VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R5G6B5_UNORM_PACK16,
                       VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_A2B10G10R10_UNORM_PACK32};
    wanted.resize(row.formats);
    std::vector<VkFormat> ordinary;
    const auto formats =
        listed<VkSurfaceFormatKHR>(api.vkGetPhysicalDeviceSurfaceFormatsKHR, client.gpu, client.surface);
    for (const VkSurfaceFormatKHR& each : formats) {
      if (each.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) ordinary.push_back(each.format);
    }
    CHECK(ordinary == wanted);
    CHECK((formats.size() > ordinary.size()) == (row.level >= 26));
    CHECK(listed<VkPresentModeKHR>(api.vkGetPhysicalDeviceSurfacePresentModesKHR, client.gpu, client.surface) ==
          std::vector{VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_FIFO_KHR});
  }
}

TEST_CASE("a later release has Vulkan 1.4 as far as the loader and the driver do") {
  const auto later = minor_versions(Client{36});
  test::new_phone(36);
  // The loader reads this each time it looks for layers.
  setenv("VKEEL_PHONE_DISABLE", "1", 1);
  const auto bare = vkeel::Context::create({.headless = true});
  std::uint32_t loader = 0;
  const VkResult result = bare ? bare->gpu().dispatch().vkEnumerateInstanceVersion(&loader) : VK_ERROR_UNKNOWN;
  unsetenv("VKEEL_PHONE_DISABLE");
  REQUIRE(result == VK_SUCCESS);
  CHECK(later[0] == std::min(VK_API_VERSION_MINOR(loader), 4U));
  CHECK(later[1] == std::min(VK_API_VERSION_MINOR(bare->gpu().properties.apiVersion), 4U));
}

TEST_CASE("asking for Vulkan 1.1 fails and breaks a rule before API level 28, and asking for too much is fine after") {
  test::new_phone(27);
  CHECK(try_instance(VK_API_VERSION_1_0) == VK_SUCCESS);
  CHECK(broken_rules() == "{}");
  CHECK(try_instance(VK_API_VERSION_1_1) == VK_ERROR_INCOMPATIBLE_DRIVER);
  CHECK(broken_rules() == R"({"version":1})");
  test::new_phone(28);
  CHECK(try_instance(VK_API_VERSION_1_3) == VK_SUCCESS);
  CHECK(broken_rules() == "{}");
}

TEST_CASE("the features of a later Vulkan read as absent, and enabling them fails and breaks a rule") {
  for (const int level : {32, 33}) {
    CAPTURE(level);
    const Client client{level};
    auto features = typed<VkPhysicalDeviceVulkan13Features>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    features.maintenance4 = VK_TRUE;
    CHECK(try_device(client, &features) == (level == 33 ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT));
    CHECK(broken_rules() == (level == 33 ? "{}" : R"({"version":1})"));
    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features, {}};
    client.api.vkGetPhysicalDeviceFeatures2(client.gpu, &all);
    CHECK(features.maintenance4 == (level == 33 ? VK_TRUE : VK_FALSE));
  }
}

TEST_CASE("an extension of a later API level cannot be enabled") {
  test::new_phone(33);
  CHECK(try_instance(VK_API_VERSION_1_0, "VK_EXT_surface_maintenance1") == VK_ERROR_EXTENSION_NOT_PRESENT);
  Client client{25};
  client.log().allow("Loader Message");
  CHECK(try_device(client, nullptr, "VK_KHR_incremental_present") == VK_ERROR_EXTENSION_NOT_PRESENT);
}

TEST_CASE("the number of images follows the API level, the mode and the buffers that the compositor withholds") {
  struct Row {
    int level;
    // With 1 withheld: FIFO of 2, FIFO of 3, MAILBOX of 2, and the minimum after that. With 3 withheld: FIFO of 3, and
    // the minimum.
    std::array<std::size_t, 6> counts;
  };
  const Row rows[] = {{24, {2, 3, 3, 2, 5, 2}}, {28, {2, 3, 3, 2, 5, 2}}, {29, {2, 3, 4, 2, 5, 2}},
                      {30, {2, 3, 4, 2, 5, 2}}, {31, {3, 3, 4, 2, 5, 2}}, {32, {3, 3, 4, 2, 5, 2}},
                      {33, {2, 3, 4, 3, 5, 3}}, {34, {2, 3, 4, 3, 5, 4}}, {35, {3, 3, 4, 4, 5, 5}}};
  for (const Row& row : rows) {
    CAPTURE(row.level);
    Client client{row.level};
    const auto made = [&](VkPresentModeKHR mode, std::uint32_t asked) {
      client.build([&](auto& info) {
        info.presentMode = mode;
        info.minImageCount = asked;
      });
      return client.images().size();
    };
    CHECK(made(VK_PRESENT_MODE_FIFO_KHR, 2) == row.counts[0]);
    CHECK(made(VK_PRESENT_MODE_FIFO_KHR, 3) == row.counts[1]);
    CHECK(made(VK_PRESENT_MODE_MAILBOX_KHR, 2) == row.counts[2]);
    CHECK(client.capabilities().minImageCount == row.counts[3]);
    phone("withhold 3");
    CHECK(made(VK_PRESENT_MODE_FIFO_KHR, 3) == row.counts[4]);
    CHECK(client.capabilities().minImageCount == row.counts[5]);
  }
}

TEST_CASE("by default the phone asks for as many images as most real ones do") {
  for (const auto& [level, images] : {std::pair{33, 3U}, {34, 3U}, {35, 4U}, {37, 4U}}) {
    test::new_phone(level);
    const vkeel::Context context = test::must(vkeel::Context::create({.system = vkeel_phone::system_facts()}));
    const vkeel::Gpu& gpu = context.gpu();
    const auto surface = gpu.instance.createHeadlessSurfaceEXTUnique({}, nullptr, gpu.dispatch());
    CHECK(gpu.physical_device.getSurfaceCapabilitiesKHR(*surface, gpu.dispatch()).minImageCount == images);
  }
}

TEST_CASE("API level 34 needs an image more for MAILBOX, only stretches, and cannot switch modes") {
  const Client client{34};
  const VkSurfacePresentModeEXT mode{VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_EXT, nullptr, VK_PRESENT_MODE_MAILBOX_KHR};
  const VkPhysicalDeviceSurfaceInfo2KHR info{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SURFACE_INFO_2_KHR, &mode,
                                             client.surface};
  auto scaling =
      typed<VkSurfacePresentScalingCapabilitiesEXT>(VK_STRUCTURE_TYPE_SURFACE_PRESENT_SCALING_CAPABILITIES_EXT);
  VkSurfacePresentModeCompatibilityEXT others{VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_COMPATIBILITY_EXT, &scaling, 0,
                                              nullptr};
  VkSurfaceCapabilities2KHR out{VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_2_KHR, &others, {}};
  REQUIRE(client.api.vkGetPhysicalDeviceSurfaceCapabilities2KHR(client.gpu, &info, &out) == VK_SUCCESS);
  CHECK(out.surfaceCapabilities.minImageCount == 3);
  CHECK(scaling.supportedPresentScaling == VK_PRESENT_SCALING_STRETCH_BIT_EXT);
  CHECK(others.presentModeCount == 1);
}

TEST_CASE("the validation layer sits above the phone, and holds a program to Android's limits") {
  Client client{35, "", validated};
  client.log().expect("VUID-VkSwapchainCreateInfoKHR-compositeAlpha-01280");
  VkSwapchainCreateInfoKHR info = client.parameters();
  info.compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR;
  client.create(info);
}

}  // namespace
}  // namespace phone_tests
