// A program on a new phone that makes its own window-system calls. vkeel gives it the device and nothing else.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/phone.hpp"

namespace phone_tests {

using test::phone;
using test::tally;

template <class Struct>
Struct typed(VkStructureType type) {
  Struct value{};
  value.sType = type;
  return value;
}

/// The answer to a count-then-fill query.
template <class Item, class Query, class... Arguments>
std::vector<Item> listed(Query query, Arguments... arguments) {
  std::uint32_t count = 0;
  REQUIRE(query(arguments..., &count, nullptr) == VK_SUCCESS);
  std::vector<Item> items(count);
  if (count != 0) REQUIRE(query(arguments..., &count, items.data()) == VK_SUCCESS);
  return items;
}

inline std::string text(VkExtent2D size) { return std::to_string(size.width) + "x" + std::to_string(size.height); }

/// As JSON, such as `{"retired":1}`.
inline std::string broken_rules() { return test::phone_report().at("broken_rules").dump(); }

/// Their kinds, with spaces between.
inline std::string findings() {
  std::string kinds;
  const nlohmann::json report = test::phone_report();
  for (const nlohmann::json& each : report.at("findings")) {
    kinds += (kinds.empty() ? "" : " ") + each.at("kind").get<std::string>();
  }
  return kinds;
}

/// The message for a script that must fail.
inline std::string refusal(const std::string& script) {
  const vkeel::Result<std::string> answer = vkeel_phone::run(script);
  REQUIRE(answer.failed());
  return answer.error().message();
}

class Client {
  test::Log log_;
  vkeel::ContextOptions options_;
  vkeel::Instance instance_;
  std::optional<vkeel::Context> context_;

 public:
  struct Image {
    VkResult result = VK_SUCCESS;
    std::uint32_t index = 0;
    VkSemaphore ready = VK_NULL_HANDLE;  ///< What the next use of it waits for.
  };
  /// Records into a frame. The image is cleared, and in the layout for transfers to it.
  using Painter = std::function<void(VkCommandBuffer, VkImage)>;
  using Change = std::function<void(vkeel::ContextOptions&, test::Log&)>;

  vkeel::Dispatcher api;
  VkPhysicalDevice gpu = nullptr;
  VkDevice device = nullptr;
  VkQueue queue = nullptr;
  VkSurfaceKHR surface = VK_NULL_HANDLE;      ///< The latest.
  VkSwapchainKHR swapchain = VK_NULL_HANDLE;  ///< The latest.
  VkFence drawn = VK_NULL_HANDLE;             ///< Of the latest `draw`.
  VkClearColorValue color{{0, 0, 1, 1}};

  /// It starts with a surface and no swapchain, on a phone that withholds one buffer at any API level.
  explicit Client(int api_level, const std::string& script = "", vkeel::Validation validation = vkeel::Validation::off,
                  const Change& change = {})
      : options_(start(api_level, script, validation, change, log_)),
        instance_(test::must(vkeel::Instance::create(options_))) {
    new_device();
    REQUIRE(connect() == VK_SUCCESS);
  }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() {
    static_cast<void>(vkeel_phone::run("heal"));
    destroy_device_objects();
    for (VkSurfaceKHR each : surfaces_) api.vkDestroySurfaceKHR(instance(), each, nullptr);
  }

  [[nodiscard]] test::Log& log() { return log_; }
  [[nodiscard]] VkInstance instance() const { return static_cast<VkInstance>(instance_.handle()); }

  /// Destroys the device and all that was made from it, and keeps the surfaces.
  void new_device() {
    if (context_) destroy_device_objects();
    context_.reset();
    const vkeel::Candidate choice = test::must(vkeel::select_device(instance_, options_));
    context_.emplace(test::must(vkeel::Context::create(instance_, choice, options_)));
    const vkeel::Gpu& made = context_->gpu();
    api = made.dispatch();
    gpu = static_cast<VkPhysicalDevice>(made.physical_device);
    device = static_cast<VkDevice>(made.device);
    api.vkGetDeviceQueue(device, made.graphics.family, 0, &queue);
    const VkCommandPoolCreateInfo info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, made.graphics.family};
    pool_ = make(api.vkCreateCommandPool, api.vkDestroyCommandPool, info);
  }

