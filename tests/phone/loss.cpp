// Losing the device inside a label, and what is left of the program's marks.
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>

#include "client.hpp"

namespace phone_tests::loss {
namespace {

using Words = std::array<std::uint32_t, 16>;
constexpr std::uint32_t pending = 0x77;
constexpr std::uint32_t value_of(std::size_t slot) { return 1000 + static_cast<std::uint32_t>(slot); }

/// A program that writes marks to a mapped buffer, which starts neither where its memory nor where the mapping does.
class Marking : public Client {
 public:
  explicit Marking(const std::string& script = "", vkeel::Validation validation = validated)
      : Client(35, script, validation) {
    auto info = typed<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = sizeof(Words);
    info.usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    buffer_ = make(api.vkCreateBuffer, api.vkDestroyBuffer, info);
    VkPhysicalDeviceMemoryProperties types{};
    api.vkGetPhysicalDeviceMemoryProperties(gpu, &types);
    VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, 8192, 0};
    while ((types.memoryTypes[allocation.memoryTypeIndex].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) == 0)
      ++allocation.memoryTypeIndex;
    const VkDeviceMemory memory = make(api.vkAllocateMemory, api.vkFreeMemory, allocation);
    REQUIRE(api.vkBindBufferMemory(device, buffer_, memory, 4096) == VK_SUCCESS);
    void* data = nullptr;
    REQUIRE(api.vkMapMemory(device, memory, 2048, VK_WHOLE_SIZE, 0, &data) == VK_SUCCESS);
    words_ = static_cast<std::uint32_t*>(data) + 512;
    std::fill_n(words_ - 1, Words{}.size() + 2, pending);
  }

  [[nodiscard]] Words words() const {
    Words now{};
    std::copy_n(words_, now.size(), now.begin());
    return now;
  }
  [[nodiscard]] bool has_clean_margins() const { return words_[-1] == pending && words_[Words{}.size()] == pending; }
  /// For each mark in turn: 1 if it landed, 0 if its word is as it was, and otherwise ?.
  [[nodiscard]] std::string landed() const {
    std::string all(slots_, '?');
    for (std::size_t i = 0; i < slots_; ++i) {
      if (words_[i] == value_of(i)) all[i] = '1';
      if (words_[i] == pending) all[i] = '0';
    }
    return all;
  }

  /// Records words: `fill`, `top` and `bottom` are marks, `hang` is that label, `A>B` is a barrier and `A>>B` one of
  /// synchronization2, and `(` and `)` are around a render pass.
  void write(VkCommandBuffer commands, const std::string& program) {
    std::istringstream stream{program};
    for (std::string word; stream >> word;) {
      if (word == "fill" || word == "top" || word == "bottom") {
        mark(commands, word);
      } else if (word == "(") {
        begin_pass(commands);
      } else if (word == ")") {
        api.vkCmdEndRenderPass(commands);
      } else if (word.find('>') != std::string::npos) {
        barrier(commands, word);
      } else {
        label(commands, word.c_str());
      }
    }
  }
  void label(VkCommandBuffer commands, const char* name) const {
    const VkDebugUtilsLabelEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, name, {}};
    api.vkCmdBeginDebugUtilsLabelEXT(commands, &info);
    api.vkCmdEndDebugUtilsLabelEXT(commands);
  }
  VkCommandBuffer recorded(const std::string& program) {
    return record([&](VkCommandBuffer commands) { write(commands, program); });
  }
  /// Each is a batch of one submit, which must succeed. Gives the result of waiting for it.
  VkResult run(const std::vector<VkCommandBuffer>& each) {
    std::vector<VkSubmitInfo> batches;
    batches.reserve(each.size());
    for (const VkCommandBuffer& commands : each)
      batches.push_back({VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, &commands, 0, nullptr});
    const VkFence done = fence();
    REQUIRE(api.vkQueueSubmit(queue, static_cast<std::uint32_t>(batches.size()), batches.data(), done) == VK_SUCCESS);
    return wait(done);
  }
  void reuse_slots() { slots_ = 0; }

 private:
  void mark(VkCommandBuffer commands, const std::string& kind) {
    const std::size_t slot = slots_++;
    if (kind == "fill") return api.vkCmdFillBuffer(commands, buffer_, 4 * slot, 4, value_of(slot));
    const auto stage = kind == "top" ? VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT : VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
    api.vkCmdWriteBufferMarkerAMD(commands, stage, buffer_, 4 * slot, value_of(slot));
  }

