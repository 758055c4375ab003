// Holds the last frame to a golden picture.
#pragma once

#include <stb/stb_image.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "../../common/png.hpp"
#include "settings.hpp"

namespace phone {

struct Png {
  int width = 0;
  int height = 0;
  std::vector<unsigned char> rgb;

  [[nodiscard]] static Png load(const std::string& file) {
    Png png;
    const std::unique_ptr<unsigned char, void (*)(void*)> pixels{
        stbi_load(file.c_str(), &png.width, &png.height, nullptr, 3), stbi_image_free};
    if (!pixels) throw std::runtime_error{file + " is not a picture: " + stbi_failure_reason()};
    png.rgb.assign(pixels.get(), pixels.get() + std::ptrdiff_t{3} * png.width * png.height);
    return png;
  }

  [[nodiscard]] std::string size() const { return std::to_string(width) + 'x' + std::to_string(height); }
  /// Null outside it.
  [[nodiscard]] const unsigned char* at(int x, int y) const {
    return x < width && y < height ? &rgb[3 * static_cast<std::size_t>(std::ptrdiff_t{y} * width + x)] : nullptr;
  }
};

/// Empty if they are alike. Otherwise it says how they differ, and saves the frame in pale grey with the differences
/// red.
inline std::string compare(const Png& seen, const Png& golden, const Settings& settings) {
  Png marked{std::max(seen.width, golden.width), std::max(seen.height, golden.height), {}};
  std::size_t different = 0;
  for (int y = 0; y < marked.height; ++y) {
    for (int x = 0; x < marked.width; ++x) {
      const unsigned char* ours = seen.at(x, y);
      const unsigned char* theirs = golden.at(x, y);
      const auto is_near = [&](int a, int b) { return std::abs(a - b) <= settings.tolerance; };
      if (ours != nullptr && theirs != nullptr && std::equal(ours, ours + 3, theirs, is_near)) {
        marked.rgb.insert(marked.rgb.end(), 3, static_cast<unsigned char>(160 + (ours[0] + ours[1] + ours[2]) / 9));
      } else {
        marked.rgb.insert(marked.rgb.end(), {255, 0, 0});
        ++different;
      }
    }
  }
  const std::size_t pixels = marked.rgb.size() / 3;
  const bool same_size = seen.size() == golden.size();
  if (same_size && 100 * static_cast<double>(different) <= settings.most_different * static_cast<double>(pixels))
    return {};
  const std::string file = difference_file(settings.difference, settings.expected);
  tools::save_png(file, marked.width, marked.height, marked.rgb.data());
  const std::string how = same_size ? "in " + std::to_string(different) + " of " + std::to_string(pixels) + " pixels"
                                    : "in size, " + seen.size() + " for " + golden.size();
  return "the last frame differs from " + settings.expected + ' ' + how + "; see " + file;
}

}  // namespace phone
