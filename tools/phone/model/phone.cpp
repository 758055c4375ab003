#include "phone.hpp"

#include <pthread.h>
#include <utility>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "report_files.hpp"

namespace phone {
namespace {

/// Scripts run inside Vulkan calls, which have nobody to throw to. The report tells.
template <class Function>
void noting_errors(Phone& phone, const Function& function) {
  try {
    function();
  } catch (const std::exception& error) {
    if (std::ranges::count(phone.script_errors, error.what()) == 0) phone.script_errors.emplace_back(error.what());
  }
}

void print(const std::string& answer) {
  if (answer.empty()) return;
  std::fputs((answer.ends_with('\n') ? answer : answer + '\n').c_str(), stdout);
  std::fflush(stdout);
}

std::mutex the_lock;

Phone* start() {
  // A child of fork has no thread to release it.
  pthread_atfork([] { the_lock.lock(); }, [] { the_lock.unlock(); }, [] { the_lock.unlock(); });
  auto* phone = new Phone;  // Never freed: Vulkan calls can come from static destructors.
  noting_errors(*phone, [&] {
    phone->run("reset " + from_environment("VKEEL_PHONE_API_LEVEL"));
    if (const std::string report = from_environment("VKEEL_PHONE_DEVICE"); !report.empty())
      phone->handset = Handset{report};
    std::ostringstream script;
    script << std::ifstream{from_environment("VKEEL_PHONE_SCRIPT_FILE")}.rdbuf();
    phone->run(script.str(), true);
  });
  phone->tally.has_news = true;
  start_ticking();
  return phone;
}

}  // namespace

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Locked::Locked() {
  lock_ = std::unique_lock{the_lock};
  static Phone* const only = start();
  phone_ = only;
}

void Locked::sleep_until(Nanos time) {
  if (phone_->clock.is_virtual) {
    phone_->clock.skip_to(time);
    return;
  }
  lock_.unlock();
  std::this_thread::sleep_until(std::chrono::steady_clock::time_point{std::chrono::nanoseconds{time}});
  lock_.lock();
}

bool Locked::block(std::uint64_t timeout, const std::function<Nanos(Nanos)>& end) {
  constexpr Nanos glance = 2'000'000;  // Another thread may end the wait, so a real one looks up this often.
  const bool was_virtual = phone_->clock.is_virtual;
  const Nanos deadline = std::min(phone_->clock.now() + bounded(timeout), never);
  for (;;) {
    const Nanos now = phone_->catch_up();
    const Nanos ends = end(now);
    if (ends <= now) return true;
    // A deadline means nothing on the other clock.
    if (now >= deadline || (deadline != never && phone_->clock.is_virtual != was_virtual)) return false;
    const Nanos wake = std::min({ends, deadline, phone_->timeline.next_latch()});
    if (!phone_->clock.is_virtual) {
      sleep_until(std::min(wake, now + glance));
    } else if (wake < never / 2) {
      sleep_until(wake);
    } else {
      lock_.unlock();
      std::this_thread::sleep_for(std::chrono::nanoseconds{glance});
      lock_.lock();
    }
  }
}

Handset current_handset() {
  const Locked phone;
  return phone->handset;
}

Personality current_personality() {
  const Locked phone;
  return phone->personality;
}

void write_files_now() {
  const Locked phone;
  phone->write_files();
}

void write_last_files() {
  const Locked phone;
  if (!std::exchange(process.has_ended, true)) phone->write_files();
}

void Phone::become(int level) {
  personality.level = level;
  withheld = personality.usually_withheld();
  feedback.local_domain_only = personality.has_own_present_timing();
  timeline.dropping =
      personality.presents_by_transaction() ? Timeline::Dropping::newer_is_timed : Timeline::Dropping::older_is_timed;
}

Nanos Phone::take_gpu_time() {
  gpu_times.push_back(gpu_times.front());
  gpu_times.pop_front();
  return gpu_times.back();
}

std::string Phone::run(std::string_view script, bool aloud) {
  std::string answer;
  bool waiting = false;
  for (Step& step : parse_script(script)) {
    capturing = capturing || step.needs_pictures;
    waiting =
        waiting || !events.empty() || step.frame > (step.is_relative ? 0 : tally.frames) || step.delay.count() > 0;
    if (!waiting) {
      last_step_text = step.text;
      answer = step.action(*this);
      if (aloud) print(answer);
      continue;
    }
    if (steps.empty()) mark_step();
    steps.push_back(std::move(step));
  }
  return answer;
}

void Phone::advance() {
  while (awaits_only_time() && last_step + std::chrono::nanoseconds{steps.front().delay}.count() <= clock.now()) {
    const Action action = std::move(steps.front().action);
    last_step_text = std::move(steps.front().text);
    steps.pop_front();
    noting_errors(*this, [&] { print(action(*this)); });
    tally.has_news = true;
    mark_step();
  }
}

Nanos Phone::catch_up() {
  const Nanos now = clock.now();
  timeline.run_until(now);
  return now;
}

Shot Phone::last_frame() const {
  if (!screen) throw std::runtime_error{"there is no picture: no frame has been shown with capture on"};
  return screen();
}

void Phone::write_files() {
  if (const std::string file = from_environment("VKEEL_PHONE_SCREENSHOT"); !file.empty() && screen) {
    noting_errors(*this, [&] { last_frame().as_seen().save_png(file); });
  }
  if (const std::string file = from_environment("VKEEL_PHONE_SHEET"); !file.empty() && !snapshots.empty()) {
    noting_errors(*this, [&] { contact_sheet(snapshots).save_png(file); });
  }
  write_report(true);
}

void Phone::end_program(int status) {
  write_files();
  std::fflush(nullptr);
  std::_Exit(status);
}

void Phone::count_frame(Size size, Turn drawn_with) {
  ++tally.frames;
  if (std::exchange(awaits_recovery, false)) tally.has_news = true;
  tally.rotated.count(drawn_with != window.shape().turn);
  const Size upright = size.turned(drawn_with.sideways());
  const bool is_scaled = upright.is_miniature_of(window.shape().size);
  tally.scaled += is_scaled ? 1 : 0;
  tally.stretched.count(upright != window.shape().size && !is_scaled);
  publish_frames(tally.frames);
}

}  // namespace phone
