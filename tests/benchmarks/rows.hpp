// What vkeel-bench times on the real driver.
#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <volk.h>

#include <filesystem>
#include <iostream>
#include <thread>
#include <vkeel-phone/phone.hpp>
#include <vkeel/extras/or_throw.hpp>

#include "../../tools/info/workbench.hpp"
#include "hand_loop.hpp"
#include "measure.hpp"

namespace bench {

/// A program that was built beside this one.
inline std::string sibling(const char* name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

inline void run_program(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  int status = 1;
  if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0) waitpid(child, &status, 0);
  if (status != 0) throw std::runtime_error{words[0] + " failed"};
}

/// Milliseconds from the launch of a process to a device.
inline Pair startup(bool with_profile) {
  const auto launch = [](const std::vector<std::string>& command) {
    return [command] { return nanoseconds(CLOCK_MONOTONIC, [&] { run_program(command); }) / 1e6; };
  };
  std::vector<std::string> ours{sibling("bench-start-vkeel")};
  if (with_profile) ours.emplace_back("with-profile");
  return side_by_side(61, launch(ours), launch({sibling("bench-start-raw")}));
}

template <class Table>
[[gnu::noinline, gnu::aligned(64)]] void call_through(const Table& table, VkDevice device, VkRenderPass pass,
                                                      int calls) {
  VkExtent2D answer{};
  for (int i = 0; i < calls; ++i) table.vkGetRenderAreaGranularity(device, pass, &answer);
}

/// Nanoseconds for about the cheapest device call there is.
inline Pair dispatch(std::size_t turns = 101) {
  const auto context = or_throw(vkeel::Context::create({.headless = true}));
  const vkeel::Gpu& gpu = context.gpu();
  volkInitializeCustom(gpu.dispatch().vkGetInstanceProcAddr);
  volkLoadInstanceOnly(gpu.instance);
  VolkDeviceTable volk{};
  volkLoadDeviceTable(&volk, gpu.device);
  const vk::SubpassDescription subpass;
  const auto pass = gpu.device.createRenderPassUnique({{}, {}, subpass}, nullptr, gpu.dispatch());
  const auto through = [&](const auto& table) {
    return [&] {
      return nanoseconds(CLOCK_THREAD_CPUTIME_ID, [&] { call_through(table, gpu.device, *pass, 1'000'000); }) / 1e6;
    };
  };
  return side_by_side(turns, through(gpu.dispatch()), through(volk));
}

/// Microseconds of this thread for a frame that clears a small image. With a rate, the baseline sleeps to keep it.
inline Pair frame(int fps) {
  const auto context = or_throw(vkeel::Context::create({.system = vkeel_phone::system_facts()}));
  const vkeel::Gpu& gpu = context.gpu();
  const auto steady_time = [](const auto& draw) {
    const auto draw_many = [&](int frames) {
      for (int i = 0; i < frames; ++i) draw();
    };
    draw_many(50);
    return nanoseconds(CLOCK_THREAD_CPUTIME_ID, [&] { draw_many(300); }) / 300e3;
  };
  vkeel::SwapchainInfo swapchain;
  const auto ours = [&] {
    vkeel::FrameLoop loop{gpu,
                          {.swapchain = {.present_modes = {vk::PresentModeKHR::eImmediate},
                                         .usage = vk::ImageUsageFlagBits::eTransferDst}}};
    if (fps != 0) {
      vkeel::SwapchainOptions options = loop.swapchain_options();
      options.present_modes.push_back(vk::PresentModeKHR::eMailbox);  // Either makes any rate a cap that can be kept.
      loop.set_swapchain_options(options);
      loop.set_target_fps(fps);
    }
    loop.attach(vkeel::headless_window({64, 64}));
    const double time = steady_time([&] {
      const auto begun = loop.begin();
      if (!begun) throw std::runtime_error{begun.failed() ? begun.error().message() : "a frame was skipped"};
      begun->transition(vkeel::use::transfer_write);
      clear(begun->dispatch(), begun->commands(), begun->image());
      loop.present(*begun);
    });
    swapchain = loop.swapchain();
    return time;
  };
  ours();
  return side_by_side(fps == 0 ? 101 : 11, ours, [&] {
    HandLoop loop{gpu, swapchain};
    auto start = std::chrono::steady_clock::now();
    return steady_time([&] {
      if (fps != 0) std::this_thread::sleep_until(start += std::chrono::microseconds{1'000'000 / fps});
      loop.draw();
    });
  });
}

/// Microseconds to read and check the 2022 profile. The baseline only has the loader list the device's extensions.
inline Pair profile() {
  const auto context = or_throw(vkeel::Context::create({.headless = true}));
  const vkeel::Gpu& gpu = context.gpu();
  const vkeel::Profile& wanted = vkeel::profiles::android_2022;
  std::vector<VkExtensionProperties> room(1000);
  vkeel::ProfileCheck result;
  const auto check = [&] {
    result = check_profile(or_throw(read_capabilities(context.instance(), gpu.physical_device, &wanted)), wanted);
  };
  const auto list = [&] {
    std::uint32_t count = 1000;
    gpu.dispatch().vkEnumerateDeviceExtensionProperties(gpu.physical_device, nullptr, &count, room.data());
  };
  return side_by_side(
      1001, [&] { return nanoseconds(CLOCK_MONOTONIC, check) / 1e3; },
      [&] { return nanoseconds(CLOCK_MONOTONIC, list) / 1e3; });
}

/// Milliseconds for a long dispatch: by GPU timers, and by the clock from submit to the end of the wait.
inline Pair timers() {
  const auto context = or_throw(vkeel::Context::create({.headless = true}));
  const vkeel::Gpu& gpu = context.gpu();
  info::Workbench workbench{gpu};
  vkeel::GpuTimers scopes = or_throw(vkeel::GpuTimers::create(gpu, {.frames_in_flight = 1}));
  vkeel::Progress progress = or_throw(vkeel::Progress::create(gpu, gpu.graphics));
  double wall = 0;
  std::uint64_t number = 0;
  // Lavapipe ends a shader's loop after 65,535 rounds, so the dispatch is long only on hardware.
  for (std::uint32_t rounds = 1000; wall < 200 && rounds < 1U << 30U; rounds *= 2) {
    const vk::CommandBuffer commands = workbench.record([&](vk::CommandBuffer each) {
      scopes.begin_frame(each, number++);
      const vkeel::GpuScope scope{scopes, each, "hash"};
      workbench.dispatch(each, rounds);
    });
    wall = nanoseconds(CLOCK_MONOTONIC,
                       [&] { or_throw(progress.wait(or_throw(progress.submit({.commands = commands})))); }) /
           1e6;
  }
  static_cast<void>(workbench.record([&](vk::CommandBuffer each) { scopes.begin_frame(each, number); }));
  if (scopes.results().empty()) throw std::runtime_error{"the queue has no timestamps"};
  return {std::chrono::duration<double, std::milli>{scopes.results()[0].duration}.count(), wall};
}

/// Microseconds from submit to the end of the wait, for 20 short dispatches that each wait for the one before: with
/// breadcrumbs, and without. It declines buffer markers, as phones lack them.
inline Pair breadcrumbs(vkeel::BreadcrumbMode mode) {
  const auto context =
      or_throw(vkeel::Context::create({.headless = true, .device = {.builtins = {.device_fault = false}}}));
  const vkeel::Gpu& gpu = context.gpu();
  info::Workbench workbench{gpu};
  const vkeel::Breadcrumbs on = or_throw(vkeel::Breadcrumbs::create(gpu, mode));
  const vkeel::Breadcrumbs off = or_throw(vkeel::Breadcrumbs::create(gpu));
  vkeel::Progress progress = or_throw(vkeel::Progress::create(gpu, gpu.graphics));
  const auto time = [&](const vkeel::Breadcrumbs& breadcrumbs) {
    const vk::CommandBuffer commands = workbench.record([&](vk::CommandBuffer each) {
      for (int pass = 0; pass < 20; ++pass) {
        const vkeel::Breadcrumb mark{breadcrumbs, each, "hash"};
        pipeline_barrier(gpu, each, vkeel::memory_barrier(vkeel::use::compute_write, vkeel::use::compute_write));
        workbench.dispatch(each, 1000);
      }
    });
    return nanoseconds(CLOCK_MONOTONIC,
                       [&] { or_throw(progress.wait(or_throw(progress.submit({.commands = commands})))); }) /
           1e3;
  };
  return side_by_side(101, [&] { return time(on); }, [&] { return time(off); });
}

}  // namespace bench
