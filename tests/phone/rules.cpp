// Android's rules: each is reported when it is broken, and not by the nearest correct use.
#include "client.hpp"

namespace phone_tests {
namespace {

TEST_CASE("a second surface on one window is refused and breaks a rule") {
  for (const int level : {25, 26}) {
    Client client{level};
    client.destroy_surface();
    REQUIRE(client.connect() == VK_SUCCESS);
    CHECK(broken_rules() == "{}");
    CHECK(client.connect() == (level == 25 ? VK_ERROR_INITIALIZATION_FAILED : VK_ERROR_NATIVE_WINDOW_IN_USE_KHR));
    CHECK(broken_rules() == R"({"second-surface":1})");
  }
}

TEST_CASE("destroying a surface before its swapchain breaks a rule") {
  Client client{35};
  client.build();
  client.destroy_swapchain();
  client.destroy_surface();
  CHECK(broken_rules() == "{}");
  REQUIRE(client.connect() == VK_SUCCESS);
  client.build();
  client.destroy_surface();
  CHECK(broken_rules() == R"({"surface-first":1})");
}

TEST_CASE("each swapchain parameter that the surface does not offer breaks a rule") {
  using Info = VkSwapchainCreateInfoKHR;
  const std::function<void(Info&)> mistakes[] = {
      [](Info& info) { info.compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR; },
      [](Info& info) { info.presentMode = VK_PRESENT_MODE_IMMEDIATE_KHR; },
      [](Info& info) { info.preTransform = VK_SURFACE_TRANSFORM_HORIZONTAL_MIRROR_BIT_KHR; },
      [](Info& info) { info.imageColorSpace = VK_COLOR_SPACE_HDR10_ST2084_EXT; },
      [](Info& info) {
        info.imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
      },
      [](Info& info) { info.imageArrayLayers = 2; },
      [](Info& info) { info.imageExtent = {4097, 1}; },
      [](Info& info) { info.imageExtent = {1, 4097}; },
      [](Info& info) { info.minImageCount = 4; },
  };
  Client client{27};
  client.build([](Info& info) { info.imageExtent = {4096, 1}; });
  CHECK(broken_rules() == "{}");
  int count = 0;
  for (const auto& mistake : mistakes) {
    client.build(mistake);
    CHECK(broken_rules() == R"({"parameters":)" + std::to_string(++count) + "}");
  }
}

TEST_CASE("a swapchain in BGRA, with no pixels or with more images than any queue holds cannot be made") {
  Client client{33};
  std::array infos{client.parameters(), client.parameters(), client.parameters()};
  infos[0].imageFormat = VK_FORMAT_B8G8R8A8_UNORM;
  infos[1].imageExtent.height = 0;
  infos[2].minImageCount = 65;
  for (const VkSwapchainCreateInfoKHR& info : infos) CHECK(client.create(info) == VK_ERROR_INITIALIZATION_FAILED);
}

TEST_CASE("oldSwapchain must be exactly the active swapchain") {
  Client client{35};
  client.build();
  const VkSwapchainKHR first = client.swapchain;
  client.build();
  CHECK(broken_rules() == "{}");
  for (VkSwapchainKHR wrong : {first, VkSwapchainKHR{}}) {
    VkSwapchainCreateInfoKHR info = client.parameters();
    info.oldSwapchain = wrong;
    CHECK(client.create(info) == VK_ERROR_NATIVE_WINDOW_IN_USE_KHR);
  }
  CHECK(client.frame() == VK_SUCCESS);
  CHECK(broken_rules() == R"({"old-swapchain":2})");
}

TEST_CASE("a failed present or creation retires the swapchain, so that the next one must name none") {
  Client client{35};
  client.build();
  SUBCASE("present") {
    phone("fail vkQueuePresentKHR 1 VK_ERROR_OUT_OF_DATE_KHR");
    CHECK(client.frame() == VK_ERROR_OUT_OF_DATE_KHR);
  }
  SUBCASE("creation") {
    phone("fail vkCreateSwapchainKHR 1 VK_ERROR_OUT_OF_DEVICE_MEMORY");
    CHECK(client.create(client.parameters()) == VK_ERROR_OUT_OF_DEVICE_MEMORY);
  }
  CHECK(client.create(client.parameters()) == VK_ERROR_NATIVE_WINDOW_IN_USE_KHR);
  client.build([](auto& info) { info.oldSwapchain = VK_NULL_HANDLE; });
  CHECK(client.frame() == VK_SUCCESS);
  CHECK(broken_rules() == R"({"old-swapchain":1})");
}

TEST_CASE("up to API level 30, replacing a swapchain without waiting for its frames breaks a rule") {
  for (const int level : {30, 31}) {
    CAPTURE(level);
    Client client{level};
    client.build();
    client.frames(2);
    client.build();
    CHECK(broken_rules() == "{}");
    CHECK(client.frame() == VK_SUCCESS);
    client.build();
    CHECK(broken_rules() == (level == 30 ? R"({"images-in-use":1})" : "{}"));
  }
}

TEST_CASE("destroying a swapchain breaks a rule unless the program has seen its last frame end") {
  Client client{35};
  const vkeel::Dispatcher& api = client.api;
  const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                       VK_SEMAPHORE_TYPE_TIMELINE, 0};
  const VkSemaphore timeline = client.make(api.vkCreateSemaphore, api.vkDestroySemaphore,
                                           VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type, 0});
  const auto signal = [&](std::uint64_t value) {
    const VkTimelineSemaphoreSubmitInfo values{
        VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, nullptr, 0, nullptr, 1, &value};
    const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO, &values, 0, nullptr, nullptr, 0, nullptr, 1, &timeline};
    REQUIRE(api.vkQueueSubmit(client.queue, 1, &batch, VK_NULL_HANDLE) == VK_SUCCESS);
  };
  const auto reach = [&](std::uint64_t value) {
    const VkSemaphoreWaitInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &timeline, &value};
    return api.vkWaitSemaphores(client.device, &info, UINT64_MAX);
  };
  const auto rules_after = [&](const std::function<VkResult()>& wait) {
    client.build();
    REQUIRE(client.frame() == VK_SUCCESS);
    VkResult result = wait();
    while (result == VK_NOT_READY) result = wait();
    REQUIRE(result == VK_SUCCESS);
    client.destroy_swapchain();
    return broken_rules();
  };
  CHECK(rules_after([&] { return client.wait(client.drawn); }) == "{}");
  CHECK(rules_after([&] { return api.vkGetFenceStatus(client.device, client.drawn); }) == "{}");
  CHECK(rules_after([&] { return api.vkQueueWaitIdle(client.queue); }) == "{}");
  CHECK(rules_after([&] {
          signal(1);
          return reach(1);
        }) == "{}");
  CHECK(rules_after([&] {
          signal(2);
          return reach(1);
        }) == R"({"images-in-use":1})");
  CHECK(rules_after([&, earlier = client.drawn] { return client.wait(earlier); }) == R"({"images-in-use":2})");
}

