// What tests on a real driver share. Suites named "driver" and "window" run once for each Vulkan version.
#pragma once

#include <doctest/doctest.h>

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include <vkeel/boot/context.hpp>

#include "clock.hpp"

namespace test {

/// The version given by `--vulkan=1.N`.
vkeel::Version vulkan_version();

/// Collects what reaches a log sink. When it goes, each warning or error that was not expected fails the test.
class Log {
 public:
  Log() = default;
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log();

  [[nodiscard]] vkeel::LogSink sink();
  /// Messages with this in their id or text are in order, and there must be at least one.
  void expect(std::string_view part) { expected_.emplace_back(part); }
  /// The same, for messages that only some runs or some releases of the layer give.
  void allow(std::string_view part) { allowed_.emplace_back(part); }
  /// The same, and they are not kept or counted, which keeps a long run's memory flat. Call it before they come.
  void ignore(std::string_view part) { ignored_.emplace_back(part); }
  /// How many warnings and errors so far have this in their id or text.
  [[nodiscard]] int count(std::string_view part) const;

 private:
  mutable std::mutex mutex_;
  std::vector<std::string> messages_;
  std::vector<std::string> expected_;
  std::vector<std::string> allowed_;
  std::vector<std::string> ignored_;
};

/// Exactly the version under test, with core and synchronization validation reporting to `log`.
vkeel::ContextOptions options(Log& log);

/// The value of a `Result` or an `Outcome`. Without one the test stops, showing the error.
template <class Result>
auto must(Result&& result) {
  INFO((result.failed() ? result.error().message() : std::string{"no error"}));
  REQUIRE(static_cast<bool>(result));
  return *std::forward<Result>(result);
}

/// Replaces one function in a `Gpu`'s dispatcher while it lives. The replacement is given the real function first:
///
///   test::Hook<&vkeel::Dispatcher::vkQueueSubmit> hook{gpu, [&](auto real, auto... all) { ++count; return
///   real(all...); }};
template <auto Member, class Function = std::remove_cvref_t<decltype(vkeel::Dispatcher{}.*Member)>>
class Hook;

template <auto Member, class Return, class... Arguments>
class Hook<Member, Return(VKAPI_PTR*)(Arguments...)> {
 public:
  using Real = Return(VKAPI_PTR*)(Arguments...);

  Hook(const vkeel::Gpu& gpu, std::function<Return(Real, Arguments...)> replacement)
      : table_(std::const_pointer_cast<vkeel::Dispatcher>(gpu.dispatcher)),
        real_(std::exchange((*table_).*Member, &call)),
        replacement_(std::move(replacement)) {
    REQUIRE(active == nullptr);
    active = this;
  }
  Hook(const Hook&) = delete;
  Hook& operator=(const Hook&) = delete;
  ~Hook() {
    (*table_).*Member = real_;
    active = nullptr;
  }

 private:
  static VKAPI_ATTR Return VKAPI_CALL call(Arguments... arguments) {
    return active->replacement_(active->real_, arguments...);
  }

  static inline Hook* active = nullptr;
  std::shared_ptr<vkeel::Dispatcher> table_;
  Real real_;
  std::function<Return(Real, Arguments...)> replacement_;
};

/// Counts the calls to one function while it lives.
template <auto Member>
struct Count {
  int calls = 0;
  Hook<Member> hook;

  explicit Count(const vkeel::Gpu& gpu)
      : hook(gpu, [this](auto real, auto... arguments) {
          ++calls;
          return real(arguments...);
        }) {}
};

}  // namespace test
