// A context on a phone with a made-up report, and the few objects that the tests of its GPU need.
#pragma once

#include <functional>
#include <vkeel/sync/run_once.hpp>

#include "harness/folder.hpp"
#include "harness/phone.hpp"

namespace gpu_tests {

using Json = nlohmann::json;
using Texts = std::vector<std::string>;

/// In the layout of the Vulkan Hardware Database. Its memory types are those below.
inline Json small_phone() {
  return Json::parse(R"({
    "environment": {"name": "android", "reportversion": "3.2", "version": "13.0"},
    "extensions": [{"extensionName": "VK_KHR_swapchain"}],
    "features": {"independentBlend": 1},
    "formats": [[37, {"bufferFeatures": 0, "linearTilingFeatures": 0, "optimalTilingFeatures": 49281}]],
    "memory": {"memoryHeaps": [{"flags": 1, "size": "0x4000000"}],
               "memoryTypes": [{"heapIndex": 0, "propertyFlags": 7}, {"heapIndex": 0, "propertyFlags": 11},
                               {"heapIndex": 0, "propertyFlags": 17}]},
    "properties": {"apiVersion": 4198531, "deviceName": "Made up", "deviceType": 1, "vendorID": 4112,
                   "limits": {"maxBoundDescriptorSets": 4, "maxImageDimension2D": 4096, "maxPushConstantsSize": 128,
                              "nonCoherentAtomSize": "0x40"}},
    "queues": [{"queueCount": 2, "queueFlags": 7, "timestampValidBits": 48}]
  })");
}
enum MemoryType : std::uint32_t { coherent, cached, lazy };

/// The phone's findings of things that the host lacks, without the words that they share.
inline Texts lacks() {
  Texts texts;
  const Json report = test::phone_report();
  for (const Json& each : report.at("findings")) {
    const std::string text = each.at("text");
    if (each.at("kind") == "host-lacks") texts.push_back(text.substr(0, text.find(", which")));
  }
  return texts;
}

/// Asks about the driver as it is off the phone.
inline bool on_the_host(const std::function<bool(const vkeel::Gpu&)>& question) {
  setenv("VKEEL_PHONE_DISABLE", "1", 1);
  const auto bare = vkeel::Context::create({.headless = true});
  unsetenv("VKEEL_PHONE_DISABLE");
  REQUIRE(bare);
  return question(bare->gpu());
}

inline bool host_is_discrete() {
  return on_the_host(
      [](const vkeel::Gpu& host) { return host.properties.deviceType == vk::PhysicalDeviceType::eDiscreteGpu; });
}

struct Reported {
  using Change = std::function<void(vkeel::ContextOptions&)>;

  test::Log log;
  vkeel::Context context;
  const vkeel::Gpu& gpu = context.gpu();
  const vkeel::Dispatcher& api = gpu.dispatch();
  vk::Device device = gpu.device;

  /// With a null report it is the default phone.
  explicit Reported(const Json& report, const Change& change = {}) : context(start(report, change, log)) {}

  [[nodiscard]] static vk::ImageCreateInfo image_of(vk::Format format, vk::ImageUsageFlags usage) {
    return {{},   vk::ImageType::e2D, format, {4, 4, 1}, 1, 1, vk::SampleCountFlagBits::e1, vk::ImageTiling::eOptimal,
            usage};
  }

  struct Buffer {
    vk::UniqueHandle<vk::DeviceMemory, vkeel::Dispatcher> memory;
    vk::UniqueHandle<vk::Buffer, vkeel::Dispatcher> handle;
    std::uint32_t* words = nullptr;
  };
  /// 256 bytes, mapped.
  [[nodiscard]] Buffer buffer(std::uint32_t type) const {
    using Usage = vk::BufferUsageFlagBits;
    Buffer made;
    made.handle = device.createBufferUnique(
        {{}, 256, Usage::eTransferSrc | Usage::eTransferDst | Usage::eStorageBuffer}, nullptr, api);
    made.memory =
        device.allocateMemoryUnique({device.getBufferMemoryRequirements(*made.handle, api).size, type}, nullptr, api);
    device.bindBufferMemory(*made.handle, *made.memory, 0, api);
    made.words = static_cast<std::uint32_t*>(device.mapMemory(*made.memory, 0, VK_WHOLE_SIZE, {}, api));
    return made;
  }

  /// Runs commands to their end, ordered after all earlier ones and before the host's reads.
  void run(const std::function<void(vk::CommandBuffer)>& record) const {
    const auto done = vkeel::run_once(gpu, gpu.graphics, [&](vk::CommandBuffer commands) {
      using Stage = vk::PipelineStageFlagBits;
      using Access = vk::AccessFlagBits;
      record(commands);
      const vk::MemoryBarrier all{Access::eMemoryWrite, Access::eMemoryRead | Access::eMemoryWrite | Access::eHostRead};
      commands.pipelineBarrier(Stage::eAllCommands, Stage::eAllCommands | Stage::eHost, {}, all, {}, {}, api);
    });
    REQUIRE(done);
  }

 private:
  static vkeel::Context start(const Json& report, const Change& change, test::Log& log) {
    const test::Folder folder;
    test::write_text(folder.file("report.json"), report.dump());
    test::new_phone(33, report.is_null() ? "" : "device " + folder.file("report.json"));
    vkeel::ContextOptions options = test::phone_options(log);
    if (change) change(options);
    return test::must(vkeel::Context::create(options));
  }
};

}  // namespace gpu_tests
