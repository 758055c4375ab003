// How scripts are read, and when their steps are done.
#include <chrono>
#include <thread>

#include "client.hpp"

namespace phone_tests {
namespace {

TEST_CASE("a step waits for its frame, and holds back the steps after it") {
  Client client{35, "2: rotate 90\r\n resize 50x40 ;; 4:flip; 99: rotate 0"};
  client.build();
  for (const char* shape : {"96x160 1", "96x160 1", "50x40 2", "50x40 2", "50x40 8"}) {
    client.frames(1);
    CHECK(client.shape() == shape);
  }
  CHECK(tally("steps_not_reached") == 1);
}

TEST_CASE("a timed step is done at its time, though the program calls nothing") {
  Client client{35};
  client.destroy_surface();
  phone("lose-window; +20ms: regain-window; +3600000ms: lose-window");
  for (int looks = 0; looks < 3000 && tally("steps_not_reached") == 2; ++looks)
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  CHECK(tally("steps_not_reached") == 1);
  CHECK(client.connect() == VK_SUCCESS);
}

TEST_CASE("a mistake in a script is named, and none of the script is done") {
  const std::pair<std::string, std::string> mistakes[] = {
      {"spin", R"(in "spin": there is no command "spin")"},
      {"spin\r\n", R"(in "spin": )"},
      {"rotate", "the angle is missing"},
      {"rotate 45", "must be 0, 90, 180 or 270"},
      {"rotate 90 backwards", "expected mirrored or plain"},
      {"flip twice", R"(too many words for "flip")"},
      {"resize 100", "written as 1080x2400"},
      {"resize 0x10", "the width must be a number from 1 to 16384"},
      {"refresh nan", "the rate must be a number"},
      {"vsync on", "expected one of off, real, virtual"},
      {"vsync real -1", "the latch margin must be a number from 0 to 100"},
      {"withhold 4", "from 1 to 3"},
      {"soon: flip", "the frame must be a number"},
      {"5:", "the command is missing"},
      {"reset 23", "from 24 to 99"},
      {std::string(std::size_t{4} << 20U, ' '), "at most 4 MiB"},
  };
  test::new_phone(35);
  for (const auto& mistake : mistakes) {
    const std::string message = refusal("reset 24; " + mistake.first);
    CHECK_MESSAGE(message.find(mistake.second) != std::string::npos, message);
  }
  CHECK(tally("api_level") == 35);
}

TEST_CASE("a step that cannot be done is an error at once, or in the report if it had to wait") {
  {
    Client client{35};
    CHECK(refusal("reset").find("while a Vulkan instance is alive") != std::string::npos);
    CHECK(refusal("snapshot").find("there is no picture") != std::string::npos);
    phone("1: reset; snapshot");
    client.build();
    client.frames(1);
  }
  CHECK(test::phone_report()["script_errors"].dump() == R"(["reset while a Vulkan instance is alive"])");
  CHECK(tally("snapshots") == 1);
  test::new_phone(35);  // The launcher fails a run that ends with such an error.
}

TEST_CASE("the system facts tell the API level of the phone as it now is") {
  test::new_phone(27);
  CHECK(vkeel_phone::is_running());
  const vkeel::SystemFacts facts = vkeel_phone::system_facts();
  CHECK(facts.android_api_level == 27);
  CHECK(facts.property("ro.build.version.sdk") == "27");
  CHECK(facts.property("ro.build.version").empty());
}

TEST_CASE("the system facts hold the launcher's properties, and the last of a name counts") {
  const char* before = std::getenv("VKEEL_PHONE_PROPERTIES");
  const std::string saved = before != nullptr ? before : "";
  setenv("VKEEL_PHONE_PROPERTIES", "ro.a=1\nro.a=2\nro.ab=x=y z\n", 1);
  const vkeel::SystemFacts facts = vkeel_phone::system_facts();
  setenv("VKEEL_PHONE_PROPERTIES", saved.c_str(), 1);
  CHECK(facts.property("ro.a") == "2");
  CHECK(facts.property("ro.ab") == "x=y z");
}

}  // namespace
}  // namespace phone_tests
