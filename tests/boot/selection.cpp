#include "fake_driver.hpp"

namespace selection_tests {
namespace {

using namespace test;
using namespace vkeel;

constexpr auto software = VK_PHYSICAL_DEVICE_TYPE_CPU;
constexpr auto integrated = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
constexpr auto discrete = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;

Names ranking(const ContextOptions& options) {
  Names names;
  for (const Candidate& gpu : must(rank_devices(must(Instance::create(options)), options))) {
    if (gpu.suitable()) names.push_back(gpu.name);
  }
  return names;
}

TEST_CASE("GPUs are ranked by type, software last, and equals keep the driver's order") {
  FakeDriver driver;
  driver.gpus = {{"llvmpipe", software}, {"Intel", integrated}};
  CHECK(must(Context::create(driver.options())).gpu().name() == "Intel");
  driver.gpus = {{"Adreno", integrated}, {"Direct3D12 Adreno", integrated}, {"Basic Render", software}};
  CHECK(ranking(driver.options()) == Names{"Adreno", "Direct3D12 Adreno", "Basic Render"});
  driver.gpus = {{"cpu", software},
                 {"other", VK_PHYSICAL_DEVICE_TYPE_OTHER},
                 {"virtual", VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU},
                 {"Intel", integrated},
                 {"GeForce", discrete}};
  CHECK(ranking(driver.options()) == Names{"GeForce", "Intel", "virtual", "other", "cpu"});
}

TEST_CASE("the choice of GPU can be overridden by name, index, type or score") {
  FakeDriver driver;
  driver.gpus = {{"llvmpipe", software}, {"Intel UHD", integrated}, {"GeForce", discrete}};
  const auto with = [&](const Selection& select) {
    auto options = driver.options();
    options.select = select;
    return ranking(options);
  };
  CHECK(with({.name = "uHd"}) == Names{"Intel UHD"});
  CHECK(with({.index = 0}) == Names{"llvmpipe"});
  CHECK(with({.index = 3}).empty());
  CHECK(with({.only_type = vk::PhysicalDeviceType::eCpu}) == Names{"llvmpipe"});
  CHECK(with({.preferred_type = vk::PhysicalDeviceType::eIntegratedGpu}) == Names{"Intel UHD", "GeForce", "llvmpipe"});
  const auto score = [](const Candidate& gpu) {
    return gpu.index == 1 ? std::nullopt : std::optional{-static_cast<int>(gpu.index)};
  };
  CHECK(with({.score = score}) == Names{"llvmpipe", "GeForce"});
}

TEST_CASE("with a window, a GPU that cannot present to it is passed over") {
  FakeDriver driver;
  driver.gpus = {{.name = "GeForce", .type = discrete, .families = {{.presents = false}}}, {"Intel", integrated}};
  auto options = driver.options();
  CHECK(ranking(options) == Names{"GeForce", "Intel"});
  SUBCASE("its surface is made and destroyed") { options.window = driver.window(); }
  SUBCASE("its surface is borrowed") {
    options.window.borrowed_surface = vk::SurfaceKHR{reinterpret_cast<VkSurfaceKHR>(&driver)};
  }
  const Context context = must(Context::create(options));
  CHECK(context.gpu().name() == "Intel");
  CHECK(driver.surfaces == 0);
}

TEST_CASE("one GPU's broken driver does not hide the others, but a surface that is lost to all is an error") {
  FakeDriver driver;
  driver.gpus = {{.type = discrete, .surface_support_result = VK_ERROR_UNKNOWN}, {"Intel", integrated}};
  auto options = driver.options();
  options.window = driver.window();
  CHECK(ranking(options) == Names{"Intel"});
  for (auto& gpu : driver.gpus) gpu.surface_support_result = VK_ERROR_SURFACE_LOST_KHR;
  CHECK(refused(Context::create(options), ErrorCode::vulkan_call_failed).result() == VK_ERROR_SURFACE_LOST_KHR);
}

TEST_CASE("a refusal names each GPU and all that it lacks") {
  FakeDriver driver;
  const Features wanted{&vk::PhysicalDeviceFeatures::samplerAnisotropy,
                        &vk::PhysicalDeviceVulkan13Features::dynamicRendering};
  driver.gpus = {
      {.name = "Mali-G52", .version = {1, 1, 131}},
      {.name = "llvmpipe", .type = software, .extensions = {}, .features = wanted, .memory = VkDeviceSize{2} << 30U}};
  auto options = driver.options();
  options.requirements.min_version = {1, 2};
  options.device = {.features = wanted, .min_memory = (VkDeviceSize{1} << 30U) + 1};
  options.select.only_type = vk::PhysicalDeviceType::eIntegratedGpu;
  CHECK(refused(Context::create(options), ErrorCode::no_suitable_device).message() ==
        "no GPU is suitable:\n"
        "  GPU 0, Mali-G52, lacks Vulkan 1.2 (has 1.1.131); 1025 MiB of device memory (has 1024); the feature "
        "samplerAnisotropy; the feature dynamicRendering (needs Vulkan 1.3 or VK_KHR_dynamic_rendering)\n"
        "  GPU 1, llvmpipe, lacks VK_KHR_swapchain; the chosen type integrated (is software)");
}

TEST_CASE("an unsuitable GPU is refused, unless the application clears what it lacks") {
  FakeDriver driver;
  auto options = driver.options();
  options.device.extensions = {"VK_EXT_absent"};
  const Instance instance = must(Instance::create(options));
  Candidate gpu = must(rank_devices(instance, options)).front();
  refused(Context::create(instance, gpu, options), ErrorCode::no_suitable_device);
  gpu.lacks.clear();
  CHECK(must(Context::create(instance, gpu, options)).gpu().enabled.device_extensions == Names{"VK_KHR_swapchain"});
  gpu.handle = nullptr;
  refused(Context::create(instance, gpu, options), ErrorCode::invalid_argument);
}

TEST_CASE("a window that has gone for now, as when Home is pressed during start-up, keeps no device from Vulkan") {
  FakeDriver driver;
  auto options = driver.options();
  options.window = {.create_surface = [](const SurfaceRequest&, VkSurfaceKHR*) { return VK_ERROR_SURFACE_LOST_KHR; }};
  CHECK(must(Context::create(options)).gpu().present);
}

}  // namespace
}  // namespace selection_tests
