// A seeded player makes the loop's calls in any order, with faults and with callbacks that throw.
#include <vkeel/present/frame_loop.hpp>

#include "strict_driver.hpp"

namespace any_order_tests {
namespace {

using test::StrictDriver;

struct Thrown {};

/// An object of the application's, which must not be in use when it goes.
class Resource {
 public:
  explicit Resource(StrictDriver& driver) : driver_(driver), id_(driver.make()) {}
  Resource(const Resource&) = delete;
  Resource& operator=(const Resource&) = delete;
  ~Resource() { driver_.destroy(id_); }
  [[nodiscard]] StrictDriver::Id id() const { return id_; }

 private:
  StrictDriver& driver_;
  StrictDriver::Id id_;
};

class Player {
 public:
  long throws = 0;

  Player(StrictDriver& driver, bool timeline) : driver_(driver), gpu_(driver.gpu(timeline)) { restart(); }
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player() { may_throw_ = false; }

  void act() {
    try {
      pick(3) == 0 ? meddle() : step(pick(4) == 0 ? pick(6) : next_step_);
    } catch (const Thrown&) {
      ++throws;
    }
  }

  void check_calms_down() {
    may_throw_ = false;
    const std::uint32_t percent = std::exchange(driver_.fault_percent, 0);
    driver_.size = {50, 50};
    attach();
    static_cast<void>(loop_.begin());  // It may report an earlier error.
    const long before = driver_.presents;
    for (int i = 0; i < 4; ++i) {
      for (const std::uint32_t each : {0U, 3U, 5U}) step(each);
    }
    CHECK(driver_.presents == before + 4);
    CHECK(loop_.swapchain().extent.width == 50);
    loop_.finish();
    CHECK(deferred_ == 0);
    driver_.fault_percent = percent;
    may_throw_ = true;
  }

 private:
  std::uint32_t pick(std::uint32_t choices) { return driver_.pick(choices); }
  void perhaps_throw() {
    if (may_throw_ && pick(25) == 0) throw Thrown{};
  }

  void restart() {
    frame_.reset();
    recording_ = false;
    may_throw_ = false;
    loop_ = vkeel::FrameLoop{gpu_, {.frames_in_flight = 1 + pick(3)}};
    CHECK_FALSE(driver_.has_surface());
    attach();
    may_throw_ = true;
  }

  void attach() {
    attached_ = true;
    shared_ = nullptr;
    loop_.attach({.create_surface =
                      [this](const vkeel::SurfaceRequest&, VkSurfaceKHR* surface) {
                        CHECK(attached_);
                        perhaps_throw();
                        return driver_.create_surface(surface);
                      },
                  .size = [this] { return perhaps_throw(), vk::Extent2D{driver_.size}; },
                  .request_frame_rate = [this](double rate) { rate > 0 ? perhaps_throw() : void(); }});
  }

  void detach() {
    shared_ = nullptr;
    try {
      loop_.detach();
    } catch (const Thrown&) {
      ++throws;
    }
    attached_ = false;
    CHECK_FALSE(driver_.has_surface());
  }

  /// Only a call out of its order may be called a mistake.
  void expect(const auto& result, bool is_in_order) {
    if (!result.failed() || !is_in_order || made_mistake_) return;
    INFO(result.error().message());
    CHECK(result.error().code() != vkeel::ErrorCode::invalid_argument);
  }

  void start(bool with_image) {
    recording_ = false;
    shared_ = nullptr;
    const vkeel::Outcome<vkeel::Frame> frame = with_image ? loop_.begin() : loop_.pace();
    expect(frame, true);
    next_step_ = frame ? 2 : pick(2);
    if (!frame) return;
    made_mistake_ = false;
    frame_ = *frame;
    recording_ = true;
    CHECK(frame->time_step() >= vkeel::Duration{0});
  }

  void record() {
    const auto make = [this](const vkeel::SwapchainInfo&) { return perhaps_throw(), Resource{driver_}; };
    shared_ = &frame_->per_swapchain(scale_, make);
    StrictDriver::record_use(frame_->commands(), shared_->id());
    auto own = std::make_unique<Resource>(driver_);
    StrictDriver::record_use(frame_->commands(), own->id());
    loop_.retire(std::move(own));
    if (frame_->has_image()) frame_->transition(vkeel::use::color_attachment);
  }

