// The closing report as JSON. The launcher turns it into text.
#include <cmath>
#include <nlohmann/json.hpp>

#include "phone.hpp"

namespace phone {
namespace {

using Json = nlohmann::ordered_json;

/// A program that polls the surface shows a few frames in the old shape. More than this in a row is a finding.
constexpr std::uint64_t frames_to_notice = 30;

Json services_of(const Services& services) {
  Json sessions = Json::array();
  for (const auto& [handle, each] : services.sessions) {
    sessions.push_back({{"threads", each.threads.size()},
                        {"target_ns", each.target},
                        {"target_changes", each.target_changes},
                        {"reports", each.reports},
                        {"reports_over_target", each.reports_over_target},
                        {"last_total_ns", each.last_total},
                        {"last_cpu_ns", each.last_cpu},
                        {"last_gpu_ns", each.last_gpu},
                        {"notices", each.notices},
                        {"prefers_efficiency", each.prefers_efficiency},
                        {"closed", each.is_closed}});
  }
  return {{"calls", Json(services.calls)},
          {"faked_calls", Json(services.faked_calls)},
          {"hint_sessions", sessions},
          {"frame_rate_votes", services.votes},
          {"standing_vote", services.standing_vote},
          {"headroom_asked_too_soon", services.thermal.asked_too_soon}};
}

Json light_of(const VkHdrMetadataEXT& given) {
  const auto point = [](const VkXYColorEXT& color) { return Json::array({color.x, color.y}); };
  return {{"red", point(given.displayPrimaryRed)},
          {"green", point(given.displayPrimaryGreen)},
          {"blue", point(given.displayPrimaryBlue)},
          {"white", point(given.whitePoint)},
          {"max_luminance", given.maxLuminance},
          {"min_luminance", given.minLuminance},
          {"max_content_light_level", given.maxContentLightLevel},
          {"max_frame_average_light_level", given.maxFrameAverageLightLevel}};
}

Json figures_of(const FrameIntervals& session) {
  if (session.intervals == 0) return {};
  // To three decimals, so that 60 Hz in whole nanoseconds gives 60.
  const auto rate = [](std::uint64_t frames, Nanos time) {
    return std::round(1e12 * static_cast<double>(frames) / static_cast<double>(time)) / 1000;
  };
  const auto share = [&](std::uint64_t frames) {
    return session.judged == 0 ? Json{} : Json(static_cast<double>(frames) / static_cast<double>(session.judged));
  };
  return {{"frames", session.intervals},
          {"seconds", static_cast<double>(session.length) / 1e9},
          {"mean_fps", rate(session.intervals, session.length)},
          {"p90_fps", rate(1, session.percentile(90))},
          {"p99_fps", rate(1, session.percentile(99))},
          {"judged_frames", session.judged},
          {"share_50_ms", share(session.from_50_ms)},
          {"share_34_ms", share(session.from_34_ms)}};
}

Json findings_in(const Tally& tally, bool counts_leaks) {
  Json findings = Json::array();
  const auto add = [&](bool found, std::string_view kind, std::uint64_t count, std::string_view text) {
    if (found) findings.push_back({{"kind", kind}, {"count", count}, {"text", text}});
  };
  for (const auto& [id, breach] : tally.breaches) {
    add(true, "rules", breach.count,
        std::string{breach.text} + ", first after frame " + std::to_string(breach.first_frame) +
            (breach.detail.empty() ? "" : ": " + breach.detail));
    findings.back()["rule"] = id;
  }
  add(tally.rotated.longest > frames_to_notice, "rotated", tally.rotated.frames,
      "left the rotation to the compositor: preTransform was not the display's transform");
  add(tally.stretched.longest > frames_to_notice, "stretched", tally.stretched.frames,
      "had its frames stretched: the swapchain was not the window's size");
  add(tally.idles_between_frames > 0, "idles", tally.idles_between_frames, "idled a device or a queue between frames");
  add(tally.needless_rebuilds > tally.faults, "rebuilds", tally.needless_rebuilds,
      "rebuilt a swapchain that was in order, with the same parameters");
  for (const auto& [type, count] : tally.live_objects) {
    add(counts_leaks && count > 0, "leaks", static_cast<std::uint64_t>(count),
        "did not destroy a " + std::string{type});
  }
  for (const auto& [finding, count] : tally.other_findings) add(true, finding.first, count, finding.second);
  return findings;
}

}  // namespace

std::string Phone::report_json(bool counts_leaks) const {
  Json rules = Json::object();
  for (const auto& [id, breach] : tally.breaches) rules[std::string{id}] = breach.count;
  Json live = Json::object();
  for (const auto& [type, count] : tally.live_objects) {
    if (count != 0) live[std::string{type}] = count;
  }
  Json used = Json::object();
  for (std::size_t call = 0; call < calls.size(); ++call) {
    if (faults.uses(call) != 0) used[std::string{calls[call].name}] = faults.uses(call);
  }
  const Json report{{"format", 1},
                    {"api_level", personality.level},
                    {"frames", tally.frames},
                    {"suboptimal_frames", tally.suboptimal},
                    {"rotated_frames", tally.rotated.frames},
                    {"stretched_frames", tally.stretched.frames},
                    {"surfaces", tally.surfaces},
                    {"swapchains", tally.swapchains},
                    {"rebuilds", tally.rebuilds},
                    {"needless_rebuilds", tally.needless_rebuilds},
                    {"device_idles", tally.device_idles},
                    {"queue_idles", tally.queue_idles},
                    {"idles_between_frames", tally.idles_between_frames},
                    {"faults", tally.faults},
                    {"broken_rules", rules},
                    {"live_objects", live},
                    {"findings", findings_in(tally, counts_leaks)},
                    {"snapshots", snapshots.size()},
                    {"steps_not_reached", steps.size()},
                    {"script_errors", script_errors},
                    {"calls", used},
                    {"last_step", last_step_text},
                    {"faults_not_fired", faults.not_fired()},
                    {"awaits_frame", window.awaits_frame},
                    {"awaits_recovery", awaits_recovery},
                    {"lacks_system_facts",
                     process.has_vkeel && tally.surfaces != 0 && !process.took_facts && !process.hosts_activity},
                    {"gave_up", gave_up},
                    {"layer_bypassed", process.vulkan_is_loaded && !process.layer_is_loaded && !process.hosts_activity},
                    {"services", services_of(services)},
                    {"session", figures_of(timeline.session)},
                    {"scaled_frames", tally.scaled},
                    {"hdr_frames", tally.hdr_frames},
                    {"hdr_metadata", tally.hdr_metadata ? light_of(*tally.hdr_metadata) : Json{}}};
  Json whole = report;
  whole["traffic"] = nullptr;
  if (tally.traffic) tally.traffic->add_to(whole);
  return whole.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string Phone::timeline_json() {
  auto frames = nlohmann::ordered_json::array();
  for (const Frame& frame : timeline.take_history(clock.now())) {
    frames.push_back({{"presented", frame.presented}, {"desired", frame.desired}, {"shown", frame.shown}});
  }
  return frames.dump();
}

}  // namespace phone
