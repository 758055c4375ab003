// VK_EXT_present_timing, where the headers have it.
#include <array>
#include <map>

#include "timed.hpp"

#ifdef VK_EXT_present_timing
namespace phone_tests {
namespace {

class TimingClient : public Timed {
 public:
  std::map<VkTimeDomainKHR, std::uint64_t> domain_ids;
  VkTimeDomainKHR domain = VK_TIME_DOMAIN_CLOCK_MONOTONIC_KHR;

  /// By default the extension is as the specification has it, and not Android's own.
  explicit TimingClient(const std::string& script = "", int api_level = 36)
      : Timed(api_level, "offer VK_EXT_present_timing; " + script,
              VK_SWAPCHAIN_CREATE_PRESENT_TIMING_BIT_EXT | VK_SWAPCHAIN_CREATE_PRESENT_ID_2_BIT_KHR) {
    std::array<VkTimeDomainKHR, 4> domains{};
    std::array<std::uint64_t, 4> ids{};
    VkSwapchainTimeDomainPropertiesEXT out{VK_STRUCTURE_TYPE_SWAPCHAIN_TIME_DOMAIN_PROPERTIES_EXT, nullptr, 4,
                                           domains.data(), ids.data()};
    REQUIRE(api.vkGetSwapchainTimeDomainPropertiesEXT(device, swapchain, &out, nullptr) == VK_SUCCESS);
    for (std::uint32_t i = 0; i < out.timeDomainCount; ++i) domain_ids[domains.at(i)] = ids.at(i);
    REQUIRE(resize_queue(3) == VK_SUCCESS);
  }

  [[nodiscard]] VkResult resize_queue(std::uint32_t size) const {
    return api.vkSetSwapchainPresentTimingQueueSizeEXT(device, swapchain, size);
  }

  VkResult aim_at(std::uint64_t target, VkPresentTimingInfoFlagsEXT flags = 0) {
    return aim(draw(acquire()), target, flags);
  }
  VkResult aim(const Image& image, std::uint64_t target = 0, VkPresentTimingInfoFlagsEXT flags = 0) {
    ++id_;
    const VkPresentId2KHR ids{VK_STRUCTURE_TYPE_PRESENT_ID_2_KHR, nullptr, 1, &id_};
    const VkPresentTimingInfoEXT timing{
        VK_STRUCTURE_TYPE_PRESENT_TIMING_INFO_EXT,     nullptr, flags, target, domain_ids.at(domain), 0x7,
        VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_OUT_BIT_EXT};
    const VkPresentTimingsInfoEXT timings{VK_STRUCTURE_TYPE_PRESENT_TIMINGS_INFO_EXT, &ids, 1, &timing};
    return present(image, &timings);
  }

  /// The oldest result: its ID and its stages' times, and "..." if more is to come.
  [[nodiscard]] std::string result(VkPastPresentationTimingFlagsEXT flags = 0,
                                   std::uint64_t since = clock_start) const {
    std::array<VkPresentStageTimeEXT, 3> stages{};
    auto timing = typed<VkPastPresentationTimingEXT>(VK_STRUCTURE_TYPE_PAST_PRESENTATION_TIMING_EXT);
    timing.presentStageCount = 3;
    timing.pPresentStages = stages.data();
    const VkPastPresentationTimingInfoEXT info{VK_STRUCTURE_TYPE_PAST_PRESENTATION_TIMING_INFO_EXT, nullptr, flags,
                                               swapchain};
    VkPastPresentationTimingPropertiesEXT out{
        VK_STRUCTURE_TYPE_PAST_PRESENTATION_TIMING_PROPERTIES_EXT, nullptr, 0, 0, 1, &timing};
    REQUIRE(api.vkGetPastPresentationTimingEXT(device, &info, &out) >= VK_SUCCESS);
    if (out.presentationTimingCount == 0) return "";
    CHECK(timing.timeDomain == domain);
    std::string told = std::to_string(timing.presentId) + ":";
    for (std::uint32_t i = 0; i < timing.presentStageCount; ++i) told += " " + in_ms(stages.at(i).time, since);
    return timing.reportComplete ? told : told + " ...";
  }

