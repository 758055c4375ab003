// The state of the simulated phone. There is one in a process, and it outlasts any Vulkan instance.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "faults.hpp"
#include "feedback.hpp"
#include "handset.hpp"
#include "personality.hpp"
#include "picture.hpp"
#include "services.hpp"
#include "tally.hpp"
#include "timeline.hpp"
#include "window.hpp"

namespace phone {

struct Phone;

/// What a command does. Some give an answer. It throws `std::runtime_error` if it cannot be done.
using Action = std::function<std::string(Phone&)>;

struct Step {
  std::uint64_t frame = 0;             ///< It waits until this many frames have been shown,
  std::chrono::milliseconds delay{0};  ///< and until this long after the step before.
  Action action;
  bool needs_pictures = false;
  std::string text{};
  bool is_relative = false;  ///< `frame` counts from the step before.
};

/// Throws `std::runtime_error`, naming the step and its mistake.
[[nodiscard]] std::vector<Step> parse_script(std::string_view script);
/// The file of each step with that command, one to a line. Mistakes in the script are passed over.
[[nodiscard]] std::string step_files(std::string_view script, std::string_view command);
/// One line for each command.
[[nodiscard]] std::string command_help();

/// What an activity is still to be told.
struct Event {
  enum class Kind { background, foreground, pause, resume, recreate, low_memory, touch, key, quit };
  Kind kind;
  float x = 0;  ///< A key's code, too.
  float y = 0;
};

/// What outlasts a `reset`.
struct Process {
  bool hosts_activity = false;  ///< Set before the phone's first use.
  std::atomic<bool> layer_is_loaded = false;
  std::atomic<bool> vulkan_is_loaded = false;
  std::atomic<bool> has_vkeel = false;
  std::atomic<bool> took_facts = false;  ///< It has read the phone's clock, as `system_facts()` does.
  bool has_ended = false;                ///< The last report is written.
};
inline Process process;

struct Phone {
  Personality personality;
  Handset handset;
  Window window;
  Clock clock;
  Timeline timeline;
  Feedback feedback;
  std::uint32_t withheld = 1;
  std::deque<Nanos> gpu_times{0};  ///< Of the coming frames, on the virtual clock. They go round.
  bool blocking = true;
  std::optional<std::mt19937> shuffle;  ///< With it, images come in any order.
  bool capturing = false;
  std::uint64_t device_losses = 0;  ///< A device is lost once this has changed since it was made.
  bool awaits_recovery = false;     ///< A device was lost, and nothing has been drawn since.
  marks::FaultReport fault_report;

  Services services;
  std::deque<Event> events;     ///< The steps wait until each has been handled.
  std::string_view callback{};  ///< The activity's, that is running.

  Faults faults;
  Tally tally;
  std::vector<std::string> script_errors;

  /// Gives the last frame shown. It may wait for the GPU.
  std::function<Shot()> screen;
  std::vector<Shot> snapshots;

  std::deque<Step> steps;
  Nanos last_step = 0;
  std::uint64_t frames_at_last_step = 0;
  std::string last_step_text;
  Nanos patience = never;  ///< How long the script waits for a frame or a callback, in real time.
  bool gave_up = false;

  /// Takes on the ways of an API level.
  void become(int level);

  /// Does what is due at once and queues the rest. Gives the answer of the last command done.
  /// With `aloud`, each answer is printed too, as that of a queued step always is.
  std::string run(std::string_view script, bool aloud = false);
  /// Notes the moment from which the next step's wait counts.
  void mark_step() {
    last_step = clock.now();
    frames_at_last_step = tally.frames;
  }
  /// Whether there is a next step, and it waits for nothing but time.
  [[nodiscard]] bool awaits_only_time() const {
    return !steps.empty() && events.empty() &&
           steps.front().frame + (steps.front().is_relative ? frames_at_last_step : 0) <= tally.frames;
  }
  /// Does the queued steps that have come due.
  void advance();

  /// Brings the timeline up to the present, and gives that time.
  Nanos catch_up();
  [[nodiscard]] std::uint32_t withheld_now() const { return withheld + (window.in_mailbox_mode ? 1 : 0); }
  /// How far the present stages' own time domain is ahead of the clock.
  [[nodiscard]] Nanos stage_clock_offset() const {
    return personality.has_own_present_timing() ? 0 : 7'000'000 * one_second;
  }
  [[nodiscard]] Nanos take_gpu_time();
  [[nodiscard]] Nanos period() const { return timeline.period(clock.now()); }

  [[nodiscard]] Shot last_frame() const;
  void lose_window() {
    timeline.drop_queue(clock.now());
    window.lose();
  }
  void note_lost_device() {
    if (tally.frames != 0 && tally.live_objects["VkDevice"] != 0) awaits_recovery = true;
  }
  void lose_devices() {
    ++device_losses;
    note_lost_device();
  }
  /// Counts a frame that was drawn in this shape.
  void count_frame(Size size, Turn drawn_with);
  /// Until the end, objects that are alive need be no leaks.
  [[nodiscard]] std::string report_json(bool counts_leaks = true) const;
  /// The frames that have been shown or dropped since the last call.
  [[nodiscard]] std::string timeline_json();
  /// Writes the files that the launcher asked for.
  void write_files();
  /// Only the report, as things stand.
  void write_report(bool is_final);
  /// Writes the files, and ends the program.
  [[noreturn]] void end_program(int status);
};

/// The phone, for one thread at a time. The first use sets it up from the environment.
class Locked {
 public:
  Locked();
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;
  ~Locked() {
    if (phone_->tally.has_news) phone_->write_report(false);
  }
  Phone* operator->() const { return phone_; }
  Phone& operator*() const { return *phone_; }

  /// For a wait that another thread may have to end.
  template <class Wait>
  auto while_unlocked(const Wait& wait) {
    lock_.unlock();
    auto result = wait();
    lock_.lock();
    return result;
  }

  /// On the virtual clock, this moves the time.
  void sleep_until(Nanos time);
  /// Lets time pass until the one that `end(now)` gives, which is asked again after each latch and is `never` while it
  /// is not known. False if the timeout comes first.
  bool block(std::uint64_t timeout, const std::function<Nanos(Nanos)>& end);

 private:
  std::unique_lock<std::mutex> lock_;
  Phone* phone_ = nullptr;
};

// Each takes the lock for itself.
[[nodiscard]] Personality current_personality();
[[nodiscard]] Handset current_handset();
void write_files_now();
/// At exit.
void write_last_files();
/// Starts the thread that does timed steps and keeps the report fresh, whatever the program is doing.
void start_ticking();
[[nodiscard]] std::string from_environment(const char* name);
/// For the thread that stands for Android's binder threads. It is called without the lock.
void tell_thermal_listeners();
/// Posts the refresh period to Choreographer's listeners, if they have not had it.
void tell_refresh_rate(const Phone& phone);

}  // namespace phone
