// The lines of a bug report that need only the `Gpu`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "../../core/detail/flight_recorder.hpp"
#include "../../core/detail/own_features.hpp"
#include "../../debug/device_loss.hpp"
#include "../../debug/tools.hpp"
#include "../../support/detail/providers.hpp"
#include "identity.hpp"

namespace vkeel::detail {

class ReportWriter {
 public:
  std::string lines = text({"vkeel bug report 1 (vkeel ", library_version, ", Vulkan headers ", header_version, ", ",
                            8 * sizeof(void*), "-bit)\n"});

  explicit ReportWriter(const Gpu& gpu) : gpu_(gpu) {}

  /// A line break or a control code from the driver cannot pass for a line of the report.
  void add(std::string_view key, std::initializer_list<Piece> value) {
    lines += text({key, ": ", printable(text(value)), "\n"});
  }

  /// The GPU, the system, what is enabled and the quirks.
  void add_setup(const DeviceIdentity& identity) {
    add_device(identity);
    add_system();
    add_enabled();
    add_quirks();
  }

  /// For a device that is lost. Returns the signature.
  std::string add_loss() {
    const std::optional<DeviceLoss> loss = device_loss(gpu_);
    if (!loss) {  // A `Gpu` that was filled in by hand has no recorder.
      add_faults();
      return {};
    }
    add("Device lost",
        {"at frame ", loss->frame, "; ticket ", loss->submitted, " submitted, ", loss->passed, " passed"});
    add("Signature", {loss->signature});
    if (loss->scopes.empty()) add("Scope", {"unknown"});
    for (const std::string& scope : loss->scopes) add(loss->is_exact ? "Scope" : "Possible scope", {scope});
    for (const RecordedLabel& label : loss->labels) add(text({"Label in frame ", label.frame}), {label.name});
    const std::scoped_lock guard{gpu_.recorder->mutex};
    const std::size_t start = lines.size();
    lines += gpu_.recorder->fault_lines;
    if (lines.size() == start) add_faults();
    gpu_.recorder->fault_lines = lines.substr(start);
    return loss->signature;
  }

 private:
  void add_device(const DeviceIdentity& identity) {
    add("GPU", {identity.name, " (", type_name(raw_struct(gpu_.properties).deviceType), ", vendor ",
                hex(gpu_.properties.vendorID), ", device ", hex(gpu_.properties.deviceID), ")"});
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

  void add_address(const VkDeviceFaultAddressInfoEXT& address) {
    constexpr const char* kinds[] = {"none",
                                     "invalid read",
                                     "invalid write",
                                     "invalid execute",
                                     "instruction pointer",
                                     "invalid instruction pointer",
                                     "faulting instruction pointer"};
    const auto kind = static_cast<std::size_t>(address.addressType);
    add("Fault address", {kind < 7 ? kinds[kind] : "other", " at ", hex(address.reportedAddress), ", to within ",
                          hex(address.addressPrecision)});
  }

  void add_code(const VkDeviceFaultVendorInfoEXT& code) {
    add("Fault code",
        {field_text(code.description), " (", hex(code.vendorFaultCode), ", ", hex(code.vendorFaultData), ")"});
  }

  /// The vendor's binary dump is left out, since it may hold the contents of memory.
  void add_faults() {
    constexpr std::uint32_t most = 32;
#ifdef VK_KHR_device_fault
    if (gpu_.enabled.has_feature(khr_device_fault_feature)) {
      const auto ask = reinterpret_cast<PFN_vkGetDeviceFaultReportsKHR>(
          gpu_.dispatch().vkGetDeviceProcAddr(raw(gpu_.device), "vkGetDeviceFaultReportsKHR"));
      std::vector faults(most, make<VkDeviceFaultInfoKHR>(VK_STRUCTURE_TYPE_DEVICE_FAULT_INFO_KHR));
      std::uint32_t count = most;
      const VkResult result = ask != nullptr ? ask(raw(gpu_.device), 0, &count, faults.data()) : VK_TIMEOUT;
      faults.resize(result == VK_SUCCESS || result == VK_INCOMPLETE ? (std::min)(count, most) : 0);
      for (const VkDeviceFaultInfoKHR& fault : faults) {
        const auto has = [&](VkFlags flag) { return (fault.flags & flag) != 0; };
        add("Fault",
            {field_text(fault.description), has(VK_DEVICE_FAULT_FLAG_WATCHDOG_TIMEOUT_KHR) ? " (timeout)" : ""});
        if (has(VK_DEVICE_FAULT_FLAG_MEMORY_ADDRESS_KHR)) add_address(fault.faultAddressInfo);
        if (has(VK_DEVICE_FAULT_FLAG_INSTRUCTION_ADDRESS_KHR)) add_address(fault.instructionAddressInfo);
        if (has(VK_DEVICE_FAULT_FLAG_VENDOR_KHR)) add_code(fault.vendorInfo);
      }
    }
#endif
    const auto ask = gpu_.dispatch().vkGetDeviceFaultInfoEXT;
    if (!gpu_.enabled.has_feature(device_fault_feature) || ask == nullptr) return;
    std::vector<VkDeviceFaultAddressInfoEXT> addresses(most);
    std::vector<VkDeviceFaultVendorInfoEXT> codes(most);
    VkDeviceFaultCountsEXT counts{VK_STRUCTURE_TYPE_DEVICE_FAULT_COUNTS_EXT, nullptr, most, most, 0};
    VkDeviceFaultInfoEXT info{
        VK_STRUCTURE_TYPE_DEVICE_FAULT_INFO_EXT, nullptr, {}, addresses.data(), codes.data(), nullptr};
    const VkResult result = ask(raw(gpu_.device), &counts, &info);
    add("Fault", {result < 0 ? result_name(result) : std::string{field_text(info.description)}});
    for (std::uint32_t i = 0; result >= 0 && i < counts.addressInfoCount && i < most; ++i) add_address(addresses[i]);
    for (std::uint32_t i = 0; result >= 0 && i < counts.vendorInfoCount && i < most; ++i) add_code(codes[i]);
  }

  const Gpu& gpu_;
};

}  // namespace vkeel::detail
