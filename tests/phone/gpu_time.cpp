// The GPU on the virtual clock.
#include "timed.hpp"

namespace phone_tests {
namespace {

void submit(const Client& client, VkCommandBuffer commands, VkSemaphore wait) {
  const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           nullptr,
                           wait != VK_NULL_HANDLE ? 1U : 0U,
                           &wait,
                           &stage,
                           1,
                           &commands,
                           0,
                           nullptr};
  REQUIRE(client.api.vkQueueSubmit(client.queue, 1, &batch, VK_NULL_HANDLE) == VK_SUCCESS);
}

VkSemaphore make_timeline(Client& client, std::uint64_t value) {
  const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                       VK_SEMAPHORE_TYPE_TIMELINE, value};
  return client.make(client.api.vkCreateSemaphore, client.api.vkDestroySemaphore,
                     VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type, 0});
}

TEST_CASE("a fence signals when its frame's time is up, and frames take the listed times one after another") {
  Timed client{35, "gpu-time 3 5"};
  std::vector<VkFence> fences;
  for (int i = 0; i < 3; ++i) {
    client.draw(client.acquire(0));
    fences.push_back(client.drawn);
  }
  CHECK(client.api.vkGetFenceStatus(client.device, fences[0]) == VK_NOT_READY);
  CHECK(client.wait(fences[0], 2 * ms) == VK_TIMEOUT);
  CHECK(client.now() == "2");
  CHECK(client.api.vkWaitForFences(client.device, 3, fences.data(), VK_FALSE, UINT64_MAX) == VK_SUCCESS);
  CHECK(client.now() == "3");
  client.sleep_to(8);
  CHECK(client.api.vkGetFenceStatus(client.device, fences[1]) == VK_SUCCESS);
  SUBCASE("all") { CHECK(client.api.vkWaitForFences(client.device, 3, fences.data(), VK_TRUE, 3 * ms) == VK_SUCCESS); }
  SUBCASE("idle") { CHECK(client.api.vkQueueWaitIdle(client.queue) == VK_SUCCESS); }
  SUBCASE("a loop that polls") {
    while (client.api.vkGetFenceStatus(client.device, fences[2]) == VK_NOT_READY) continue;
  }
  CHECK(client.now() == "11");
}

TEST_CASE("a wait for a fence that nothing will signal takes its timeout on the virtual clock") {
  Timed client{35, "gpu-time 3"};
  client.frames(1);
  REQUIRE(client.api.vkResetFences(client.device, 1, &client.drawn) == VK_SUCCESS);
  CHECK(client.wait(client.drawn, ms) == VK_TIMEOUT);
  CHECK(client.now() == "4");
}

TEST_CASE("a timeline semaphore reads what the virtual GPU has reached, however far the real one is") {
  Timed client{35, "gpu-time 4"};
  const VkSemaphore semaphore = make_timeline(client, 5);
  for (const std::uint64_t value : {10U, 20U}) {
    client.draw(client.acquire(0));
    const VkTimelineSemaphoreSubmitInfo values{
        VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, nullptr, 0, nullptr, 1, &value};
    const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO, &values, 0, nullptr, nullptr, 0, nullptr, 1, &semaphore};
    REQUIRE(client.api.vkQueueSubmit(client.queue, 1, &batch, VK_NULL_HANDLE) == VK_SUCCESS);
  }
  const auto read = [&] {
    std::uint64_t value = 0;
    REQUIRE(client.api.vkGetSemaphoreCounterValue(client.device, semaphore, &value) == VK_SUCCESS);
    return value;
  };
  CHECK(read() == 5);
  client.sleep_to(4);
  CHECK(read() == 10);
  const std::uint64_t wanted = 20;
  const VkSemaphoreWaitInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &semaphore, &wanted};
  CHECK(client.api.vkWaitSemaphores(client.device, &info, ms) == VK_TIMEOUT);
  SUBCASE("a wait") { CHECK(client.api.vkWaitSemaphores(client.device, &info, UINT64_MAX) == VK_SUCCESS); }
  SUBCASE("a loop that polls") {
    while (read() < wanted) continue;
  }
  CHECK(client.now() == "8");
  CHECK(read() == 20);
}

TEST_CASE("timestamps span their frame's time, and are not there before it has passed") {
  Timed client{35, "gpu-time 6"};
  const vkeel::Dispatcher& api = client.api;
  const VkQueryPool pool = client.make(
      api.vkCreateQueryPool, api.vkDestroyQueryPool,
      VkQueryPoolCreateInfo{VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 3, 0});
  submit(client, client.record([&](VkCommandBuffer commands) { api.vkCmdResetQueryPool(commands, pool, 0, 3); }),
         VK_NULL_HANDLE);
  client.sleep_to(1);
  submit(client, client.record([&](VkCommandBuffer commands) {
    for (const std::uint32_t query : {0U, 1U, 2U})
      api.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, pool, query);
  }),
         client.acquire().ready);

  std::array<std::array<std::uint64_t, 2>, 3> answers{};
  const auto read = [&](VkQueryResultFlags flags) {
    return api.vkGetQueryPoolResults(client.device, pool, 0, 3, sizeof answers, answers.data(), sizeof answers[0],
                                     VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT | flags);
  };
  client.sleep_to(5);
  answers[2][1] = 1;
  CHECK(read(0) == VK_NOT_READY);
  CHECK(std::array{answers[0][1] != 0, answers[1][1] != 0, answers[2][1] != 0} == std::array{true, true, false});
  CHECK(read(VK_QUERY_RESULT_WAIT_BIT) == VK_SUCCESS);
  CHECK(client.now() == "7");
  VkPhysicalDeviceProperties properties{};
  api.vkGetPhysicalDeviceProperties(client.gpu, &properties);
  for (const std::size_t query : {1U, 2U}) {
    CHECK(static_cast<double>(answers.at(query)[0] - answers.at(query - 1)[0]) * properties.limits.timestampPeriod ==
          doctest::Approx(3 * ms).epsilon(0.001));
  }
}

TEST_CASE(
    "present returns while its frame is drawn, waits for the one before, and the frame is shown once it is ready") {
  Timed client{35, "gpu-time 7"};
  client.show();
  CHECK(client.now() == "0");
  client.show();
  CHECK(client.now() == "7");
  client.sleep_to(100);
  CHECK(timeline() == "20 30");
}

TEST_CASE("MAILBOX shows frames although the GPU is always busy") {
  Timed client{35, "gpu-time 15"};
  client.build([](VkSwapchainCreateInfoKHR& info) { info.presentMode = VK_PRESENT_MODE_MAILBOX_KHR; });
  client.frames(4);
  client.sleep_to(100);
  CHECK(timeline() == "20 40 50 70");
}

}  // namespace
}  // namespace phone_tests
