#define DOCTEST_CONFIG_IMPLEMENT
#include <algorithm>
#include <span>

#include "harness.hpp"

namespace test {
namespace {

vkeel::Version chosen_version{1, 1};

bool mentions(const std::string& message, std::string_view part) { return message.find(part) != std::string::npos; }

}  // namespace

vkeel::Version vulkan_version() { return chosen_version; }

Log::~Log() {
  int shown = 0;  // One mistake in a frame repeats in every frame.
  for (const std::string& message : messages_) {
    const auto names_it = [&](const std::string& part) { return mentions(message, part); };
    if (std::ranges::any_of(expected_, names_it) || std::ranges::any_of(allowed_, names_it)) continue;
    if (++shown <= 3) FAIL_CHECK(message);
  }
  for (const std::string& part : expected_) CHECK_MESSAGE(count(part) > 0, "no message mentioned ", part);
}

vkeel::LogSink Log::sink() {
  return [this](const vkeel::LogMessage& message) {
    // The loader's remarks on what is installed say nothing about the code under test.
    const bool remark = message.source == vkeel::LogSource::general && message.id == "Loader Message" &&
                        message.severity < vkeel::Severity::error;
    const bool is_busy_machine = message.id == "frames_skipped" && message.item == "timeout" &&
                                 std::ranges::find(expected_, message.id) == expected_.end();
    if (message.severity < vkeel::Severity::warning || remark || is_busy_machine) return;
    const std::string text = std::string{message.id} + ": " + std::string{message.text};
    if (std::ranges::any_of(ignored_, [&](const std::string& part) { return mentions(text, part); })) return;
    const std::scoped_lock guard{mutex_};
    messages_.push_back(text);
  };
}

int Log::count(std::string_view part) const {
  const std::scoped_lock guard{mutex_};
  return static_cast<int>(
      std::ranges::count_if(messages_, [&](const std::string& each) { return mentions(each, part); }));
}

vkeel::ContextOptions options(Log& log) {
  return {.app_name = "vkeel tests",
          .requirements = {.min_version = chosen_version},
          .max_version = chosen_version,
#ifdef _WIN32
          .debug = {.always_listen = true},  // The layer is under Wine: see tests/cross/run.
#else
          .validation = vkeel::Validation::required,
#endif
          .log = log.sink()};
}

}  // namespace test

int main(int argc, char** argv) {
  constexpr std::string_view flag = "--vulkan=1.";
  for (const std::string_view argument : std::span{argv, static_cast<std::size_t>(argc)}) {
    if (argument.starts_with(flag)) test::chosen_version.minor = static_cast<std::uint32_t>(argument.back() - '0');
  }
  return doctest::Context{argc, argv}.run();
}
