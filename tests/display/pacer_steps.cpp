// The pacer driven by hand, a frame at a time. Its display refreshes at each multiple of 10 ms, with a deadline of 2.
#include <doctest/doctest.h>

#include <vector>
#include <vkeel/display/pacer.hpp>

#include "harness/clock.hpp"

namespace pacer_step_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using test::clock_start;
using vkeel::Duration;
using vkeel::Time;
using vkeel::detail::Presentation;

enum class Phase : unsigned char { known, unknown };

struct Hand {
  vkeel::detail::Scheduler pacer;
  Time now = clock_start;
  vkeel::FramePlan plan;
  vkeel::PresentAdvice advice;
  Time ready;
  bool has_phase;

  explicit Hand(vkeel::detail::PacerSettings options = {.target_fps = 100}, Phase phase = Phase::known)
      : has_phase(phase == Phase::known) {
    options.fixed_clocks = true;
    pacer.set_options(options);
    pacer.set_refresh_period(10ms, now);
    pacer.set_deadline(2ms);
    if (has_phase) pacer.set_timeline({now, 10ms, 2ms});
  }

  /// Waits for its start, and so much longer.
  void submit(Duration cpu = 2ms, Duration delay = {}) {
    if (has_phase) pacer.set_timeline({refresh_from(now), 10ms, 2ms});
    if (const vkeel::PacerWait wait = pacer.advise(now)) now = wait.until;
    static_cast<void>(pacer.advise(now));
    plan = pacer.begin(now += delay);
    advice = pacer.submitted(plan.id, now += cpu);
  }
  /// Gives its id.
  std::uint64_t frame(Duration cpu = 2ms, Duration gpu = 2ms, Duration delay = {}) {
    submit(cpu, delay);
    ready = now + gpu;
    pacer.gpu_done(plan.id, ready, gpu);
    return plan.id;
  }
  /// Each is shown as planned.
  void settle(int frames = 60, Duration cpu = 2ms, Duration gpu = 2ms) {
    for (int i = 0; i < frames; ++i) {
      frame(cpu, gpu);
      if (has_phase) pacer.shown(plan.id, plan.on_screen);
    }
    records();
  }
  /// Those of the frames so far, whatever is known of them.
  std::vector<vkeel::FrameRecord> records() {
    std::vector<vkeel::FrameRecord> all;
    while (const auto record = pacer.take_record()) all.push_back(*record);
    return all;
  }
  [[nodiscard]] Duration lead() const { return pacer.outlook(now).on_screen - pacer.outlook(now).start; }
  static Time refresh_from(Time time) { return time + (10ms - (time - clock_start) % 10ms) % 10ms; }
};

TEST_CASE("an exact time is wanted while the period is being measured, and when the phase is unknown or old") {
  const vkeel::detail::Scheduler bare;
  CHECK(bare.wants_exact_time(clock_start));
  const Hand hand;
  CHECK_FALSE(hand.pacer.wants_exact_time(hand.now));
  CHECK(hand.pacer.wants_exact_time(hand.now + 21s));
  CHECK(Hand{{}, Phase::unknown}.pacer.wants_exact_time(hand.now));
  CHECK_FALSE(Hand{{.mode = vkeel::PacingMode::off}, Phase::unknown}.pacer.wants_exact_time(hand.now));
}

TEST_CASE("a time between two looks that holds no refresh loses the phase") {
  Hand hand;
  hand.settle();
  hand.frame();
  CHECK(hand.pacer.outlook(hand.now).grid == 10ms);
  hand.pacer.shown_between(hand.plan.id, hand.plan.on_screen + 3ms, hand.plan.on_screen + 6ms);
  CHECK(hand.pacer.outlook(hand.now).grid == 0ms);
}

TEST_CASE("a wake-up that comes too late for its refresh does not lead to another wait") {
  Hand hand;
  hand.settle();
  const vkeel::PacerWait wait = hand.pacer.advise(hand.now);
  REQUIRE(wait);
  CHECK_FALSE(hand.pacer.advise(wait.until + 3ms));
}

TEST_CASE("no frame starts while one is overdue on the GPU, for 100 ms at most") {
  Hand hand;
  hand.settle();
  hand.submit();
  const vkeel::PacerWait wait = hand.pacer.advise(hand.plan.on_screen);
  CHECK(wait.gpu_frame == hand.plan.id);
  CHECK(wait.until == hand.plan.on_screen + 100ms);
  CHECK(hand.pacer.advise(wait.until).gpu_frame == 0);
}

