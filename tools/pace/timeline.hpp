// A picture of a few frames under two policies, as SVG.
#pragma once

#include <iomanip>
#include <sstream>

#include "metrics.hpp"

namespace pace {

class Timeline {
 public:
  Timeline() { body_ << std::fixed << std::setprecision(1); }

  /// Shows the frames from `first` on, a row each.
  void add(const char* title, const std::vector<Frame>& frames, std::size_t first) {
    const Metrics metrics = measure(frames);
    top_ += 34;
    body_ << "<text x='10' y='" << top_ - 10 << "'><tspan font-weight='bold'>" << title << ":</tspan> " << metrics.fps
          << " fps, " << metrics.jank_percent << "% jank, " << metrics.mean_ms << " ms from start to screen</text>\n";
    origin_ = frames[first].start;
    for (std::size_t i = first; i + 1 < frames.size() && i < first + rows; ++i, top_ += 14) {
      const Frame& frame = frames[i];
      bar(frame.start, frame.submitted, cpu);
      bar(frame.gpu_start, frame.gpu_end, gpu);
      if (!frame.shown) continue;
      bar(frame.gpu_end, *frame.shown, queued);
      bar(*frame.shown, frames[i + 1].shown.value_or(*frame.shown), on_screen);
    }
  }

  [[nodiscard]] std::string svg() const {
    std::ostringstream out;
    out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << top_ + 40
        << "' font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n"
        << body_.str();
    const std::pair<const char*, const char*> keys[] = {
        {cpu, "CPU"}, {gpu, "GPU"}, {queued, "Waiting"}, {on_screen, "On screen"}};
    int x = 10;
    for (const auto& [colour, name] : keys) {
      out << "<rect x='" << x << "' y='" << top_ + 16 << "' width='24' height='10' fill='" << colour << "'/><text x='"
          << x + 30 << "' y='" << top_ + 26 << "'>" << name << "</text>\n";
      x += 110;
    }
    out << "<rect x='" << x << "' y='" << top_ + 20 << "' width='" << 10 * pixels_per_ms << "' height='2'/><text x='"
        << x + 46 << "' y='" << top_ + 26 << "'>10 ms</text>\n</svg>\n";
    return out.str();
  }

 private:
  static constexpr std::size_t rows = 5;
  static constexpr int width = 920;
  static constexpr int pixels_per_ms = 4;
  static constexpr const char* cpu = "#2b6cb0";
  static constexpr const char* gpu = "#dd6b20";
  static constexpr const char* queued = "#cbd5e0";
  static constexpr const char* on_screen = "#2f855a";

  void bar(Time from, Time to, const char* colour) {
    const auto pixels = [](Duration time) {
      return pixels_per_ms * std::chrono::duration<double, std::milli>{time}.count();
    };
    body_ << "<rect x='" << 10 + pixels(from - origin_) << "' y='" << top_ << "' width='" << pixels(to - from)
          << "' height='10' fill='" << colour << "'/>\n";
  }

  std::ostringstream body_;
  Time origin_{};
  int top_ = 0;
};

}  // namespace pace