  void step(std::uint32_t which) {
    if (which < 2 || !frame_) return start(which == 0);
    next_step_ = which == 5 ? pick(2) : which + 1;
    if (which == 2) expect(loop_.acquire(*frame_), recording_);
    if (which == 3 && recording_) record();
    if (which < 4) return;
    const bool was_recording = std::exchange(recording_, false);
    made_mistake_ = made_mistake_ || !was_recording;
    which == 4 ? expect(loop_.submit(*frame_), was_recording) : expect(loop_.present(*frame_), was_recording);
  }

  void submit_apart() {
    auto own = std::make_unique<Resource>(driver_);
    driver_.use_in_next_submit(shared_ != nullptr && pick(2) == 0 ? shared_->id() : own->id());
    const std::shared_ptr<void> afterwards{nullptr, [&](void*) {
                                             driver_.use_in_next_submit(0);
                                             loop_.retire(std::move(own));
                                           }};
    expect(loop_.submit_now({}), true);
  }

  void defer() {
    ++deferred_;
    loop_.defer([this] {
      --deferred_;
      loop_.retire(std::make_unique<Resource>(driver_));
      perhaps_throw();
    });
  }

  void change_pacing() {
    loop_.set_target_fps(60.0 * pick(2));
    loop_.set_pacing_options(
        {.on_event = [this](auto...) { perhaps_throw(); }, .on_frame = [this](const auto&) { perhaps_throw(); }});
  }

  void meddle() {
    switch (pick(16)) {
      case 0: return pick(2) == 0 ? detach() : attach();
      case 1: return attached_ ? loop_.notify() : attach();
      case 2: driver_.size = {pick(3) * 20, 40}; return;
      case 3: return loop_.set_swapchain_options({.image_count = 2 + pick(2), .poll_interval = pick(3)});
      case 4:
      case 5: return submit_apart();
      case 6: return defer();
      case 7: return loop_.finish();
      case 8: return change_pacing();
      case 9: scale_ = pick(3); return;
      case 10: return pick(10) == 0 ? restart() : driver_.advance();
      default: return driver_.advance();
    }
  }

  StrictDriver& driver_;
  vkeel::Gpu gpu_;
  std::optional<vkeel::Frame> frame_;
  const Resource* shared_ = nullptr;  ///< The swapchain's object, while it may be used.
  std::uint32_t next_step_ = 0;
  std::uint32_t scale_ = 0;
  int deferred_ = 0;
  bool recording_ = false;
  bool attached_ = false;
  bool may_throw_ = false;
  bool made_mistake_ = false;
  vkeel::FrameLoop loop_{gpu_};
};

TEST_CASE("after a frame from pace is dropped and the window resized, the next is not skipped") {
  StrictDriver driver{1};
  vkeel::FrameLoop loop{driver.gpu(false)};
  loop.attach({.create_surface = [&](const auto&, VkSurfaceKHR* surface) { return driver.create_surface(surface); }});
  REQUIRE(loop.pace());
  driver.size = {32, 32};
  CHECK(test::must(loop.begin()).swapchain().extent.width == 32);
}

TEST_CASE(
    "in any order of calls, with faults and callbacks that throw, nothing goes while in use and nothing is left") {
  long presents = 0;
  long faults = 0;
  long throws = 0;
  for (std::uint32_t seed = 1; seed <= 40; ++seed) {
    INFO("seed ", seed);
    StrictDriver driver{seed};
    driver.fault_percent = 2 * (seed % 5);
    Player player{driver, seed % 2 == 0};
    for (int move = 1; move <= 1000; ++move) {
      INFO("move ", move);
      player.act();
      if (move % 250 == 0) player.check_calms_down();
    }
    presents += driver.presents;
    faults += driver.faults;
    throws += player.throws;
  }
  MESSAGE(presents, " frames, ", faults, " faults, ", throws, " exceptions");
  CHECK(std::min({presents, faults, throws}) > 300);
}

}  // namespace
}  // namespace any_order_tests
