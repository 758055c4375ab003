// A picture of a scenario's rate, render scale and temperature over time, as SVG.
#pragma once

#include <iomanip>
#include <sstream>

#include "clocked.hpp"

namespace pace {

class History {
 public:
  static constexpr const char* theirs = "#a0aec0";
  static constexpr const char* ours = "#2b6cb0";

  explicit History(std::size_t seconds) : seconds_(static_cast<double>(seconds)) {
    body_ << std::fixed << std::setprecision(1);
  }

  /// Lines that follow are drawn in it.
  void panel(const char* title, long low, long high) {
    top_ += panel_height + gap;
    low_ = static_cast<double>(low);
    high_ = static_cast<double>(high);
    body_ << "<text x='" << left << "' y='" << top_ - 8 << "' font-weight='bold'>" << title << "</text>\n<rect x='"
          << left << "' y='" << top_ << "' width='" << span << "' height='" << panel_height
          << "' fill='none' stroke='#e2e8f0'/>\n";
    for (const long value : {low, high}) label(left - 6, y_of(static_cast<double>(value)) + 4, std::to_string(value));
  }

  template <class Value>
  void line(const ClockedRun& run, const char* colour, const Value& value_at) {
    body_ << "<polyline fill='none' stroke-width='1.5' stroke='" << colour << "' points='";
    for (std::size_t i = 1; i < run.seconds.size(); ++i) {
      body_ << left + span * static_cast<double>(i) / seconds_ << ','
            << y_of(value_at(run.seconds[i - 1], run.seconds[i])) << ' ';
    }
    body_ << "'/>\n";
  }

  void mark(double value, const char* name) {
    body_ << "<path d='M" << left << ' ' << y_of(value) << 'h' << span << "' stroke='#c53030' stroke-dasharray='4'/>\n"
          << "<text x='" << left + 6 << "' y='" << y_of(value) - 5 << "' fill='#c53030'>" << name << "</text>\n";
  }

  [[nodiscard]] std::string svg() {
    const int bottom = top_ + panel_height;
    for (int part = 0; part <= 5; ++part)
      label(left + span * part / 5.0 + 10, bottom + 18, std::to_string(std::lround(seconds_ * part / 5)) + " s");
    body_ << "<text x='" << left + span << "' y='" << gap - 8 << "' text-anchor='end' font-weight='bold'><tspan fill='"
          << theirs << "'>Limiter</tspan> <tspan fill='" << ours << "'>vkeel</tspan></text>\n";
    std::ostringstream out;
    out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << left + span + 20 << "' height='" << bottom + 30
        << "' font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n"
        << body_.str() << "</svg>\n";
    return out.str();
  }

 private:
  static constexpr int left = 40;
  static constexpr int span = 860;
  static constexpr int panel_height = 100;
  static constexpr int gap = 36;

  [[nodiscard]] double y_of(double value) const {
    return top_ + panel_height * (1 - std::clamp((value - low_) / (high_ - low_), 0.0, 1.0));
  }
  void label(double x, double y, const std::string& text) {
    body_ << "<text x='" << x << "' y='" << y << "' text-anchor='end' fill='#4a5568'>" << text << "</text>\n";
  }

  std::ostringstream body_;
  double seconds_;
  int top_ = -panel_height;
  double low_ = 0;
  double high_ = 1;
};

inline std::string history_svg(const Scenario& scenario, const ClockedRun& limiter, const ClockedRun& vkeel) {
  History history{std::max(limiter.seconds.size(), vkeel.seconds.size())};
  const auto draw = [&](const auto& value_at) {
    history.line(limiter, History::theirs, value_at);
    history.line(vkeel, History::ours, value_at);
  };
  history.panel("Frames a second", 0, std::lround(1.1 * scenario.trace.target_fps));
  draw([](const Second& last, const Second& each) { return static_cast<double>(each.frames - last.frames); });
  history.panel("Pixels drawn, in percent", 0, 110);
  draw([](const Second& /*last*/, const Second& each) { return 100 * each.scale; });
  const HeatSpec& heat = scenario.device.heat;
  history.panel("Skin temperature, in degrees Celsius", std::lround(std::min(scenario.ambient, scenario.first_skin)),
                std::lround(std::max({heat.severe_at, scenario.ambient, scenario.first_skin})) + 1);
  history.mark(heat.throttle_at, "Throttling starts");
  draw([](const Second& /*last*/, const Second& each) { return each.skin; });
  return history.svg();
}

}  // namespace pace
