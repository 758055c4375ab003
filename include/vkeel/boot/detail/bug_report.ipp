#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "../../core/detail/begin.ipp"
#include "../../debug/tools.hpp"
#include "../bug_report.hpp"
#include "query.hpp"
#include "ranking.hpp"

namespace vkeel {

namespace detail {

class BugReport {
 public:
  std::string lines = text({"vkeel bug report 1 (vkeel ", library_version, ", Vulkan headers ", header_version, ", ",
                            8 * sizeof(void*), "-bit)\n"});

  explicit BugReport(const Gpu& gpu) : gpu_(gpu) {}

  /// A line break or a control code from the driver cannot pass for a line of the report.
  void add(std::string_view key, std::initializer_list<Piece> value) {
    lines += text({key, ": ", printable(text(value)), "\n"});
  }

  void add_device(const DeviceIdentity& identity) {
    add("GPU", {identity.name, " (", type_name(gpu_.properties.deviceType), ", vendor ", hex(gpu_.properties.vendorID),
                ", device ", hex(gpu_.properties.deviceID), ")"});
    add("Driver version",
        {to_string(identity.driver().value_or(DriverVersion{})), " (", hex(gpu_.properties.driverVersion), ")"});
    if (identity.driver_id != 0)
      add("Driver", {identity.driver_name, "; ", identity.driver_info, "; ID ", identity.driver_id});
    add("Vulkan", {gpu_.api_version, " in use; the device has ", identity.api_version});
  }

  void add_system() {
    const SystemFacts& system = gpu_.system;
    if (!system.os_build.empty()) add("System", {system.os_build});
    if (system.android_api_level) add("Android API level", {*system.android_api_level});
    // Each is the same on every phone of a model and build.
    for (const char* name : {"ro.product.manufacturer", "ro.product.model", "ro.soc.model", "ro.hardware",
                             "ro.build.version.security_patch", "ro.vendor.api_level"}) {
      if (const std::string value = system.property ? system.property(name) : ""; !value.empty()) add(name, {value});
    }
  }

  void add_enabled() {
    std::vector<std::string> features;
    for (const Feature feature : gpu_.enabled.features) features.push_back(to_string(feature));
    add("Layers", {join(gpu_.enabled.layers)});
    add("Instance extensions", {join(gpu_.enabled.instance_extensions)});
    add("Device extensions", {join(gpu_.enabled.device_extensions)});
    add("Features", {join(features)});
    for (const Tool& tool : attached_tools(gpu_)) add("Tool", {tool.name, " ", tool.version});
  }

  void add_quirks() {
    const Quirks in_force = gpu_.quirks();
    Gpu as_found = gpu_;
    as_found.quirk_overrides = {};
    const Quirks known = as_found.quirks();
    std::vector<std::string> names;
    for (const KnownQuirk& each : known_quirks) {
      const bool has = in_force.has(each.quirk);
      if (has != known.has(each.quirk)) {
        names.push_back(text({each.name, has ? " (switched on)" : " (switched off)"}));
      } else if (has) {
        names.emplace_back(each.name);
      }
    }
    add("Quirks", {names.empty() ? "none" : join(names)});
  }

  void add_profile(const Capabilities& device, const Profile& profile) {
    const ProfileCheck check = check_profile(device, profile);
    std::string items;
    for (std::size_t i = 0; i < check.unmet.size() && i < 3; ++i)
      items += text({i == 0 ? ": " : ", ", check.unmet[i].item});
    add("Profile", {profile.name, " ", to_string(check.result), ", ", check.unmet.size(), " unmet", items,
                    check.unmet.size() > 3 ? "..." : ""});
  }

  /// The vendor's binary dump is left out, since it may hold the contents of memory.
  void add_fault() {
    const auto ask = gpu_.dispatch().vkGetDeviceFaultInfoEXT;
    if (!gpu_.enabled.has_feature(device_fault_feature) || ask == nullptr) return;
    constexpr std::uint32_t most = 32;
    std::vector<VkDeviceFaultAddressInfoEXT> addresses(most);
    std::vector<VkDeviceFaultVendorInfoEXT> codes(most);
    VkDeviceFaultCountsEXT counts{VK_STRUCTURE_TYPE_DEVICE_FAULT_COUNTS_EXT, nullptr, most, most, 0};
    VkDeviceFaultInfoEXT info{
        VK_STRUCTURE_TYPE_DEVICE_FAULT_INFO_EXT, nullptr, {}, addresses.data(), codes.data(), nullptr};
    const VkResult result = ask(raw(gpu_.device), &counts, &info);
    add("Fault", {result < 0 ? result_name(result) : std::string{field_text(info.description)}});
    for (std::uint32_t i = 0; result >= 0 && i < counts.addressInfoCount && i < most; ++i) {
      constexpr const char* kinds[] = {"none",
                                       "invalid read",
                                       "invalid write",
                                       "invalid execute",
                                       "instruction pointer",
                                       "invalid instruction pointer",
                                       "faulting instruction pointer"};
      const auto kind = static_cast<std::size_t>(addresses[i].addressType);
      add("Fault address", {kind < 7 ? kinds[kind] : "other", " at ", hex(addresses[i].reportedAddress), ", to within ",
                            hex(addresses[i].addressPrecision)});
    }
    for (std::uint32_t i = 0; result >= 0 && i < counts.vendorInfoCount && i < most; ++i) {
      add("Fault code", {field_text(codes[i].description), " (", hex(codes[i].vendorFaultCode), ", ",
                         hex(codes[i].vendorFaultData), ")"});
    }
  }

 private:
  const Gpu& gpu_;
};

}  // namespace detail

VKEEL_INLINE std::string bug_report(const Gpu& gpu, const BugReportOptions& options) {
  static constexpr const Profile* usual[] = {&profiles::android_2022};
  const std::span<const Profile* const> wanted = options.profiles.empty() ? usual : options.profiles;
  detail::BugReport report{gpu};
  const Result<Capabilities> device = read_capabilities(gpu, {wanted.data(), wanted.size()});
  report.add_device(device ? device->identity : detail::identity_of(detail::raw_struct(gpu.properties)));
  report.add_system();
  report.add_enabled();
  report.add_quirks();
  for (const Profile* profile : wanted) {
    if (device) report.add_profile(*device, *profile);
  }
  if (options.error != nullptr) {
    // An error about a file names its path.
    const bool is_vulkans = options.error->result() != VK_SUCCESS;
    report.add("Error", {is_vulkans ? options.error->message() : "not from a Vulkan call"});
    if (options.error->code() == ErrorCode::device_lost) report.add_fault();
  }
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
