// The phone's commands, and the scripts made of them: "30: rotate 90; 60: lose-window; +200ms: regain-window".
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "phone.hpp"

namespace phone {
namespace {

constexpr std::size_t longest_script = 65'536;
constexpr std::size_t most_snapshots = 32;
constexpr std::uint64_t plenty = 1'000'000'000;

template <class Number>
Number to_number(std::string_view text, std::string_view what, Number low, Number high) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && end == text.data() + text.size() && value >= low && value <= high) return value;
  std::ostringstream message;
  message << what << " must be a number from " << low << " to " << high << ", not \"" << text << '"';
  throw std::runtime_error{message.str()};
}

/// The words after a command's name.
class Words {
 public:
  explicit Words(const std::string& text) : stream_(text) {}

  [[nodiscard]] bool empty() { return (stream_ >> std::ws).eof(); }
  std::string next(const std::string& what) {
    std::string word;
    if (!(stream_ >> word)) throw std::runtime_error{what + " is missing"};
    return word;
  }
  std::string rest(const std::string& what) {
    std::string text = next(what);
    if (std::string more; std::getline(stream_, more)) text += more;
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
  }
  template <class Number>
  Number number(const std::string& what, Number low, Number high) {
    return to_number(next(what), what, low, high);
  }
  Nanos milliseconds(const std::string& what, double most) { return std::llround(1e6 * number(what, 0.0, most)); }
  bool either(const std::string& yes, const std::string& no) {
    const std::string word = next(yes + " or " + no);
    if (word != yes && word != no) throw std::runtime_error{"expected " + yes + " or " + no + ", not \"" + word + '"'};
    return word == yes;
  }
  /// The place of the next word among the choices.
  std::size_t one_of(const std::vector<std::string_view>& choices) {
    std::string all;
    for (const std::string_view each : choices) all.append(all.empty() ? "one of " : ", ").append(each);
    const std::string word = next(all);
    const auto found = std::ranges::find(choices, word);
    if (found == choices.end()) throw std::runtime_error{"expected " + all + ", not \"" + word + '"'};
    return static_cast<std::size_t>(found - choices.begin());
  }
  Size size() {
    const std::string word = next("the size");
    const std::size_t by = word.find('x');
    if (by == std::string::npos) throw std::runtime_error{"a size is written as 1080x2400, not \"" + word + '"'};
    return {to_number(word.substr(0, by), "the width", 1U, 16384U),
            to_number(word.substr(by + 1), "the height", 1U, 16384U)};
  }
  unsigned quarters() {
    const unsigned degrees = number("the angle", 0U, 270U);
    if (degrees % 90 != 0) throw std::runtime_error{"the angle must be 0, 90, 180 or 270"};
    return degrees / 90;
  }

 private:
  std::istringstream stream_;
};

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
    phone.window.reshape(
        {size == Size{} ? old.size : size, {(old.turn.quarters + more_quarters) % 4, old.turn.mirrored}});
  });
}

