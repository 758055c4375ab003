// In which order images come, when calls block, and what the display tells of its timing.
#include <chrono>
#include <future>
#include <set>

#include "client.hpp"

namespace phone_tests {
namespace {

std::string order_of_images(const std::string& script) {
  Client client{35, script};
  client.build();
  std::string order;
  for (int i = 0; i < 24; ++i) {
    const Client::Image image = client.draw(client.acquire());
    REQUIRE(client.present(image) == VK_SUCCESS);
    order += std::to_string(image.index);
  }
  return order;
}

/// An image that can be presented with no semaphore. Lavapipe blocks in any submit that waits for unfinished work.
Client::Image finished_image(Client& client) {
  const std::uint32_t index = client.draw(client.acquire()).index;
  REQUIRE(client.wait(client.drawn) == VK_SUCCESS);
  return {.index = index};
}

/// Presents an image behind work that the GPU cannot finish, and says whether `call` returns before the GPU is let go.
bool returns_during_stall(Client& client, const std::function<void()>& call, std::chrono::milliseconds patience,
                          const void* next = nullptr) {
  const vkeel::Dispatcher& api = client.api;
  const VkEvent go =
      client.make(api.vkCreateEvent, api.vkDestroyEvent, typed<VkEventCreateInfo>(VK_STRUCTURE_TYPE_EVENT_CREATE_INFO));
  const Client::Image image = finished_image(client);
  const VkCommandBuffer stall = client.record([&](VkCommandBuffer commands) {
    api.vkCmdWaitEvents(commands, 1, &go, VK_PIPELINE_STAGE_HOST_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, nullptr, 0,
                        nullptr, 0, nullptr);
  });
  const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, &stall, 0, nullptr};
  REQUIRE(api.vkQueueSubmit(client.queue, 1, &batch, VK_NULL_HANDLE) == VK_SUCCESS);
  CHECK(client.present(image, next) == VK_SUCCESS);
  std::future<void> running = std::async(std::launch::async, call);
  const bool returned = running.wait_for(patience) == std::future_status::ready;
  CHECK(api.vkSetEvent(client.device, go) == VK_SUCCESS);
  running.get();
  return returned;
}

constexpr std::chrono::milliseconds a_moment{150};
constexpr std::chrono::milliseconds ages{10'000};

TEST_CASE("images come in turn, or in a random order that its seed repeats") {
  const std::string in_turn = order_of_images("order random; order fifo");
  CHECK(in_turn == "012012012012012012012012");
  const std::string random = order_of_images("order random 7");
  CHECK(random != in_turn);
  CHECK(std::set(random.begin(), random.end()).size() == 3);
  CHECK(order_of_images("order random 7") == random);
  CHECK(order_of_images("order random 8") != random);
}

TEST_CASE("present waits for the GPU to finish the frame before, unless blocking is off") {
  for (const bool blocking : {true, false}) {
    Client client{35, blocking ? "" : "blocking off"};
    client.build();
    const Client::Image next = finished_image(client);
    const auto present = [&] { CHECK(client.present(next) == VK_SUCCESS); };
    CHECK(returns_during_stall(client, present, blocking ? a_moment : ages) == !blocking);
  }
}

TEST_CASE("acquire waits for an image that is still being drawn, and from API level 30 no longer than its timeout") {
  const auto returns = [](int level, std::uint64_t timeout, std::chrono::milliseconds patience) {
    Client client{level};
    client.build();
    const auto acquire_the_same = [&] {
      phone("order random 0");  // This seed first picks the last of three.
      CHECK(client.acquire(timeout).index == 0);
    };
    return returns_during_stall(client, acquire_the_same, patience);
  };
  CHECK_FALSE(returns(30, UINT64_MAX, a_moment));
  CHECK_FALSE(returns(29, 1000, a_moment));
  CHECK(returns(30, 1000, ages));
}

TEST_CASE("a present fence signals with its own frame, and stays so through later frames and its swapchain's end") {
  Client client{35};
  client.build();
  std::array<VkFence, 7> fences{};
  for (VkFence& each : fences) each = client.fence();
  const auto chain = [](const VkFence& fence) {
    return VkSwapchainPresentFenceInfoEXT{VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_FENCE_INFO_EXT, nullptr, 1, &fence};
  };
  const auto poll = [&](std::uint32_t first, std::uint32_t count, VkBool32 all) {
    return client.api.vkWaitForFences(client.device, count, &fences.at(first), all, 0);
  };
  for (const VkFence& each : std::span{fences}.first(6)) {
    const auto info = chain(each);
    REQUIRE(client.present(client.draw(client.acquire()), &info) == VK_SUCCESS);
    REQUIRE(client.wait(each) == VK_SUCCESS);
  }
  const auto stalled = chain(fences[6]);
  const auto look = [&] {
    CHECK(poll(0, 6, VK_TRUE) == VK_SUCCESS);
    CHECK(poll(6, 1, VK_FALSE) == VK_TIMEOUT);
    CHECK(poll(0, 7, VK_TRUE) == VK_TIMEOUT);
    CHECK(poll(0, 7, VK_FALSE) == VK_SUCCESS);
  };
  CHECK(returns_during_stall(client, look, ages, &stalled));
  REQUIRE(client.wait(fences[6]) == VK_SUCCESS);
  client.destroy_swapchain();
  CHECK(poll(0, 7, VK_TRUE) == VK_SUCCESS);
  REQUIRE(client.api.vkResetFences(client.device, 1, fences.data()) == VK_SUCCESS);
  CHECK(poll(0, 1, VK_TRUE) == VK_TIMEOUT);
  CHECK(poll(0, 2, VK_FALSE) == VK_SUCCESS);
}

TEST_CASE("a new refresh rate shows at once from API level 29, and before that only in a new swapchain") {
  for (const int level : {28, 29}) {
    Client client{level};
    const auto period = [&] {
      VkRefreshCycleDurationGOOGLE out{};
      REQUIRE(client.api.vkGetRefreshCycleDurationGOOGLE(client.device, client.swapchain, &out) == VK_SUCCESS);
      return out.refreshDuration;
    };
    client.build();
    phone("refresh 120");
    CHECK(client.frame() == VK_SUCCESS);
    CHECK(period() == (level == 28 ? 16'666'667 : 8'333'333));
    client.build();
    CHECK(period() == 8'333'333);
  }
}

TEST_CASE("of the last eight presents all but the newest four are told, once, until the swapchain is replaced") {
  Client client{30};
  client.build();
  for (std::uint32_t id = 1; id <= 12; ++id) {
    const VkPresentTimeGOOGLE time{id, 0};
    const VkPresentTimesInfoGOOGLE times{VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE, nullptr, 1, &time};
    REQUIRE(client.present(client.draw(client.acquire()), &times) == VK_SUCCESS);
  }
  const auto told = [&] {
    std::string ids;
    for (const auto& each : listed<VkPastPresentationTimingGOOGLE>(client.api.vkGetPastPresentationTimingGOOGLE,
                                                                   client.device, client.swapchain)) {
      ids += std::to_string(each.presentID);
    }
    return ids;
  };
  CHECK(told() == "5678");
  CHECK(told().empty());
  const VkSwapchainKHR old = client.swapchain;
  client.build();
  std::uint32_t count = 0;
  CHECK(client.api.vkGetPastPresentationTimingGOOGLE(client.device, old, &count, nullptr) == VK_ERROR_OUT_OF_DATE_KHR);
}

}  // namespace
}  // namespace phone_tests
