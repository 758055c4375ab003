// Squares numbers on the GPU, with no window, and checks the answer.
// With --validate the validation layer is required, and any message from it is a failure.
#include <atomic>
#include <cstdio>
#include <exception>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vkeel/extras/or_throw.hpp>
#include <vkeel/vkeel.hpp>

#include "square.comp.hpp"

namespace {

constexpr std::uint32_t count = 4096;
constexpr std::uint32_t group_size = 64;  // local_size_x in square.comp

auto make_pipeline(const vkeel::Gpu& gpu, vk::PipelineLayout layout) {
  const vkeel::ShaderModule shader = or_throw(vkeel::ShaderModule::create(gpu, shaders::square_comp));
  const vk::ComputePipelineCreateInfo info{{}, shader.stage_info(), layout};
  return std::move(gpu.device.createComputePipelineUnique({}, info, nullptr, gpu.dispatch()).value);
}

void square_numbers(const vkeel::Gpu& gpu) {
  const vk::Device device = gpu.device;
  const vkeel::Dispatcher& dispatch = gpu.dispatch();  // the last argument of every vk:: call

  const auto buffer = device.createBufferUnique(
      {{}, count * sizeof(std::uint32_t), vk::BufferUsageFlagBits::eStorageBuffer}, nullptr, dispatch);
  const vk::MemoryRequirements needs = device.getBufferMemoryRequirements(*buffer, dispatch);
  const std::uint32_t type = or_throw(gpu.memory_type(needs.memoryTypeBits, vk::MemoryPropertyFlagBits::eHostCoherent));
  const auto memory = device.allocateMemoryUnique({needs.size, type}, nullptr, dispatch);
  device.bindBufferMemory(*buffer, *memory, 0, dispatch);
  const std::span numbers{static_cast<std::uint32_t*>(device.mapMemory(*memory, 0, VK_WHOLE_SIZE, {}, dispatch)),
                          count};
  std::iota(numbers.begin(), numbers.end(), 0U);

  constexpr auto storage = vk::DescriptorType::eStorageBuffer;
  const vk::DescriptorSetLayoutBinding binding{0, storage, 1, vk::ShaderStageFlagBits::eCompute};
  const auto set_layout = device.createDescriptorSetLayoutUnique({{}, binding}, nullptr, dispatch);
  const auto layout = device.createPipelineLayoutUnique({{}, *set_layout}, nullptr, dispatch);
  const auto pipeline = make_pipeline(gpu, *layout);

  const vk::DescriptorPoolSize pool_size{storage, 1};
  const auto sets = device.createDescriptorPoolUnique({{}, 1, pool_size}, nullptr, dispatch);
  const vk::DescriptorSet set = device.allocateDescriptorSets({*sets, *set_layout}, dispatch).front();
  const vk::DescriptorBufferInfo whole{*buffer, 0, VK_WHOLE_SIZE};
  device.updateDescriptorSets(vk::WriteDescriptorSet{set, 0, 0, storage, {}, whole}, {}, dispatch);

  vkeel::CommandAllocator allocator{gpu, gpu.compute};
  vkeel::TrackedBuffer tracked{*buffer};
  const vk::CommandBuffer commands = or_throw(allocator.begin());
  use_as(gpu, commands, tracked, vkeel::use::compute_storage);
  commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline, dispatch);
  commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *layout, 0, set, {}, dispatch);
  commands.dispatch(count / group_size, 1, 1, dispatch);
  use_as(gpu, commands, tracked, vkeel::use::host_read);
  commands.end(dispatch);

  vkeel::Progress progress = or_throw(vkeel::Progress::create(gpu, gpu.compute));
  or_throw(progress.wait(or_throw(progress.submit({.commands = commands}))));

  for (std::uint32_t i = 0; i < count; ++i) {
    if (numbers[i] != i * i)
      throw std::runtime_error{"the square of " + std::to_string(i) + " came back as " + std::to_string(numbers[i])};
  }
  std::printf("%s squared %u numbers correctly\n", gpu.properties.deviceName.data(), count);
}

}  // namespace

int main(int argc, char** argv) {
  const bool validate = argc == 2 && std::string_view{argv[1]} == "--validate";
  if (argc > 1 && !validate) {
    std::fputs("usage: compute [--validate]\n", stderr);
    return 2;
  }
  std::atomic<bool> objected = false;
  const auto log = [&](const vkeel::LogMessage& message) {
    vkeel::default_log(message);
    // The loader's warnings are about what is installed, not about this program.
    if (message.severity >= (message.id == "Loader Message" ? vkeel::Severity::error : vkeel::Severity::warning))
      objected = true;
  };
  try {
    const vkeel::Context context =
        or_throw(vkeel::Context::create({.app_name = "compute",
                                         .headless = true,
                                         .validation = validate ? vkeel::Validation::required : vkeel::Validation::off,
                                         .device = {.queues = {.graphics = false}},
                                         .log = log}));
    square_numbers(context.gpu());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "compute: %s\n", error.what());
    return 1;
  }
  return validate && objected ? 1 : 0;
}
