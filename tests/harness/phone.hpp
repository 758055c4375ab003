// What tests on the simulated phone share. Their program is started by vkeel-phone.
#pragma once

#include <stb/stb_image.h>
#include <unistd.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <vkeel-phone/phone.hpp>
#include <vkeel/platform/headless_window.hpp>

#include "frames.hpp"

namespace test {

inline std::string phone(const std::string& script) {
  INFO(script);
  return must(vkeel_phone::run(script));
}

/// Makes the phone a new one, with a small panel. There must be no instance.
inline void new_phone(int api_level, const std::string& script = "") {
  phone("reset " + std::to_string(api_level) + "; resize 96x160; " + script);
}

inline nlohmann::json phone_report() { return nlohmann::json::parse(phone("report")); }
/// One of the report's numbers.
inline int tally(const char* key) { return phone_report().at(key); }

/// Whatever version the phone allows, with validation reporting to `log`.
inline vkeel::ContextOptions phone_options(Log& log, const vkeel::QuirkOverrides& quirks = {}) {
  // Layer 1.3.239 lets a wait for a present fence return before its own thread has released the semaphore: about once
  // in 1,000 swapchains, and never after a pause of 3 ms. Recent layers check the same under another id.
  if (vkeel_phone::system_facts().android_api_level.value_or(34) >= 34)
    log.ignore("VUID-vkDestroySemaphore-semaphore-01137");
  return {.app_name = "vkeel tests",
          .validation = vkeel::Validation::required,
          .log = log.sink(),
          .system = vkeel_phone::system_facts(),
          .quirks = quirks};
}

struct Screenshot {
  int width = 0;
  int height = 0;
  std::vector<unsigned char> rgb;

  /// The last frame as a person sees it. It needs "capture on".
  [[nodiscard]] static Screenshot take() {
    const auto file = std::filesystem::temp_directory_path() / ("vkeel-test-" + std::to_string(getpid()) + ".png");
    phone("screenshot " + file.string());
    Screenshot shot;
    const std::unique_ptr<unsigned char, void (*)(void*)> pixels{
        stbi_load(file.c_str(), &shot.width, &shot.height, nullptr, 3), stbi_image_free};
    std::filesystem::remove(file);
    REQUIRE(pixels != nullptr);
    shot.rgb.assign(pixels.get(), pixels.get() + std::ptrdiff_t{3} * shot.width * shot.height);
    return shot;
  }

  [[nodiscard]] std::array<int, 3> at(int x, int y) const {
    const unsigned char* pixel = &rgb.at(3 * static_cast<std::size_t>(y * width + x));
    return {pixel[0], pixel[1], pixel[2]};
  }
};

}  // namespace test
