#include <algorithm>
#include <bit>
#include <random>
#include <vector>
#include <vkeel/display/swapchain_plan.hpp>

#include "harness/harness.hpp"

namespace plan_tests {
namespace {

using vkeel::detail::SwapchainRequest;

constexpr VkColorSpaceKHR nonlinear = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
constexpr VkExtent2D open_size{0xFFFFFFFF, 0xFFFFFFFF};
constexpr VkImageUsageFlags storage = VK_IMAGE_USAGE_STORAGE_BIT;
constexpr VkImageUsageFlags color = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;

struct Surface {
  VkSurfaceCapabilitiesKHR limits{};
  std::vector<vkeel::detail::SurfaceFormat> formats{};
  std::vector<VkPresentModeKHR> modes{};
  std::optional<VkExtent2D> window{};

  [[nodiscard]] auto attempt(const SwapchainRequest& wishes = {}) const {
    return vkeel::plan_swapchain({limits, formats, modes, window}, wishes);
  }
  [[nodiscard]] vkeel::detail::SwapchainPlan plan(const SwapchainRequest& wishes = {}) const {
    return test::must(attempt(wishes));
  }
  [[nodiscard]] vk::Extent2D image_size() const { return plan().rotation.image_extent<vk::Extent2D>(); }
  [[nodiscard]] bool paused() const { return attempt().skipped() == vkeel::Skip::zero_size; }
  [[nodiscard]] VkFormat format_for(const std::vector<VkSurfaceFormatKHR>& wished) const {
    return plan({.formats = wished}).format;
  }
  [[nodiscard]] VkPresentModeKHR mode_for(const std::vector<VkPresentModeKHR>& wished) const {
    return plan({.present_modes = wished}).present_mode;
  }
  [[nodiscard]] vkeel::Error refusal(const SwapchainRequest& wishes) const {
    const auto outcome = attempt(wishes);
    REQUIRE(outcome.failed());
    return outcome.error();
  }
};

Surface android(VkExtent2D size = {1080, 2400},
                VkSurfaceTransformFlagBitsKHR transform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR) {
  return {{2, 64, size, {1, 1}, {4096, 4096}, 1, 0x1FF, transform, VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR, 0x9F},
          {{VK_FORMAT_R8G8B8A8_UNORM}, {VK_FORMAT_R8G8B8A8_SRGB, nonlinear, ~storage}, {VK_FORMAT_R5G6B5_UNORM_PACK16}},
          {VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_FIFO_KHR, VK_PRESENT_MODE_SHARED_DEMAND_REFRESH_KHR,
           VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR}};
}

Surface desktop(VkExtent2D size = {800, 600}) {
  return {
      {2, 0, size, size, size, 1, 1, VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR, 0x9F},
      {{VK_FORMAT_B8G8R8A8_UNORM}, {VK_FORMAT_B8G8R8A8_SRGB}},
      {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_FIFO_KHR}};
}

Surface wayland(std::optional<VkExtent2D> window) {
  Surface surface = desktop(open_size);
  surface.limits.minImageExtent = {16, 16};
  surface.limits.maxImageExtent = {4096, 4096};
  surface.window = window;
  return surface;
}

TEST_CASE("a phone's images keep the panel's size at all four angles, while the user's size turns") {
  for (const auto transform : {VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR,
                               VK_SURFACE_TRANSFORM_ROTATE_180_BIT_KHR, VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR}) {
    const bool sideways =
        transform == VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR || transform == VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR;
    const VkExtent2D user = sideways ? VkExtent2D{2400, 1080} : VkExtent2D{1080, 2400};
    const Surface surface = android(user, transform);
    CHECK(surface.plan().pre_transform == transform);
    CHECK(surface.plan().rotation == vkeel::Rotation{transform, user});
    CHECK(surface.image_size() == vk::Extent2D{1080, 2400});
  }
}

TEST_CASE("a half turn changes the plan, unless the compositor is left to do the turning") {
  const Surface left = android({2400, 1080}, VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR);
  const Surface right = android({2400, 1080}, VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR);
  CHECK(left.plan() != right.plan());
  CHECK(left.plan({.pre_rotate = false}) == right.plan({.pre_rotate = false}));
  CHECK(left.plan({.pre_rotate = false}).rotation ==
        vkeel::Rotation{VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, {2400, 1080}});
}

TEST_CASE("an image beyond Android's limit of 4096 shrinks and keeps its shape") {
  Surface surface = android({5120, 1440}, VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR);
  CHECK(surface.image_size() == vk::Extent2D{1152, 4096});
  // From Android 14 the limit grows with the window, but along the user's axes.
  surface.limits.maxImageExtent.width = 5120;
  CHECK(surface.image_size() == vk::Extent2D{1152, 4096});
  surface.limits.currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
  CHECK(surface.image_size() == vk::Extent2D{5120, 1440});
}

TEST_CASE("the image count stays within each Android release's limits") {
  struct Case {
    std::uint32_t least, most, wished, expected;
  };
  for (const Case each : {Case{2, 3, 4, 3}, {2, 64, 2, 2}, {2, 64, 3, 3}, {3, 64, 2, 3}, {5, 64, 3, 5}}) {
    Surface surface = android();
    surface.limits.minImageCount = each.least;
    surface.limits.maxImageCount = each.most;
    CHECK(surface.plan({.image_count = each.wished}).min_image_count == each.expected);
  }
}

TEST_CASE("a maximum image count of 0 is no limit") {
  CHECK(desktop().plan().min_image_count == 3);
  CHECK(desktop().plan({.min_image_count = 9}).min_image_count == 9);
}

TEST_CASE("a current extent of 0xFFFFFFFF takes the window's latest size, clamped to the limits") {
  CHECK(wayland({{800, 600}}).image_size() == vk::Extent2D{800, 600});
  CHECK(wayland({{801, 600}}).image_size() == vk::Extent2D{801, 600});
  CHECK(wayland({{9000, 4}}).image_size() == vk::Extent2D{4096, 16});
  CHECK(wayland(std::nullopt).refusal({}).code() == vkeel::ErrorCode::invalid_argument);
  Surface fixed = desktop();
  fixed.window = {{640, 480}};
  CHECK(fixed.image_size() == vk::Extent2D{800, 600});
}

TEST_CASE("a window of 0 x 0 or 120 x 0, or a maximum extent of 0 x 0, pauses until it grows") {
  CHECK(desktop({0, 0}).paused());
  CHECK(desktop({120, 0}).paused());
  CHECK(android({120, 0}).paused());
  CHECK(wayland({{0, 0}}).paused());
  CHECK(wayland({{120, 0}}).paused());
  Surface surface = wayland({{800, 600}});
  surface.limits.maxImageExtent = {0, 0};
  CHECK(surface.paused());
  CHECK(desktop({120, 1}).image_size() == vk::Extent2D{120, 1});
}

TEST_CASE("composite alpha is INHERIT where only that is offered, and OPAQUE where only that is") {
  CHECK(android().plan().alpha == 0x8);
  CHECK(desktop().plan().alpha == 0x1);
  Surface surface = desktop();
  CHECK(surface.plan({.alpha = VK_COMPOSITE_ALPHA_PRE_MULTIPLIED_BIT_KHR}).alpha == 0x1);
  surface.limits.supportedCompositeAlpha = 0xF;
  CHECK(surface.plan({.alpha = VK_COMPOSITE_ALPHA_PRE_MULTIPLIED_BIT_KHR}).alpha == 0x2);
}

TEST_CASE("RGBA and BGRA stand in for each other, and the sRGB choice is kept") {
  CHECK(desktop().format_for({{VK_FORMAT_R8G8B8A8_SRGB, nonlinear}}) == VK_FORMAT_B8G8R8A8_SRGB);
  CHECK(desktop().format_for({{VK_FORMAT_R8G8B8A8_UNORM, nonlinear}}) == VK_FORMAT_B8G8R8A8_UNORM);
  CHECK(android().format_for({{VK_FORMAT_B8G8R8A8_SRGB, nonlinear}}) == VK_FORMAT_R8G8B8A8_SRGB);
  CHECK(android().format_for({{VK_FORMAT_B5G6R5_UNORM_PACK16, nonlinear}}) == VK_FORMAT_R5G6B5_UNORM_PACK16);
  CHECK(android().format_for({{VK_FORMAT_R8G8B8_SRGB, nonlinear}}) == VK_FORMAT_R8G8B8A8_SRGB);
  CHECK(android().plan().format == VK_FORMAT_R8G8B8A8_SRGB);
  CHECK(desktop().plan().format == VK_FORMAT_B8G8R8A8_SRGB);
}

TEST_CASE("a wide colour space is taken only when wished for") {
  Surface surface = android();
  const std::vector<VkSurfaceFormatKHR> wished{{VK_FORMAT_R8G8B8A8_SRGB, VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT}};
  CHECK(surface.plan({.formats = wished}).color_space == nonlinear);
  surface.formats.insert(surface.formats.begin(), {wished[0].format, wished[0].colorSpace});
  CHECK(surface.plan({.formats = wished}).color_space == wished[0].colorSpace);
  CHECK(surface.plan().color_space == nonlinear);
}

TEST_CASE("a lone undefined format means that any will do") {
  Surface surface = desktop();
  surface.formats = {{VK_FORMAT_UNDEFINED}};
  CHECK(surface.format_for({{VK_FORMAT_B8G8R8A8_UNORM, nonlinear}}) == VK_FORMAT_B8G8R8A8_UNORM);
}

TEST_CASE("required usage steers the format, and optional usage yields to it") {
  CHECK(android().plan({.usage = storage}).format == VK_FORMAT_R8G8B8A8_UNORM);
  const auto plan = android().plan(
      {.optional_usage = storage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT});
  CHECK(plan.format == VK_FORMAT_R8G8B8A8_SRGB);
  CHECK(plan.usage == (color | VK_IMAGE_USAGE_TRANSFER_SRC_BIT));
}

TEST_CASE("the present mode is the first wish on offer, otherwise FIFO, and never a shared one") {
  CHECK(android().mode_for({}) == VK_PRESENT_MODE_FIFO_KHR);
  CHECK(android().mode_for({VK_PRESENT_MODE_IMMEDIATE_KHR}) == VK_PRESENT_MODE_FIFO_KHR);
  CHECK(android().mode_for({VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR}) ==
        VK_PRESENT_MODE_MAILBOX_KHR);
  CHECK(android().mode_for({VK_PRESENT_MODE_FIFO_KHR, VK_PRESENT_MODE_MAILBOX_KHR}) == VK_PRESENT_MODE_FIFO_KHR);
  CHECK(android().mode_for({VK_PRESENT_MODE_SHARED_DEMAND_REFRESH_KHR}) == VK_PRESENT_MODE_FIFO_KHR);
}

TEST_CASE("a requirement that the surface cannot meet is refused with both numbers") {
  CHECK(android().refusal({.min_image_count = 65}).message().ends_with("65, but the surface offers 64"));
  CHECK(android().refusal({.layers = 2}).message().ends_with("2, but the surface offers 1"));
  CHECK(android().refusal({.usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT}).code() ==
        vkeel::ErrorCode::unsupported);
  CHECK(android().refusal({.layers = 0}).code() == vkeel::ErrorCode::invalid_argument);
  CHECK(android().refusal({.usage = 0}).code() == vkeel::ErrorCode::invalid_argument);
  Surface surface = android();
  surface.formats.clear();
  CHECK(surface.refusal({}).code() == vkeel::ErrorCode::unsupported);
}

/// Surfaces that the specification allows, and wishes of any kind.
class Generator {
 public:
  Surface surface() {
    Surface made;
    VkSurfaceCapabilitiesKHR& limits = made.limits;
    limits.minImageCount = 1 + below(4);
    limits.maxImageCount = below(2) == 0 ? 0 : limits.minImageCount + below(4);
    limits.minImageExtent = {1 + below(64), 1 + below(64)};
    limits.maxImageExtent = {64 + below(5000), 64 + below(5000)};
    made.window = {{below(6000), below(6000)}};
    limits.currentExtent = below(3) == 0 ? open_size : *made.window;
    if (below(4) == 0) limits.minImageExtent = limits.maxImageExtent = limits.currentExtent = *made.window;
    limits.maxImageArrayLayers = 1 + below(2);
    limits.currentTransform = static_cast<VkSurfaceTransformFlagBitsKHR>(1U << below(9));
    limits.supportedTransforms = below(0x200) | static_cast<VkFlags>(limits.currentTransform);
    limits.supportedCompositeAlpha = 1 + below(15);
    limits.supportedUsageFlags = below(0x20) | color;
    for (const VkSurfaceFormatKHR each : formats(1))
      made.formats.push_back({each.format, each.colorSpace, below(0x20) | color});
    made.modes = modes();
    made.modes.push_back(VK_PRESENT_MODE_FIFO_KHR);
    return made;
  }
  /// Valid until the next call.
  SwapchainRequest wishes() {
    formats_ = formats(0);
    modes_ = modes();
    return {formats_,
            modes_,
            below(2) == 0 ? color : below(0x20),
            below(0x100),
            below(8),
            below(5),
            below(8) == 0 ? below(3) : 1,
            static_cast<VkCompositeAlphaFlagBitsKHR>(1U << below(4)),
            below(2) == 0};
  }

