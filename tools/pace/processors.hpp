// A CPU and a GPU with their clock governors. Work is counted exactly, in nanoseconds times megahertz.
#pragma once

#include <cmath>

#include "scenario.hpp"

namespace pace {

class Processor {
 public:
  explicit Processor(const ProcessorSpec& spec) : spec_(spec), clock_(top()) {}

  [[nodiscard]] Megahertz clock() const { return clock_; }
  [[nodiscard]] bool is_busy() const { return !jobs_.empty(); }
  [[nodiscard]] Duration time_left() const {
    return is_busy() ? Duration{(jobs_.front() + clock_ - 1) / clock_} : Duration::max();
  }

  void add_job(Duration at_top_clock) { jobs_.push_back(at_top_clock.count() * top()); }
  /// True if a job was done.
  bool take_finished() {
    if (!is_busy() || jobs_.front() > 0) return false;
    jobs_.pop_front();
    return true;
  }

 protected:
  [[nodiscard]] Megahertz top() const { return spec_.clocks.back(); }
  [[nodiscard]] std::size_t level_for(double wanted) const {
    const auto enough =
        std::ranges::find_if(spec_.clocks, [&](auto each) { return static_cast<double>(each) >= wanted; });
    return std::min(static_cast<std::size_t>(enough - spec_.clocks.begin()), spec_.clocks.size() - 1);
  }

  void set_clock(double wanted, std::int64_t cap_percent) {
    std::size_t level = level_for(wanted);
    while (level > 0 && 100 * spec_.clocks[level] > cap_percent * top()) --level;
    clock_ = spec_.clocks[level];
  }

  /// Gives the joules.
  double run(Duration time) {
    if (!is_busy()) return 0;
    jobs_.front() -= time.count() * clock_;
    const double share = static_cast<double>(clock_) / static_cast<double>(top());
    return spec_.watts * share * share * std::sqrt(share) * std::chrono::duration<double>{time}.count();
  }

  const ProcessorSpec& spec_;

 private:
  Megahertz clock_;
  std::deque<std::int64_t> jobs_;
};

/// Linux's schedutil, for one thread.
class Cpu : public Processor {
 public:
  explicit Cpu(const Device& device) : Processor(device.cpu), margin_(device.cpu_margin) {}

  double work(Duration time) {
    const Duration ran = is_busy() ? time * clock() / top() : Duration{0};
    utilisation_ = 1 - (1 - utilisation_) * decay(ran);
    idle_ += time - ran;
    return run(time);
  }

  void wake() {
    estimate_ = std::max(utilisation_, 0.75 * estimate_ + 0.25 * utilisation_);
    utilisation_ *= decay(std::exchange(idle_, {}));
  }

  /// `floor` is in 1024ths.
  void govern(std::int64_t floor, std::int64_t cap_percent) {
    const double needed = std::max({utilisation_, estimate_, static_cast<double>(floor) / 1024});
    set_clock(margin_ * needed * static_cast<double>(top()), cap_percent);
  }

 private:
  static double decay(Duration time) { return std::exp2(-static_cast<double>(time.count()) / 32'768'000); }

  double margin_;
  double utilisation_ = 1;
  double estimate_ = 1;
  Duration idle_{};  ///< Since the thread last woke, had it run at the top clock.
};

class Gpu : public Processor {
 public:
  explicit Gpu(const Device& device) : Processor(device.gpu), device_(device), level_(device.gpu.clocks.size() - 1) {}

  double work(Duration time) {
    if (is_busy()) busy_ += time;
    return run(time);
  }

  void govern(Megahertz boost, std::int64_t cap_percent) {
    const std::int64_t percent = 100 * std::exchange(busy_, {}) / device_.gpu_poll;
    device_.gpu_steps.empty() ? on_demand(percent) : step(percent);
    set_clock(static_cast<double>(spec_.clocks[level_] + boost), cap_percent);
  }

 private:
  void step(std::int64_t percent) {
    const GpuStep& rule = device_.gpu_steps[level_];
    calm_ = percent < rule.down ? calm_ + 1 : 0;
    if (percent > rule.up) {
      level_ = std::min(level_ + (percent > (100 + rule.up) / 2 ? 2 : 1), spec_.clocks.size() - 1);
    } else if (calm_ >= rule.polls) {
      level_ -= level_ > 0 ? 1 : 0;
      calm_ = 0;
    }
  }

  void on_demand(std::int64_t percent) {
    if (percent > 90) level_ = spec_.clocks.size() - 1;
    if (percent <= 85) level_ = level_for(static_cast<double>(clock() * percent) / 88);
  }

  const Device& device_;
  std::size_t level_;
  Duration busy_{};
  std::int64_t calm_ = 0;
};

}  // namespace pace
