#include "parameters.hpp"

#include <vulkan/vulkan.hpp>

namespace phone {
namespace {

std::string name_of(const VkSurfaceFormatKHR& format) {
  return to_string(static_cast<vk::Format>(format.format)) + " in " +
         to_string(static_cast<vk::ColorSpaceKHR>(format.colorSpace));
}

std::string name_of(VkPresentModeKHR mode) { return to_string(static_cast<vk::PresentModeKHR>(mode)); }

std::string name_of(VkExtent2D size) { return std::to_string(size.width) + 'x' + std::to_string(size.height); }

template <class Item>
std::string names_of(const std::vector<Item>& items) {
  std::string all;
  for (const Item& each : items) all += (all.empty() ? "" : ", ") + name_of(each);
  return all;
}

}  // namespace

std::string parameters_not_offered(const Phone& phone, const Device& device, const VkSwapchainCreateInfoKHR& info) {
  const VkSurfaceCapabilitiesKHR limits =
      Surface::of(info.surface).capabilities(phone, info.presentMode == VK_PRESENT_MODE_MAILBOX_KHR);
  std::string all;
  const auto wrong = [&](const char* parameter, const std::string& value, const std::string& offer) {
    all += (all.empty() ? "" : "; ") + std::string{parameter} + " is " + value + ", and Android offers " + offer;
  };
  const auto check_flags = [&]<class Flags>(const char* parameter, Flags given, VkFlags offered) {
    if (!given || (given & ~Flags{offered})) wrong(parameter, to_string(given), to_string(Flags{offered}));
  };

  const std::vector<VkSurfaceFormatKHR> formats = surface_formats(phone, device.gpu);
  const auto is_it = [&](const VkSurfaceFormatKHR& each) {
    return each.format == info.imageFormat && each.colorSpace == info.imageColorSpace;
  };
  if (std::ranges::none_of(formats, is_it))
    wrong("imageFormat", name_of(VkSurfaceFormatKHR{info.imageFormat, info.imageColorSpace}), names_of(formats));
  if (std::ranges::count(present_modes(), info.presentMode) == 0)
    wrong("presentMode", name_of(info.presentMode), names_of(present_modes()));
  check_flags("compositeAlpha", vk::CompositeAlphaFlagsKHR{static_cast<VkFlags>(info.compositeAlpha)},
              limits.supportedCompositeAlpha);
  check_flags("preTransform", vk::SurfaceTransformFlagsKHR{static_cast<VkFlags>(info.preTransform)},
              limits.supportedTransforms);
  check_flags("imageUsage", vk::ImageUsageFlags{info.imageUsage}, limits.supportedUsageFlags);
  if (info.imageArrayLayers != 1) wrong("imageArrayLayers", std::to_string(info.imageArrayLayers), "1");
  // A count below the minimum is left to validation: the minimum for MAILBOX shows only in a query for that mode.
  if (info.minImageCount > limits.maxImageCount)
    wrong("minImageCount", std::to_string(info.minImageCount), "up to " + std::to_string(limits.maxImageCount));
  if (info.imageExtent.width > limits.maxImageExtent.width || info.imageExtent.height > limits.maxImageExtent.height) {
    wrong("imageExtent", name_of(info.imageExtent), "up to " + name_of(limits.maxImageExtent));
  }
  return all;
}

}  // namespace phone
