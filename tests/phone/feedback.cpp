// Which feedback extensions are offered, and what display timing and present waits tell.
#include <set>

#include "timed.hpp"

namespace phone_tests {
namespace {

std::string feedback_offered(int level, const std::string& script = "") {
  const Client client{level, script};
  std::string names;
  for (const auto& each :
       listed<VkExtensionProperties>(client.api.vkEnumerateDeviceExtensionProperties, client.gpu, nullptr)) {
    const std::string name = each.extensionName;
    if (name.find("_present_") == std::string::npos && !name.ends_with("_timing")) continue;
    names += name.substr(name.find('_', 3) + 1) + " ";
  }
  return names;
}

std::vector<VkPastPresentationTimingGOOGLE> past_timings(const Client& client) {
  return listed<VkPastPresentationTimingGOOGLE>(client.api.vkGetPastPresentationTimingGOOGLE, client.device,
                                                client.swapchain);
}

void show_with_id(Timed& client, std::uint64_t id) {
  const VkPresentIdKHR ids{VK_STRUCTURE_TYPE_PRESENT_ID_KHR, nullptr, 1, &id};
  client.show(&ids);
}

VkResult wait_for_id(const Client& client, std::uint64_t id, std::uint64_t timeout = 5000 * ms) {
  return client.api.vkWaitForPresentKHR(client.device, client.swapchain, id, timeout);
}

TEST_CASE("feedback extensions come with the API level, and a script can offer or hide each with what it needs") {
  CHECK(feedback_offered(25).empty());
  CHECK(feedback_offered(36) == "display_timing ");
  CHECK(feedback_offered(30, "hide VK_GOOGLE_display_timing; offer VK_KHR_present_wait") == "present_id present_wait ");
  CHECK(feedback_offered(30, "offer VK_KHR_present_wait; hide VK_KHR_present_id") == "display_timing ");
#ifdef VK_EXT_present_timing
  CHECK(feedback_offered(37) == "display_timing present_id present_id2 present_wait2 present_timing ");
  CHECK(feedback_offered(25, "offer VK_EXT_present_timing") == "present_id2 present_timing ");
#endif
  CHECK(refusal("offer VK_KHR_swapchain").find("expected one of VK_GOOGLE_display_timing") != std::string::npos);
}

TEST_CASE("display timing gives the vsync, the earliest possible one and the margin, and nothing of a dropped frame") {
  Timed client{30};
  client.sleep_to(1);
  client.show_after(at(2), 1);
  client.show_after(at(3), 2);
  client.show_after(at(45), 3);
  for (std::uint32_t id = 4; id <= 7; ++id) client.show_after(at(15 + 10 * id), id);
  std::string told;
  for (const VkPastPresentationTimingGOOGLE& each : past_timings(client)) {
    told += std::to_string(each.presentID) + ": " + in_ms(each.desiredPresentTime) + " " +
            in_ms(each.actualPresentTime) + " " + in_ms(each.earliestPresentTime) + " " + in_ms(each.presentMargin, 0) +
            "; ";
  }
  CHECK(told == "2: 3 10 10 5; 3: 45 50 50 45; ");
}

TEST_CASE("before API level 30 only a query for the count fetches timings") {
  for (const int level : {29, 30}) {
    Timed client{level};
    for (std::uint32_t id = 1; id <= 6; ++id) client.show_after(0, id);
    std::array<VkPastPresentationTimingGOOGLE, 4> told{};
    std::uint32_t count = 4;
    CHECK(client.api.vkGetPastPresentationTimingGOOGLE(client.device, client.swapchain, &count, told.data()) ==
          VK_SUCCESS);
    CHECK(count == (level == 29 ? 0 : 2));
    CHECK(past_timings(client).size() == 2 - count);
  }
}

TEST_CASE("from API level 37 a timing is told as soon as its frame is shown") {
  for (const int level : {36, 37}) {
    Timed client{level};
    client.show_after(0, 1);
    client.sleep_to(10);
    CHECK(past_timings(client).size() == (level == 37 ? 1 : 0));
  }
}

TEST_CASE("jitter moves the times that are told either way, by no more than its size, and not the frames") {
  Timed client{35, "jitter 1"};
  std::set<std::int64_t> errors;
  for (std::uint32_t id = 1; id <= 60; ++id) {
    client.show_after(0, id);
    for (const auto& each : past_timings(client))
      errors.insert(static_cast<std::int64_t>(each.actualPresentTime - at(std::uint64_t{10} * each.presentID)));
  }
  CHECK(*errors.begin() >= -1'000'000);
  CHECK(*errors.begin() < -500'000);
  CHECK(*errors.rbegin() > 500'000);
  CHECK(*errors.rbegin() <= 1'000'000);
  CHECK(timeline().starts_with("10 20 30 40 "));
}

TEST_CASE("a wait for a present returns at its vsync, or when the time is up") {
  Timed client{35, "offer VK_KHR_present_wait"};
  show_with_id(client, 1);
  show_with_id(client, 5);
  CHECK(wait_for_id(client, 1, 8 * ms) == VK_TIMEOUT);
  CHECK(client.now() == "8");
  CHECK(wait_for_id(client, 5, UINT64_MAX) == VK_SUCCESS);
  CHECK(client.now() == "20");
  CHECK(wait_for_id(client, 1, 0) == VK_SUCCESS);
  show_with_id(client, 6);
  phone("lose-window");
  CHECK(wait_for_id(client, 6) == VK_ERROR_SURFACE_LOST_KHR);
}

TEST_CASE("a wait for a replaced frame returns when its successor is shown") {
  Timed client{35, "offer VK_KHR_present_wait"};
  client.build([](VkSwapchainCreateInfoKHR& info) { info.presentMode = VK_PRESENT_MODE_MAILBOX_KHR; });
  show_with_id(client, 1);
  client.show();
  CHECK(wait_for_id(client, 1) == VK_SUCCESS);
  CHECK(client.now() == "10");
}

TEST_CASE("a wait for a present can be made to fail, but not to time out if it has no timeout") {
  Timed client{35, "offer VK_KHR_present_wait; fail vkWaitForPresentKHR 1 VK_TIMEOUT 2"};
  show_with_id(client, 1);
  CHECK(wait_for_id(client, 1) == VK_TIMEOUT);
  CHECK(wait_for_id(client, 1, UINT64_MAX) == VK_SUCCESS);
}

TEST_CASE("missing feedback tells nothing, and waits time out") {
  Timed client{35, "offer VK_KHR_present_wait; feedback missing"};
  show_with_id(client, 1);
  CHECK(wait_for_id(client, 1) == VK_TIMEOUT);
  for (std::uint32_t id = 1; id <= 12; ++id) client.show_after(0, id);
  CHECK(past_timings(client).empty());
}

TEST_CASE("late feedback comes 30 presents after the frame, or a second after it is shown") {
  Timed client{35, "offer VK_KHR_present_wait; feedback late"};
  for (std::uint32_t id = 1; id <= 32; ++id) client.show_after(0, id);
  const auto told = past_timings(client);
  REQUIRE(told.size() == 2);
  CHECK(in_ms(told[1].actualPresentTime) == "20");
  show_with_id(client, 1);
  CHECK(wait_for_id(client, 1) == VK_SUCCESS);
  CHECK(client.now() == "1330");
}

TEST_CASE("nonsense feedback is the same garbage on each run, and waits return at once") {
  const auto garbage = [] {
    Timed client{35, "offer VK_KHR_present_wait; feedback nonsense"};
    show_with_id(client, 1);
    CHECK(wait_for_id(client, 1) == VK_SUCCESS);
    CHECK(client.now() == "0");
    std::set<std::uint64_t> times;
    for (std::uint32_t id = 1; id <= 40; ++id) {
      client.show_after(0, id);
      for (const auto& each : past_timings(client)) times.insert(each.actualPresentTime);
    }
    return times;
  };
  const std::set<std::uint64_t> times = garbage();
  CHECK(times.contains(0));
  CHECK(times.contains(UINT64_MAX));
  CHECK(garbage() == times);
}

#ifdef VK_KHR_present_wait2
TEST_CASE("the second version of present wait also returns at the vsync") {
  Timed client{37, "", VK_SWAPCHAIN_CREATE_PRESENT_ID_2_BIT_KHR | VK_SWAPCHAIN_CREATE_PRESENT_WAIT_2_BIT_KHR};
  const std::uint64_t id = 7;
  const VkPresentId2KHR ids{VK_STRUCTURE_TYPE_PRESENT_ID_2_KHR, nullptr, 1, &id};
  client.show(&ids);
  const VkPresentWait2InfoKHR info{VK_STRUCTURE_TYPE_PRESENT_WAIT_2_INFO_KHR, nullptr, id, 6 * ms};
  CHECK(client.api.vkWaitForPresent2KHR(client.device, client.swapchain, &info) == VK_TIMEOUT);
  CHECK(client.api.vkWaitForPresent2KHR(client.device, client.swapchain, &info) == VK_SUCCESS);
  CHECK(client.now() == "10");
}
#endif

}  // namespace
}  // namespace phone_tests
