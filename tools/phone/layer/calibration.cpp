// Calibrated timestamps. The phone answers for its own clock and the present stages', and the driver for the rest.
#include "back.hpp"

namespace phone {
namespace {

constexpr const char* calibration_khr = "VK_KHR_calibrated_timestamps";
constexpr const char* calibration_ext = "VK_EXT_calibrated_timestamps";

bool is_present_stage([[maybe_unused]] VkTimeDomainEXT domain) {
#ifdef VK_EXT_present_timing
  return domain == VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT;
#else
  return false;
#endif
}

/// Nothing for a time domain that is the driver's to answer for.
std::optional<std::uint64_t> reading(Phone& phone, const Device& device, VkTimeDomainEXT domain, Nanos now) {
  if (domain == VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT) return now;
  if (domain == VK_TIME_DOMAIN_DEVICE_EXT && phone.clock.is_virtual) return device.timestamps.ticks(now);
  if (!is_present_stage(domain)) return std::nullopt;
  if (!phone.personality.has_own_present_timing()) return now + phone.stage_clock_offset();
  // The loader passes the call on, and the best that a driver can do with a domain that it does not know is this.
  phone.tally.broke(rule::stage_calibration);
  return 0;
}

VKAPI_ATTR VkResult VKAPI_CALL get_timestamps(VkDevice handle, std::uint32_t count,
                                              const VkCalibratedTimestampInfoEXT* infos, std::uint64_t* out,
                                              std::uint64_t* deviation) {
  const Device& device = Registry<Device>::of(handle);
  const Locked phone;
  const Nanos now = phone->clock.now();
  std::vector<std::optional<std::uint64_t>> own;
  std::vector<VkCalibratedTimestampInfoEXT> for_driver;
  for (const VkCalibratedTimestampInfoEXT& info : std::span{infos, count}) {
    own.push_back(reading(*phone, device, info.timeDomain, now));
    if (!own.back()) for_driver.push_back({info.sType, nullptr, info.timeDomain});
  }
  std::vector<std::uint64_t> from_driver(for_driver.size());
  *deviation = 1;
  if (!for_driver.empty() && device.calibrate != nullptr) {
    const VkResult result = device.calibrate(handle, static_cast<std::uint32_t>(for_driver.size()), for_driver.data(),
                                             from_driver.data(), deviation);
    if (result != VK_SUCCESS) return result;
    *deviation += static_cast<std::uint64_t>(phone->clock.now() - now);
  }
  auto next = from_driver.begin();
  for (std::uint32_t i = 0; i < count; ++i) out[i] = own[i] ? *own[i] : *next++;
  return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL get_calibrateable(VkPhysicalDevice gpu, std::uint32_t* count, VkTimeDomainEXT* out) {
  std::vector<VkTimeDomainEXT> domains;
  if (const char* extension = driver_calibration(gpu)) {
    const Instance& instance = Registry<Instance>::of(gpu);
    const auto below = extension == calibration_ext ? instance.time_domains_ext : instance.time_domains_khr;
    const VkResult result =
        below == nullptr
            ? VK_SUCCESS
            : ask(domains, [&](std::uint32_t* size, VkTimeDomainEXT* data) { return below(gpu, size, data); });
    if (result < 0) return result;
  }
  std::erase_if(domains, [](VkTimeDomainEXT each) {
    return each == VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT || is_present_stage(each);
  });
  domains.push_back(VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT);
#ifdef VK_EXT_present_timing
  const Personality android = current_personality();
  if (android.offers("VK_EXT_present_timing") && !android.has_own_present_timing())
    domains.push_back(VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT);
#endif
  return answer(domains, count, out);
}

}  // namespace

const char* driver_calibration(VkPhysicalDevice gpu) {
  std::vector<VkExtensionProperties> list;
  ask(list, [&](std::uint32_t* size, VkExtensionProperties* data) {
    return Registry<Instance>::of(gpu).vkEnumerateDeviceExtensionProperties(gpu, nullptr, size, data);
  });
  for (const char* name : {calibration_ext, calibration_khr}) {
    const auto is_it = [&](const VkExtensionProperties& each) { return std::string_view{each.extensionName} == name; };
    if (std::ranges::any_of(list, is_it)) return name;
  }
  return nullptr;
}

std::span<const Hook> calibration_hooks() {
  static const Hook hooks[] = {
      {"vkGetCalibratedTimestampsEXT", erased(get_timestamps), calibration_ext},
      {"vkGetCalibratedTimestampsKHR", erased(get_timestamps), calibration_khr},
  };
  return hooks;
}

std::span<const Hook> time_domain_hooks() {
  static const Hook hooks[] = {
      {"vkGetPhysicalDeviceCalibrateableTimeDomainsEXT", erased(get_calibrateable)},
      {"vkGetPhysicalDeviceCalibrateableTimeDomainsKHR", erased(get_calibrateable)},
  };
  return hooks;
}

}  // namespace phone
