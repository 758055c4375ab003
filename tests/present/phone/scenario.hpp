// All that happens to a paced game in a short run. It needs only vkeel and the phone's scripts and clock.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>
#include <vkeel-phone/phone.hpp>
#include <vkeel/vkeel.hpp>

namespace test {

/// The steady frames that follow one event.
struct Stretch {
  std::string event;
  double wanted_fps = 0;
  double fps = 0;
  int dropped = 0;
  int uneven = 0;
  int rebuilds = 0;
};

class Scenario {
 public:
  std::vector<Stretch> stretches;
  std::string failure;  ///< The first.

  explicit Scenario(const vkeel::Gpu& gpu) : loop_(gpu, {.target_fps = 30, .swapchain = options({})}) {
    script("refresh 60; gpu-time 4; vsync virtual 6");
    loop_.attach(vkeel::headless_window());
    settle("the start");
    for (const char* event : {"rotate 90", "flip", "resize 80x48"}) {
      script(event);
      settle(event);
    }
    change_mode(vk::PresentModeKHR::eMailbox);
    change_mode(vk::PresentModeKHR::eFifo);
    lose_window_under_a_frame();
    for (const int target : {60, 0, 30, 0}) {
      loop_.set_target_fps(target);
      settle("a target of " + std::to_string(target));
    }
    loop_.set_target_fps(30);
    settle("a target of 30 again");
  }

 private:
  static vkeel::SwapchainOptions options(std::vector<vk::PresentModeKHR> modes) {
    return {.present_modes = std::move(modes), .usage = vk::ImageUsageFlagBits::eTransferDst};
  }

  template <class Result>
  bool went(const Result& result) {
    if (result.failed() && failure.empty()) failure = result.error().message();
    return static_cast<bool>(result);
  }

  std::string script(const std::string& steps) {
    const vkeel::Result<std::string> answer = vkeel_phone::run(steps);
    return went(answer) ? *answer : "[]";
  }

  void frame(const char* before_present = "") {
    const vkeel::Outcome<vkeel::Frame> frame = loop_.begin();
    if (!went(frame)) return;
    const vkeel::Clock& clock = loop_.gpu().system.clock;
    clock.sleep_until(clock.now() + std::chrono::milliseconds{3});
    frame->transition(vkeel::use::transfer_write);
    script(before_present);
    went(loop_.present(*frame));
  }

  void change_mode(vk::PresentModeKHR mode) {
    loop_.set_swapchain_options(options({mode}));
    settle(mode == vk::PresentModeKHR::eFifo ? "FIFO" : "MAILBOX");
  }

  void lose_window_under_a_frame() {
    frame("lose-window");
    for (int i = 0; i < 20; ++i) frame();
    loop_.detach();
    script("regain-window");
    loop_.attach(vkeel::headless_window());
    settle("a new window");
  }

  void settle(std::string event) {
    for (int i = 0; i < 100; ++i) frame();
    script("timeline");
    for (int i = 0; i < 60; ++i) frame();
    Stretch stretch{std::move(event), loop_.target_fps() > 0 ? loop_.target_fps() : 60};
    std::vector<double> shown;
    for (const nlohmann::json& each : nlohmann::json::parse(script("timeline"))) {
      stretch.dropped += each["shown"] == 0 ? 1 : 0;
      if (each["shown"] != 0) shown.push_back(each["shown"]);
    }
    for (std::size_t i = 2; i < shown.size(); ++i)
      stretch.uneven += std::abs(shown[i] - 2 * shown[i - 1] + shown[i - 2]) > 1e6 ? 1 : 0;
    if (shown.size() > 1) stretch.fps = 1e9 * static_cast<double>(shown.size() - 1) / (shown.back() - shown.front());
    stretch.rebuilds = static_cast<int>(loop_.swapchain().generation - generation_);
    generation_ = loop_.swapchain().generation;
    stretches.push_back(std::move(stretch));
  }

  vkeel::FrameLoop loop_;
  std::uint64_t generation_ = 0;
};

}  // namespace test
