// What a person would see.
#include <bit>

#include "client.hpp"
#include "leaking.hpp"

namespace phone_tests {
namespace {

using Rgb = std::array<int, 3>;

Client::Painter white_rectangle(Client& client, VkRect2D where) {
  const vkeel::Dispatcher& api = client.api;
  auto info = typed<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
  info.size = VkDeviceSize{4} * where.extent.width * where.extent.height;
  info.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  const VkBuffer buffer = client.make(api.vkCreateBuffer, api.vkDestroyBuffer, info);
  VkMemoryRequirements needs{};
  api.vkGetBufferMemoryRequirements(client.device, buffer, &needs);
  const VkMemoryAllocateInfo memory{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                    static_cast<std::uint32_t>(std::countr_zero(needs.memoryTypeBits))};
  REQUIRE(api.vkBindBufferMemory(client.device, buffer, client.make(api.vkAllocateMemory, api.vkFreeMemory, memory),
                                 0) == VK_SUCCESS);
  return [&api, buffer, where](VkCommandBuffer commands, VkImage image) {
    api.vkCmdFillBuffer(commands, buffer, 0, VK_WHOLE_SIZE, ~0U);
    const VkMemoryBarrier filled{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                 VK_ACCESS_TRANSFER_READ_BIT};
    api.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &filled, 0,
                             nullptr, 0, nullptr);
    const VkBufferImageCopy region{0,
                                   0,
                                   0,
                                   {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   {where.offset.x, where.offset.y, 0},
                                   {where.extent.width, where.extent.height, 1}};
    api.vkCmdCopyBufferToImage(commands, buffer, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
  };
}

/// How many pixels differ from a white rectangle on blue.
int wrong_pixels(const test::Screenshot& shot, int left, int top, int width, int height) {
  int wrong = 0;
  for (int y = 0; y < shot.height; ++y) {
    for (int x = 0; x < shot.width; ++x) {
      const bool inside = x >= left && x < left + width && y >= top && y < top + height;
      if (shot.at(x, y) != (inside ? Rgb{255, 255, 255} : Rgb{0, 0, 255})) ++wrong;
    }
  }
  return wrong;
}

std::string size_of(const test::Screenshot& shot) {
  return std::to_string(shot.width) + "x" + std::to_string(shot.height);
}

TEST_CASE("the compositor undoes each of the eight transforms") {
  struct Row {
    std::string turn;
    std::uint32_t flag;
    std::string window;
    VkRect2D in_image;  ///< Where the user's rectangle (1, 2, 30, 10) lies in a 108x240 image.
  };
  const Row rows[] = {{"0", 0x01, "108x240", {{1, 2}, {30, 10}}},
                      {"90", 0x02, "240x108", {{96, 1}, {10, 30}}},
                      {"180", 0x04, "108x240", {{77, 228}, {30, 10}}},
                      {"270", 0x08, "240x108", {{2, 209}, {10, 30}}},
                      {"0 mirrored", 0x10, "108x240", {{77, 2}, {30, 10}}},
                      {"90 mirrored", 0x20, "240x108", {{96, 209}, {10, 30}}},
                      {"180 mirrored", 0x40, "108x240", {{1, 228}, {30, 10}}},
                      {"270 mirrored", 0x80, "240x108", {{2, 1}, {10, 30}}}};
  Client client{35, "resize 108x240; capture on", validated};
  for (const Row& row : rows) {
    CAPTURE(row.turn);
    client.destroy_surface();
    phone("rotate " + row.turn);
    REQUIRE(client.connect() == VK_SUCCESS);
    CHECK(client.shape() == row.window + " " + std::to_string(row.flag));
    client.build([&](auto& info) {
      info.imageExtent = {108, 240};
      info.preTransform = static_cast<VkSurfaceTransformFlagBitsKHR>(row.flag);
    });
    CHECK(client.frame(white_rectangle(client, row.in_image)) == VK_SUCCESS);
    const auto shot = test::Screenshot::take();
    CHECK(size_of(shot) == row.window);
    CHECK(wrong_pixels(shot, 1, 2, 30, 10) == 0);
    REQUIRE(client.api.vkQueueWaitIdle(client.queue) == VK_SUCCESS);
    client.destroy_swapchain();
  }
  CHECK(tally("rotated_frames") == 0);
  CHECK(tally("stretched_frames") == 0);
}

TEST_CASE("an unrotated frame on a turned display is seen upright, and counts as rotated") {
  for (const auto transform : {VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, VK_SURFACE_TRANSFORM_INHERIT_BIT_KHR}) {
    Client client{35, "rotate 90; capture on"};
    client.build([&](auto& info) {
      info.imageExtent = {160, 96};
      info.preTransform = transform;
    });
    CHECK(client.frame(white_rectangle(client, {{1, 2}, {30, 10}})) == VK_SUBOPTIMAL_KHR);
    CHECK(wrong_pixels(test::Screenshot::take(), 1, 2, 30, 10) == 0);
    CHECK(tally("rotated_frames") == 1);
    CHECK(tally("stretched_frames") == 0);
  }
}

TEST_CASE("a frame of another size is stretched to fill the window, and counts as stretched") {
  Client client{35, "resize 192x80; capture on"};
  client.build();
  CHECK(client.frame(white_rectangle(client, {{1, 2}, {30, 10}})) == VK_SUCCESS);
  const auto shot = test::Screenshot::take();
  CHECK(size_of(shot) == "192x80");
  CHECK(wrong_pixels(shot, 2, 1, 60, 5) == 0);
  CHECK(tally("rotated_frames") == 0);
  CHECK(tally("stretched_frames") == 1);
}

TEST_CASE("every format is seen in its true colours") {
  Client client{35, "capture on"};
  client.color = {{1, 0.2F, 0, 1}};
  for (const auto& row : {std::pair{VK_FORMAT_R8G8B8A8_UNORM, 51}, std::pair{VK_FORMAT_R8G8B8A8_SRGB, 124},
                          std::pair{VK_FORMAT_R5G6B5_UNORM_PACK16, 53}, std::pair{VK_FORMAT_R16G16B16A16_SFLOAT, 51},
                          std::pair{VK_FORMAT_A2B10G10R10_UNORM_PACK32, 51}}) {
    CAPTURE(row.first);
    client.build([&](auto& info) { info.imageFormat = row.first; });
    client.frames(1);
    const Rgb seen = test::Screenshot::take().at(95, 159);
    CHECK(seen[0] == 255);
    CHECK(std::abs(seen[1] - row.second) <= 4);  // Drivers may round either way, and a 6-bit step is 4.
    CHECK(seen[2] == 0);
  }
}

TEST_CASE("the last frame can be seen after its device has gone, even if its swapchain was leaked") {
  const MayLeak on_purpose;
  for (const bool leaking : {false, true}) {
    {
      Client client{35, "capture on"};
      client.build();
      client.frames(4);
      client.color = {{0, 1, 0, 1}};
      client.frames(1);
      if (leaking) client.leak_swapchain();
    }
    CHECK(test::Screenshot::take().at(0, 0) == Rgb{0, 255, 0});
  }
}

}  // namespace
}  // namespace phone_tests
