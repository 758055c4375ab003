// The owner behind each of vkeel's device objects.
#pragma once

#include <utility>

#include "../device_ref.hpp"
#include "flight_recorder.hpp"
#include "raw.hpp"

namespace vkeel::detail {

// Overloaded on `vk::` types, because on 32-bit targets all these C handles are one type.
inline auto destroyer(const auto& table, vk::Fence /*kind*/) { return table.vkDestroyFence; }
inline auto destroyer(const auto& table, vk::Semaphore /*kind*/) { return table.vkDestroySemaphore; }
inline auto destroyer(const auto& table, vk::Event /*kind*/) { return table.vkDestroyEvent; }
inline auto destroyer(const auto& table, vk::Buffer /*kind*/) { return table.vkDestroyBuffer; }
inline auto destroyer(const auto& table, vk::DeviceMemory /*kind*/) { return table.vkFreeMemory; }
inline auto destroyer(const auto& table, vk::ImageView /*kind*/) { return table.vkDestroyImageView; }
inline auto destroyer(const auto& table, vk::CommandPool /*kind*/) { return table.vkDestroyCommandPool; }
inline auto destroyer(const auto& table, vk::QueryPool /*kind*/) { return table.vkDestroyQueryPool; }
inline auto destroyer(const auto& table, vk::ShaderModule /*kind*/) { return table.vkDestroyShaderModule; }
inline auto destroyer(const auto& table, vk::PipelineCache /*kind*/) { return table.vkDestroyPipelineCache; }
inline auto destroyer(const auto& table, vk::Sampler /*kind*/) { return table.vkDestroySampler; }
inline auto destroyer(const auto& table, vk::DescriptorSetLayout /*kind*/) {
  return table.vkDestroyDescriptorSetLayout;
}
inline auto destroyer(const auto& table, vk::DescriptorPool /*kind*/) { return table.vkDestroyDescriptorPool; }
inline auto destroyer(const auto& table, vk::PipelineLayout /*kind*/) { return table.vkDestroyPipelineLayout; }
inline auto destroyer(const auto& table, vk::RenderPass /*kind*/) { return table.vkDestroyRenderPass; }
inline auto destroyer(const auto& table, vk::Framebuffer /*kind*/) { return table.vkDestroyFramebuffer; }
inline auto destroyer(const auto& table, vk::Pipeline /*kind*/) { return table.vkDestroyPipeline; }
inline auto destroyer(const auto& table, vk::SwapchainKHR /*kind*/) { return table.vkDestroySwapchainKHR; }

template <class Handle, class Dispatch = Dispatcher>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept : device_(std::move(other.device_)), handle_(std::exchange(other.handle_, Handle{})) {}
  Owned& operator=(Owned&& other) noexcept {
    Owned taken{std::move(other)};
    std::swap(device_, taken.device_);
    std::swap(handle_, taken.handle_);
    return *this;
  }
  ~Owned() {
    if (handle_) destroyer(device_.dispatch(), handle_)(raw(device_.device), raw(handle_), raw(device_.allocator));
  }

  /// Calls `function(device, &info, allocator, &handle)` and owns what it makes.
  template <class Function, class Info>
  [[nodiscard]] VkResult create(const DeviceRef<Dispatch>& device, Function function, const Info& info) {
    typename Handle::CType handle{};
    VkResult result = function(raw(device.device), &info, raw(device.allocator), &handle);
    result = made(result, handle);
    if (result == VK_SUCCESS) *this = Owned{device, Handle{handle}};
    return result;
  }

  [[nodiscard]] Handle handle() const { return handle_; }
  [[nodiscard]] const DeviceRef<Dispatch>& device() const { return device_; }
  [[nodiscard]] const Dispatch& dispatch() const { return device_.dispatch(); }
  [[nodiscard]] VkResult watched(VkResult result) const { return watch_for_loss(device_, result); }
  [[nodiscard]] VkDevice raw_device() const { return raw(device_.device); }

 private:
  Owned(const DeviceRef<Dispatch>& device, Handle handle) : device_(device), handle_(handle) {}

  DeviceRef<Dispatch> device_;
  Handle handle_;
};

}  // namespace vkeel::detail