 private:
  std::uint64_t id_ = 0;
};

TEST_CASE("the surface offers present IDs, waits, absolute target times and three stages") {
  const Client client{37, "", validated};
  auto ids = typed<VkSurfaceCapabilitiesPresentId2KHR>(VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_PRESENT_ID_2_KHR);
  VkSurfaceCapabilitiesPresentWait2KHR waits{VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_PRESENT_WAIT_2_KHR, &ids, 0};
  VkPresentTimingSurfaceCapabilitiesEXT timing{
      VK_STRUCTURE_TYPE_PRESENT_TIMING_SURFACE_CAPABILITIES_EXT, &waits, 0, 0, 1, 0};
  VkSurfaceCapabilities2KHR out{VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_2_KHR, &timing, {}};
  const VkPhysicalDeviceSurfaceInfo2KHR info{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SURFACE_INFO_2_KHR, nullptr,
                                             client.surface};
  REQUIRE(client.api.vkGetPhysicalDeviceSurfaceCapabilities2KHR(client.gpu, &info, &out) == VK_SUCCESS);
  CHECK(std::array{ids.presentId2Supported, waits.presentWait2Supported, timing.presentTimingSupported,
                   timing.presentAtAbsoluteTimeSupported, timing.presentAtRelativeTimeSupported,
                   timing.presentStageQueries} == std::array{1U, 1U, 1U, 1U, 0U, 7U});
}

TEST_CASE("a frame is shown no earlier than its target time, or on request at the nearest vsync") {
  TimingClient client;
  CHECK(client.aim_at(at(20)) == VK_SUCCESS);
  CHECK(client.aim_at(at(44), VK_PRESENT_TIMING_INFO_PRESENT_AT_NEAREST_REFRESH_CYCLE_BIT_EXT) == VK_SUCCESS);
  CHECK(client.aim_at(at(61)) == VK_SUCCESS);
  client.sleep_to(100);
  CHECK(timeline() == "20 40 70");
}

TEST_CASE("a frame's stages are told once it is shown, and earlier only as partial results") {
  TimingClient client;
  client.sleep_to(2);
  CHECK(client.aim_at(0) == VK_SUCCESS);
  client.sleep_to(9);
  CHECK(client.result().empty());
  CHECK(client.result(VK_PAST_PRESENTATION_TIMING_ALLOW_PARTIAL_RESULTS_BIT_EXT) == "1: 2 6 ...");
  client.sleep_to(10);
  CHECK(client.result() == "1: 2 6 10");
  CHECK(client.result().empty());
}

TEST_CASE("a present fails while the queue of results is full, and the queue cannot shrink below what it holds") {
  TimingClient client;
  // Validation layer 1.4.341 takes the refused present for a use of the image.
  client.log().allow("SYNC-HAZARD-WRITE-AFTER-PRESENT");
  for (int i = 0; i < 3; ++i) CHECK(client.aim_at(0) == VK_SUCCESS);
  CHECK(client.resize_queue(2) == VK_NOT_READY);
  const Client::Image image = client.draw(client.acquire());
  CHECK(client.aim(image) == VK_ERROR_PRESENT_TIMING_QUEUE_FULL_EXT);
  CHECK(client.result() == "1: 0 6 10");
  CHECK(client.aim({.index = image.index}) == VK_SUCCESS);
  CHECK(broken_rules() == "{}");
}

TEST_CASE("the timing properties and their counter change with the refresh rate") {
  const TimingClient client;
  auto out = typed<VkSwapchainTimingPropertiesEXT>(VK_STRUCTURE_TYPE_SWAPCHAIN_TIMING_PROPERTIES_EXT);
  const auto counter = [&] {
    std::uint64_t value = 0;
    REQUIRE(client.api.vkGetSwapchainTimingPropertiesEXT(client.device, client.swapchain, &out, &value) == VK_SUCCESS);
    return value;
  };
  const std::uint64_t first = counter();
  client.sleep_to(1);
  phone("refresh 50");
  CHECK(counter() == first);
  client.sleep_to(10);
  CHECK(counter() == first + 1);
  CHECK(out.refreshDuration == 20 * ms);
  CHECK(out.refreshInterval == 20 * ms);
}

TEST_CASE("with only the local time domain, targets and results are in it, and calibration gives its offset") {
  CHECK(TimingClient{}.domain_ids.size() == 2);
  TimingClient client{"time-domain local"};
  CHECK(client.domain_ids.size() == 1);
  client.domain = VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT;
  const VkSwapchainCalibratedTimestampInfoEXT stage{VK_STRUCTURE_TYPE_SWAPCHAIN_CALIBRATED_TIMESTAMP_INFO_EXT, nullptr,
                                                    client.swapchain, VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_OUT_BIT_EXT,
                                                    client.domain_ids.at(client.domain)};
  const VkCalibratedTimestampInfoKHR infos[] = {
      {VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_KHR, nullptr, VK_TIME_DOMAIN_CLOCK_MONOTONIC_KHR},
      {VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_KHR, &stage, client.domain},
      {VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_KHR, nullptr, VK_TIME_DOMAIN_DEVICE_KHR}};
  std::array<std::uint64_t, 3> times{};
  std::uint64_t deviation = 0;
  REQUIRE(client.api.vkGetCalibratedTimestampsKHR(client.device, 3, infos, times.data(), &deviation) == VK_SUCCESS);
  CHECK(times[0] == 1'000'000'000'000'000);
  CHECK(times[1] == 8'000'000'000'000'000);
  CHECK(times[2] != 0);
  CHECK(client.aim_at(times[1] + 25 * ms) == VK_SUCCESS);
  client.sleep_to(30);
  CHECK(client.result(0, times[1]) == "1: 0 26 30");
  CHECK(timeline("desired") == "25");
}

TEST_CASE("at API level 37 the one time domain holds the steady clock, and calibrating it breaks a rule") {
  TimingClient client{"", 37};
  CHECK(client.domain_ids.size() == 1);
  client.domain = VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT;
  CHECK(client.aim_at(at(20)) == VK_SUCCESS);
  client.sleep_to(30);
  CHECK(client.result() == "1: 0 26 30");
  CHECK(broken_rules() == "{}");

  client.log().allow("VUID-VkCalibratedTimestampInfoKHR-timeDomain-02354");
  const VkSwapchainCalibratedTimestampInfoEXT stage{VK_STRUCTURE_TYPE_SWAPCHAIN_CALIBRATED_TIMESTAMP_INFO_EXT, nullptr,
                                                    client.swapchain, VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_OUT_BIT_EXT,
                                                    client.domain_ids.at(client.domain)};
  const VkCalibratedTimestampInfoKHR info{VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_KHR, &stage, client.domain};
  std::uint64_t time = 1;
  std::uint64_t deviation = 0;
  CHECK(client.api.vkGetCalibratedTimestampsKHR(client.device, 1, &info, &time, &deviation) == VK_SUCCESS);
  CHECK(time == 0);
  CHECK(broken_rules() == R"({"stage-calibration":1})");
}

TEST_CASE("at API level 37 a target time stays with the window, as a desired time does") {
  TimingClient client{"", 37};
  client.domain = VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT;
  CHECK(client.aim_at(at(1)) == VK_SUCCESS);
  client.show();
  client.sleep_to(30);
  CHECK(timeline() == "- 10");
}

}  // namespace
}  // namespace phone_tests
#endif
