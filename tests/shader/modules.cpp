#include <vkeel/shader/shader_module.hpp>

#include "harness/harness.hpp"
#include "two.comp.hpp"

namespace module_tests {
namespace {

using Words = std::vector<std::uint32_t>;

Words good() { return {std::begin(shaders::two_comp), std::end(shaders::two_comp)}; }

void check_says(vkeel::SpirvCode code, const std::string& part, const vkeel::detail::SpirvNeeds& needs = {}) {
  const auto checked = vkeel::detail::find_entry_point(code.bytes(), needs);
  REQUIRE_MESSAGE(checked.failed(), part);
  CHECK_MESSAGE(checked.error().message().find(part) != std::string::npos, checked.error().message());
}

TEST_CASE("text, another kind of file, a wrong length and the other byte order each get their own message") {
  check_says("#version 450\nvoid main() {}", "is text");
  check_says(std::string{"\xEF\xBB\xBF// sky\r\nfloat4 main()"}, "is text");
  check_says(std::string{"\xFF\xFE#\0v\0", 6}, "is text");
  check_says(std::string{}, "is empty");
  check_says(Words{0x43425844, 1, 2, 3, 4, 5}, "does not start with 0x07230203");
  check_says({shaders::two_comp, 16}, "fewer than the header's 20");
  check_says({shaders::two_comp, sizeof shaders::two_comp - 1}, "not a multiple of 4");
  Words swapped = good();
  for (std::uint32_t& word : swapped)
    word = word >> 24U | (word >> 8U & 0xFF00U) | (word << 8U & 0xFF0000U) | word << 24U;
  check_says(swapped, "byte-swapped");
}

TEST_CASE("a module that is cut at any word is refused as truncated") {
  for (std::size_t words = 5; words < good().size(); ++words) check_says({shaders::two_comp, 4 * words}, "truncated");
  Words endless = good();
  endless[5] = 0;
  check_says(endless, "has no length");
}

TEST_CASE("SPIR-V that is newer than the Vulkan version allows is refused, naming both") {
  const auto passes = [](std::uint32_t minor, vkeel::Version vulkan, bool extension = false) {
    Words words = good();
    words[1] = 0x10000 | minor << 8U;
    return static_cast<bool>(vkeel::detail::find_entry_point(vkeel::SpirvCode{words}.bytes(), {vulkan, extension}));
  };
  const std::pair<vkeel::Version, std::uint32_t> limits[] = {
      {{1, 0}, 0}, {{1, 1}, 3}, {{1, 2}, 5}, {{1, 3}, 6}, {{1, 4}, 6}};
  for (const auto& limit : limits) {
    CHECK(passes(limit.second, limit.first));
    CHECK_FALSE(passes(limit.second + 1, limit.first));
  }
  CHECK(passes(4, {1, 1}, true));
  Words words = good();
  words[1] = 0x00010400;
  check_says(words, "is SPIR-V 1.4, but Vulkan 1.1 allows at most 1.3", {.api_version = {1, 1}});
}

TEST_CASE("a missing entry point is refused, naming those that there are") {
  check_says(good(), R"(no entry point "Main", only "main" (compute))", {.entry_point = "Main"});
  check_says(good(), "for this stage", {.stages = VK_SHADER_STAGE_FRAGMENT_BIT});
  CHECK(test::must(vkeel::detail::find_entry_point(vkeel::SpirvCode{good()}.bytes(), {.entry_point = ""})).name ==
        "main");
}

TEST_CASE("the check needs no device") {
  CHECK(vkeel::check_spirv(good(), {1, 3}));
  CHECK(vkeel::check_spirv(good(), {1, 3}, {.stages = vk::ShaderStageFlagBits::eFragment}).failed());
}

TEST_SUITE("driver") {
  TEST_CASE("a module is made from bytes at any alignment, and a bad one never reaches the driver") {
    test::Log log;
    const vkeel::Context context = test::must(vkeel::Context::create(test::options(log)));
    int calls = 0;
    const test::Hook<&vkeel::Dispatcher::vkCreateShaderModule> hook{
        context.gpu(), [&](auto real, auto device, auto* info, auto... rest) {
          ++calls;
          CHECK(reinterpret_cast<std::uintptr_t>(info->pCode) % 4 == 0);
          return real(device, info, rest...);
        }};
    std::vector<std::byte> room(sizeof shaders::two_comp + 4);
    for (std::size_t offset = 0; offset < 4; ++offset) {
      const std::span bytes = std::span{room}.subspan(offset, sizeof shaders::two_comp);
      std::memcpy(bytes.data(), shaders::two_comp, bytes.size());
      const vkeel::ShaderModule shader = test::must(vkeel::ShaderModule::create(context.gpu(), bytes));
      CHECK(shader.stage_info().stage == vk::ShaderStageFlagBits::eCompute);
    }
    CHECK(vkeel::ShaderModule::create(context.gpu(), "void main() {}", {.name = "sky"})
              .error()
              .message()
              .starts_with("sky: "));
    CHECK(calls == 4);
  }
}

}  // namespace
}  // namespace module_tests
