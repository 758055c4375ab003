// Vulkan Memory Allocator on vkeel's dispatcher. Each frame is drawn by the CPU into a buffer, and copied to the
// screen.
#define VMA_IMPLEMENTATION
#define VMA_STATIC_VULKAN_FUNCTIONS 0
#include <vkeel-phone/phone.hpp>
#include <vkeel/extras/vma.hpp>
#include <vkeel/vkeel.hpp>

#include "../common/glfw_window.hpp"
#include "../common/run_example.hpp"

namespace {

/// White in the top left quarter, as the user sees it.
void paint(std::uint32_t* pixels, const vkeel::Rotation& rotation) {
  const VkExtent2D user = rotation.user_extent();
  for (std::uint32_t y = 0; y < user.height; ++y) {
    for (std::uint32_t x = 0; x < user.width; ++x) {
      const VkOffset2D at = rotation.to_image(VkOffset2D{static_cast<int>(x), static_cast<int>(y)});
      const auto index =
          static_cast<std::size_t>(at.y) * rotation.image_extent().width + static_cast<std::size_t>(at.x);
      pixels[index] = x < user.width / 2 && y < user.height / 2 ? 0xFFFFFFFF : 0xFF202020;
    }
  }
}

void draw(VmaAllocator allocator, vkeel::FrameLoop& loop, const vkeel::Frame& frame) {
  const vk::Extent2D size = frame.swapchain().extent;
  const VkBufferCreateInfo info =
      vk::BufferCreateInfo{{}, 4ULL * size.width * size.height, vk::BufferUsageFlagBits::eTransferSrc};
  VmaAllocationCreateInfo wishes{};
  wishes.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT | VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
  wishes.usage = VMA_MEMORY_USAGE_AUTO;
  VkBuffer buffer = VK_NULL_HANDLE;
  VmaAllocation memory = nullptr;
  VmaAllocationInfo mapped{};
  if (vmaCreateBuffer(allocator, &info, &wishes, &buffer, &memory, &mapped) < 0) throw std::runtime_error{"no memory"};
  loop.defer([=] { vmaDestroyBuffer(allocator, buffer, memory); });

  paint(static_cast<std::uint32_t*>(mapped.pMappedData), frame.rotation());
  vmaFlushAllocation(allocator, memory, 0, VK_WHOLE_SIZE);
  frame.transition(vkeel::use::transfer_write);
  const vk::BufferImageCopy all{0, 0, 0, {vk::ImageAspectFlagBits::eColor, 0, 0, 1}, {}, vk::Extent3D{size, 1}};
  frame.commands().copyBufferToImage(vk::Buffer{buffer}, frame.image(), vkeel::use::transfer_write.layout, all,
                                     frame.dispatch());
}

void show(std::uint64_t frames) {
  const Glfw glfw;
  const GlfwWindow window = open_window("vkeel with VMA");
  const auto context = or_throw(vkeel::Context::create({.window = vkeel::glfw_window(window.get()),
                                                        .device = {.optional_extensions = {"VK_EXT_memory_budget"}},
                                                        .system = vkeel_phone::system_facts()}));
  const vkeel::UniqueVmaAllocator allocator = or_throw(vkeel::create_vma_allocator(context.gpu()));
  vkeel::FrameLoop loop{context.gpu(), {.swapchain = {.usage = vk::ImageUsageFlagBits::eTransferDst}}};
  loop.attach(vkeel::glfw_window(window.get()));
  while (frames > 0 && stays_open(window)) {
    const auto frame = or_throw(loop.begin());
    if (!frame) continue;
    draw(allocator.get(), loop, *frame);
    if (or_throw(loop.present(*frame))) --frames;
  }
}

}  // namespace

int main(int argc, char** argv) { return run_example(argc, argv, show); }
