// Pacing with Android's services as they really behave, on the timed driver.
#include "timed_android.hpp"
#include "timed_game.hpp"

namespace android_service_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using test::period_at;
using vkeel::Duration;
using Report = test::TimedAndroid::Report;

struct Phone {
  test::TimedDriver driver;
  test::TimedAndroid android;
  std::optional<vkeel::FrameLoop> loop;
  test::TimedWork work{3ms, 3ms};
  Report last_report;
  int reports = 0;

  Phone(int api_level, const test::TimedDisplay& shown_on, const vkeel::FrameLoopOptions& options = {.target_fps = 60})
      : android(driver, api_level), loop(std::in_place, android.gpu(), options) {
    android.on_report = [this](const Report& report) {
      last_report = report;
      ++reports;
    };
    loop->attach(android.window(shown_on));
  }

  test::TimedDisplay& display() { return driver.displays.front(); }

  test::Cadence play(Duration time) {
    const std::size_t first = display().presents.size();
    for (const vkeel::Time end = driver.now + time; driver.now < end;) {
      const vkeel::Outcome<vkeel::Frame> frame = loop->begin();
      work.spend(driver);
      if (frame) loop->present(*frame);
    }
    return cadence_of(display(), first);
  }
};

/// A thread keeps its looper, so each phone gets a new one.
void on_new_thread(const std::function<void()>& run) { std::thread{run}.join(); }

test::TimedDisplay at(double hz) { return {period_at(hz), 6ms}; }

TEST_CASE("by frame callbacks alone, 30 fps on 60 Hz is even whatever the phase of the launch") {
  for (const int level : {24, 29}) {
    for (const auto& [latch, wakes] :
         {std::pair{15'700us, 15'700us}, {10'500us, 14'500us}, {6000us, 0us}, {1000us, 0us}}) {
      for (Duration phase{}; phase < 16ms; phase += 2ms) {
        const std::string name =
            vkeel::detail::text({"level ", level, ", latch ", latch / 1us, ", phase ", phase / 1ms});
        INFO(name);
        test::Cadence seen;
        on_new_thread([&, display = test::TimedDisplay{period_at(60), latch, phase}, before_vsync = wakes] {
          Phone phone{level, display, {.target_fps = 30}};
          phone.android.wakes_before_vsync = before_vsync;
          phone.work = {6ms, 12ms};
          phone.play(5s);
          seen = phone.play(10s);
        });
        CHECK(seen.fps == Approx(30).epsilon(0.005));
        CHECK(seen.uneven_percent <= 1);
      }
    }
  }
}

TEST_CASE("heat that the game does not cause costs it nothing for long") {
  for (const Duration work : {Duration{500us}, Duration{6ms}}) {
    for (const double least_pixels : {1.0, 0.5}) {
      on_new_thread([&] {
        Phone phone{35, at(60), {.target_fps = 60, .pacing = {.render_scale = {.least = least_pixels}}}};
        phone.android.headroom = [] { return 0.86; };
        phone.work = {work, work};
        CHECK((phone.play(25s).fps > 59) == (work == 500us || least_pixels < 1));
        phone.play(10s);
        CHECK(phone.play(200s).fps == Approx(60).epsilon(0.005));
        CHECK(phone.loop->pacing().render_scale.pixels() == 1);
        phone.android.headroom = [] { return 0.95; };
        phone.play(5s);
        CHECK((phone.loop->pacing().is_cooling || phone.loop->pacing().render_scale.pixels() < 1) ==
              (work > 500us || least_pixels < 1));
      });
    }
  }
}

TEST_CASE("from API level 35 a loop that wants the display's own rate gets more than the default of 60") {
  for (const double target : {vkeel::match_display, 0.0}) {
    on_new_thread([&] {
      Phone phone{35, {period_at(120), 4ms}, {.target_fps = target, .pacing = {.measure_uncapped = true}}};
      phone.work = {1ms, 1ms};
      phone.play(2s);
      CHECK(phone.play(2s).fps == Approx(120).epsilon(0.01));
      CHECK(phone.loop->pacing().caps().at(0) == Approx(120).epsilon(0.01));
    });
  }
}

