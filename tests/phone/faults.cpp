// Calls that are made to fail, and the loss of a device.
#include "client.hpp"

namespace phone_tests {
namespace {

TEST_CASE("the chosen uses of a call fail, counted from the command, until they run out or are healed") {
  Client client{35};
  const VkFence fence = client.fence();
  const auto reset = [&] { return client.api.vkResetFences(client.device, 1, &fence); };
  CHECK(reset() == VK_SUCCESS);
  phone("fail vkResetFences 3 VK_ERROR_OUT_OF_DEVICE_MEMORY 2");
  constexpr VkResult failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  for (const VkResult result : {VK_SUCCESS, VK_SUCCESS, failure, failure, VK_SUCCESS}) CHECK(reset() == result);
  phone("fail vkResetFences 1 VK_ERROR_OUT_OF_DEVICE_MEMORY 100");
  CHECK(reset() == failure);
  phone("heal");
  CHECK(reset() == VK_SUCCESS);
  CHECK(tally("faults") == 3);
  CHECK(test::phone_report()["calls"]["vkResetFences"] == 8);
}

TEST_CASE("a result that the call may not give is refused, and the legal ones are named") {
  test::new_phone(35);
  CHECK(
      refusal("fail vkCreateFence 1 VK_ERROR_DEVICE_LOST")
          .find("cannot return VK_ERROR_DEVICE_LOST, only VK_ERROR_OUT_OF_HOST_MEMORY VK_ERROR_OUT_OF_DEVICE_MEMORY") !=
      std::string::npos);
  CHECK(refusal("fail vkDestroyFence 1 VK_ERROR_OUT_OF_HOST_MEMORY").find("--list-calls") != std::string::npos);
}

TEST_CASE("the calls that come before an instance can fail too") {
  for (const std::string call : {"vkEnumerateInstanceVersion", "vkEnumerateInstanceExtensionProperties",
                                 "vkCreateInstance", "vkEnumeratePhysicalDevices", "vkCreateDevice"}) {
    CAPTURE(call);
    test::new_phone(35, "fail " + call + " 1 VK_ERROR_OUT_OF_HOST_MEMORY 100");
    CHECK(vkeel::Context::create({.log = {}}).failed());
    CHECK(tally("faults") > 0);
  }
}

TEST_CASE("a failed acquire or present leaves its semaphore as the specification says") {
  Client client{35, "", validated};
  client.build();
  phone("fail vkAcquireNextImageKHR 1 VK_ERROR_OUT_OF_DATE_KHR; fail vkAcquireNextImageKHR 2 VK_SUBOPTIMAL_KHR");
  Client::Image image = client.acquire();
  CHECK(image.result == VK_ERROR_OUT_OF_DATE_KHR);
  CHECK(client.api.vkAcquireNextImageKHR(client.device, client.swapchain, UINT64_MAX, image.ready, VK_NULL_HANDLE,
                                         &image.index) == VK_SUBOPTIMAL_KHR);
  image.result = VK_SUCCESS;
  image = client.draw(image);
  phone("fail vkQueuePresentKHR 1 VK_ERROR_OUT_OF_HOST_MEMORY; fail vkQueuePresentKHR 2 VK_SUBOPTIMAL_KHR");
  CHECK(client.present(image) == VK_ERROR_OUT_OF_HOST_MEMORY);
  CHECK(tally("frames") == 0);
  CHECK(client.present(image) == VK_SUBOPTIMAL_KHR);
  CHECK(tally("frames") == 1);
  CHECK(broken_rules() == "{}");
}

TEST_CASE("a call times out only if it was given a timeout, and an acquire that may not wait is not ready") {
  Client client{35};
  client.build();
  phone("fail vkAcquireNextImageKHR 1 VK_TIMEOUT 3");
  CHECK(client.acquire(1000).result == VK_TIMEOUT);
  CHECK(client.acquire(0).result == VK_NOT_READY);
  CHECK(client.acquire().result == VK_SUCCESS);
  CHECK(tally("faults") == 2);
}

TEST_CASE("a lost device stays lost, can be destroyed cleanly, and a new one carries on with no finding") {
  {
    Client client{35, "", validated};
    client.build();
    REQUIRE(client.api.vkQueueWaitIdle(client.queue) == VK_SUCCESS);
    CHECK(client.frame() == VK_SUCCESS);
    SUBCASE("by command") { phone("lose-device"); }
    SUBCASE("by a fault") {
      phone("fail vkGetFenceStatus 1 VK_ERROR_DEVICE_LOST");
      CHECK(client.api.vkGetFenceStatus(client.device, client.drawn) == VK_ERROR_DEVICE_LOST);
    }
    phone("heal");
    CHECK(client.acquire().result == VK_ERROR_DEVICE_LOST);
    const VkAcquireNextImageInfoKHR info{VK_STRUCTURE_TYPE_ACQUIRE_NEXT_IMAGE_INFO_KHR,
                                         nullptr,
                                         client.swapchain,
                                         0,
                                         client.semaphore(),
                                         VK_NULL_HANDLE,
                                         1};
    std::uint32_t index = 0;
    CHECK(client.api.vkAcquireNextImage2KHR(client.device, &info, &index) == VK_ERROR_DEVICE_LOST);
    CHECK(client.api.vkQueueSubmit(client.queue, 0, nullptr, VK_NULL_HANDLE) == VK_ERROR_DEVICE_LOST);
    CHECK(client.wait(client.fence()) == VK_ERROR_DEVICE_LOST);
    CHECK(client.create(client.parameters()) == VK_ERROR_DEVICE_LOST);

    client.new_device();
    client.build();
    CHECK(client.frame() == VK_SUCCESS);
  }
  CHECK(findings().empty());
}

}  // namespace
}  // namespace phone_tests