TEST_CASE("the time step is whole refreshes on a grid and the time itself with a free cap, and at most 100 ms") {
  Hand hand;
  hand.settle();
  hand.frame(2ms, 2ms, 13ms);
  CHECK(hand.plan.step == 30ms);
  hand.frame(2ms, 2ms, 1s);
  CHECK(hand.plan.step == 100ms);
  Hand free{{.target_fps = 100, .presentation = Presentation::immediate}, Phase::unknown};
  free.settle();
  free.frame(2ms, 2ms, 4ms);
  CHECK(free.plan.step / 1.0ms == Approx(13.5).epsilon(0.04));
  Hand uncapped{{.mode = vkeel::PacingMode::off, .presentation = Presentation::mailbox}, Phase::unknown};
  uncapped.settle();
  CHECK(uncapped.plan.step == 2ms);
}

TEST_CASE("a frame keeps to its refresh while there is hope, but one with none to keep to expects its usual work") {
  const auto target_after = [](vkeel::PacingMode mode, bool restarts) {
    Hand hand{{.mode = mode, .target_fps = 100}};
    hand.frame(4ms, 4ms);
    if (restarts) hand.pacer.restart();
    return hand.pacer.begin(clock_start + 21ms).on_screen - clock_start;
  };
  CHECK(target_after(vkeel::PacingMode::fixed, false) == 30ms);
  CHECK(target_after(vkeel::PacingMode::fixed, true) == 40ms);
  CHECK(target_after(vkeel::PacingMode::off, false) == 40ms);
}

TEST_CASE("a record waits for the GPU, and has the present's time and the tick's") {
  Hand hand;
  const vkeel::Tick tick{1, hand.now - 9ms, hand.now + 10ms, 10ms, 7ms};
  const std::uint64_t id = hand.pacer.begin(hand.now, tick).id;
  hand.pacer.submitted(id, hand.now + 2ms);
  hand.pacer.presented(id, hand.now + 3ms);
  hand.pacer.presented(id + 16, hand.now + 4ms);
  hand.pacer.shown(id, hand.now + 10ms);
  hand.pacer.dropped(id);
  CHECK(hand.records().empty());
  hand.pacer.gpu_done(id, hand.now + 5ms, 3ms);
  const vkeel::FrameRecord record = hand.records().at(0);
  CHECK(record.presented == hand.now + 3ms);
  CHECK(record.latency() == 19ms);
  CHECK_FALSE(record.dropped);
  CHECK(hand.pacer.take_work().value_or(vkeel::FrameWork{}).cpu == 7ms);
}

TEST_CASE("a dropped frame gives its refresh to the next, but with a free cap it has had its turn") {
  for (const Presentation presentation : {Presentation::fifo, Presentation::immediate}) {
    Hand hand{{.target_fps = 50, .presentation = presentation}};
    hand.settle();
    hand.pacer.dropped(hand.frame());
    CHECK(hand.records().at(0).dropped);
    CHECK((hand.pacer.outlook(hand.now).on_screen - hand.plan.on_screen < 15ms) ==
          (presentation == Presentation::fifo));
  }
}

TEST_CASE("frames with no record were dropped only if there was no room for them on screen") {
  const auto dropped = [](const vkeel::detail::PacerSettings& options, Duration gap) {
    Hand hand{options};
    hand.settle();
    for (int i = 0; i < 4; ++i) hand.frame();
    const Time last = Hand::refresh_from(hand.now);
    hand.pacer.shown(hand.plan.id - 3, last);
    hand.pacer.shown(hand.plan.id, last + gap);
    const std::vector<vkeel::FrameRecord> records = hand.records();
    return std::pair{records.at(1).dropped, records.at(2).dropped};
  };
  CHECK(dropped({.target_fps = 100}, 30ms) == std::pair{false, false});
  CHECK(dropped({.target_fps = 100}, 20ms) == std::pair{true, false});
  CHECK(dropped({.target_fps = 130, .presentation = Presentation::mailbox}, 10ms) == std::pair{true, true});
  CHECK(dropped({.target_fps = 130, .presentation = Presentation::immediate}, 10ms) == std::pair{false, false});
}