TEST_CASE("a vote ends with its window or its loop") {
  for (const bool detaches : {true, false}) {
    on_new_thread([&] {
      Phone phone{34, at(60), {.target_fps = 30}};
      phone.play(1s);
      CHECK(phone.android.vote == 30);
      detaches ? phone.loop->detach() : phone.loop.reset();
      CHECK(phone.android.vote == 0);
    });
  }
}

TEST_CASE("a vote does not bar the next rate down, and a higher target is reached within a few frames") {
  on_new_thread([] {
    Phone phone{34, {period_at(120), 4ms}};
    phone.work = {1ms, 1ms};
    for (Duration offset{}; offset < 500ms; offset += 100ms) {
      phone.loop->set_target_fps(60);
      phone.play(1s + offset);
      CHECK(phone.display().stride == 2);
      phone.loop->set_target_fps(120);
      phone.play(100ms);
      CHECK(phone.play(200ms).fps == Approx(120).epsilon(0.01));
    }
    phone.loop->set_target_fps(60);
    phone.work = {20ms, 1ms};
    phone.play(5s);
    CHECK(phone.play(5s).fps == Approx(40).epsilon(0.03));
  });
}

TEST_CASE("every level's reports arrive, and a GPU time is never above its total") {
  for (const int level : {33, 35, 36, 37}) {
    on_new_thread([&] {
      Phone phone{level, at(60)};
      phone.android.drops_split_reports = level >= 36;
      phone.work.gpu = 25ms;
      phone.play(5s);
      CHECK(phone.reports > 100);
      CHECK(phone.last_report.total >= phone.last_report.gpu);
      CHECK((phone.last_report.gpu > 20ms) == (level == 35));
    });
  }
}

TEST_CASE("a hint session whose service has restarted is replaced") {
  on_new_thread([] {
    Phone phone{33, at(60)};
    phone.play(2s);
    phone.android.dead_sessions = 1;
    phone.reports = 0;
    phone.play(3s);
    CHECK(phone.android.sessions == 2);
    CHECK(phone.reports > 100);
  });
}

TEST_CASE("a phone whose heat is unknown is not asked for half the interval") {
  on_new_thread([] {
    Phone phone{33, at(60)};
    phone.android.headroom = [] { return std::nan(""); };
    phone.play(1s);
    CHECK(phone.last_report.target / 1.0ms == Approx(1000.0 / 60));
  });
}

TEST_CASE("a thermal threshold that changes is followed, and a phone that answers only every 10 s is still heard") {
  on_new_thread([] {
    Phone phone{36, at(60)};
    phone.play(5s);
    phone.android.throttles_at = 0.7F;
    phone.play(20s);
    CHECK(phone.loop->pacing().heat.throttles_at == Approx(0.7));
    phone.android.headroom = [&, asked = phone.driver.now]() mutable {
      return phone.driver.now - std::exchange(asked, phone.driver.now) < 10s ? std::nan("") : 0.5;
    };
    phone.play(60s);
    CHECK(phone.loop->pacing().heat.headroom == 0.5);
  });
}

TEST_CASE("a loop that moves to another thread takes its hint session and its timelines there") {
  on_new_thread([] {
    Phone phone{33, {period_at(120), 4ms}};
    phone.play(2s);
    on_new_thread([&] {
      phone.display().period = period_at(60);
      phone.display().latch = 14ms;
      phone.play(2s);
      CHECK(phone.play(5s).uneven_percent == 0);
      CHECK(phone.loop->pacing().deadline == 14ms);
      CHECK(phone.android.session_thread == std::this_thread::get_id());
    });
  });
}

}  // namespace
}  // namespace android_service_tests