  void barrier(VkCommandBuffer commands, const std::string& word) const {
    const std::map<std::string, VkPipelineStageFlags2> stages{{"all", VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
                                                              {"transfer", VK_PIPELINE_STAGE_TRANSFER_BIT},
                                                              {"compute", VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT},
                                                              {"graphics", VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT},
                                                              {"vertex", VK_PIPELINE_STAGE_VERTEX_SHADER_BIT},
                                                              {"fragment", VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT},
                                                              {"top", VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT},
                                                              {"bottom", VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT},
                                                              {"copy", VK_PIPELINE_STAGE_2_COPY_BIT},
                                                              {"clear", VK_PIPELINE_STAGE_2_CLEAR_BIT}};
    const VkPipelineStageFlags2 source = stages.at(word.substr(0, word.find('>')));
    const VkPipelineStageFlags2 destination = stages.at(word.substr(word.rfind('>') + 1));
    if (word.find(">>") == std::string::npos) {
      return api.vkCmdPipelineBarrier(commands, static_cast<VkFlags>(source), static_cast<VkFlags>(destination), 0, 0,
                                      nullptr, 0, nullptr, 0, nullptr);
    }
    const VkMemoryBarrier2 one{VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, source, 0, destination, 0};
    const VkDependencyInfo info{VK_STRUCTURE_TYPE_DEPENDENCY_INFO, nullptr, 0, 1, &one, 0, nullptr, 0, nullptr};
    api.vkCmdPipelineBarrier2(commands, &info);
  }

  void begin_pass(VkCommandBuffer commands) {
    const VkSubpassDescription subpass{};
    auto pass = typed<VkRenderPassCreateInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO);
    pass.subpassCount = 1;
    pass.pSubpasses = &subpass;
    auto begin = typed<VkRenderPassBeginInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO);
    begin.renderPass = make(api.vkCreateRenderPass, api.vkDestroyRenderPass, pass);
    const VkFramebufferCreateInfo frame{
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, begin.renderPass, 0, nullptr, 1, 1, 1};
    begin.framebuffer = make(api.vkCreateFramebuffer, api.vkDestroyFramebuffer, frame);
    begin.renderArea.extent = {1, 1};
    api.vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
  }

  VkBuffer buffer_ = VK_NULL_HANDLE;
  std::uint32_t* words_ = nullptr;
  std::size_t slots_ = 0;
};

std::string landed(const std::string& order, const std::string& program) {
  Marking client{"offer VK_AMD_buffer_marker; lose-device-in hang " + order};
  CHECK(client.run({client.recorded(program)}) == VK_ERROR_DEVICE_LOST);
  return client.landed();
}

std::string not_fired() { return test::phone_report().at("faults_not_fired").dump(); }

TEST_CASE("only a submit with the label loses the device, and a label that is never met is reported") {
  Marking client;
  const VkCommandBuffer recorded_before = client.recorded("fill shadows fill hang fill");
  phone("lose-device-in hang; lose-device-in Shadows");
  CHECK(client.run({client.recorded("shadows fill hanging")}) == VK_SUCCESS);
  CHECK(not_fired() == R"(["the label \"hang\"","the label \"Shadows\""])");
  CHECK(client.run({recorded_before}) == VK_ERROR_DEVICE_LOST);
  CHECK(client.landed() == "1101");
  CHECK(client.api.vkQueueSubmit(client.queue, 0, nullptr, VK_NULL_HANDLE) == VK_ERROR_DEVICE_LOST);
  CHECK(not_fired() == R"(["the label \"Shadows\""])");
  phone("heal");
  CHECK(not_fired() == "[]");
  client.new_device();
  CHECK(client.run({client.recorded("hang Shadows")}) == VK_SUCCESS);
}