TEST_CASE("a replaced swapchain is out of date, never signals a present fence, and using it breaks a rule") {
  Client client{35};
  client.build();
  const auto present_with = [&](const Client::Image& image, VkFence fence) {
    const VkSwapchainPresentFenceInfoEXT info{VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_FENCE_INFO_EXT, nullptr, 1, &fence};
    return client.present(image, &info);
  };
  const std::array fences{client.fence(), client.fence()};
  CHECK(present_with(client.draw(client.acquire()), fences[0]) == VK_SUCCESS);
  const Client::Image held = client.draw(client.acquire());
  const VkSwapchainKHR old = client.swapchain;
  client.build();
  client.swapchain = old;
  CHECK(client.acquire().result == VK_ERROR_OUT_OF_DATE_KHR);
  CHECK(present_with(held, fences[1]) == VK_ERROR_OUT_OF_DATE_KHR);
  REQUIRE(client.api.vkDeviceWaitIdle(client.device) == VK_SUCCESS);
  CHECK(client.wait(fences[0], 0) == VK_SUCCESS);
  CHECK(client.wait(fences[1], 0) == VK_TIMEOUT);
  CHECK(tally("frames") == 1);
  CHECK(broken_rules() == R"({"retired":2})");
}

TEST_CASE("holding too many images loses the surface before API level 30, and times out at once from it") {
  for (const auto& [level, result] : {std::pair{25, VK_ERROR_INITIALIZATION_FAILED},
                                      std::pair{29, VK_ERROR_SURFACE_LOST_KHR}, std::pair{30, VK_TIMEOUT}}) {
    Client client{level};
    client.build();
    client.frames(1);
    CHECK(client.acquire().result == VK_SUCCESS);
    CHECK(client.acquire().result == VK_SUCCESS);
    if (level == 30) {
      CHECK(client.acquire(0).result == VK_NOT_READY);
      CHECK(client.acquire(1'000'000'000'000).result == VK_TIMEOUT);
    }
    CHECK(broken_rules() == "{}");
    CHECK(client.acquire().result == result);
    CHECK(broken_rules() == R"({"too-many-images":1})");
  }
}

TEST_CASE("every image can be held before the first present, and a released one can be acquired again") {
  Client client{35};
  client.build();
  for (int i = 0; i < 3; ++i) CHECK(client.acquire(0).result == VK_SUCCESS);
  CHECK(client.acquire(0).result == VK_NOT_READY);
  const std::uint32_t index = 1;
  const VkReleaseSwapchainImagesInfoEXT info{VK_STRUCTURE_TYPE_RELEASE_SWAPCHAIN_IMAGES_INFO_EXT, nullptr,
                                             client.swapchain, 1, &index};
  CHECK(client.api.vkReleaseSwapchainImagesEXT(client.device, &info) == VK_SUCCESS);
  CHECK(client.acquire(0).index == 1);
  CHECK(broken_rules() == "{}");
}

