// What a program learns, and when, as the window turns, changes size, dies and comes back.
#include "client.hpp"

namespace phone_tests {
namespace {

TEST_CASE("a change shows in the capabilities only after a present, a new swapchain or a new surface") {
  Client client{33};
  client.build();
  phone("rotate 90");
  const Client::Image image = client.draw(client.acquire());
  CHECK(client.shape() == "96x160 1");
  CHECK(client.present(image) == VK_SUBOPTIMAL_KHR);
  CHECK(client.shape() == "160x96 2");

  phone("flip");
  CHECK(client.shape() == "160x96 2");
  client.build();
  CHECK(client.shape() == "160x96 8");

  phone("fold 200x180 90");
  CHECK(client.shape() == "160x96 8");
  client.destroy_surface();
  REQUIRE(client.connect() == VK_SUCCESS);
  CHECK(client.shape() == "200x180 1");
}

TEST_CASE("from API level 29 every present with the wrong transform is suboptimal, but no acquire and no resize is") {
  for (const int level : {28, 29, 35}) {
    CAPTURE(level);
    Client client{level, "", validated};
    client.build();
    phone("resize 96x80");
    CHECK(client.frame() == VK_SUCCESS);
    CHECK(client.shape() == "96x80 1");
    for (const char* event : {"rotate 90", "", "rotate 180"}) {
      phone(event);
      const Client::Image image = client.acquire();
      CHECK(image.result == VK_SUCCESS);
      CHECK(client.present(client.draw(image)) == (level == 28 ? VK_SUCCESS : VK_SUBOPTIMAL_KHR));
    }
    phone("flip");
    CHECK(client.frame() == VK_SUCCESS);
    CHECK(tally("suboptimal_frames") == (level == 28 ? 0 : 3));
    CHECK(broken_rules() == "{}");
  }
}

TEST_CASE("with a skew, size and transform arrive on different frames") {
  Client client{31};
  client.build();
  const auto next_shape = [&] {
    client.frames(1);
    return client.shape();
  };
  phone("skew 2; rotate 90");
  CHECK(next_shape() == "96x160 2");
  CHECK(next_shape() == "96x160 2");
  CHECK(next_shape() == "160x96 2");
  phone("skew -1; rotate 0");
  CHECK(next_shape() == "96x160 2");
  CHECK(next_shape() == "96x160 1");
}

TEST_CASE("before API level 30 a mirror is reported as the identity") {
  CHECK(Client{29, "rotate 180 mirrored"}.shape() == "96x160 1");
  CHECK(Client{30, "rotate 180 mirrored"}.shape() == "96x160 64");
}

TEST_CASE("a dead window gives each API level's results") {
  constexpr VkResult lost = VK_ERROR_SURFACE_LOST_KHR;
  constexpr VkResult out_of_date = VK_ERROR_OUT_OF_DATE_KHR;
  struct Row {
    int level;
    VkResult acquire, present;
    std::string_view size_before, size_after;  ///< Around the failed present.
  };
  const Row rows[] = {{25, VK_ERROR_INITIALIZATION_FAILED, out_of_date, "96x160", "0x0"},
                      {26, lost, out_of_date, "96x160", "0x0"},
                      {27, lost, out_of_date, "96x160", "0x0"},
                      {28, lost, out_of_date, "lost", "lost"},
                      {29, lost, out_of_date, "lost", "lost"},
                      {30, lost, out_of_date, "96x160", "0x0"},
                      {31, lost, lost, "96x160", "0x0"},
                      {33, lost, lost, "96x160", "0x0"},
                      {34, lost, lost, "lost", "lost"}};
  for (const Row& row : rows) {
    CAPTURE(row.level);
    Client client{row.level};
    const auto size = [&] {
      VkSurfaceCapabilitiesKHR out{};
      const VkResult result = client.api.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(client.gpu, client.surface, &out);
      return result == lost ? "lost" : text(out.currentExtent);
    };
    client.build();
    const Client::Image image = client.draw(client.acquire());
    phone("lose-window");
    CHECK(size() == row.size_before);
    CHECK(client.acquire().result == row.acquire);
    CHECK(client.present(image) == row.present);
    CHECK(size() == row.size_after);
    CHECK(client.acquire().result == out_of_date);
    client.swapchain = VK_NULL_HANDLE;
    CHECK(client.create(client.parameters()) == row.acquire);
    CHECK(tally("frames") == 0);
    CHECK(broken_rules() == "{}");
  }
}

TEST_CASE("a window that comes back needs a new surface, which the old one does not hinder") {
  Client client{35};
  client.build();
  const VkSurfaceKHR old = client.surface;
  phone("lose-window");
  CHECK(client.connect() == VK_ERROR_NATIVE_WINDOW_IN_USE_KHR);
  phone("regain-window");
  CHECK(client.acquire().result == VK_ERROR_SURFACE_LOST_KHR);
  client.destroy_swapchain();
  REQUIRE(client.connect() == VK_SUCCESS);
  client.build();
  CHECK(client.frame() == VK_SUCCESS);
  CHECK(tally("surfaces") == 2);
  CHECK(tally("rebuilds") == 0);
  CHECK(broken_rules() == "{}");

  client.surface = old;
  client.destroy_surface();
  CHECK(client.connect() == VK_ERROR_NATIVE_WINDOW_IN_USE_KHR);
}

}  // namespace
}  // namespace phone_tests