  /// An object that lasts as long as the device.
  template <class Info, class Handle>
  Handle make(VkResult(VKAPI_PTR* maker)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void(VKAPI_PTR* destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
    Handle handle = VK_NULL_HANDLE;
    REQUIRE(maker(device, &info, nullptr, &handle) == VK_SUCCESS);
    undo_.emplace_back([this, destroy, handle] { destroy(device, handle, nullptr); });
    return handle;
  }
  VkFence fence() {
    return make(api.vkCreateFence, api.vkDestroyFence, typed<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO));
  }
  VkSemaphore semaphore() {
    return make(api.vkCreateSemaphore, api.vkDestroySemaphore,
                typed<VkSemaphoreCreateInfo>(VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO));
  }
  [[nodiscard]] VkResult wait(VkFence fence, std::uint64_t timeout = UINT64_MAX) const {
    return api.vkWaitForFences(device, 1, &fence, VK_TRUE, timeout);
  }

  VkResult connect() {
    const auto info = typed<VkHeadlessSurfaceCreateInfoEXT>(VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT);
    VkSurfaceKHR made = VK_NULL_HANDLE;
    const VkResult result = api.vkCreateHeadlessSurfaceEXT(instance(), &info, nullptr, &made);
    if (result == VK_SUCCESS) surfaces_.push_back(surface = made);
    return result;
  }
  void destroy_surface() {
    std::erase(surfaces_, surface);
    api.vkDestroySurfaceKHR(instance(), std::exchange(surface, VK_NULL_HANDLE), nullptr);
  }
  void leak_surface() { std::erase(surfaces_, surface); }

