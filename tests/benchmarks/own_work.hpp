// Frames on the driver that does nothing.
#pragma once

#include "null_driver.hpp"

namespace bench {

struct Load {
  bool paced = false;
  std::uint32_t retired = 0;  ///< Objects in each frame.
  std::uint32_t scopes = 0;   ///< Pairs of a CPU and a GPU scope in each frame.
  std::uint32_t labels = 0;
};

class NullFrames {
 public:
  explicit NullFrames(const Load& load) : load_(load) { loop_.attach(vkeel::headless_window()); }

  void run(std::uint64_t frames) {
    for (std::uint64_t i = 0; i < frames; ++i) {
      const auto frame = loop_.begin();
      if (!frame) throw std::runtime_error{"a frame did not begin"};
      frame->transition(vkeel::use::color_attachment);
      if (load_.scopes > 0) timers_.begin_frame(frame->commands(), frame->number());
      for (std::uint32_t scope = 0; scope < load_.scopes; ++scope) {
        const vkeel::CpuScope cpu{trace_, "pass"};
        const vkeel::GpuScope gpu{timers_, frame->commands(), "pass"};
      }
      for (std::uint32_t label = 0; label < load_.labels; ++label)
        const vkeel::Label pass{gpu_, frame->commands(), label_name_.c_str()};
      for (std::uint32_t object = 0; object < load_.retired; ++object) loop_.defer([this] { ++destroyed_; });
      if (!loop_.present(*frame)) throw std::runtime_error{"a frame was not presented"};
    }
  }

  /// So that a figure cannot come from work that was left out.
  void check() const {
    if (load_.paced != (loop_.statistics().measured > 0) || (load_.retired > 0) != (destroyed_ > 0) ||
        timers_.results().size() != load_.scopes) {
      throw std::runtime_error{"the frames did not do what was asked"};
    }
  }

 private:
  Load load_;
  std::string label_name_ = "shadow cascade 2";
  std::uint64_t destroyed_ = 0;
  vkeel::Gpu gpu_ = null_driver::open();
  vkeel::Trace trace_{1000};
  vkeel::GpuTimers timers_ = or_throw(vkeel::GpuTimers::create(gpu_, {.scopes_per_frame = 1000, .trace = &trace_}));
  vkeel::FrameLoop loop_{gpu_, {.target_fps = load_.paced ? 60.0 : 0.0}};
};

}  // namespace bench