TEST_CASE("a label is found in a secondary command buffer, and is forgotten when that is recorded again") {
  Marking client{"lose-device-in hang"};
  const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                     VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, 0};
  const VkCommandBufferAllocateInfo info{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
      client.make(client.api.vkCreateCommandPool, client.api.vkDestroyCommandPool, pool),
      VK_COMMAND_BUFFER_LEVEL_SECONDARY, 1};
  VkCommandBuffer secondary = nullptr;
  REQUIRE(client.api.vkAllocateCommandBuffers(client.device, &info, &secondary) == VK_SUCCESS);
  const auto around = [&](const std::string& program) {
    const auto inherited = typed<VkCommandBufferInheritanceInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO);
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr, 0, &inherited};
    REQUIRE(client.api.vkBeginCommandBuffer(secondary, &begin) == VK_SUCCESS);
    client.write(secondary, program);
    REQUIRE(client.api.vkEndCommandBuffer(secondary) == VK_SUCCESS);
    return client.record([&](VkCommandBuffer commands) { client.api.vkCmdExecuteCommands(commands, 1, &secondary); });
  };
  around("hang");
  CHECK(client.run({around("other")}) == VK_SUCCESS);
  const VkCommandBufferSubmitInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
                                           around("fill hang fill"), 0};
  const VkSubmitInfo2 batch{VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 0, nullptr, 1, &commands, 0, nullptr};
  CHECK(client.api.vkQueueSubmit2(client.queue, 1, &batch, VK_NULL_HANDLE) == VK_SUCCESS);
  CHECK(client.landed() == "10");
  CHECK(client.api.vkQueueWaitIdle(client.queue) == VK_ERROR_DEVICE_LOST);
}

TEST_CASE("marks in order stop at the label, in a render pass too") {
  CHECK(landed("", "fill top bottom ( top hang bottom ) fill top") == "1111000");
}

TEST_CASE("labels and markers are seen with no validation layer in the chain") {
  Marking client{"offer VK_AMD_buffer_marker; lose-device-in hang", vkeel::Validation::off};
  CHECK(client.run({client.recorded("fill top hang fill bottom")}) == VK_ERROR_DEVICE_LOST);
  CHECK(client.landed() == "1100");
}

TEST_CASE("a mark that did not land leaves the one before it in the same word") {
  Marking client{"lose-device-in hang"};
  const VkCommandBuffer commands = client.record([&](VkCommandBuffer into) {
    client.write(into, "fill hang");
    const VkMemoryBarrier writes{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                 VK_ACCESS_TRANSFER_WRITE_BIT};
    client.api.vkCmdPipelineBarrier(into, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &writes,
                                    0, nullptr, 0, nullptr);
    client.reuse_slots();
    client.write(into, "fill fill");
  });
  CHECK(client.run({commands}) == VK_ERROR_DEVICE_LOST);
  CHECK(client.landed() == "10");
}

TEST_CASE("early marks land unless barriers make them wait for every stage that may hang") {
  CHECK(landed("early", "fill hang fill transfer>all fill all>transfer fill top") == "11100");
  CHECK(landed("early", "all>all hang graphics>transfer fill compute>transfer fill") == "10");
  CHECK(landed("early", "hang all>vertex fill compute>compute fill fragment>transfer fill") == "110");
  CHECK(landed("early", "hang all>fragment vertex>transfer fill top>all fill bottom>top fill") == "110");
  CHECK(landed("early", "hang all>>copy fill all>>clear fill") == "10");
  CHECK(landed("early", "hang bottom top bottom top") == "0101");
}

TEST_CASE("late marks land only if the hung work, or a mark that landed, had to wait for them") {
  CHECK(landed("late", "fill transfer>all fill all>transfer hang fill transfer>all") == "100");
  CHECK(landed("late", "fill transfer>fragment hang") == "0");
  CHECK(landed("late", "fill transfer>compute fill compute>top fill hang") == "100");
  CHECK(landed("late", "fill clear>>all fill copy>>all hang") == "10");
  CHECK(landed("late", "top bottom top hang top") == "1010");
  CHECK(landed("late", "fill transfer>transfer fill top hang") == "101");
}

TEST_CASE("the batches before the label's are done, and those after it never start") {
  for (const auto& [order, expected] : {std::pair{"early", "1110"}, std::pair{"late", "1000"}}) {
    Marking client{std::string{"lose-device-in hang "} + order};
    CHECK(client.run({client.recorded("fill"), client.recorded("fill hang fill"), client.recorded("fill")}) ==
          VK_ERROR_DEVICE_LOST);
    CHECK(client.landed() == expected);
  }
}

