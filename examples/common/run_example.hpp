// The `main` that the shorter examples share.
#pragma once

#include <cstdint>
#include <exception>
#include <iostream>
#include <string>
#include <vkeel/extras/or_throw.hpp>

/// The one argument, if any, is how many frames to show.
inline int run_example(int argc, char** argv, void (*show)(std::uint64_t frames)) try {
  const std::string frames = argc > 1 ? argv[1] : "999999999999";
  if (argc > 2 || frames.empty() || frames.size() > 12 || frames.find_first_not_of("0123456789") < frames.size()) {
    std::cerr << "usage: " << argv[0] << " [FRAMES]\n";
    return 2;
  }
  show(std::stoull(frames));
  return 0;
} catch (const std::exception& error) {
  std::cerr << argv[0] << ": " << error.what() << '\n';
  return 1;
}