  [[nodiscard]] VkSurfaceCapabilitiesKHR capabilities() const {
    VkSurfaceCapabilitiesKHR out{};
    REQUIRE(api.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu, surface, &out) == VK_SUCCESS);
    return out;
  }
  /// The current extent and the current transform's bit, such as "160x96 2".
  [[nodiscard]] std::string shape() const {
    const VkSurfaceCapabilitiesKHR now = capabilities();
    return text(now.currentExtent) + " " + std::to_string(now.currentTransform);
  }

  /// For an unrotated swapchain of the first window's size, which replaces the latest.
  [[nodiscard]] VkSwapchainCreateInfoKHR parameters() const {
    auto info = typed<VkSwapchainCreateInfoKHR>(VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR);
    info.surface = surface;
    info.minImageCount = 3;
    info.imageFormat = VK_FORMAT_R8G8B8A8_UNORM;
    info.imageExtent = {96, 160};
    info.imageArrayLayers = 1;
    info.imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    info.preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    info.compositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR;
    info.presentMode = VK_PRESENT_MODE_FIFO_KHR;
    info.oldSwapchain = swapchain;
    return info;
  }
  VkResult create(const VkSwapchainCreateInfoKHR& info) {
    VkSwapchainKHR made = VK_NULL_HANDLE;
    const VkResult result = api.vkCreateSwapchainKHR(device, &info, nullptr, &made);
    if (result != VK_SUCCESS) return result;
    swapchains_.push_back(swapchain = made);
    REQUIRE_FALSE(images().empty());  // Validation layer 1.3.239 overlooks an acquire that comes before this query.
    return result;
  }
  void build(const std::function<void(VkSwapchainCreateInfoKHR&)>& change = {}) {
    VkSwapchainCreateInfoKHR info = parameters();
    if (change) change(info);
    REQUIRE(create(info) == VK_SUCCESS);
  }
  void destroy_swapchain() {
    std::erase(swapchains_, swapchain);
    api.vkDestroySwapchainKHR(device, std::exchange(swapchain, VK_NULL_HANDLE), nullptr);
  }
  void leak_swapchain() { std::erase(swapchains_, swapchain); }
  [[nodiscard]] std::vector<VkImage> images() const {
    return listed<VkImage>(api.vkGetSwapchainImagesKHR, device, swapchain);
  }

  Image acquire(std::uint64_t timeout = UINT64_MAX) {
    Image image{.ready = semaphore()};
    image.result = api.vkAcquireNextImageKHR(device, swapchain, timeout, image.ready, VK_NULL_HANDLE, &image.index);
    return image;
  }

  [[nodiscard]] VkCommandBuffer record(const std::function<void(VkCommandBuffer)>& fill) const {
    const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                           VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VkCommandBuffer commands = nullptr;
    REQUIRE(api.vkAllocateCommandBuffers(device, &info, &commands) == VK_SUCCESS);
    const auto begin = typed<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    REQUIRE(api.vkBeginCommandBuffer(commands, &begin) == VK_SUCCESS);
    fill(commands);
    REQUIRE(api.vkEndCommandBuffer(commands) == VK_SUCCESS);
    return commands;
  }

  Image draw(Image image, const Painter& painter = {}) {
    REQUIRE(image.result >= VK_SUCCESS);
    const VkCommandBuffer commands =
        record([&](VkCommandBuffer into) { paint(into, images().at(image.index), painter); });
    const VkSemaphore acquired = std::exchange(image.ready, semaphore());
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo batch{
        VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &acquired, &stage, 1, &commands, 1, &image.ready};
    drawn = fence();
    REQUIRE(api.vkQueueSubmit(queue, 1, &batch, drawn) == VK_SUCCESS);
    return image;
  }

  [[nodiscard]] VkResult present(const Image& image, const void* next = nullptr) const {
    const std::uint32_t waits = image.ready != VK_NULL_HANDLE ? 1 : 0;
    const VkPresentInfoKHR info{
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, next, waits, &image.ready, 1, &swapchain, &image.index, nullptr};
    return api.vkQueuePresentKHR(queue, &info);
  }

  VkResult frame(const Painter& painter = {}) { return present(draw(acquire(), painter)); }
  /// Each must be shown, and has been drawn when this returns.
  void frames(int count) {
    for (int i = 0; i < count; ++i) REQUIRE(frame() >= VK_SUCCESS);
    REQUIRE(wait(drawn) == VK_SUCCESS);
  }

 private:
  static vkeel::ContextOptions start(int api_level, const std::string& script, vkeel::Validation validation,
                                     const Change& change, test::Log& log) {
    test::new_phone(api_level, "withhold 1; " + script);
    vkeel::ContextOptions options = test::phone_options(log);
    options.validation = validation;
    options.device.optional_extensions = {"VK_GOOGLE_display_timing", "VK_AMD_buffer_marker"};
    if (api_level >= 37 || script.find("offer") != std::string::npos) ask_for_feedback(options.device);
    if (change) change(options, log);
    return options;
  }

  static void ask_for_feedback(vkeel::DeviceOptions& wanted) {
    wanted.optional_features = {&vk::PhysicalDevicePresentIdFeaturesKHR::presentId,
                                &vk::PhysicalDevicePresentWaitFeaturesKHR::presentWait};
#ifdef VK_KHR_present_wait2
    wanted.optional_features.add(&vk::PhysicalDevicePresentId2FeaturesKHR::presentId2);
    wanted.optional_features.add(&vk::PhysicalDevicePresentWait2FeaturesKHR::presentWait2);
#endif
#ifdef VK_EXT_present_timing
    wanted.optional_features.add(&vk::PhysicalDevicePresentTimingFeaturesEXT::presentTiming);
    wanted.optional_features.add(&vk::PhysicalDevicePresentTimingFeaturesEXT::presentAtAbsoluteTime);
#endif
  }

  void paint(VkCommandBuffer commands, VkImage image, const Painter& painter) const {
    auto barrier = typed<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
    barrier.srcAccessMask = barrier.dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
    barrier.image = image;
    barrier.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const auto move_to = [&](VkImageLayout layout) {
      barrier.oldLayout = std::exchange(barrier.newLayout, layout);
      api.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                               nullptr, 0, nullptr, 1, &barrier);
    };
    move_to(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    api.vkCmdClearColorImage(commands, image, barrier.newLayout, &color, 1, &barrier.subresourceRange);
    move_to(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    if (painter) painter(commands, image);
    move_to(VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
  }

  void destroy_device_objects() {
    static_cast<void>(api.vkDeviceWaitIdle(device));
    for (VkSwapchainKHR each : std::exchange(swapchains_, {})) api.vkDestroySwapchainKHR(device, each, nullptr);
    swapchain = VK_NULL_HANDLE;
    for (const auto& undo : std::exchange(undo_, {})) undo();
  }

  VkCommandPool pool_ = VK_NULL_HANDLE;
  std::vector<VkSurfaceKHR> surfaces_;
  std::vector<VkSwapchainKHR> swapchains_;
  std::vector<std::function<void()>> undo_;
};

inline constexpr vkeel::Validation validated = vkeel::Validation::required;

}  // namespace phone_tests
