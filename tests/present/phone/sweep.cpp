// Each fallible call of start-up, a rebuild and a frame fails in turn, with each result that it may give.
#include <optional>
#include <set>
#include <vkeel/core/detail/strings.hpp>

#include "faults.hpp"
#include "rig.hpp"

namespace {

struct Fault {
  std::string call;
  int nth = 0;
  std::string result;
};

/// Every fault that can strike while `run` does what it does with none.
template <class Run>
std::vector<Fault> faults_within(const Run& run) {
  const test::Growth growth;
  run();
  std::vector<Fault> faults;
  for (const auto& [call, results] : test::possible_faults()) {
    for (int nth = growth.of_call(call.c_str()); nth > 0; --nth) {
      for (const std::string& result : results) faults.push_back({call, nth, result});
    }
  }
  return faults;
}

void check_explains(const vkeel::Error& error, const Fault& fault) {
  INFO(error.message());
  CHECK(vkeel::detail::text({vkeel::detail::result_name(error.result())}) == fault.result);
  CHECK(error.message().size() > 20);
}

TEST_CASE("start-up that fails at any call succeeds all the same or says why, and leaves nothing behind") {
  for (const int level : {24, 35}) {
    const test::CleanPhone clean{level};
    const auto start = [] {
      test::Log log;
      vkeel::ContextOptions options = test::phone_options(log);
      options.window = vkeel::headless_window();
      log.allow("Loader Message");  // It tells of the fault too.
      const auto context = vkeel::Context::create(options);
      return context ? vkeel::Result<>{} : context.error();
    };
    const std::vector<Fault> faults = faults_within([&] { test::must(start()); });
    int errors = 0;
    for (const Fault& fault : faults) {
      INFO("API level ", level, ": ", test::fail(fault.call, fault.nth, fault.result));
      test::new_phone(level, test::fail(fault.call, fault.nth, fault.result));
      if (const vkeel::Result<> started = start(); !started) {
        check_explains(started.error(), fault);
        ++errors;
      }
      CHECK(test::tally("faults") == 1);
      CHECK(test::phone_report()["live_objects"].dump() == "{}");
    }
    MESSAGE("API level ", level, ": ", faults.size(), " faults in start-up, ", errors, " of them errors");
    CHECK(faults.size() > 30);
  }
}

TEST_CASE("start-up succeeds whichever optional step fails, once or every time") {
  const std::set<std::string> required{
      "vkEnumerateInstanceVersion", "vkEnumerateInstanceExtensionProperties", "vkCreateInstance",
      "vkEnumeratePhysicalDevices", "vkEnumerateDeviceExtensionProperties",   "vkCreateDevice"};
  const test::CleanPhone clean{35};
  const auto start = [] {
    const vkeel::ContextOptions options{
        .validation = vkeel::Validation::if_present, .log = {}, .system = vkeel_phone::system_facts()};
    return vkeel::Context::create(options).failed() ? "it failed" : std::string{};
  };
  int tried = 0;
  for (const Fault& fault : faults_within(start)) {
    // Even a required step gets a second try, but for the one that has nothing to leave out.
    if (fault.call == "vkEnumeratePhysicalDevices") continue;
    const std::string script =
        test::fail(fault.call, fault.nth, fault.result, required.contains(fault.call) ? 1 : 1000);
    INFO(script);
    test::new_phone(35, script);
    CHECK(start() == "");
    CHECK(test::tally("faults") >= 1);
    ++tried;
  }
  MESSAGE(tried, " faults");
  CHECK(tried > 20);
}

/// A loop's life: its first frames, a turn, a frame that is dropped, a window that goes. Gives the last error.
std::optional<vkeel::Error> live(const vkeel::Gpu& gpu) {
  std::optional<vkeel::Error> error;
  vkeel::FrameLoop loop{gpu, test::clearable()};
  const auto frames = [&](int count) {
    for (int i = 0; i < count; ++i) {
      if (const vkeel::Outcome<> shown = test::try_frame(loop); shown.failed()) error = shown.error();
    }
  };
  loop.attach(vkeel::headless_window());
  frames(3);
  test::phone("flip");
  loop.notify();
  frames(3);
  if (const auto dropped = loop.begin(); dropped.failed()) error = dropped.error();
  loop.attach(vkeel::headless_window());

  test::phone("heal");
  const vkeel::Outcome<> after = test::recovers(loop) ? vkeel::Outcome<>{} : test::try_frame(loop);
  if (after.failed()) error = after.error();
  CHECK((after || (error && error->code() == vkeel::ErrorCode::device_lost)));
  return error;
}

TEST_CASE("a loop that fails at any call recovers or reports a lost device, and frees everything") {
  for (const int level : {24, 30, 35}) {
    const test::CleanPhone clean{level};
    test::Log log;
    log.expect("the device is lost");
    const vkeel::ContextOptions options = test::phone_options(log);
    const vkeel::Instance instance = test::must(vkeel::Instance::create(options));
    const vkeel::Candidate choice = test::must(vkeel::select_device(instance, options));
    std::optional context = test::must(vkeel::Context::create(instance, choice, options));
    const std::string objects = test::phone_report()["live_objects"].dump();

    const std::vector<Fault> faults = faults_within([&] { CHECK_FALSE(live(context->gpu())); });
    int errors = 0;
    for (const Fault& fault : faults) {
      INFO("API level ", level, ": ", test::fail(fault.call, fault.nth, fault.result));
      const int messages = log.count("") - log.count("the device is lost");
      test::phone(test::fail(fault.call, fault.nth, fault.result));
      if (const std::optional<vkeel::Error> error = live(context->gpu())) {
        check_explains(*error, fault);
        ++errors;
      }
      if (fault.result == "VK_ERROR_DEVICE_LOST")
        context = test::must(vkeel::Context::create(instance, choice, options));
      const nlohmann::json report = test::phone_report();
      CHECK(report["live_objects"].dump() == objects);
      REQUIRE(report["broken_rules"].dump() == "{}");
      CHECK(log.count("") - log.count("the device is lost") == messages);
    }
    MESSAGE("API level ", level, ": ", faults.size(), " faults in a loop, ", errors, " of them errors");
    CHECK(test::tally("faults") > 200);
  }
}

}  // namespace