TEST_CASE("scrambled marks have a style for each seed, are the same in each run, and stay in their buffer") {
  const auto scrambled = [](const std::string& order) {
    Marking client{"lose-device-in hang " + order};
    CHECK(client.run({client.recorded("fill fill fill fill fill fill hang fill fill")}) == VK_ERROR_DEVICE_LOST);
    CHECK(client.has_clean_margins());
    return client.words();
  };
  const Words truth = scrambled("in-order");
  const auto changed = [&](const Words& words) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < words.size(); ++i) count += words[i] != truth[i] ? 1U : 0U;
    return count;
  };
  const Words noise = scrambled("scrambled");
  CHECK(std::set(noise.begin(), noise.end()).size() == noise.size());
  CHECK(scrambled("scrambled 0") == noise);
  CHECK(scrambled("scrambled 5") != noise);
  CHECK(scrambled("scrambled 1") == Words{});
  CHECK(std::ranges::count(scrambled("scrambled 2"), ~0U) == 16);
  const std::size_t few = changed(scrambled("scrambled 3"));
  CHECK((few >= 1 && few <= 3));
  const Words swapped = scrambled("scrambled 4");
  CHECK(changed(swapped) >= 2);
  CHECK(std::ranges::is_permutation(swapped, truth));
}

TEST_CASE("a quoted label may hold what would end a step, and mistakes in it are named") {
  Marking client{R"(lose-device-in "glow: \"HUD\"; pass #2" LATE; refresh 90 # "a comment)"};
  CHECK(client.run({client.record([&](VkCommandBuffer into) { client.label(into, R"(glow: "HUD"; pass #2)"); })}) ==
        VK_ERROR_DEVICE_LOST);
  for (const auto& [step, words] : {std::pair{"lose-device-in", "the label is missing"},
                                    {"lose-device-in glow and HUD", "in double quotes"},
                                    {"lose-device-in \"glow; heal", "lacks its closing quote"},
                                    {"lose-device-in \"\"", "is empty"},
                                    {"lose-device-in glow late 3", "too many words"},
                                    {"fault-report 4096 0x1 text", "hexadecimal"},
                                    {"fault-report 0x10000000000000000 0x1 text", "hexadecimal"}}) {
    CHECK(refusal(step).find(words) != std::string::npos);
  }
}

TEST_CASE("buffer markers and fault reports are there only when offered, and markers work with no loss") {
  {
    const Marking client;
    for (const VkExtensionProperties& each :
         listed<VkExtensionProperties>(client.api.vkEnumerateDeviceExtensionProperties, client.gpu, nullptr)) {
      CHECK(std::string{each.extensionName} != "VK_AMD_buffer_marker");
      CHECK(std::string{each.extensionName} != "VK_EXT_device_fault");
    }
  }
  Marking client{"offer VK_AMD_buffer_marker"};
  CHECK(client.run({client.recorded("top ( top bottom ) bottom")}) == VK_SUCCESS);
  CHECK(client.landed() == "1111");
}

TEST_CASE("after a loss the fault report has what the script says, and tells when it was given too little room") {
  const Client client{35, "offer VK_EXT_device_fault; fault-report 0xABC000 0x7 \"page fault\"", validated};
  phone("lose-device");
  auto counts = typed<VkDeviceFaultCountsEXT>(VK_STRUCTURE_TYPE_DEVICE_FAULT_COUNTS_EXT);
  REQUIRE(client.api.vkGetDeviceFaultInfoEXT(client.device, &counts, nullptr) == VK_SUCCESS);
  REQUIRE((counts.addressInfoCount == 1 && counts.vendorInfoCount == 1));
  VkDeviceFaultAddressInfoEXT address{};
  VkDeviceFaultVendorInfoEXT vendor{};
  VkDeviceFaultInfoEXT info{VK_STRUCTURE_TYPE_DEVICE_FAULT_INFO_EXT, nullptr, {}, &address, &vendor, nullptr};
  CHECK(client.api.vkGetDeviceFaultInfoEXT(client.device, &counts, &info) == VK_SUCCESS);
  CHECK(std::string{info.description} == "page fault");
  CHECK(address.reportedAddress == 0xABC000);
  CHECK(vendor.vendorFaultCode == 7);
  counts.vendorInfoCount = 0;
  CHECK(client.api.vkGetDeviceFaultInfoEXT(client.device, &counts, &info) == VK_INCOMPLETE);
}

TEST_CASE("a second device can be refused after a loss") {
  {
    Marking client{"lose-device-in hang; fail vkCreateDevice 2 VK_ERROR_INITIALIZATION_FAILED 1000"};
    CHECK(client.run({client.recorded("hang")}) == VK_ERROR_DEVICE_LOST);
    CHECK(vkeel::Context::create({.log = {}}).failed());
    CHECK(not_fired() == "[]");
  }
  CHECK_FALSE(vkeel::Context::create({.log = {}}).failed());
}

}  // namespace
}  // namespace phone_tests::loss
