// Seeded runs that mix every event and fault. VKEEL_MONKEY_EVENTS, _SEED, _LEVEL and _VALIDATE give other runs.
#include <malloc.h>

#include <optional>
#include <random>

#include "faults.hpp"
#include "rig.hpp"

namespace {

class Monkey {
 public:
  long frames = 0;
  long times_gpu_was_behind = 0;  ///< Just after a present, of the times that it calmed down.
  long devices = 0;

  /// While its heap is `weighed`, it leaves out what makes others' grow: the validation layer, and on lavapipe each new
  /// device and each image view of a new size.
  Monkey(test::Log& log, std::uint32_t seed, bool paced, bool weighed)
      : paced_(paced),
        weighed_(weighed),
        random_(seed),
        options_(options_for(log, !weighed && test::number_from_environment("VKEEL_MONKEY_VALIDATE", 1) != 0)),
        instance_(test::must(vkeel::Instance::create(options_))),
        choice_(test::must(vkeel::select_device(instance_, options_))) {
    start();
    const test::Growth growth;
    app_->loop.set_target_fps(paced ? 60 : 0);
    for (int i = 0; i < (paced ? 6 : 3); ++i) frame();
    for (const auto& [call, results] : test::possible_faults()) {
      const bool used = growth.of_call(call.c_str()) > 0 || call.find("Wait") != std::string::npos;
      for (const std::string& result : results) {
        // A lost device is an event of its own, and rarer, since it ends all that was going on.
        if (used) (result == "VK_ERROR_DEVICE_LOST" ? losses_ : faults_).emplace_back(call, result);
      }
    }
  }

  /// One event, before a frame or in the middle of it, and sometimes more frames.
  void act() {
    const std::uint32_t moment = pick(4);
    if (moment == 0) event();
    if (!frame(moment) && moment != 0) event();
    for (std::uint32_t more = pick(3); more > 0; --more) frame();
    if (lost_) start();
  }

  /// With no more faults, frames flow and come to suit the window.
  void check_calms_down() {
    test::phone("heal; regain-window; skew 0; rotate 90; resize 48x32");
    if (!attached_) attach();
    app_->loop.set_swapchain_options(plain_swapchain());
    if (!test::recovers(app_->loop)) {
      frame();
      REQUIRE(lost_);
      start();
    }
    test::draw(app_->loop, 11);
    const test::Growth growth;
    const vkeel::Frame last = test::begin(app_->loop);
    app_->ballast.load(last.commands());
    test::clear(last);
    test::must(app_->loop.present(last));
    times_gpu_was_behind += app_->loop.wait(app_->loop.progress().submitted(), {}) ? 0 : 1;
    CHECK(growth.of("frames") == 1);
    CHECK(growth.of("rotated_frames") + growth.of("stretched_frames") + growth.of("rebuilds") == 0);
    CHECK(retired_.alive() <= 1);
    REQUIRE(test::phone_report()["broken_rules"].dump() == "{}");
  }

 private:
  struct App {
    vkeel::Context context;
    test::Ballast ballast{context.gpu()};
    vkeel::FrameLoop loop;

    App(vkeel::Context made, const vkeel::FrameLoopOptions& options)
        : context(std::move(made)), loop(context.gpu(), test::clearable(options)) {}
  };

  static vkeel::ContextOptions options_for(test::Log& log, bool validated) {
    vkeel::ContextOptions options = test::phone_options(log);
    if (!validated) options.validation = vkeel::Validation::off;
    return options;
  }

  [[nodiscard]] vkeel::SwapchainOptions plain_swapchain() const {
    return weighed_ ? vkeel::SwapchainOptions{.usage = vk::ImageUsageFlagBits::eTransferDst}
                    : test::clearable().swapchain;
  }

  std::uint32_t pick(std::size_t choices) { return static_cast<std::uint32_t>(random_() % choices); }
  std::string number(int low, int high) {
    return std::to_string(low + static_cast<int>(pick(static_cast<std::size_t>(high - low) + 1)));
  }
  std::string angle() { return std::to_string(90 * pick(4)); }
  std::string size() {
    const std::string width = number(1, 64);
    return width + 'x' + number(1, 64);
  }