TEST_CASE("a frame that was dropped stays so, and takes no room from one with no record") {
  Hand hand{{.mode = vkeel::PacingMode::off}};
  const Time last = hand.now + 10ms;
  hand.pacer.shown(hand.frame(), last);
  hand.records();
  hand.frame();
  hand.pacer.dropped(hand.frame());
  hand.pacer.shown(hand.frame(), last + 20ms);
  const std::vector<vkeel::FrameRecord> records = hand.records();
  CHECK_FALSE(records.at(0).dropped);
  CHECK(records.at(1).dropped);
}

TEST_CASE("a frame with no record is put before the next that has one") {
  Hand hand{{.mode = vkeel::PacingMode::off}};
  const Time last = hand.now + 10ms;
  hand.pacer.shown(hand.frame(), last);
  hand.now = last + 5ms;
  hand.frame(2ms, 2ms);  // It seems to have missed the deadline of the next refresh.
  hand.pacer.shown(hand.frame(), last + 20ms);
  CHECK(hand.records().at(1).shown == last + 10ms);
}

TEST_CASE("reports of frames that are unknown, or told of already, change nothing") {
  Hand hand;
  hand.settle();
  const std::uint64_t id = hand.frame();
  CHECK_FALSE(hand.pacer.submitted(id + 1, hand.now).desired);
  hand.pacer.shown(id + 16, hand.plan.on_screen + 10ms);
  hand.pacer.shown(id, hand.plan.on_screen - 10ms);
  hand.pacer.shown(id, hand.plan.on_screen);
  hand.pacer.shown(id, hand.plan.on_screen + 10ms);
  const std::vector<vkeel::FrameRecord> records = hand.records();
  CHECK(records.size() == 1);
  CHECK(records.at(0).shown == hand.plan.on_screen);
  CHECK(hand.pacer.begin(hand.now).id == id + 1);
}

TEST_CASE("a look that holds one refresh measures a frame, and one that holds more only bounds it") {
  for (const bool is_exact : {true, false}) {
    Hand hand;
    hand.settle();
    const std::uint64_t id = hand.frame();
    const Time planned = hand.plan.on_screen;
    hand.pacer.shown_between(id, planned + 4ms, planned + (is_exact ? 14ms : 24ms));
    CHECK(hand.pacer.begin(hand.now).on_screen == planned + 20ms);
    CHECK(hand.records().size() == (is_exact ? 1 : 0));
  }
}

TEST_CASE("with pacing off, or a GPU whose clock must rise, nothing waits") {
  Hand off{{.mode = vkeel::PacingMode::off, .target_fps = 10}};
  off.settle();
  CHECK_FALSE(off.pacer.advise(off.now));
  CHECK(off.advice.not_before == off.now);
  for (const bool fixed_clocks : {true, false}) {
    Hand hand;
    hand.pacer.set_options({.target_fps = 100, .fixed_clocks = fixed_clocks});
    hand.frame(1ms, 14ms);
    hand.submit(1ms);
    CHECK(static_cast<bool>(hand.pacer.advise(hand.now + 60ms)) == fixed_clocks);
  }
}

TEST_CASE("an untimed frame is taken to be early only if it is sure to have been") {
  for (const auto& [cpu, early] : {std::pair{1ms, 10ms}, {13ms, 0ms}}) {
    vkeel::detail::Scheduler pacer{{.target_fps = 100}};
    pacer.set_refresh_period(10ms, clock_start);
    pacer.submitted(pacer.begin(clock_start - 30ms).id, clock_start - 29ms);
    pacer.shown(1, clock_start);
    // The deadline is anything up to 12 ms.
    pacer.submitted(pacer.begin(clock_start).id, clock_start + 8ms);
    pacer.gpu_done(2, clock_start + 16ms, 8ms);
    pacer.restart();
    const vkeel::FramePlan plan = pacer.begin(clock_start + 1s + 5ms);
    pacer.submitted(plan.id, clock_start + 1s + 5ms + cpu);
    pacer.gpu_done(plan.id, clock_start + 1s + 6ms + cpu, 1ms);
    static_cast<void>(pacer.advise(clock_start + 1s + 20ms));
    pacer.restart();
    for (int earlier = 0; earlier < 2; ++earlier) REQUIRE(pacer.take_record());
    CHECK((pacer.take_record().value_or(vkeel::FrameRecord{}).shown < plan.on_screen) == (early > 0ms));
  }
}