TEST_CASE("presenting an image that was not acquired breaks a rule") {
  Client client{35};
  client.build();
  Client::Image image = client.acquire();
  image.index = 2;
  CHECK(client.present(client.draw(image)) == VK_SUCCESS);
  image = client.acquire();
  image.index = 99;
  CHECK(client.present(image) == VK_ERROR_OUT_OF_DATE_KHR);
  CHECK(broken_rules() == R"({"not-acquired":2})");
}

TEST_CASE("a timeout for acquire breaks a rule before API level 30") {
  for (const int level : {29, 30}) {
    Client client{level};
    client.build();
    CHECK(client.acquire(1000).result == VK_SUCCESS);
    CHECK(broken_rules() == (level == 29 ? R"({"finite-timeout":1})" : "{}"));
  }
}

TEST_CASE("on API levels 26 to 29, destroying a retired swapchain that used display timing breaks a rule") {
  const auto rules_after = [](int level, bool timed, const std::function<void(Client&)>& retire) {
    Client client{level};
    client.build();
    const VkPresentTimeGOOGLE time{1, 0};
    const VkPresentTimesInfoGOOGLE times{VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE, nullptr, 1, &time};
    REQUIRE(client.present(client.draw(client.acquire()), timed ? &times : nullptr) == VK_SUCCESS);
    REQUIRE(client.wait(client.drawn) == VK_SUCCESS);
    const VkSwapchainKHR first = client.swapchain;
    retire(client);
    REQUIRE(client.wait(client.drawn) == VK_SUCCESS);
    client.swapchain = first;
    client.destroy_swapchain();
    return broken_rules();
  };
  const auto replace = [](Client& client) { client.build(); };
  const std::string crash = R"({"timing-crash":1})";
  CHECK(rules_after(26, true, replace) == crash);
  CHECK(test::phone_report()["findings"].dump().find("crashes Android's loader on API levels 26 to 29") !=
        std::string::npos);
  CHECK(rules_after(29, true, [](Client& client) {
          const Client::Image image = client.draw(client.acquire());
          phone("lose-window");
          CHECK(client.present(image) == VK_ERROR_OUT_OF_DATE_KHR);
        }) == crash);
  CHECK(rules_after(29, false, [](Client& client) {
          std::uint32_t count = 0;
          client.api.vkGetPastPresentationTimingGOOGLE(client.device, client.swapchain, &count, nullptr);
          client.build();
        }) == crash);
  CHECK(rules_after(29, false, replace) == "{}");
  CHECK(rules_after(29, true, [](Client&) {}) == "{}");
  CHECK(rules_after(30, true, replace) == "{}");
}

TEST_CASE("naming a swapchain or a surface breaks a rule, and naming an image of it does not") {
  Client client{35};
  client.build();
  const auto rules_after_naming = [&](VkObjectType type, auto handle) {
    const VkDebugUtilsObjectNameInfoEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr, type,
                                             reinterpret_cast<std::uint64_t>(handle), "ours"};
    CHECK(client.api.vkSetDebugUtilsObjectNameEXT(client.device, &info) == VK_SUCCESS);
    return broken_rules();
  };
  CHECK(rules_after_naming(VK_OBJECT_TYPE_IMAGE, client.images()[0]) == "{}");
  CHECK(rules_after_naming(VK_OBJECT_TYPE_SWAPCHAIN_KHR, client.swapchain) == R"({"naming-crash":1})");
  CHECK(rules_after_naming(VK_OBJECT_TYPE_SURFACE_KHR, client.surface) == R"({"naming-crash":2})");
}

TEST_CASE("one present for two swapchains breaks a rule, and gives each its result") {
  Client client{35};
  client.build();
  const VkSwapchainKHR dead = client.swapchain;
  const Client::Image first = client.draw(client.acquire());
  phone("lose-window; regain-window");
  REQUIRE(client.connect() == VK_SUCCESS);
  client.build([](auto& info) { info.oldSwapchain = VK_NULL_HANDLE; });
  const Client::Image second = client.draw(client.acquire());
  const std::array waits{first.ready, second.ready};
  const std::array swapchains{dead, client.swapchain};
  const std::array indices{first.index, second.index};
  std::array results{VK_ERROR_UNKNOWN, VK_ERROR_UNKNOWN};
  const VkPresentInfoKHR info{VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              nullptr,
                              2,
                              waits.data(),
                              2,
                              swapchains.data(),
                              indices.data(),
                              results.data()};
  CHECK(client.api.vkQueuePresentKHR(client.queue, &info) == VK_ERROR_SURFACE_LOST_KHR);
  CHECK(results == std::array{VK_ERROR_SURFACE_LOST_KHR, VK_SUCCESS});
  CHECK(broken_rules() == R"({"several-swapchains":1})");
}

}  // namespace
}  // namespace phone_tests