  void start() {
    app_.reset();
    test::phone("heal");
    app_.emplace(test::must(vkeel::Context::create(instance_, choice_, options_)),
                 vkeel::FrameLoopOptions{.frames_in_flight = 1 + pick(3), .swapchain = plain_swapchain()});
    lost_ = false;
    ++devices;
    attach();
  }

  void attach() {
    app_->loop.attach(vkeel::headless_window());
    attached_ = true;
  }
  void detach() {
    app_->loop.detach();
    attached_ = false;
  }

  void fail_one_of(const std::vector<std::pair<std::string, std::string>>& faults) {
    const auto& [call, result] = faults[pick(faults.size())];
    const auto nth = static_cast<int>(1 + pick(3));
    test::phone(test::fail(call, nth, result, pick(4) == 0 ? 3 : 1));
  }

  void lose_device() {
    if (!weighed_) pick(3) == 0 ? static_cast<void>(test::phone("lose-device")) : fail_one_of(losses_);
  }

  void change_options() {
    vkeel::SwapchainOptions options = plain_swapchain();
    if (pick(2) == 0) options.present_modes = {vk::PresentModeKHR::eMailbox};
    options.image_count = 2 + pick(3);
    options.pre_rotate = pick(4) != 0;
    options.poll_interval = 5 * pick(3);
    app_->loop.set_swapchain_options(options);
  }

  void change_pacing() {
    constexpr const char* qualities[] = {"normal", "normal", "missing", "nonsense", "late"};
    test::phone(std::string{"feedback "} + qualities[pick(5)]);
    test::phone("gpu-time " + number(0, 40));
    test::phone("stride " + number(1, 2));
    test::phone("jitter " + number(0, 1));
    app_->loop.set_target_fps(30.0 * pick(4));
    app_->loop.set_pacing_options({.sources = {pick(2) == 0, pick(2) == 0, pick(4) != 0}});
  }

  void event() {
    switch (pick(20)) {
      case 0: test::phone("rotate " + angle() + " mirrored"); break;
      case 1:
      case 2: test::phone("rotate " + angle()); break;
      case 3: test::phone("flip"); break;
      case 4: test::phone("resize " + size()); break;
      case 5: test::phone("fold 64x56 " + angle()); break;
      case 6: test::phone("skew " + number(-3, 3)); break;
      case 7: test::phone("refresh " + number(30, 144)); break;
      case 8: test::phone(pick(2) == 0 ? "blocking on" : "blocking off"); break;
      case 9: test::phone(pick(2) == 0 ? "order fifo" : "order random " + number(0, 999)); break;
      case 10: pick(3) == 0 ? detach() : static_cast<void>(test::phone("lose-window")); break;
      case 11:
      case 12: test::phone("regain-window"); break;
      case 13:
        test::phone("regain-window");
        attach();
        break;
      case 14: paced_&& pick(2) == 0 ? change_pacing() : change_options(); break;
      case 15: pick(6) == 0 ? lose_device() : app_->loop.notify(); break;
      default: fail_one_of(faults_);
    }
  }

  template <class Result>
  bool went(const Result& result) {
    // Once it has been reported, nothing else is.
    if (lost_) CHECK(!result);
    if (!result.failed()) return static_cast<bool>(result);
    const vkeel::ErrorCode code = result.error().code();
    INFO(result.error().message());
    CHECK(code != vkeel::ErrorCode::invalid_argument);
    lost_ = lost_ || code == vkeel::ErrorCode::device_lost;
    return false;
  }

