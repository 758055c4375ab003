#include "phone.hpp"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <stdexcept>

namespace phone {
namespace {

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// Scripts run inside Vulkan calls, which have nobody to throw to. The report tells.
template <class Function>
void noting_errors(Phone& phone, const Function& function) {
  try {
    function();
  } catch (const std::exception& error) {
    if (std::ranges::count(phone.script_errors, error.what()) == 0) phone.script_errors.emplace_back(error.what());
  }
}

Phone* start() {
  auto* phone = new Phone;  // Never freed: Vulkan calls can come from static destructors.
  noting_errors(*phone, [&] {
    phone->run("reset " + from_environment("VKEEL_PHONE_API_LEVEL"));
    if (const std::string report = from_environment("VKEEL_PHONE_DEVICE"); !report.empty())
      phone->handset = Handset{report};
    phone->run(from_environment("VKEEL_PHONE_SCRIPT"));
  });
  return phone;
}

}  // namespace

Locked::Locked() {
  static std::mutex mutex;
  lock_ = std::unique_lock{mutex};
  static Phone* const only = start();
  phone_ = only;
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

std::string Phone::run(std::string_view script) {
  std::string answer;
  bool waiting = false;
  for (Step& step : parse_script(script)) {
    capturing = capturing || step.needs_pictures;
    waiting = waiting || step.frame > tally.frames || step.delay.count() > 0;
    if (!waiting) {
      answer = step.action(*this);
      continue;
    }
    if (steps.empty()) last_step = std::chrono::steady_clock::now();
    steps.push_back(std::move(step));
  }
  return answer;
}

void Phone::advance() {
  while (!steps.empty() && steps.front().frame <= tally.frames &&
         last_step + steps.front().delay <= std::chrono::steady_clock::now()) {
    const Action action = std::move(steps.front().action);
    steps.pop_front();
    noting_errors(*this, [&] { action(*this); });
    last_step = std::chrono::steady_clock::now();
  }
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
  if (const std::string file = from_environment("VKEEL_PHONE_REPORT"); !file.empty())
    std::ofstream{file} << report_json();
}

}  // namespace phone
