#pragma once

#include <algorithm>
#include <tuple>

#include "../../core/detail/begin.ipp"
#include "../device_loss.hpp"
#include "gpu_marks.hpp"
#include "scope_name.hpp"

namespace vkeel {
namespace detail {

/// The number of the frame for which `is_later` first holds, or else of the frame being recorded.
template <class Test>
[[nodiscard]] std::uint64_t first_frame(const FrameTrail& trail, const Test& is_later) {
  const std::uint64_t count = trail.count;
  std::uint64_t number = count < FrameTrail::size ? 0 : count - FrameTrail::size;
  while (number < count && !is_later(trail.frames[number % FrameTrail::size])) ++number;
  return number;
}

/// The serial number of the first label after the frames that have passed, or so many frames before that.
[[nodiscard]] inline std::uint64_t first_open_label(const FrameTrail& trail, std::uint64_t frames_before = 0) {
  const std::uint64_t open = first_frame(trail, [&](const auto& frame) { return frame.ticket > trail.passed_at_loss; });
  if (open <= frames_before || open - frames_before + FrameTrail::size <= trail.count) return 0;
  return trail.frames[(open - frames_before - 1) % FrameTrail::size].next_label;
}

/// Only the loop's own command buffer is sure to be submitted with the frame during which it was recorded. Any other
/// may have been recorded this many frames ahead.
inline constexpr std::uint64_t frames_recorded_ahead = 1;

struct MarkedPass {
  std::string name;
  std::uint64_t label;
  VkCommandBuffer commands;
  bool has_begun;
  bool has_ended;
};

/// Returns none if any mark is wrong.
[[nodiscard]] inline std::vector<MarkedPass> read_marks(const GpuMarks& marks) {
  std::vector<MarkedPass> passes;
  for (std::uint64_t serial = marks.names.oldest(), end = marks.names.next(); serial < end; ++serial) {
    bool is_reached[2] = {};
    for (const std::uint64_t mark : {2 * serial, 2 * serial + 1}) {
      const std::uint32_t word = marks.words[mark % GpuMarks::size];
      is_reached[mark % 2] = word == GpuMarks::value(mark, true);
      if (!is_reached[mark % 2] && word != GpuMarks::value(mark, false)) return {};
    }
    NameRing::Name name;
    if (!marks.names.read(serial, name) || (is_reached[1] && !is_reached[0])) return {};
    const GpuMarks::Pass& pass = marks.passes[serial % NameRing::size];
    passes.push_back(
        {std::string{ScopeName{name.data()}.text()}, pass.label, pass.commands, is_reached[0], is_reached[1]});
  }
  return passes;
}

/// With exact marks nothing else runs on a queue beside a pass, so the innermost one that is running is the scope.
[[nodiscard]] inline std::vector<std::string> exact_scopes(std::vector<MarkedPass> passes) {
  std::erase_if(passes, [](const MarkedPass& pass) { return !pass.has_begun || pass.has_ended; });
  std::vector<std::string> scopes;
  for (auto pass = passes.begin(); pass != passes.end(); ++pass) {
    if (std::ranges::count(pass, passes.end(), pass->commands, &MarkedPass::commands) == 1)
      add_once(scopes, pass->name);
  }
  return scopes;
}

/// Every pass that the marks and the tickets do not rule out, and every other label of the frames in flight.
[[nodiscard]] inline std::vector<std::string> possible_scopes(const std::vector<MarkedPass>& passes, bool ends_wait,
                                                              const NameRing& labels, const FrameTrail& trail) {
  const std::uint64_t first_label = first_open_label(trail, frames_recorded_ahead);
  std::vector<std::string> scopes;
  for (const MarkedPass& pass : passes) {
    const bool is_own =
        std::ranges::any_of(trail.frames, [&](const auto& each) { return each.commands == pass.commands; });
    const bool has_finished =
        pass.has_ended && (ends_wait || pass.label < (is_own ? first_open_label(trail) : first_label));
    if (pass.has_begun && !has_finished) add_once(scopes, pass.name);
  }
  if (scopes.empty() || labels.oldest() > first_label) return {};
  NameRing::Name name;
  for (std::uint64_t serial = first_label, end = labels.next(); serial < end; ++serial) {
    if (std::ranges::count(passes, serial, &MarkedPass::label) == 0 && labels.read(serial, name))
      add_once(scopes, ScopeName{name.data()}.text());
  }
  return scopes;
}

/// FNV-1a, in eight digits. Crash consoles keep signatures, so it must never change.
[[nodiscard]] inline std::string short_hash(std::string_view text) {
  std::uint32_t hash = 0x811C9DC5;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x01000193U;
  std::string digits;
  for (int shift = 28; shift >= 0; shift -= 4) digits += "0123456789abcdef"[hash >> shift & 15U];
  return digits;
}

}  // namespace detail

VKEEL_INLINE void note_device_loss(const Gpu& gpu) { detail::watch_for_loss(gpu, VK_ERROR_DEVICE_LOST); }

VKEEL_INLINE std::optional<DeviceLoss> device_loss(const Gpu& gpu) {
  if (!gpu.recorder) return std::nullopt;
  detail::FlightRecorder& recorder = *gpu.recorder;
  const std::scoped_lock guard{recorder.mutex};
  if (!recorder.is_lost) return std::nullopt;

  // The window whose unfinished work is oldest, or else the one that drew last. One that is no longer drawn never
  // learns that its last ticket has passed, so it counts only until its labels are overwritten.
  const auto age = [&](const std::shared_ptr<detail::FrameTrail>& trail) {
    const std::uint64_t label = detail::first_open_label(*trail);
    const std::uint64_t latest = trail->frames[(trail->count - 1) % detail::FrameTrail::size].next_label;
    const bool is_busy = trail->submitted > trail->passed_at_loss && latest >= recorder.labels.oldest();
    return std::tuple{!is_busy, is_busy ? label : ~label, ~trail->count};
  };
  const auto trail = recorder.trails.empty() ? std::make_shared<detail::FrameTrail>()
                                             : *std::ranges::min_element(recorder.trails, {}, age);
  DeviceLoss loss{trail->count, trail->submitted, trail->passed_at_loss};
  const std::uint64_t first_label = detail::first_open_label(*trail, detail::frames_recorded_ahead);
  const detail::NameRing& labels = recorder.labels;
  detail::NameRing::Name name;
  for (std::uint64_t serial = (std::max)(first_label, labels.oldest()), end = labels.next(); serial < end; ++serial) {
    const std::uint64_t frame = detail::first_frame(*trail, [&](const auto& each) { return each.next_label > serial; });
    if (labels.read(serial, name)) loss.labels.push_back({frame, std::string{detail::ScopeName{name.data()}.text()}});
  }

  if (const detail::GpuMarks* marks = recorder.marks.get()) {
    const std::vector<detail::MarkedPass> passes = detail::read_marks(*marks);
    loss.scopes = marks->is_exact ? detail::exact_scopes(passes)
                                  : detail::possible_scopes(passes, marks->ends_wait, labels, *trail);
    loss.is_exact = marks->is_exact && loss.scopes.size() == 1;
  }
  loss.signature = detail::short_hash(detail::driver_key(detail::raw_struct(gpu.properties))) + '-' +
                   (loss.is_exact ? detail::short_hash(loss.scopes[0]) : "unknown");
  return loss;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