  /// An event strikes before acquire (moment 1), submit (2) or present (3). False if the frame did not get that far.
  bool frame(std::uint32_t moment = 0) {
    vkeel::FrameLoop& loop = app_->loop;
    const vkeel::Outcome<vkeel::Frame> frame = moment == 1 || pick(2) == 0 ? loop.pace() : loop.begin();
    if (!went(frame)) return false;
    static_cast<void>(frame->per_swapchain([this](const vkeel::SwapchainInfo&) { return dependents_.token; }));
    app_->ballast.load(frame->commands());
    if (moment == 1) event();
    if (!went(loop.acquire(*frame))) return moment == 1;
    test::clear(*frame);
    loop.retire(retired_.token);
    if (pick(16) == 0) return moment == 1;  // Dropped.
    if (moment == 3 && !went(loop.submit(*frame))) return false;
    if (moment >= 2) event();
    if (went(loop.present(*frame))) ++frames;
    CHECK(dependents_.alive() <= 9);
    return true;
  }

  bool paced_;
  bool weighed_;
  std::mt19937 random_;
  vkeel::ContextOptions options_;
  vkeel::Instance instance_;
  vkeel::Candidate choice_;
  std::vector<std::pair<std::string, std::string>> faults_;
  std::vector<std::pair<std::string, std::string>> losses_;
  test::Tracked retired_;
  test::Tracked dependents_;
  std::optional<App> app_;
  bool attached_ = false;
  bool lost_ = false;
};

std::size_t heap_in_use() {
  // Under AddressSanitizer the C library's heap is not the one in use.
  const auto sanitizers = vkeel_phone::find<std::size_t()>("__sanitizer_get_current_allocated_bytes");
  return sanitizers != nullptr ? sanitizers() : mallinfo2().uordblks + mallinfo2().hblkhd;
}

void let_loose(std::span<const int> levels, bool paced) {
  const long events = test::number_from_environment("VKEEL_MONKEY_EVENTS", 600);
  const long seed = test::number_from_environment("VKEEL_MONKEY_SEED", 1);
  for (const int level : levels) {
    if (test::number_from_environment("VKEEL_MONKEY_LEVEL", level) != level) continue;
    INFO("API level ", level, ", seed ", seed);
    const test::CleanPhone clean{level, paced ? "vsync virtual; offer VK_KHR_present_wait" : ""};
    test::Log log;
    log.ignore(test::pre_transform_advice);
    log.ignore("the device is lost");
    log.ignore("optional_dropped");
    Monkey monkey{log, static_cast<std::uint32_t>(100 * seed + level), paced, false};
    for (long event = 1; event <= events; ++event) {
      INFO("event ", event);
      monkey.act();
      if (event % 50 == 0) monkey.check_calms_down();
    }
    MESSAGE(events, " events, ", test::tally("faults"), " faults, ", test::tally("swapchains"), " swapchains, ",
            monkey.devices, " devices, ", monkey.frames, " frames, the GPU behind at ", monkey.times_gpu_was_behind,
            " of ", events / 50, " looks");
    CHECK(monkey.frames > events / 4);
    CHECK(test::tally("faults") > events / 20);
  }
}

TEST_CASE("the heap does not grow under a monkey") {
  const long events = test::number_from_environment("VKEEL_MONKEY_EVENTS", 3000);
  const test::CleanPhone clean{35, "vsync virtual"};
  test::Log log;
  log.ignore("the device is lost");
  log.ignore("optional_dropped");
  Monkey monkey{log, 1, true, true};
  std::size_t lowest[2] = {SIZE_MAX, SIZE_MAX};  // Of the second quarter, and of the last.
  for (long event = 0; event < events; ++event) {
    monkey.act();
    if (event % 50 != 49) continue;
    monkey.check_calms_down();
    test::phone("timeline");
    if (const long quarter = 4 * event / events; quarter % 2 == 1)
      lowest[quarter / 2] = std::min(lowest[quarter / 2], heap_in_use());
  }
  MESSAGE("heap in use: ", lowest[0] / 1024, " KiB, and then ", lowest[1] / 1024);
  CHECK(lowest[1] <= lowest[0] + std::size_t{32} * 1024);
}

TEST_CASE("a monkey's events and faults break no rule, and frames flow again once they stop") {
  let_loose(test::api_levels, false);
}

TEST_CASE("the same holds while frames are paced, by sources that change and misbehave") {
  let_loose(std::array{24, 26, 29, 30, 33, 35, 37}, true);
}

}  // namespace