 private:
  std::uint32_t below(std::size_t end) { return static_cast<std::uint32_t>(random_() % end); }

  std::vector<VkSurfaceFormatKHR> formats(std::uint32_t least) {
    constexpr std::array all{VK_FORMAT_R8G8B8A8_SRGB,  VK_FORMAT_B8G8R8A8_SRGB,       VK_FORMAT_R8G8B8A8_UNORM,
                             VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R5G6B5_UNORM_PACK16, VK_FORMAT_R16G16B16A16_SFLOAT};
    std::vector<VkSurfaceFormatKHR> some(least + below(4));
    for (auto& each : some)
      each = {all.at(below(all.size())), below(4) == 0 ? VK_COLOR_SPACE_HDR10_ST2084_EXT : nonlinear};
    return some;
  }
  std::vector<VkPresentModeKHR> modes() {
    constexpr std::array all{VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR,
                             VK_PRESENT_MODE_FIFO_RELAXED_KHR, VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR};
    std::vector<VkPresentModeKHR> some(below(3));
    for (auto& each : some) each = all.at(below(all.size()));
    return some;
  }

  std::mt19937 random_{11};
  std::vector<VkSurfaceFormatKHR> formats_;
  std::vector<VkPresentModeKHR> modes_;
};

/// The valid-usage rules of `VkSwapchainCreateInfoKHR`.
void require_legal(const vkeel::detail::SwapchainPlan& plan, const Surface& surface) {
  const VkSurfaceCapabilitiesKHR& limits = surface.limits;
  const auto one_of = [](auto bit, VkFlags offered) {
    return std::has_single_bit(static_cast<VkFlags>(bit)) && (static_cast<VkFlags>(bit) & offered) != 0;
  };
  const auto within = [](std::uint32_t value, std::uint32_t low, std::uint32_t high) {
    return value != 0 && low <= value && value <= high;
  };
  const VkExtent2D size = plan.rotation.image_extent();
  REQUIRE(within(plan.min_image_count, limits.minImageCount,
                 limits.maxImageCount == 0 ? UINT32_MAX : limits.maxImageCount));
  REQUIRE(within(size.width, limits.minImageExtent.width, limits.maxImageExtent.width));
  REQUIRE(within(size.height, limits.minImageExtent.height, limits.maxImageExtent.height));
  REQUIRE(within(plan.layers, 1, limits.maxImageArrayLayers));
  REQUIRE(one_of(plan.pre_transform, limits.supportedTransforms));
  REQUIRE(one_of(plan.alpha, limits.supportedCompositeAlpha));
  REQUIRE(plan.usage != 0);
  REQUIRE((plan.usage & ~limits.supportedUsageFlags) == 0);
  REQUIRE(std::ranges::count(surface.modes, plan.present_mode) > 0);
  REQUIRE((plan.present_mode != VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR || plan.min_image_count == 1));
  REQUIRE(std::ranges::any_of(surface.formats, [&](const vkeel::detail::SurfaceFormat& offer) {
    return offer.format == plan.format && offer.color_space == plan.color_space && (plan.usage & ~offer.usage) == 0;
  }));
}

TEST_CASE("every plan is legal for its surface and meets what was required") {
  Generator generator;
  int plans = 0;
  for (int round = 0; round < 5000; ++round) {
    CAPTURE(round);
    const Surface surface = generator.surface();
    const SwapchainRequest wishes = generator.wishes();
    REQUIRE_FALSE(surface.attempt().failed());
    const auto plan = surface.attempt(wishes);
    if (!plan) continue;
    ++plans;
    require_legal(*plan, surface);
    REQUIRE((wishes.usage & ~plan->usage) == 0);
    REQUIRE(plan->min_image_count >= wishes.min_image_count);
    REQUIRE(plan->rotation == vkeel::Rotation{plan->pre_transform, plan->rotation.user_extent()});
  }
  CHECK(plans > 2000);
}

}  // namespace
}  // namespace plan_tests
