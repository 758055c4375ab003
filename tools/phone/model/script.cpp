// The phone's commands, and the scripts made of them: "30: rotate 90; 60: lose-window; +200ms: regain-window".
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "phone.hpp"
#include "words.hpp"

namespace phone {
namespace {

constexpr std::size_t longest_script = std::size_t{4} << 20U;
constexpr std::size_t most_snapshots = 32;
constexpr std::uint64_t plenty = 1'000'000'000;

template <class Function>
Action silently(Function function) {
  return [function = std::move(function)](Phone& phone) {
    function(phone);
    return std::string{};
  };
}

template <class T>
Action set(T Phone::* member, const T& value) {
  return silently([=](Phone& phone) { phone.*member = value; });
}

Action rotate(Words& words) {
  Turn turn{words.quarters()};
  turn.mirrored = !words.empty() && words.either("mirrored", "plain");
  return silently([=](Phone& phone) { phone.window.turn_to(turn); });
}

Action reshape(Size size, unsigned more_quarters) {
  return silently([=](Phone& phone) {
    const Shape& old = phone.window.shape();
    // The lock is on what the user sees, so it moves with the panel's mounting.
    std::bitset<4>& allowed = phone.window.rotations;
    allowed = allowed << more_quarters | allowed >> (4 - more_quarters);
    phone.window.reshape({size, {(old.turn.quarters + more_quarters) % 4, old.turn.mirrored}});
  });
}

void flip(Phone& phone) {
  const Turn old = phone.window.shape().turn;
  phone.window.turn_to({(old.quarters + 2) % 4, old.mirrored});
}

Action lock_rotations(Words& words) {
  std::bitset<4> allowed;
  while (allowed.none() || !words.empty()) allowed.set(words.quarters());
  return silently([=](Phone& phone) { phone.window.rotations = allowed; });
}

Action skew_shape(Words& words) {
  const int frames = words.number("the skew", -100, 100);
  const bool as_android = !words.empty() && words.either("android", "always");
  return silently([=](Phone& phone) {
    // An activity hears of a new size only when the queue has it, so for it only the transform can be late.
    const int possible = process.hosts_activity ? -std::abs(frames) : frames;
    phone.window.skew = frames;
    if (as_android) phone.window.skew = phone.personality.presents_by_transaction() ? possible : 0;
  });
}

/// An activity is told by its main thread. Any other program is told nothing, and `otherwise` happens at once.
Action tell(const Event& event, void (*otherwise)(Phone&) = nullptr) {
  return silently([=](Phone& phone) {
    if (process.hosts_activity) {
      phone.events.push_back(event);
    } else if (otherwise != nullptr) {
      otherwise(phone);
    }
  });
}

Action touch(Words& words) {
  const float x = words.number("x", 0.0F, 16384.0F);
  return tell({Event::Kind::touch, x, words.number("y", 0.0F, 16384.0F)});
}

Action thermal(Words& words) {
  const std::string first = lower(words.next("the headroom"));
  const float headroom = first == "unknown" ? std::nanf("") : to_number(first, "the headroom", 0.0F, 2.0F);
  const float forecast = words.empty() ? headroom : words.number("the forecast", 0.0F, 2.0F);
  return silently([=](Phone& phone) {
    phone.services.thermal.headroom = headroom;
    phone.services.thermal.forecast = forecast;
  });
}

Action hints(Words& words) {
  const auto state = static_cast<Services::Hints>(words.one_of({"on", "off", "failing"}));
  return silently([=](Phone& phone) { phone.services.hints = state; });
}

Action queues(Words& words) {
  const std::array counts{words.number("the graphics queues", 1U, 16U), words.number("the compute queues", 0U, 16U),
                          words.number("the transfer queues", 0U, 16U)};
  return silently([=](Phone& phone) { phone.personality.queues = counts; });
}

Action refresh(Words& words) {
  const Nanos period = std::llround(1e9 / words.number("the rate", 1.0, 1000.0));
  return silently([=](Phone& phone) { phone.timeline.set_period(phone.clock.now(), period); });
}

Action vsync(Words& words) {
  const std::size_t mode = words.one_of({"off", "real", "virtual"});
  std::optional<Nanos> latch;
  if (!words.empty()) latch = words.milliseconds("the latch margin", 100);
  return silently([on = mode != 0, is_virtual = mode == 2, latch](Phone& phone) {
    const bool other_clock = phone.clock.is_virtual != is_virtual;
    if (!on || other_clock) phone.timeline.stop(phone.clock.now());
    phone.clock.is_virtual = is_virtual;
    if (other_clock) {
      phone.last_step = phone.clock.now();
      phone.window.desired_time = 0;
    }
    if (on) phone.timeline.start(phone.clock.now(), latch);
  });
}

Action stride(Words& words) {
  const auto vsyncs = words.number<Nanos>("the stride", 1, 16);
  return silently([=](Phone& phone) { phone.timeline.set_stride(phone.clock.now(), vsyncs); });
}

Action gpu_time(Words& words) {
  std::deque<Nanos> times;
  while (times.empty() || !words.empty()) times.push_back(words.milliseconds("the time", 60'000));
  return set(&Phone::gpu_times, times);
}

Action jitter(Words& words) {
  return silently([most = words.milliseconds("the jitter", 100)](Phone& phone) { phone.feedback.jitter = most; });
}

Action choose_extension(Words& words, bool offered) {
  std::vector<std::string_view> names;
  for (const FeedbackExtension& each : feedback_extensions) names.push_back(each.name);
  return silently([extension = feedback_extensions[words.one_of(names)], offered](Phone& phone) {
    phone.personality.chosen[extension.name] = offered;
    if (offered && !extension.needs.empty()) phone.personality.chosen[extension.needs] = true;
  });
}

Action feedback_quality(Words& words) {
  const auto quality = static_cast<Feedback::Quality>(words.one_of({"normal", "missing", "nonsense", "late"}));
  return silently([=](Phone& phone) { phone.feedback.quality = quality; });
}

Action time_domain(Words& words) {
  return silently([local = words.either("local", "both")](Phone& phone) {
    if (std::exchange(phone.feedback.local_domain_only, local) != local) ++phone.feedback.domains_revision;
  });
}

std::size_t fallible_call(Words& words) {
  const std::string name = words.next("the call");
  for (std::size_t call = 0; call < calls.size(); ++call) {
    if (lower(calls[call].name) == lower(name) && !calls[call].results.empty()) return call;
  }
  throw std::runtime_error{name + " is not among the calls that can be made to fail; see --list-calls"};
}

Action crash(Words& words) {
  const std::size_t call = fallible_call(words);
  const auto nth = words.number<std::uint64_t>("the use", 1, plenty);
  return silently([=](Phone& phone) { phone.faults.add(call, nth, Faults::crash, 1); });
}

Action fail(Words& words) {
  const std::size_t call = fallible_call(words);
  const std::string name{calls[call].name};
  const auto nth = words.number<std::uint64_t>("the use", 1, plenty);
  const std::string wanted = words.next("the result");
  const std::uint64_t times = words.empty() ? 1 : words.number<std::uint64_t>("the number of times", 1, plenty);
  std::string legal;
  for (const NamedResult& each : results) {
    if (!calls[call].allows(each.letter)) continue;
    if (lower(each.name) == lower(wanted))
      return silently([=](Phone& phone) { phone.faults.add(call, nth, each.result, times); });
    legal.append(" ").append(each.name);
  }
  throw std::runtime_error{name + " cannot return " + wanted + ", only" + legal};
}

Action lose_device_in(Words& words) {
  marks::PlannedLoss loss{words.quoted("the label")};
  try {
    if (!words.empty())
      loss.order = static_cast<marks::Order>(words.one_of({"in-order", "early", "late", "scrambled"}));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error{std::string{error.what()} + "; put a label with spaces in double quotes"};
  }
  if (loss.order == marks::Order::scrambled && !words.empty()) loss.seed = words.number("the seed", 0U, ~0U);
  return silently([=](Phone& phone) { phone.faults.add(loss); });
}

Action fault_report(Words& words) {
  return set(&Phone::fault_report, marks::FaultReport{words.hexadecimal("the address"), words.hexadecimal("the code"),
                                                      words.quoted("the description")});
}

Action reset(Words& words) {
  const int level = words.empty() ? Personality::default_level : words.number("the API level", Personality::oldest, 99);
  return silently([=](Phone& phone) {
    if (phone.tally.live_objects["VkInstance"] != 0) throw std::runtime_error{"reset while a Vulkan instance is alive"};
    phone = Phone();
    phone.become(level);
    setenv("VKEEL_PHONE_API_LEVEL", std::to_string(level).c_str(), 1);
  });
}

void snapshot(Phone& phone) {
  if (phone.snapshots.size() == most_snapshots) throw std::runtime_error{"a sheet holds at most 32 snapshots"};
  phone.snapshots.push_back(phone.last_frame());
}

void quit(Phone& phone) {
  phone.tally.live_objects.clear();  // The program had no chance to free them.
  phone.end_program(0);
}

struct Command {
  std::string_view usage;
  std::string_view help;
  Action (*parse)(Words&);
};

constexpr Command commands[] = {
    {"rotate DEGREES [mirrored]", "turn the display to 0, 90, 180 or 270", rotate},
    {"flip", "turn it by 180 degrees, which leaves the size as it is", [](Words&) { return silently(flip); }},
    {"rotations DEGREES...", "from now on the display turns only to these, as under an orientation lock",
     lock_rotations},
    {"resize WxH", "resize the window, as split screen does", [](Words& words) { return reshape(words.size(), 0); }},
    {"fold WxH DEGREES", "move to another panel, which is mounted at that angle to this one",
     [](Words& words) {
       const Size size = words.size();
       return reshape(size, words.quarters());
     }},
    {"skew FRAMES [android]",
     "from now on a new size arrives so many frames after its transform; before it, if negative", skew_shape},
    {"lose-window", "go to the background",
     [](Words&) { return tell({Event::Kind::background}, [](Phone& phone) { phone.lose_window(); }); }},
    {"regain-window", "come back, with a new window",
     [](Words&) { return tell({Event::Kind::foreground}, [](Phone& phone) { phone.window.regain(); }); }},
    {"pause", "an activity loses the focus and is paused, and keeps its window",
     [](Words&) { return tell({Event::Kind::pause}); }},
    {"resume", "it is resumed", [](Words&) { return tell({Event::Kind::resume}); }},
    {"recreate", "it is destroyed, and made again from its saved state",
     [](Words&) { return tell({Event::Kind::recreate}); }},
    {"low-memory", "it is told that memory is low", [](Words&) { return tell({Event::Kind::low_memory}); }},
    {"touch X Y", "it is tapped there", touch},
    {"key CODE", "it gets a press of the key with that AKEYCODE",
     [](Words& words) { return tell({Event::Kind::key, words.number("the code", 0.0F, 999.0F)}); }},
    {"thermal HEADROOM|unknown [FORECAST]", "how hot the phone is, and will be in 10 seconds; 1 is severe", thermal},
    {"hints on|off|failing", "whether performance hint sessions can be made, and whether their calls work", hints},
    {"votes record|throttle", "whether, from API level 34, a frame-rate vote sets the stride",
     [](Words& words) {
       return silently([on = words.either("throttle", "record")](Phone& phone) { phone.services.votes_throttle = on; });
     }},
    {"device REPORT", "from the next instance on, have the GPU in that device report",
     [](Words& words) { return set(&Phone::handset, Handset{words.rest("the report")}); }},
    {"hdr on|off", "whether the panel can show HDR, which VK_EXT_hdr_metadata tells",
     [](Words& words) {
       return silently([on = words.either("on", "off")](Phone& phone) { phone.personality.has_hdr_panel = on; });
     }},
    {"queues GRAPHICS COMPUTE TRANSFER", "show three queue families with so many queues; 0 leaves one out", queues},
    {"refresh HZ", "change the refresh rate", refresh},
    {"vsync off|real|virtual [LATCH_MS]", "show frames at once, or at vsyncs on the steady or a virtual clock", vsync},
    {"stride N", "take a frame only at every N-th vsync, and report the same refresh rate", stride},
    {"gpu-time MS...", "how long the GPU takes for each frame on the virtual clock; a list goes round", gpu_time},
    {"jitter MS", "report each time as up to so much earlier or later than it was", jitter},
    {"timeline", "answer with the frames shown or dropped since the last time, as JSON",
     [](Words&) { return Action{[](Phone& phone) { return phone.timeline_json(); }}; }},
    {"offer EXTENSION", "add an extension that tells of past frames, or of a loss",
     [](Words& words) { return choose_extension(words, true); }},
    {"hide EXTENSION", "take one away", [](Words& words) { return choose_extension(words, false); }},
    {"feedback normal|missing|nonsense|late", "what those extensions tell", feedback_quality},
    {"time-domain local|both", "whether VK_EXT_present_timing lacks CLOCK_MONOTONIC", time_domain},
    {"fail CALL N RESULT [TIMES]", "the N-th use of the call from now gives that result", fail},
    {"crash CALL N", "the program dies in the N-th use of the call from now", crash},
    {"heal", "forget the failures that are still to come",
     [](Words&) { return silently([](Phone& phone) { phone.faults.clear(); }); }},
    {"lose-device", "lose every device that exists",
     [](Words&) { return silently([](Phone& phone) { phone.lose_devices(); }); }},
    {"lose-device-in LABEL [in-order|early|late|scrambled [SEED]]",
     "lose it inside that label of the next submit that has one; \"quote\" a label with spaces", lose_device_in},
    {"fault-report ADDRESS CODE TEXT", "what VK_EXT_device_fault tells after a loss", fault_report},
    {"blocking on|off", "whether acquire and present wait for the GPU, as Android's do",
     [](Words& words) { return set(&Phone::blocking, words.either("on", "off")); }},
    {"order fifo|random [SEED]", "in which order images are given out",
     [](Words& words) {
       std::optional<std::mt19937> shuffle;
       if (words.either("random", "fifo")) shuffle.emplace(words.empty() ? 1U : words.number("the seed", 0U, ~0U));
       return set(&Phone::shuffle, shuffle);
     }},
    {"withhold N", "how many buffers the compositor keeps: 1 to 3",
     [](Words& words) { return set(&Phone::withheld, words.number("the count", 1U, 3U)); }},
    {"capture on|off", "whether frames are read back; a script that takes pictures turns it on",
     [](Words& words) { return set(&Phone::capturing, words.either("on", "off")); }},
    {"screenshot FILE", "save the last frame as a person sees it",
     [](Words& words) {
       return silently([file = words.rest("the file")](Phone& phone) { phone.last_frame().as_seen().save_png(file); });
     }},
    {"snapshot", "add the last frame to the sheet", [](Words&) { return silently(snapshot); }},
    {"report", "answer with the report so far, as JSON",
     [](Words&) { return Action{[](Phone& phone) { return phone.report_json(); }}; }},
    {"reset [API_LEVEL]", "become a new phone; only while there is no instance", reset},
    {"patience SECONDS", "end the program if the script waits so long for a frame or a callback",
     [](Words& words) {
       return set<Nanos>(&Phone::patience, std::llround(1e9 * words.number("the time", 0.1, 86'400.0)));
     }},
    {"quit", "write the report and end the program with status 0",
     [](Words&) { return tell({Event::Kind::quit}, quit); }},
};

/// "30", "+30", "+200ms" or "+1.5s".
void parse_moment(const std::string& when, Step& step) {
  if (!when.starts_with('+') || !when.ends_with('s')) {
    step.is_relative = when.starts_with('+');
    step.frame = to_number<std::uint64_t>(when.substr(step.is_relative ? 1 : 0), "the frame", 0, plenty);
  } else if (when.ends_with("ms")) {
    step.delay = std::chrono::milliseconds{to_number(when.substr(1, when.size() - 3), "the delay", 0, 3'600'000)};
  } else {
    step.delay = std::chrono::milliseconds{
        std::llround(1000 * to_number(when.substr(1, when.size() - 2), "the delay", 0.0, 3600.0))};
  }
}

/// After the step's moment, or 0 if it has none.
std::size_t command_start(const std::string& text) {
  // A colon after the command belongs to a file's name.
  const std::size_t colon = text.find(':');
  const bool has_moment = colon != std::string::npos &&
                          (colon < text.find_first_of(" \t") || !std::isalpha(text[0], std::locale::classic()));
  return has_moment ? colon + 1 : 0;
}

Step parse_step(const std::string& text) {
  Step step;
  step.text = text.substr(0, text.find_last_not_of(" \t") + 1);
  const std::size_t start = command_start(text);
  if (start != 0) parse_moment(lower(without_spaces(text.substr(0, start - 1))), step);
  Words words{text.substr(start)};
  const std::string name = lower(words.next("the command"));
  for (const Command& command : commands) {
    if (command.usage.substr(0, command.usage.find(' ')) != name) continue;
    step.action = command.parse(words);
    step.needs_pictures = name == "screenshot" || name == "snapshot";
    if (!words.empty()) throw std::runtime_error{"too many words for \"" + std::string{command.usage} + '"'};
    return step;
  }
  throw std::runtime_error{"there is no command \"" + name + "\"; see --help"};
}

/// The last character of the quoted text that starts a word at this place, or else the place itself.
std::size_t end_of_quote(const std::string& line, std::size_t start) {
  if (line[start] != '"' || start == 0 || (line[start - 1] != ' ' && line[start - 1] != '\t')) return start;
  for (std::size_t at = start + 1; at < line.size(); at += line[at] == '\\' ? 2U : 1U) {
    if (line[at] == '"') return at;
  }
  return start;
}

std::vector<std::string> split_steps(std::string_view script) {
  std::vector<std::string> steps;
  std::string all{script};
  std::ranges::replace(all, '\r', '\n');
  std::istringstream lines{all};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    for (std::size_t at = 0; at < line.size(); ++at) {
      at = end_of_quote(line, at);
      if (line[at] == ';') line[at] = '\n';
      // A file's name may have a # in it.
      if (line[at] == '#' && (at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t' || line[at - 1] == '\n'))
        line.erase(at);
    }
    std::istringstream parts{line};
    for (std::string text; std::getline(parts >> std::ws, text);) {
      if (!Words{text}.empty()) steps.push_back(text);
    }
  }
  return steps;
}

}  // namespace

std::vector<Step> parse_script(std::string_view script) {
  if (script.size() > longest_script) throw std::runtime_error{"a script may have at most 4 MiB"};
  if (script.find('\0') != std::string_view::npos)
    throw std::runtime_error{"the script is UTF-16 or binary; save it as UTF-8"};
  std::vector<Step> steps;
  for (const std::string& text : split_steps(script)) {
    try {
      steps.push_back(parse_step(text));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error{"in \"" + text + "\": " + error.what()};
    }
  }
  return steps;
}

std::string step_files(std::string_view script, std::string_view command) {
  std::string files;
  for (const std::string& text : split_steps(script)) {
    Words words{text.substr(command_start(text))};
    if (!words.empty() && lower(words.next("the command")) == command && !words.empty())
      files += words.rest("the file") + '\n';
  }
  return files;
}

std::string command_help() {
  std::string text;
  for (const Command& command : commands) {
    constexpr std::size_t column = 28;
    text.append("  ").append(command.usage);
    if (command.usage.size() < column) {
      text.append(column - command.usage.size(), ' ');
    } else {
      text.append("\n  ").append(column, ' ');
    }
    text.append(command.help).append("\n");
  }
  return text;
}

}  // namespace phone