void lose_window(Phone& phone) {
  phone.timeline.drop_queue(phone.clock.now());
  phone.window.lose();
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

Action fail(Words& words) {
  const std::string name = words.next("the call");
  const std::size_t call = call_index(name);
  if (call == calls.size() || calls[call].results.empty()) {
    throw std::runtime_error{name + " is not among the calls that can be made to fail; see --list-calls"};
  }
  const auto nth = words.number<std::uint64_t>("the use", 1, plenty);
  const std::string wanted = words.next("the result");
  const std::uint64_t times = words.empty() ? 1 : words.number<std::uint64_t>("the number of times", 1, plenty);
  std::string legal;
  for (const NamedResult& each : results) {
    if (!calls[call].allows(each.letter)) continue;
    if (each.name == wanted) return silently([=](Phone& phone) { phone.faults.add(call, nth, each.result, times); });
    legal.append(" ").append(each.name);
  }
  throw std::runtime_error{name + " cannot return " + wanted + ", only" + legal};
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
  phone.write_files();
  std::fflush(nullptr);
  std::_Exit(0);
}

struct Command {
  std::string_view usage;
  std::string_view help;
  Action (*parse)(Words&);
};

constexpr Command commands[] = {
    {"rotate DEGREES [mirrored]", "turn the display to 0, 90, 180 or 270", rotate},
    {"flip", "turn it by 180 degrees, which leaves the size as it is", [](Words&) { return reshape({}, 2); }},
    {"resize WxH", "resize the window, as split screen does", [](Words& words) { return reshape(words.size(), 0); }},
    {"fold WxH DEGREES", "move to another panel, which is mounted at that angle to this one",
     [](Words& words) {
       const Size size = words.size();
       return reshape(size, words.quarters());
     }},
    {"skew FRAMES", "from now on a new size arrives so many frames after its transform; before it, if negative",
     [](Words& words) {
       return silently([frames = words.number("the skew", -100, 100)](Phone& phone) { phone.window.skew = frames; });
     }},
    {"lose-window", "go to the background", [](Words&) { return silently(lose_window); }},
    {"regain-window", "come back, with a new window",
     [](Words&) { return silently([](Phone& phone) { phone.window.regain(); }); }},
    {"device REPORT", "take on the identity, version, extensions and features in that device report",
     [](Words& words) { return set(&Phone::handset, Handset{words.rest("the report")}); }},
    {"refresh HZ", "change the refresh rate", refresh},
    {"vsync off|real|virtual [LATCH_MS]", "show frames at once, or at vsyncs on the steady or a virtual clock", vsync},
    {"stride N", "take a frame only at every N-th vsync, and report the same refresh rate", stride},
    {"gpu-time MS...", "how long the GPU takes for each frame on the virtual clock; a list goes round", gpu_time},
    {"jitter MS", "report each time as up to so much earlier or later than it was", jitter},
    {"timeline", "answer with the frames shown or dropped since the last time, as JSON",
     [](Words&) { return Action{[](Phone& phone) { return phone.timeline_json(); }}; }},
    {"offer EXTENSION", "add an extension that tells of past frames",
     [](Words& words) { return choose_extension(words, true); }},
    {"hide EXTENSION", "take one away", [](Words& words) { return choose_extension(words, false); }},
    {"feedback normal|missing|nonsense|late", "what those extensions tell", feedback_quality},
    {"time-domain local|both", "whether VK_EXT_present_timing lacks CLOCK_MONOTONIC", time_domain},
    {"fail CALL N RESULT [TIMES]", "the N-th use of the call from now gives that result", fail},
    {"heal", "forget the failures that are still to come",
     [](Words&) { return silently([](Phone& phone) { phone.faults.clear(); }); }},
    {"lose-device", "lose every device that exists",
     [](Words&) { return silently([](Phone& phone) { ++phone.device_losses; }); }},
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
    {"quit", "write the report and end the program with status 0", [](Words&) { return silently(quit); }},
};

Step parse_step(const std::string& text) {
  Words words{text};
  Step step;
  std::string name = words.next("the command");
  if (const std::size_t colon = name.find(':'); colon != std::string::npos) {
    const std::string when = name.substr(0, colon);
    if (when.starts_with('+') && when.ends_with("ms")) {
      step.delay = std::chrono::milliseconds{to_number(when.substr(1, when.size() - 3), "the delay", 0, 3'600'000)};
    } else {
      step.frame = to_number<std::uint64_t>(when, "the frame", 0, plenty);
    }
    name = colon + 1 < name.size() ? name.substr(colon + 1) : words.next("the command");
  }
  for (const Command& command : commands) {
    if (command.usage.substr(0, command.usage.find(' ')) != name) continue;
    step.action = command.parse(words);
    step.needs_pictures = name == "screenshot" || name == "snapshot";
    if (!words.empty()) throw std::runtime_error{"too many words for \"" + std::string{command.usage} + '"'};
    return step;
  }
  throw std::runtime_error{"there is no command \"" + name + "\"; see --help"};
}

}  // namespace

std::vector<Step> parse_script(std::string_view script) {
  if (script.size() > longest_script) throw std::runtime_error{"a script may have at most 65536 characters"};
  std::vector<Step> steps;
  std::istringstream lines{std::string{script}};
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::istringstream parts{line};
    for (std::string text; std::getline(parts >> std::ws, text, ';');) {
      if (Words{text}.empty()) continue;
      try {
        steps.push_back(parse_step(text));
      } catch (const std::runtime_error& error) {
        throw std::runtime_error{"in \"" + text + "\": " + error.what()};
      }
    }
  }
  return steps;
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