TEST_CASE("with a free cap, the time on screen comes to include the display's delay") {
  Hand hand{{.target_fps = 70, .presentation = Presentation::immediate}};
  for (int i = 0; i < 300; ++i) {
    hand.frame();
    hand.pacer.shown(hand.plan.id, hand.ready + 7ms);
  }
  CHECK(std::chrono::abs(hand.plan.on_screen - hand.ready - 7ms) < 200us);
  hand.pacer.set_options({.target_fps = 100});
  hand.frame();
  CHECK(Hand::refresh_from(hand.plan.on_screen) == hand.plan.on_screen);
}

TEST_CASE("a frame is timed only if it is held for several refreshes, and sleeps only if its GPU work is too short") {
  for (const Phase phase : {Phase::known, Phase::unknown}) {
    for (const double target : {100.0, 25.0}) {
      Hand hand{{.target_fps = target}, phase};
      hand.settle();
      CHECK(hand.advice.desired.has_value() == (target < 100));
    }
  }
  for (const auto& [gpu, sleeps] : {std::pair{2ms, true}, {18ms, false}}) {
    Hand hand{{.target_fps = 25}};
    hand.settle(60, 15ms, gpu);
    hand.frame(sleeps ? 1ms : 15ms, gpu);
    CHECK(hand.advice.not_before == (sleeps ? hand.plan.on_screen - 11'500us : hand.now));
  }
}

TEST_CASE("a frame that nothing can hold back aims at the middle of its refresh") {
  const auto lead = [](double target, Phase phase, bool is_timed) {
    Hand hand{{.mode = vkeel::PacingMode::fixed, .target_fps = target}, phase};
    hand.pacer.set_times_presents(is_timed);
    hand.frame(16ms, 16ms);
    return hand.lead();
  };
  CHECK(lead(50, Phase::known, false) == 32ms + 5ms + 2ms);
  CHECK(lead(50, Phase::known, true) > 44ms);
  CHECK(lead(50, Phase::unknown, false) > 44ms);
  CHECK(lead(100, Phase::known, false) > 44ms);
}

TEST_CASE("where clocks scale, a frame starts early enough for the work of a moment ago") {
  for (const bool fixed_clocks : {true, false}) {
    Hand hand;
    hand.pacer.set_options({.target_fps = 100, .fixed_clocks = fixed_clocks});
    hand.settle(300, 1ms, 8ms);
    hand.settle(60, 1ms, 3ms);
    CHECK((hand.lead() > 10ms) == !fixed_clocks);
  }
}

TEST_CASE("by the clock, frames that keep starting late lower the rate") {
  for (const auto& [delay, interval] : {std::pair{0ms, 1U}, {3ms, 2U}}) {
    Hand hand{{.target_fps = 100}, Phase::unknown};
    for (int i = 0; i < 20; ++i) hand.frame(2ms, 2ms, delay);
    CHECK(hand.pacer.interval() == interval);
  }
}

TEST_CASE(
    "a frame that was ready in time and shown late lowers the rate only behind one that may have slipped unseen") {
  const auto interval = [](bool is_seen, Duration cpu) {
    Hand hand;
    hand.settle();
    for (int i = 0; i < 8 && hand.pacer.interval() == 1; ++i) {
      hand.frame(cpu);
      if (is_seen) hand.pacer.shown(hand.plan.id, hand.plan.on_screen);
      hand.frame();
      hand.pacer.shown(hand.plan.id, hand.plan.on_screen + 10ms);
      hand.settle(4);
    }
    return hand.pacer.interval();
  };
  CHECK(interval(true, 2ms) == 1);
  CHECK(interval(false, 2ms) == 2);
  CHECK(interval(false, 5ms) == 1);
}

TEST_CASE("frames that keep coming early lower the rate only if nothing could hold them back") {
  for (const bool is_timed : {true, false}) {
    Hand hand{{.target_fps = 50, .margin = 12ms}};
    hand.pacer.set_times_presents(is_timed);
    hand.settle(60, 15ms, 15ms);
    for (int i = 0; i < 8; ++i) {
      hand.frame(15ms, 15ms);
      hand.pacer.shown(hand.plan.id, hand.plan.on_screen - 10ms);
      hand.settle(3, 15ms, 15ms);
    }
    CHECK((hand.pacer.interval() == 2) == is_timed);
  }
}

}  // namespace
}  // namespace pacer_step_tests
