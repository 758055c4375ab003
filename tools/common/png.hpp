// Saves a picture as a PNG file.
#pragma once

#include <stb/stb_image_write.h>

#include <stdexcept>
#include <string>

#include "files.hpp"

namespace tools {

/// From tightly packed rows, with a byte each for red, green and blue. A failure throws `std::runtime_error`.
inline void save_png(const std::string& file, int width, int height, const void* rgb) {
  std::string bytes;
  const auto put = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(put, &bytes, width, height, 3, rgb, 0) == 0)
    throw std::runtime_error{"cannot write " + file + ": out of memory"};
  save(file, bytes);
}

}  // namespace tools
