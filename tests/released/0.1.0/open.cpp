// Opens the files that the release stored, in the current folder, and prints what they hold. Never edit it.
#include <iostream>
#include <vkeel/extras/json_report.hpp>
#include <vkeel/extras/json_write_report.hpp>
#include <vkeel/vkeel.hpp>

#include "embedded.hpp"

namespace {

/// A GPU that prints the pipelines it is given.
vkeel::Gpu made_up_gpu() {
  auto table = std::make_shared<vkeel::Dispatcher>();
  table->vkCreatePipelineCache = [](VkDevice, const VkPipelineCacheCreateInfo* info, const VkAllocationCallbacks*,
                                    VkPipelineCache* made) {
    *made = reinterpret_cast<VkPipelineCache>(1);
    const std::string_view data{static_cast<const char*>(info->pInitialData), info->initialDataSize};
    std::cout << "pipelines: " << data.substr(data.empty() ? 0 : 32) << '\n';
    return VK_SUCCESS;
  };
  table->vkDestroyPipelineCache = [](VkDevice, VkPipelineCache, const VkAllocationCallbacks*) {};
  vkeel::Gpu gpu;
  gpu.dispatcher = table;
  gpu.properties.vendorID = 0x13B5;
  gpu.properties.deviceID = 7;
  gpu.properties.driverVersion = 42;
  gpu.properties.pipelineCacheUUID.fill('u');
  return gpu;
}

}  // namespace

int main() {
  const vkeel::Gpu gpu = made_up_gpu();
  if (!vkeel::PipelineCache::open(gpu, "pipeline-cache")) return 1;
  const vkeel::CrashMarker marker{{.folder = ".", .app_version = "1.4.2", .os_build = "made/up:15"}};
  std::cout << "strikes: " << marker.strikes() << '\n';
  const auto device = vkeel::load_report("device-report.json");
  if (!device) return 1;
  for (const vkeel::Profile* profile : {&embedded::vp_sample_low, &embedded::vp_sample_high}) {
    std::cout << profile->name << " unmet: " << vkeel::check_profile(*device, *profile).unmet.size() << '\n';
  }
  std::cout << vkeel::report_json(*device);
}
