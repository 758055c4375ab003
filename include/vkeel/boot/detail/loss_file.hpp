// The crash marker's second file: how many launches in a row lost the device, and the report of the last loss.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "../../core/detail/logging.hpp"
#include "../../platform/detail/files.hpp"
#include "../../support/detail/refusing.hpp"
#include "../crash_marker.hpp"
#include "report_writer.hpp"

namespace vkeel::detail {

/// Start-up calls only this interface, so a program with no crash marker does not link the writing of reports.
class LossHistory : Pinned {
 public:
  struct State {
    std::uint32_t losses = 0;
    std::string driver;
    StoredLoss last;
  };
  virtual ~LossHistory() = default;
  [[nodiscard]] virtual State state() = 0;
  [[nodiscard]] virtual StoredLoss hand_out() = 0;
  [[nodiscard]] virtual Result<> check(const VkPhysicalDeviceProperties& gpu, std::uint32_t limit) = 0;
  virtual void forget(bool count, bool report) = 0;
  virtual void watch(const Gpu& gpu) = 0;
};

class LossFile final : public LossHistory, public std::enable_shared_from_this<LossFile> {
 public:
  /// `versions` is the lines for the system and the application.
  LossFile(const CrashMarkerOptions& options, std::string versions)
      : path_(options.folder + "/vkeel-device-loss"), versions_(std::move(versions)), log_(options.log) {
    Result<std::string> file = read_file(path_, largest_file);
    if (!file) {
      if (file.error().code() != ErrorCode::file_missing) warn(file.error().message());
      return;
    }
    std::erase(*file, '\r');
    std::string_view rest = *file;
    const std::optional<std::uint32_t> losses = take_count(rest, heading, "losses");
    const std::string_view driver = take(rest, '\n');
    const std::string_view signature = take(rest, '\n');
    if (!losses || !driver.starts_with("driver ") || !signature.starts_with("signature ")) {
      warn(path_ + " is damaged, or from a later release");
      return;
    }
    if (rest.starts_with(std::string_view{versions_}.substr(1))) state_.losses = *losses;
    take(rest, '\n');
    take(rest, '\n');
    state_.driver = driver.substr(7);
    state_.last = {std::string{signature.substr(10)}, std::string{rest}};
  }

  [[nodiscard]] State state() override {
    const std::scoped_lock guard{mutex_};
    return state_;
  }

  [[nodiscard]] Result<> check(const VkPhysicalDeviceProperties& gpu, std::uint32_t limit) override {
    const std::scoped_lock guard{mutex_};
    if (limit == 0 || state_.losses < limit || state_.driver != driver_key(gpu)) return {};
    return refusal(
        ErrorCode::lost_before, {"lost_before", field_text(gpu.deviceName), "", state_.losses}, {},
        {"the last ", state_.losses, " launches with Vulkan lost the device on ", field_text(gpu.deviceName)});
  }

  [[nodiscard]] StoredLoss hand_out() override {
    const std::scoped_lock guard{mutex_};
    handed_out_ = state_.last.report;
    return state_.last;
  }

  /// A report that came while an older one was being sent is kept.
  void forget(bool count, bool report) override {
    const std::scoped_lock guard{mutex_};
    if (count) state_.losses = 0;
    if (count) has_counted_launch_ = false;
    if (report && (handed_out_.empty() || handed_out_ == state_.last.report)) state_.last = {};
    if (report) handed_out_.clear();
    save();
  }

  /// A killed process runs no more code, so the earlier losses are forgiven on disk now, and put back by a loss.
  void watch(const Gpu& gpu) override {
    const std::scoped_lock guard{mutex_};
    const std::string driver = driver_key(raw_struct(gpu.properties));
    // A second try on another GPU must not forgive this launch's loss.
    if (!has_counted_launch_ && std::exchange(state_.driver, driver) != driver) state_.losses = 0;
    has_made_device_ = true;
    gpu.recorder->follows_loss = state_.losses > 0;
    if (state_.losses > 0 || !state_.last.report.empty()) save();
    Gpu copy = gpu;
    copy.recorder.reset();  // The recorder must not own itself.
    gpu.recorder->on_loss = [self = shared_from_this(), copy](FlightRecorder& recorder) {
      Gpu lost = copy;
      lost.recorder = recorder.shared_from_this();
      self->record(lost);
    };
  }

 private:
  static constexpr std::string_view heading = "vkeel device loss 1";
  static constexpr std::size_t largest_file = std::size_t{1} << 20;

  /// The count is saved first, because writing the report calls the driver that has just failed.
  void record(const Gpu& gpu) {
    {
      const std::scoped_lock guard{mutex_};
      if (!std::exchange(has_counted_launch_, true)) ++state_.losses;
      save();
    }
    ReportWriter report{gpu};
    report.add_setup(identity_of(raw_struct(gpu.properties)));
    std::string signature = report.add_loss();
    const std::scoped_lock guard{mutex_};
    state_.last = {std::move(signature), std::move(report.lines)};
    save();
  }

  void save() const {
    const std::uint32_t losses = has_made_device_ && !has_counted_launch_ ? 0 : state_.losses;
    const std::string head =
        text({"\nlosses ", losses, "\ndriver ", state_.driver, "\nsignature ", state_.last.signature});
    const Result<> done = losses == 0 && state_.last.report.empty()
                              ? remove_file(path_)
                              : replace_file(path_, {heading, head, versions_, state_.last.report});
    if (!done) warn(done.error().message());
  }

  void warn(std::string_view why) const {
    log(log_, Severity::warning, {"crash_marker_unusable", path_}, {"crash marker: ", why});
  }

  std::string path_;
  std::string versions_;
  LogSink log_;
  std::mutex mutex_;
  State state_;
  std::string handed_out_;
  bool has_made_device_ = false;
  bool has_counted_launch_ = false;
};

}  // namespace vkeel::detail
