#pragma once

#include <cstddef>
#include <utility>

#include "../../core/detail/begin.ipp"
#include "../bug_report.hpp"
#include "ranking.hpp"
#include "report_writer.hpp"

namespace vkeel {

VKEEL_INLINE std::string bug_report(const Gpu& gpu, const BugReportOptions& options) {
  static constexpr const Profile* usual[] = {&profiles::android_2022};
  const std::span<const Profile* const> wanted = options.profiles.empty() ? usual : options.profiles;
  detail::ReportWriter report{gpu};
  const Result<Capabilities> device = read_capabilities(gpu, {wanted.data(), wanted.size()});
  report.add_setup(device ? device->identity : detail::identity_of(detail::raw_struct(gpu.properties)));
  for (std::size_t each = 0; device && each < wanted.size(); ++each) {
    const ProfileCheck check = check_profile(*device, *wanted[each]);
    std::string items;
    for (std::size_t i = 0; i < check.unmet.size() && i < 3; ++i)
      items += detail::text({i == 0 ? ": " : ", ", check.unmet[i].item});
    report.add("Profile", {wanted[each]->name, " ", to_string(check.result), ", ", check.unmet.size(), " unmet", items,
                           check.unmet.size() > 3 ? "..." : ""});
  }
  const bool says_lost = options.error != nullptr && options.error->code() == ErrorCode::device_lost;
  if (says_lost) note_device_loss(gpu);
  if (options.error != nullptr) {
    // An error about a file names its path.
    const bool is_vulkans = options.error->result() != VK_SUCCESS;
    report.add("Error", {is_vulkans ? options.error->message() : "not from a Vulkan call"});
  }
  if (says_lost || device_loss(gpu)) report.add_loss();
  return std::move(report.lines);
}

VKEEL_INLINE std::string bug_report(const Context& context, const BugReportOptions& options) {
  std::string lines = bug_report(context.gpu(), options);
  for (const std::string& message : detail::state_of(context.instance()).messenger.recent()) {
    lines += detail::text({"Validation: ", detail::printable(message), "\n"});
  }
  return lines;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
