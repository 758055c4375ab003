// A context and a frame loop on a new phone.
#pragma once

#include <vkeel/core/detail/failure.hpp>
#include "ballast.hpp"
#include "harness/phone.hpp"

namespace test {

/// One for each way that Android's window system has behaved.
inline constexpr int api_levels[] = {24, 28, 29, 30, 33, 35};
/// The validation layer's advice to a swapchain that leaves the turning to the compositor.
inline constexpr std::string_view pre_transform_advice = "PreTransform";

/// Its skipped frames do not sleep.
inline vkeel::FrameLoopOptions clearable(vkeel::FrameLoopOptions options = {}) {
  options.swapchain.usage |= vk::ImageUsageFlagBits::eTransferDst;
  options.idle_sleep = {};
  return options;
}

/// One pass of an application's loop, which may be skipped or fail.
inline vkeel::Outcome<> try_frame(vkeel::FrameLoop& loop) {
  const vkeel::Outcome<vkeel::Frame> frame = loop.begin();
  if (!frame) return vkeel::detail::pass_on<void>(frame);
  clear(*frame);
  return loop.present(*frame);
}

/// Whether a frame is shown within a few passes. A busy machine's timeouts do not count.
inline bool recovers(vkeel::FrameLoop& loop) {
  for (int passes = 0, timeouts = 0; passes < 4 && timeouts < 100;) {
    const vkeel::Outcome<> shown = try_frame(loop);
    if (shown) return true;
    ++(shown.skipped() == vkeel::Skip::timeout ? timeouts : passes);
  }
  return false;
}

/// When it goes, the phone must have seen no rule broken and no object leaked.
struct CleanPhone {
  explicit CleanPhone(int api_level, const std::string& script = "") { new_phone(api_level, script); }
  CleanPhone(const CleanPhone&) = delete;
  CleanPhone& operator=(const CleanPhone&) = delete;
  ~CleanPhone() {
    const nlohmann::json report = phone_report();
    CHECK(report["broken_rules"].dump() == "{}");
    CHECK(report["live_objects"].dump() == "{}");
  }
};

struct PhoneRig {
  CleanPhone clean;
  Log log;
  vkeel::Context context;
  Ballast ballast{context.gpu()};
  vkeel::FrameLoop loop;

  explicit PhoneRig(int api_level, const std::string& script = "", const vkeel::FrameLoopOptions& options = {},
                    const vkeel::QuirkOverrides& quirks = {})
      : clean(api_level, script),
        context(must(vkeel::Context::create(phone_options(log, quirks)))),
        loop(context.gpu(), clearable(options)) {
    loop.attach(vkeel::headless_window());
  }

  /// Each must be shown.
  void draw(int frames) {
    for (int i = 0; i < frames; ++i) {
      const vkeel::Frame frame = begin(loop);
      ballast.load(frame.commands());
      clear(frame);
      must(loop.present(frame));
    }
  }

  /// Such as "160x96 at 90".
  [[nodiscard]] std::string shape() const {
    const vkeel::Rotation& rotation = loop.swapchain().rotation;
    return std::to_string(rotation.user_extent().width) + 'x' + std::to_string(rotation.user_extent().height) + " at " +
           std::to_string(rotation.degrees());
  }
};

inline int living(const char* type) { return phone_report()["live_objects"].value(type, 0); }

/// What the report's numbers grow by from now on.
class Growth {
 public:
  [[nodiscard]] int of(const char* key) const { return tally(key) - start_.at(key).get<int>(); }
  [[nodiscard]] int of_call(const char* call) const {
    return phone_report()["calls"].value(call, 0) - start_["calls"].value(call, 0);
  }

 private:
  nlohmann::json start_ = phone_report();
};

}  // namespace test
