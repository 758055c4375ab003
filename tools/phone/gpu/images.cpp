// The GPU's formats, and images of a kind that only the phone can make.
#include <vkeel/support/detail/catalogue.hpp>

#include "stage.hpp"

namespace phone::stand_in {
namespace {

constexpr VkFormat blank_format = VK_FORMAT_R8G8B8A8_UNORM;

bool is_compressed(VkFormat format) {
  return (format >= VK_FORMAT_BC1_RGB_UNORM_BLOCK && format <= VK_FORMAT_ASTC_12x12_SRGB_BLOCK) ||
         (format >= VK_FORMAT_ASTC_4x4_SFLOAT_BLOCK && format <= VK_FORMAT_ASTC_12x12_SFLOAT_BLOCK) ||
         (format >= VK_FORMAT_PVRTC1_2BPP_UNORM_BLOCK_IMG && format <= VK_FORMAT_PVRTC2_4BPP_SRGB_BLOCK_IMG);
}

void show_format(const Instance& instance, VkFormat format, VkFormatProperties& features) {
  VkFormatProperties3 wide{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3, nullptr, features.linearTilingFeatures,
                           features.optimalTilingFeatures, features.bufferFeatures};
  instance.handset.show_format(format, wide);
  const auto narrow = [](VkFormatFeatureFlags2 bits) { return static_cast<VkFlags>(bits & 0x7FFFFFFFU); };
  features = {narrow(wide.linearTilingFeatures), narrow(wide.optimalTilingFeatures), narrow(wide.bufferFeatures)};
}

VKAPI_ATTR void VKAPI_CALL format1(VkPhysicalDevice gpu, VkFormat format, VkFormatProperties* out) {
  const Instance& instance = Registry<Instance>::of(gpu);
  instance.vkGetPhysicalDeviceFormatProperties(gpu, format, out);
  show_format(instance, format, *out);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL format2(VkPhysicalDevice gpu, VkFormat format, VkFormatProperties2* out) {
  const Instance& instance = Registry<Instance>::of(gpu);
  (instance.*Next)(gpu, format, out);
  show_format(instance, format, out->formatProperties);
  if (auto* wide = find_in_chain<VkFormatProperties3>(out->pNext, VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3))
    instance.handset.show_format(format, *wide);
}

bool allows(const VkFormatProperties& format, const VkPhysicalDeviceImageFormatInfo2& image) {
  constexpr std::pair<VkImageUsageFlags, VkFormatFeatureFlags> needs[] = {
      {VK_IMAGE_USAGE_SAMPLED_BIT, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT},
      {VK_IMAGE_USAGE_STORAGE_BIT, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT},
      {VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT},
      {VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT}};
  const VkFlags has =
      image.tiling == VK_IMAGE_TILING_LINEAR ? format.linearTilingFeatures : format.optimalTilingFeatures;
  const VkFlags usage = (image.flags & VK_IMAGE_CREATE_EXTENDED_USAGE_BIT) != 0 ? 0 : image.usage;
  return has != 0 && std::ranges::all_of(needs, [&](const auto& need) {
           return (usage & need.first) == 0 || (has & need.second) != 0;
         });
}

/// Turns the host's answer about a kind of image into the phone's.
VkResult show_image(VkPhysicalDevice gpu, const VkPhysicalDeviceImageFormatInfo2& image, VkResult hosts_result,
                    VkImageFormatProperties& out) {
  if (image.tiling != VK_IMAGE_TILING_LINEAR && image.tiling != VK_IMAGE_TILING_OPTIMAL) return hosts_result;
  const Instance& instance = Registry<Instance>::of(gpu);
  VkFormatProperties features{};
  instance.vkGetPhysicalDeviceFormatProperties(gpu, image.format, &features);
  const bool host_allows = allows(features, image);
  show_format(instance, image.format, features);
  const bool phone_allows = allows(features, image);
  if (!phone_allows && instance.handset.has_report()) {
    out = {};
    return VK_ERROR_FORMAT_NOT_SUPPORTED;
  }
  VkResult result = hosts_result;
  if (phone_allows && !host_allows) {
    result = instance.vkGetPhysicalDeviceImageFormatProperties(gpu, blank_format, image.type, image.tiling,
                                                               VK_IMAGE_USAGE_SAMPLED_BIT, 0, &out);
    if (is_compressed(image.format)) out.sampleCounts = VK_SAMPLE_COUNT_1_BIT;
  }
  if (result != VK_SUCCESS || !instance.handset.has_report()) return result;

  const VkPhysicalDeviceLimits limits = shown_properties(gpu).limits;
  const bool is_cube = (image.flags & VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT) != 0;
  const std::uint32_t flat = is_cube ? limits.maxImageDimensionCube : limits.maxImageDimension2D;
  const std::uint32_t deep = limits.maxImageDimension3D;
  out.maxExtent = image.type == VK_IMAGE_TYPE_3D ? VkExtent3D{deep, deep, deep} : VkExtent3D{flat, flat, 1};
  if (image.type == VK_IMAGE_TYPE_1D) out.maxExtent = {limits.maxImageDimension1D, 1, 1};
  if (out.maxMipLevels > 1) out.maxMipLevels = 32 - static_cast<std::uint32_t>(std::countl_zero(out.maxExtent.width));
  if (out.maxArrayLayers > 1) out.maxArrayLayers = limits.maxImageArrayLayers;
  const bool is_depth = image.format >= VK_FORMAT_D16_UNORM && image.format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
  if (out.sampleCounts > 1)
    out.sampleCounts = is_depth ? limits.framebufferDepthSampleCounts : limits.framebufferColorSampleCounts;
  return result;
}

VkPhysicalDeviceImageFormatInfo2 kind_of_image(VkFormat format, VkImageType type, VkImageTiling tiling,
                                               VkImageUsageFlags usage, VkImageCreateFlags flags) {
  return {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_FORMAT_INFO_2, nullptr, format, type, tiling, usage, flags};
}

VKAPI_ATTR VkResult VKAPI_CALL image_format1(VkPhysicalDevice gpu, VkFormat format, VkImageType type,
                                             VkImageTiling tiling, VkImageUsageFlags usage, VkImageCreateFlags flags,
                                             VkImageFormatProperties* out) {
  const VkResult result = Registry<Instance>::of(gpu).vkGetPhysicalDeviceImageFormatProperties(
      gpu, format, type, tiling, usage, flags, out);
  return show_image(gpu, kind_of_image(format, type, tiling, usage, flags), result, *out);
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL image_format2(VkPhysicalDevice gpu, const VkPhysicalDeviceImageFormatInfo2* image,
                                             VkImageFormatProperties2* out) {
  return show_image(gpu, *image, (Registry<Instance>::of(gpu).*Next)(gpu, image, out), out->imageFormatProperties);
}

bool fits(const VkImageCreateInfo& image, const VkImageFormatProperties& most) {
  return image.extent.width <= most.maxExtent.width && image.extent.height <= most.maxExtent.height &&
         image.extent.depth <= most.maxExtent.depth && image.arrayLayers <= most.maxArrayLayers &&
         (most.sampleCounts & image.samples) != 0;
}

/// What the host lacks for an image that the phone can make. Empty for any other image.
std::string lacking_for(VkPhysicalDevice gpu, const VkImageCreateInfo& image) {
  if (image.tiling != VK_IMAGE_TILING_LINEAR && image.tiling != VK_IMAGE_TILING_OPTIMAL) return {};
  VkImageFormatProperties most{};
  const VkResult result = Registry<Instance>::of(gpu).vkGetPhysicalDeviceImageFormatProperties(
      gpu, image.format, image.imageType, image.tiling, image.usage, image.flags, &most);
  if (result == VK_SUCCESS && fits(image, most)) return {};
  const auto kind = kind_of_image(image.format, image.imageType, image.tiling, image.usage, image.flags);
  if (show_image(gpu, kind, result, most) != VK_SUCCESS || !fits(image, most)) return {};
  const auto* known = vkeel::detail::find_format(static_cast<std::uint32_t>(image.format));
  std::string what = known != nullptr ? std::string{known->name} : "format " + std::to_string(image.format);
  if (result != VK_SUCCESS) return what;
  return what + " at " + std::to_string(image.extent.width) + 'x' + std::to_string(image.extent.height) + " with " +
         std::to_string(image.samples) + " samples";
}

VKAPI_ATTR VkResult VKAPI_CALL make_image(VkDevice handle, const VkImageCreateInfo* info,
                                          const VkAllocationCallbacks* allocator, VkImage* image) {
  Device& device = Registry<Device>::of(handle);
  if ((info->flags & VK_IMAGE_CREATE_SPARSE_BINDING_BIT) != 0 && device.lacking.contains("sparseBinding"))
    return host_lacks("sparseBinding");
  VkImageCreateInfo for_host = *info;
  if (const std::string lacking = lacking_for(device.gpu, *info); !lacking.empty()) {
    const VkResult failure = host_lacks(lacking);
    for_host.pNext = nullptr;
    for_host.format = blank_format;
    for_host.flags &= ~VkFlags{VK_IMAGE_CREATE_BLOCK_TEXEL_VIEW_COMPATIBLE_BIT};
    if (!is_compressed(info->format) || !lacking_for(device.gpu, for_host).empty()) return failure;
  }
  const VkResult result = device.vkCreateImage(handle, &for_host, allocator, image);
  if (result != VK_SUCCESS) return result;
  const std::scoped_lock guard{device.mutex};
  if (for_host.format != info->format) device.blank_images.insert(*image);
  if ((info->usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) != 0) device.transient_images.insert(*image);
  return result;
}

VKAPI_ATTR void VKAPI_CALL end_image(VkDevice handle, VkImage image, const VkAllocationCallbacks* allocator) {
  Device& device = Registry<Device>::of(handle);
  {
    const std::scoped_lock guard{device.mutex};
    device.blank_images.erase(image);
    device.transient_images.erase(image);
  }
  device.vkDestroyImage(handle, image, allocator);
}

/// Whether an argument of a command is a blank image, or a struct that names one.
template <class Argument>
bool is_blank(Device& device, [[maybe_unused]] Argument argument) {
  // NOLINTNEXTLINE(misc-const-correctness): other instances of the template assign to it.
  bool found = false;
  if constexpr (std::is_same_v<Argument, VkImage>) {
    const std::scoped_lock guard{device.mutex};
    found = device.blank_images.contains(argument);
  }
  if constexpr (requires { argument->srcImage; }) found = is_blank(device, argument->srcImage);
  if constexpr (requires { argument->dstImage; }) found = found || is_blank(device, argument->dstImage);
  return found;
}

VKAPI_ATTR VkResult VKAPI_CALL make_view(VkDevice handle, const VkImageViewCreateInfo* info,
                                         const VkAllocationCallbacks* allocator, VkImageView* view) {
  Device& device = Registry<Device>::of(handle);
  VkImageViewCreateInfo for_host = *info;
  if (is_blank(device, info->image)) {
    for_host.pNext = nullptr;
    for_host.format = blank_format;
    // Magenta, whatever is in the memory.
    for_host.components = {VK_COMPONENT_SWIZZLE_ONE, VK_COMPONENT_SWIZZLE_ZERO, VK_COMPONENT_SWIZZLE_ONE,
                           VK_COMPONENT_SWIZZLE_ONE};
  }
  return device.vkCreateImageView(handle, &for_host, allocator, view);
}

/// A blank image's texels have another size than the program's, so a copy would run past its buffer.
template <auto Next, class... Rest>
VKAPI_ATTR void VKAPI_CALL copy_unless_blank(VkCommandBuffer commands, Rest... rest) {
  Device& device = Registry<Device>::of(commands);
  if (!(is_blank(device, rest) || ...)) (device.*Next)(commands, rest...);
}

}  // namespace

std::span<const Hook> format_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkGetPhysicalDeviceFormatProperties, format1),
      PHONE_HOOK(vkGetPhysicalDeviceFormatProperties2, format2<&Instance::vkGetPhysicalDeviceFormatProperties2>),
      PHONE_HOOK(vkGetPhysicalDeviceFormatProperties2KHR, format2<&Instance::vkGetPhysicalDeviceFormatProperties2KHR>),
      PHONE_HOOK(vkGetPhysicalDeviceImageFormatProperties, image_format1),
      PHONE_HOOK(vkGetPhysicalDeviceImageFormatProperties2,
                 image_format2<&Instance::vkGetPhysicalDeviceImageFormatProperties2>),
      PHONE_HOOK(vkGetPhysicalDeviceImageFormatProperties2KHR,
                 image_format2<&Instance::vkGetPhysicalDeviceImageFormatProperties2KHR>),
  };
  return hooks;
}

std::span<const Hook> image_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkCreateImage, make_image),
      PHONE_HOOK(vkDestroyImage, end_image),
      PHONE_HOOK(vkCreateImageView, make_view),
      PHONE_WRAP(vkCmdCopyBufferToImage, copy_unless_blank),
      PHONE_WRAP(vkCmdCopyBufferToImage2, copy_unless_blank),
      PHONE_WRAP(vkCmdCopyBufferToImage2KHR, copy_unless_blank),
      PHONE_WRAP(vkCmdCopyImageToBuffer, copy_unless_blank),
      PHONE_WRAP(vkCmdCopyImageToBuffer2, copy_unless_blank),
      PHONE_WRAP(vkCmdCopyImageToBuffer2KHR, copy_unless_blank),
      PHONE_WRAP(vkCmdCopyImage, copy_unless_blank),
      PHONE_WRAP(vkCmdCopyImage2, copy_unless_blank),
      PHONE_WRAP(vkCmdCopyImage2KHR, copy_unless_blank),
  };
  return hooks;
}

}  // namespace phone::stand_in
