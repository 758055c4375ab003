#include <stb/stb_easy_font.h>

#include <algorithm>
#include <string>

#include "picture.hpp"

namespace phone {
namespace {

constexpr std::uint32_t cell = 300;  // Each picture is shrunk to fit a square of this side.
constexpr std::uint32_t gap = 24;
constexpr std::uint32_t caption_height = 52;
constexpr std::uint32_t narrowest = 150;  // Room for a caption.
constexpr std::uint32_t columns = 2;

void write(Picture& sheet, std::uint32_t left, std::uint32_t top, std::string text, std::uint32_t scale) {
  struct Vertex {
    float x, y, z;
    std::uint32_t color;
  };
  std::vector<std::array<Vertex, 4>> quads(1024);
  quads.resize(static_cast<std::size_t>(
      stb_easy_font_print(0, 0, text.data(), nullptr, quads.data(), static_cast<int>(quads.size() * sizeof quads[0]))));
  const auto scaled = [&](float position) { return static_cast<std::uint32_t>(position) * scale; };
  for (const auto& quad : quads) {
    for (std::uint32_t y = top + scaled(quad[0].y); y < top + scaled(quad[2].y); ++y) {
      const std::uint32_t right = std::min(left + scaled(quad[2].x), sheet.size().width);
      for (std::uint32_t x = left + scaled(quad[0].x); x < right; ++x) sheet.at(x, y) = {30, 30, 30};
    }
  }
}

Size fitted(Size size) {
  const std::uint32_t longest = std::max(size.width, size.height);
  return {std::max(size.width * cell / longest, 1U), std::max(size.height * cell / longest, 1U)};
}

void place(Picture& sheet, std::uint32_t left, std::uint32_t top, const Picture& picture, const std::string& caption) {
  const Size size = picture.size();
  write(sheet, left, top - 16, caption + " " + std::to_string(size.width) + "x" + std::to_string(size.height), 1);
  const Picture small = picture.stretched(fitted(size));
  for (std::uint32_t y = 0; y < small.size().height; ++y) {
    for (std::uint32_t x = 0; x < small.size().width; ++x) sheet.at(left + x, top + y) = small.at(x, y);
  }
}

}  // namespace

Picture contact_sheet(const std::vector<Shot>& shots) {
  std::uint32_t image_width = narrowest;
  for (const Shot& shot : shots) image_width = std::max(image_width, fitted(shot.image.size()).width);
  const Size pair{image_width + cell + 2 * gap, caption_height + cell + gap};
  const auto count = static_cast<std::uint32_t>(shots.size());
  Picture sheet{{gap + std::min(count, columns) * pair.width, gap + (count + columns - 1) / columns * pair.height},
                {245, 245, 245}};
  for (std::uint32_t i = 0; i < count; ++i) {
    const Shot& shot = shots[i];
    const std::uint32_t left = gap + i % columns * pair.width;
    const std::uint32_t top = gap + i / columns * pair.height;
    const Turn turn = shot.window.turn;
    write(sheet, left, top, "Turned " + std::to_string(turn.quarters * 90) + (turn.mirrored ? ", mirrored" : ""), 2);
    place(sheet, left, top + caption_height, shot.image, "swapchain image");
    place(sheet, left + image_width + gap, top + caption_height, shot.as_seen(), "what the user sees");
  }
  return sheet;
}

}  // namespace phone
