// What the report counts, and when a count becomes a finding.
#include "client.hpp"
#include "leaking.hpp"

namespace phone_tests {
namespace {

TEST_CASE("more than 30 rotated or stretched frames in a row are a finding") {
  for (const auto& [event, kind] : {std::pair{"flip", "rotated"}, std::pair{"resize 96x80", "stretched"}}) {
    for (const int streak : {30, 31}) {
      {
        Client client{35};
        client.build();
        for (const int frames : {streak, 5}) {
          phone(event);
          client.frames(frames);
          phone("rotate 0; resize 96x160");
          client.frames(1);
        }
      }
      CHECK(findings() == (streak == 31 ? kind : ""));
      CHECK(tally("frames") == streak + 7);
    }
  }
}

TEST_CASE("an idle is a finding only between two frames") {
  for (const bool between : {false, true}) {
    {
      Client client{35};
      client.build();
      REQUIRE(client.api.vkQueueWaitIdle(client.queue) == VK_SUCCESS);
      client.frames(2);
      REQUIRE(client.api.vkDeviceWaitIdle(client.device) == VK_SUCCESS);
      REQUIRE(client.api.vkQueueWaitIdle(client.queue) == VK_SUCCESS);
      if (between) client.frames(2);
      CHECK(tally("device_idles") == 1);
      CHECK(tally("queue_idles") == 2);
    }
    CHECK(tally("idles_between_frames") == (between ? 2 : 0));
    CHECK(findings() == (between ? "idles" : ""));
  }
}

TEST_CASE("a rebuild is needless only if nothing changed and nothing went wrong") {
  {
    Client client{35};
    client.build();
    client.build([](auto& info) { info.imageExtent.width = 95; });
    client.build();
    phone("fail vkQueuePresentKHR 1 VK_ERROR_OUT_OF_DATE_KHR");
    CHECK(client.frame() == VK_ERROR_OUT_OF_DATE_KHR);
    client.build([](auto& info) { info.oldSwapchain = VK_NULL_HANDLE; });
    CHECK(tally("swapchains") == 4);
    CHECK(tally("rebuilds") == 3);
    CHECK(tally("needless_rebuilds") == 0);
  }
  {
    Client client{35};
    client.build();
    client.build();
  }
  CHECK(tally("needless_rebuilds") == 1);
  CHECK(findings() == "rebuilds");
}

TEST_CASE("an object that was not destroyed is a finding, and does not burden the next phone") {
  const MayLeak on_purpose;
  {
    Client client{35};
    client.fence();
    client.api.vkDestroyFence(client.device, VK_NULL_HANDLE, nullptr);
    CHECK(test::phone_report()["live_objects"].dump() ==
          R"({"VkCommandPool":1,"VkDevice":1,"VkFence":1,"VkInstance":1,"VkSurfaceKHR":1})");
    client.leak_surface();
  }
  CHECK(test::phone_report()["live_objects"].dump() == R"({"VkSurfaceKHR":1})");
  CHECK(findings() == "leaks");
  CHECK(Client{35}.shape() == "96x160 1");
  CHECK(findings().empty());
}

TEST_CASE("a broken rule is a finding that tells when it first happened") {
  {
    Client client{35};
    client.build();
    for (int i = 0; i < 2; ++i) {
      client.frames(3);
      client.connect();
    }
  }
  CHECK(
      test::phone_report()["findings"].dump() ==
      R"([{"count":2,"kind":"rules","rule":"second-surface","text":"made a surface while the window already had one, first after frame 3"}])");
}

}  // namespace
}  // namespace phone_tests
