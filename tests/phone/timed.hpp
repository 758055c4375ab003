// A client on the virtual clock, with times in milliseconds from its start. Vsyncs are at 10, 20, 30 and so on, and
// their latches at 6, 16, 26.
#pragma once

#include <sstream>

#include "client.hpp"

namespace phone_tests {

inline constexpr std::uint64_t ms = 1'000'000;
inline constexpr std::uint64_t clock_start = 1'000'000'000'000'000;

constexpr std::uint64_t at(std::uint64_t time) { return clock_start + time * ms; }

/// "-" for zero.
inline std::string in_ms(std::uint64_t time, std::uint64_t since = clock_start) {
  std::ostringstream out;
  out << static_cast<double>(time - since) / ms;
  return time == 0 ? "-" : out.str();
}

/// One key of each frame that has left the queue since the last call.
inline std::string timeline(const char* key = "shown") {
  std::string all;
  for (const nlohmann::json& frame : nlohmann::json::parse(phone("timeline"))) {
    all += (all.empty() ? "" : " ") + in_ms(frame.at(key));
  }
  return all;
}

class Timed : public Client {
 public:
  vkeel::Clock clock = vkeel_phone::system_facts().clock;

  explicit Timed(int api_level, const std::string& script = "", VkSwapchainCreateFlagsKHR flags = 0)
      : Client(api_level, "refresh 100; vsync virtual 4; " + script, validated) {
    build([&](VkSwapchainCreateInfoKHR& info) { info.flags = flags; });
  }

  [[nodiscard]] std::string now() const {
    return in_ms(static_cast<std::uint64_t>(clock.now().time_since_epoch().count()));
  }
  void sleep_to(std::uint64_t time) const { clock.sleep_until(vkeel::Time{vkeel::Duration{at(time)}}); }

  void show(const void* next = nullptr) { REQUIRE(present(draw(acquire()), next) == VK_SUCCESS); }
  void show_after(std::uint64_t desired, std::uint32_t id = 0) {
    const VkPresentTimeGOOGLE time{id, desired};
    const VkPresentTimesInfoGOOGLE times{VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE, nullptr, 1, &time};
    show(&times);
  }
};

}  // namespace phone_tests
