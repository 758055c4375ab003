// Uses each template and consteval function of the release, which names.cpp only names. Never edit it.
#include <array>
#include <vkeel-phone/phone.hpp>
#include <vkeel/extras/or_throw.hpp>
#include <vkeel/support/need.hpp>
#include <vkeel/vkeel.hpp>

#include "../frozen.hpp"

namespace {

using namespace vkeel;

USE(Result<int> result, Outcome<int> outcome)->bool {
  const Result<> done;
  const Result<int> failed = Error{ErrorCode::bad_data, "why"};
  const Outcome<int> skipped = Skip::timeout;
  const Result<Version> version = Version{1, 1};
  result = *outcome;
  return done && failed.failed() && failed.error().code() == ErrorCode::bad_data && skipped.skipped() == Skip::none &&
         version->minor == 1 && or_throw(std::move(result)) == *or_throw(std::move(outcome));
}

USE(const std::vector<int>& items)->bool {
  const List<int> lists[] = {{}, items, items[0], {items.data(), items.size()}};
  return lists[0].empty() && lists[1].size() == 1 && lists[2].begin() != lists[3].end();
}

USE(const Gpu& gpu, vk::CommandBuffer commands, vk::Image image)->bool {
  const DeviceRef<> device{gpu.device, &gpu.dispatch(), gpu.allocator, gpu.sync};
  const vk::ImageMemoryBarrier2 barrier = image_barrier(image, use::transfer_write, use::color_attachment);
  const HandOver<vk::ImageMemoryBarrier2> halves = hand_over(barrier, gpu.transfer, gpu.graphics);
  pipeline_barrier(gpu, commands, halves.release);
  pipeline_barrier(device, commands, {.images = halves.acquire});
  set_name(gpu, image, "name");

  Result<Event> event = BasicEvent<Dispatcher>::create(device, {});
  event->record_set(commands, barrier);
  event->record_set(commands, Barriers{});
  event->record_wait(commands, barrier);
  event->record_wait(commands, Barriers{});
  event->record_reset(commands, vk::PipelineStageFlagBits2::eAllCommands);
  Result<Fence> fence = Fence::create(gpu);
  const Result<Semaphore> semaphore = Semaphore::create(gpu);
  const Result<Timeline> timeline = Timeline::create(gpu);
  Result<Progress> progress = Progress::create(gpu, gpu.graphics);
  progress->finish();
  const Swapchain swapchain{gpu, *progress};
  return event->handle() && event->set() && event->reset() && event->is_set() && fence->wait() &&
         fence->wait(forever) && fence->reset() && semaphore->handle() && timeline->handle() && timeline->value() &&
         timeline->wait(1) && timeline->signal(2) && progress->submit({commands}) && progress->submit_joined({}) &&
         progress->wait(progress->submitted()) && progress->poll() && progress->completed() == Ticket{1} &&
         progress->timeline() && submit(gpu, gpu.graphics, {}) && submit(device, gpu.graphics, {}, fence->handle()) &&
         run_once(gpu, gpu.graphics, [](vk::CommandBuffer) {});
}

USE(FrameLoop& loop, const Frame& frame, Swapchain& swapchain, DeletionQueue& queue, Unique<vk::Image> image)->bool {
  loop.retire(std::move(image));
  loop.defer([] {});
  queue.retire(1, std::string{});
  queue.defer(1, [] {});
  const auto make = [](const SwapchainInfo& info) { return info.images.size(); };
  return frame.per_swapchain(make) == swapchain.per_swapchain(make);
}

USE(VkExtent2D extent, vk::Rect2D rect, vk::Viewport viewport, VkOffset2D point)->bool {
  const Rotation rotation{vk::SurfaceTransformFlagBitsKHR::eRotate90, extent};
  return rotation.transform() == VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR &&
         rotation.transform<vk::SurfaceTransformFlagBitsKHR>() == vk::SurfaceTransformFlagBitsKHR::eIdentity &&
         rotation.user_extent().width == rotation.image_extent<vk::Extent2D>().width &&
         rotation.to_user(rotation.to_image(rect)) == rotation.full_rect<vk::Rect2D>() &&
         rotation.to_image(viewport).x == rotation.full_viewport().x && rotation.to_image(point).x == 0 &&
         rotation.front_face(vk::FrontFace::eClockwise) == vk::FrontFace::eClockwise;
}

USE(const Histogram& histogram, const LogSink& log, const GpuWait& wait)->bool {
  log(LogMessage{});
  const Duration period = Time{} - Time{};
  return histogram.in_refreshes(period)[5] == histogram.in_refreshes<3>(period)[2] && wait(1, period) == VK_SUCCESS &&
         vkeel_phone::find<int()>("name") != nullptr && LabelColor{1, 1, 1, 1}[3] == 1;
}

USE()->Features {
  Features features{&vk::PhysicalDeviceFeatures::samplerAnisotropy, vk::PhysicalDeviceVulkan13Features{}};
  features.add(&vk::PhysicalDeviceVulkan12Features::timelineSemaphore);
  features.add(VkPhysicalDeviceFeatures{});
  features.add(vk::PhysicalDeviceVulkan11Features{});
  features.add(Feature{&vk::PhysicalDeviceFeatures::geometryShader});
  return features;
}

[[maybe_unused]] constexpr ProfileItem items[] = {
    need::extension("VK_KHR_swapchain"), need::feature("samplerAnisotropy"), need::feature("geometryShader", false),
    need::property("maxViewportDimensions", 4096, 4096),
    need::format("VK_FORMAT_R8_UNORM", {.optimal = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT})};

}  // namespace
