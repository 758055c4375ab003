// The layer's further checks, the selftest and the bug report.
#include <vkeel/core/detail/failure.hpp>
#include "../../tools/info/selftest.hpp"
#include "harness/harness.hpp"

namespace driver_bug_tests {
namespace {

using test::Hook;
using test::must;
using vkeel::Dispatcher;
using Names = std::vector<std::string>;

Names failing_checks(const vkeel::Gpu& gpu) {
  Names names;
  info::run_checks(gpu, [&](const info::CheckResult& result) {
    if (!result.failure.empty()) names.push_back(result.name);
  });
  return names;
}

TEST_SUITE("driver") {
  TEST_CASE("the selftest passes on a sound driver") {
    test::Log log;
    CHECK(failing_checks(must(vkeel::Context::create(test::options(log))).gpu()) == Names{});
  }
}

TEST_CASE("the selftest names the check that a planted driver fault breaks") {
  const vkeel::Context context = must(vkeel::Context::create({.max_version = {1, 3}, .headless = true}));
  const vkeel::Gpu& gpu = context.gpu();
  SUBCASE("a clear with red and blue swapped") {
    const Hook<&Dispatcher::vkCmdClearColorImage> fault{
        gpu, [](auto real, auto commands, auto image, auto layout, auto* color, auto... rest) {
          VkClearColorValue swapped = *color;
          std::swap(swapped.float32[0], swapped.float32[2]);
          real(commands, image, layout, &swapped, rest...);
        }};
    CHECK(failing_checks(gpu) == Names{"clear and read back"});
  }
  SUBCASE("a dispatch that loses its last group") {
    const Hook<&Dispatcher::vkCmdDispatch> fault{
        gpu, [](auto real, auto commands, auto x, auto... rest) { real(commands, x - 1, rest...); }};
    CHECK(failing_checks(gpu) == Names{"compute"});
  }
  SUBCASE("a fence that stays signalled") {
    const Hook<&Dispatcher::vkResetFences> fault{gpu, [](auto...) { return VK_SUCCESS; }};
    CHECK(failing_checks(gpu) == Names{"fence"});
  }
  SUBCASE("a queue that does not wait for semaphores") {
    const Hook<&Dispatcher::vkQueueSubmit2> fault{gpu, [](auto real, auto queue, auto count, auto* batch, auto fence) {
                                                    VkSubmitInfo2 hasty = *batch;
                                                    hasty.waitSemaphoreInfoCount = 0;
                                                    return real(queue, count, &hasty, fence);
                                                  }};
    CHECK(std::ranges::count(failing_checks(gpu), "timeline semaphore") == 1);
  }
  SUBCASE("events that do nothing") {
    const Hook<&Dispatcher::vkCmdSetEvent2> set{gpu, [](auto...) {}};
    const Hook<&Dispatcher::vkCmdWaitEvents2> wait{gpu, [](auto...) {}};
    CHECK(failing_checks(gpu) == Names{"event"});
  }
}

TEST_CASE("best-practices checks are chosen from code") {
  for (const bool wanted : {false, true}) {
    test::Log log;
    log.allow("BestPractices");
    log.allow("VALIDATION-SETTINGS");
    vkeel::ContextOptions options = test::options(log);
    options.debug.best_practices = wanted;
    const vkeel::Context context = must(vkeel::Context::create(options));
    const info::Workbench tiny_allocation{context.gpu()};
    CHECK((log.count("small-") > 0) == wanted);
  }
}

TEST_CASE("GPU-assisted checks are chosen from code, and find a shader's write past its buffer") {
  for (const bool wanted : {false, true}) {
    test::Log log;
    for (const char* remark : {"VALIDATION-SETTINGS", "Setting-Limit-Adjusted", "of bounds"}) log.allow(remark);
    vkeel::ContextOptions options = test::options(log);
    options.debug = {.synchronization = false, .gpu_assisted = wanted};
    const vkeel::Context context = must(vkeel::Context::create(options));
    const vkeel::Gpu& gpu = context.gpu();
    info::Workbench bench{gpu};
    const Hook<&Dispatcher::vkCmdDispatch> too_many{
        gpu, [&](auto real, auto commands, auto x, auto... rest) { real(commands, wanted ? x + 1 : x, rest...); }};
    must(submit(gpu, gpu.graphics, {.commands = bench.record([&](auto commands) { bench.dispatch(commands, 1); })}));
    gpu.device.waitIdle(gpu.dispatch());
    CHECK((log.count("of bounds") > 0) == wanted);
  }
}

TEST_CASE("a bug report has the device, what was enabled, the last validation messages, and no path") {
  test::Log log;
  log.expect("VUID-VkBufferCreateInfo-size-00912");
  const vkeel::Context context = must(vkeel::Context::create(test::options(log)));
  const vkeel::Gpu& gpu = context.gpu();
  const vk::BufferCreateInfo empty{{}, 0, vk::BufferUsageFlagBits::eTransferDst};
  vk::Buffer buffer;
  if (gpu.device.createBuffer(&empty, nullptr, &buffer, gpu.dispatch()) == vk::Result::eSuccess)
    gpu.device.destroyBuffer(buffer, nullptr, gpu.dispatch());
  const vkeel::Error error{vkeel::ErrorCode::file_failed, "cannot write /home/someone/cache"};
  const std::string report = bug_report(context, {.error = &error});
  INFO(report);
  for (const std::string& part :
       Names{"\nGPU: " + std::string{gpu.name()}, "\nVulkan: " + to_string(test::vulkan_version()) + " in use",
             "\nSystem: Linux ", "\nLayers: VK_LAYER_KHRONOS_validation", "VK_KHR_swapchain", "timelineSemaphore",
             "\nProfile: VP_ANDROID_vulkan_profile_2022 fail", "\nValidation: [VUID-VkBufferCreateInfo-size-00912]"}) {
    CHECK_MESSAGE(report.find(part) != std::string::npos, part);
  }
  CHECK(report.find("someone") == std::string::npos);
}

TEST_CASE("after a device loss, and only then, a bug report has the driver's account of the fault") {
  const vkeel::Context context = must(vkeel::Context::create({.headless = true}));
  vkeel::Gpu gpu = context.gpu();
  gpu.enabled.features.add(&vk::PhysicalDeviceFaultFeaturesEXT::deviceFault);
  const Hook<&Dispatcher::vkGetDeviceFaultInfoEXT> fault{
      gpu, [](auto, auto, auto* counts, auto* info) {
        std::string_view{"page fault\nGPU: forged"}.copy(info->description, 30);
        counts->addressInfoCount = counts->vendorInfoCount = 1;
        info->pAddressInfos[0] = {VK_DEVICE_FAULT_ADDRESS_TYPE_WRITE_INVALID_EXT, 0xDEAD000, 0x1000};
        info->pVendorInfos[0] = {"MMU", 0xC1, 7};
        return VK_SUCCESS;
      }};
  const vkeel::Error lost = vkeel::detail::call_failed("vkQueueSubmit", VK_ERROR_DEVICE_LOST);
  CHECK(bug_report(gpu).find("\nFault") == std::string::npos);
  const std::string report = bug_report(gpu, {.error = &lost});
  CHECK(report.find("\nError: vkQueueSubmit failed with VK_ERROR_DEVICE_LOST\n") != std::string::npos);
  CHECK(
      report.ends_with("\nFault: page fault\\nGPU: forged\n"
                       "Fault address: invalid write at 0xDEAD000, to within 0x1000\nFault code: MMU (0xC1, 0x7)\n"));
}

}  // namespace
}  // namespace driver_bug_tests
