// Small checks of a driver, with known answers. Each function is the start of a reproducer, and throws if it fails.
#pragma once

#include <optional>
#include <vkeel/core/detail/strings.hpp>

#include "workbench.hpp"

namespace info {

struct CheckResult {
  std::string name;
  std::string failure;  ///< Empty if it passed.
};

namespace checks {

constexpr vkeel::Duration patience = std::chrono::seconds{5};
constexpr std::uint32_t half = Workbench::word_count / 2;
constexpr std::uint32_t pattern = 0xC0FFEE11;

inline void expect(bool holds, const char* otherwise) {
  if (!holds) throw std::runtime_error{otherwise};
}

template <class Expected>
void expect_words(const Workbench& bench, std::uint32_t count, const Expected& expected) {
  for (std::uint32_t i = 0; i < count; ++i) {
    if (bench.words[i] == expected(i)) continue;
    using vkeel::detail::hex;
    throw std::runtime_error{
        vkeel::detail::text({"word ", i, " is ", hex(bench.words[i]), ", not ", hex(expected(i))})};
  }
}
inline void expect_pattern(const Workbench& bench) {
  expect_words(bench, Workbench::word_count, [](std::uint32_t) { return pattern; });
}

inline void run(const Workbench& bench, const vkeel::Submit& batch) {
  vkeel::Progress progress = checked(vkeel::Progress::create(bench.gpu, bench.gpu.graphics));
  checked(progress.wait(checked(progress.submit(batch)), patience));
}
inline void fill_first_half(const Workbench& bench, vk::CommandBuffer commands) {
  commands.fillBuffer(bench.buffer(), 0, 4ULL * half, pattern, bench.table);
}
inline void copy_to_second_half(const Workbench& bench, vk::CommandBuffer commands) {
  commands.copyBuffer(bench.buffer(), bench.buffer(), vk::BufferCopy{0, 4ULL * half, 4ULL * half}, bench.table);
}

inline void clear_and_read_back(Workbench& bench) {
  const vkeel::Gpu& gpu = bench.gpu;
  vk::ImageCreateInfo info{{}, vk::ImageType::e2D, vk::Format::eR8G8B8A8Unorm, {16, 16, 1}, 1, 1};
  info.usage = vk::ImageUsageFlagBits::eTransferSrc | vk::ImageUsageFlagBits::eTransferDst;
  const auto image = gpu.device.createImageUnique(info, nullptr, bench.table);
  const auto memory = bench.allocate(gpu.device.getImageMemoryRequirements(*image, bench.table), {});
  gpu.device.bindImageMemory(*image, *memory, 0, bench.table);
  run(bench, {bench.record([&](vk::CommandBuffer commands) {
        namespace use = vkeel::use;
        pipeline_barrier(gpu, commands, image_barrier(*image, use::nothing, use::transfer_write));
        commands.clearColorImage(*image, use::transfer_write.layout,
                                 vk::ClearColorValue{std::array{0.2F, 0.4F, 0.6F, 1.0F}}, vkeel::whole_image(),
                                 bench.table);
        pipeline_barrier(gpu, commands, image_barrier(*image, use::transfer_write, use::transfer_read));
        const vk::BufferImageCopy all{0, 0, 0, {vk::ImageAspectFlagBits::eColor, 0, 0, 1}, {}, info.extent};
        commands.copyImageToBuffer(*image, use::transfer_read.layout, bench.buffer(), all, bench.table);
      })});
  expect_words(bench, 16 * 16, [](std::uint32_t) { return 0xFF996633U; });
}

inline void compute(Workbench& bench) {
  run(bench, {bench.record([&](vk::CommandBuffer commands) { bench.dispatch(commands, 3); })});
  expect_words(bench, Workbench::word_count, [](std::uint32_t i) { return Workbench::hash(i, 3); });
}

inline void fence(Workbench& bench) {
  vkeel::Fence done = checked(vkeel::Fence::create(bench.gpu));
  expect(!done.wait({}), "a new fence is signalled");
  const vk::CommandBuffer fill = bench.record(
      [&](vk::CommandBuffer commands) { commands.fillBuffer(bench.buffer(), 0, VK_WHOLE_SIZE, pattern, bench.table); });
  checked(submit(bench.gpu, bench.gpu.graphics, {.commands = fill}, done.handle()));
  checked(done.wait(patience));
  expect_pattern(bench);
  checked(done.reset());
  expect(!done.wait({}), "a fence is still signalled after its reset");
}

inline void binary_semaphore(Workbench& bench) {
  const vkeel::Semaphore filled = checked(vkeel::Semaphore::create(bench.gpu));
  const vkeel::SemaphoreUse use{filled.handle()};
  const vk::CommandBuffer fill = bench.record([&](vk::CommandBuffer commands) { fill_first_half(bench, commands); });
  const vk::CommandBuffer copy =
      bench.record([&](vk::CommandBuffer commands) { copy_to_second_half(bench, commands); });
  checked(submit(bench.gpu, bench.gpu.graphics, {.commands = fill, .signals = use}));
  run(bench, {.commands = copy, .waits = use});
  expect_pattern(bench);
}

/// The CPU holds the GPU back, which shows a wait that is skipped even where one queue keeps all in order.
inline void timeline_semaphore(Workbench& bench) {
  const vkeel::Timeline gate = checked(vkeel::Timeline::create(bench.gpu));
  vkeel::Progress progress = checked(vkeel::Progress::create(bench.gpu, bench.gpu.graphics));
  const vk::CommandBuffer copy = bench.record([&](vk::CommandBuffer commands) {
    pipeline_barrier(bench.gpu, commands, memory_barrier(vkeel::use::host_write, vkeel::use::transfer_read));
    copy_to_second_half(bench, commands);
  });
  const vkeel::Ticket ticket = checked(
      progress.submit({.commands = copy, .waits = vkeel::SemaphoreUse{.semaphore = gate.handle(), .value = 1}}));
  const bool ran_early = static_cast<bool>(progress.wait(ticket, std::chrono::milliseconds{100}));
  std::ranges::fill(bench.words.first(half), pattern);
  checked(gate.signal(1));
  checked(progress.wait(ticket, patience));
  expect(!ran_early, "the GPU did not wait for the semaphore");
  expect_pattern(bench);
}

inline void event(Workbench& bench) {
  const vkeel::Event filled = checked(vkeel::Event::create(bench.gpu));
  expect(!filled.is_set(), "a new event is set");
  run(bench, {bench.record([&](vk::CommandBuffer commands) {
        const auto barrier = memory_barrier(vkeel::use::transfer_write, vkeel::use::transfer_read);
        fill_first_half(bench, commands);
        filled.record_set(commands, {.memory = barrier});
        filled.record_wait(commands, {.memory = barrier});
        copy_to_second_half(bench, commands);
      })});
  expect(filled.is_set(), "the GPU did not set the event");
  expect_pattern(bench);
}

}  // namespace checks

/// Calls `tell(result)` after each check, so that one which hangs or crashes is known by those before it.
template <class Tell>
void run_checks(const vkeel::Gpu& gpu, const Tell& tell) {
  const std::pair<const char*, void (*)(Workbench&)> all[] = {{"fence", checks::fence},
                                                              {"clear and read back", checks::clear_and_read_back},
                                                              {"compute", checks::compute},
                                                              {"binary semaphore", checks::binary_semaphore},
                                                              {"timeline semaphore", checks::timeline_semaphore},
                                                              {"event", checks::event}};
  for (const auto& [name, check] : all) {
    if (check == checks::timeline_semaphore && gpu.sync.timeline == vkeel::Provided::no) continue;
    CheckResult result{name, ""};
    std::optional<Workbench> bench;
    try {
      check(bench.emplace(gpu));
    } catch (const std::exception& error) {
      result.failure = error.what();
    }
    tell(result);
    static_cast<void>(gpu.dispatch().vkDeviceWaitIdle(static_cast<VkDevice>(gpu.device)));
  }
}

}  // namespace info
