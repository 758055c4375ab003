#include <vkeel/boot/decision.hpp>

#include "fake_driver.hpp"
#include "harness/folder.hpp"

namespace crash_marker_tests {
namespace {

using vkeel::CrashMarker;

struct Launches {
  test::Log log;
  test::Folder folder;
  std::string path = folder.path() + "/vkeel-crash-marker";
  vkeel::CrashMarkerOptions options{
      .folder = folder.path(), .app_version = "1.0", .os_build = "build 1", .log = log.sink()};

  /// Leaves the file as a launch that died would have.
  void crash() const {
    std::string left;
    {
      CrashMarker marker{options};
      marker.arm();
      marker.arm();
      left = test::read_text(path);
    }
    test::write_text(path, left);
  }
  [[nodiscard]] std::uint32_t strikes() const { return CrashMarker{options}.strikes(); }
};

TEST_CASE("the marker trips after its number of strikes, and stays so until it is reset") {
  Launches launches;
  launches.options.strikes = 3;
  for (std::uint32_t strike = 0; strike < 3; ++strike) {
    CHECK(launches.strikes() == strike);
    CHECK_FALSE(CrashMarker{launches.options}.tripped());
    launches.crash();
  }
  CrashMarker marker{launches.options};
  marker.arm();
  for (int frame = 0; frame < 20; ++frame) marker.count_frame();
  marker.clear();
  CHECK(marker.tripped());
  CHECK(launches.strikes() == 3);
  marker.reset();
  CHECK_FALSE(marker.tripped());
  CHECK(launches.folder.empty());
}

TEST_CASE("a pause or an orderly end takes back this launch's strike, and only good frames forgive those before") {
  const Launches launches;
  launches.crash();
  std::optional<CrashMarker> marker{launches.options};
  marker->arm();
  for (int frame = 0; frame < 9; ++frame) marker->count_frame();
  CHECK(launches.strikes() == 2);
  SUBCASE("frames") {
    marker->count_frame();
    CHECK(launches.folder.empty());
  }
  SUBCASE("a pause, and then frames") {
    marker->clear();
    CHECK(launches.strikes() == 1);
    marker->count_frame();
    CHECK(launches.folder.empty());
  }
  SUBCASE("end") {
    marker.reset();
    CHECK(launches.strikes() == 1);
  }
}

TEST_CASE("strikes expire when the system's build or the application's version changes") {
  Launches launches;
  launches.options.app_version = "two\nlines\r" + std::string(5000, 'x');
  launches.crash();
  launches.crash();
  CHECK(launches.strikes() == 2);
  SUBCASE("system") { launches.options.os_build = "build 2"; }
  SUBCASE("application") { launches.options.app_version = "1.1"; }
  CHECK(launches.strikes() == 0);
  launches.crash();
  CHECK(launches.strikes() == 1);
}

TEST_CASE("a marker of format 1 is read, also with Windows line ends") {
  const Launches launches;
  launches.crash();
  CHECK(test::read_text(launches.path) == "vkeel crash marker 1\nstrikes 1\nsystem build 1\napplication 1.0\n");
  test::write_text(launches.path, "vkeel crash marker 1\r\nstrikes 12\r\nsystem build 1\r\napplication 1.0\r\n");
  CHECK(launches.strikes() == 12);
}

TEST_CASE("a marker that is damaged or cannot be written is logged, and keeps nobody from Vulkan") {
  Launches launches;
  launches.log.expect("crash marker: ");
  const std::string rest = "\nsystem build 1\napplication 1.0\n";
  for (const std::string& text :
       {std::string{}, "vkeel crash marker 2\nstrikes 5" + rest, "vkeel crash marker 1\nstrikes -5" + rest,
        "vkeel crash marker 1\nstrikes 99999999999" + rest, std::string(100'000, '\0')}) {
    test::write_text(launches.path, text);
    CHECK(launches.strikes() == 0);
  }
  CHECK(launches.log.count(launches.path) == 5);

  launches.options.folder += "/missing";
  CrashMarker marker{launches.options};
  test::FakeDriver driver;
  vkeel::ContextOptions options = driver.options();
  options.crash_marker = &marker;
  test::must(vkeel::Context::create(options));
  CHECK(launches.log.count("No such file or directory") > 0);
}

TEST_CASE("the marker is on disk before the first Vulkan call, and a tripped one allows none") {
  static const Launches* current = nullptr;
  const Launches launches;
  current = &launches;
  test::FakeDriver driver;
  vkeel::ContextOptions options = driver.options();
  options.loader = PFN_vkGetInstanceProcAddr{[](VkInstance instance, const char* name) {
    if (instance == nullptr) CHECK(current->strikes() == 1);
    return test::FakeDriver::entry()(instance, name);
  }};
  {
    CrashMarker marker{launches.options};
    options.crash_marker = &marker;
    test::must(vkeel::Context::create(options));
    CHECK_FALSE(launches.folder.empty());
  }
  launches.crash();
  launches.crash();
  CrashMarker marker{launches.options};
  options.crash_marker = &marker;
  driver.look_ups = 0;
  CHECK(vkeel::decide(options).verdict().stage == vkeel::VerdictStage::crash_marker);
  test::refused(vkeel::Context::create(options), vkeel::ErrorCode::crashed_before);
  test::refused(vkeel::decide(options).create_context(options), vkeel::ErrorCode::crashed_before);
  CHECK(driver.look_ups == 0);
  CHECK(launches.strikes() == 2);
}

TEST_CASE("a pause between the verdict and the device does not leave the device unguarded") {
  const Launches launches;
  test::FakeDriver driver;
  CrashMarker marker{launches.options};
  vkeel::ContextOptions options = driver.options();
  options.crash_marker = &marker;
  vkeel::Decision decision = vkeel::decide(options);
  marker.clear();
  test::must(decision.create_context(options));
  CHECK(launches.strikes() == 1);
}

TEST_CASE("a refusal by the driver is not a crash") {
  const Launches launches;
  test::FakeDriver driver;
  CrashMarker marker{launches.options};
  vkeel::ContextOptions options = driver.options();
  options.crash_marker = &marker;
  SUBCASE("with no GPU") { driver.gpus.clear(); }
  SUBCASE("with no device") { driver.failing["vkCreateDevice"] = VK_ERROR_INITIALIZATION_FAILED; }
  CHECK_FALSE(vkeel::Context::create(options));
  CHECK(launches.folder.empty());
  CHECK_FALSE(vkeel::decide(options).create_context(options));
  CHECK(launches.folder.empty());
}

TEST_CASE("a driver that kills each launch trips the marker, although a pause or a refusal comes first") {
  const Launches launches;
  test::FakeDriver driver;
  bool pauses = false;
  SUBCASE("a pause") { pauses = true; }
  SUBCASE("a refusal") { pauses = false; }
  for (int launch = 0; launch < 2; ++launch) {
    std::string left;
    {
      CrashMarker marker{launches.options};
      vkeel::ContextOptions options = driver.options();
      options.crash_marker = &marker;
      vkeel::ContextOptions demanding = options;
      demanding.device.extensions = {"VK_KHR_ray_query"};
      if (!pauses) CHECK_FALSE(vkeel::Context::create(demanding));
      vkeel::Decision decision = vkeel::decide(options);
      if (pauses) marker.clear();
      test::must(decision.create_context(options));
      left = test::read_text(launches.path);
    }
    test::write_text(launches.path, left);
  }
  CrashMarker marker{launches.options};
  CHECK(marker.tripped());

  vkeel::ContextOptions options = driver.options();
  const vkeel::Instance instance = test::must(vkeel::Instance::create(options));
  const vkeel::Candidate choice = test::must(select_device(instance, options));
  options.crash_marker = &marker;
  test::refused(vkeel::Context::create(instance, choice, options), vkeel::ErrorCode::crashed_before);
}

}  // namespace
}  // namespace crash_marker_tests
