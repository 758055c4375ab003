// The devices and profiles that a command line names.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vkeel-phone/phone.hpp>
#include <vkeel/boot/detail/ranking.hpp>
#include <vkeel/boot/read_all_capabilities.hpp>
#include <vkeel/boot/select.hpp>
#include <vkeel/core/detail/strings.hpp>
#include <vkeel/extras/json_profile.hpp>
#include <vkeel/extras/json_report.hpp>

#include "commands.hpp"
#include "output.hpp"

namespace info {

struct Device {
  std::string label;  ///< A report's file name, or a live GPU's name. No two are alike.
  vkeel::DeviceReport report;
};

inline vkeel::ContextOptions live_options() {
  return {.app_name = "vkeel-info", .headless = true, .system = vkeel_phone::system_facts()};
}

/// In the driver's order.
inline std::vector<Device> live_devices() {
  const vkeel::Instance instance = or_throw(vkeel::Instance::create(live_options()));
  std::vector<Device> devices;
  for (VkPhysicalDevice handle : or_throw(vkeel::detail::list_gpus(instance))) {
    vkeel::Capabilities device = or_throw(vkeel::read_all_capabilities(instance, vkeel::vk::PhysicalDevice{handle}));
    devices.push_back({"GPU " + std::to_string(devices.size()) + ": " + device.identity.name, {std::move(device)}});
  }
  return devices;
}

/// Only one report is in memory at a time.
template <class Visit>
void for_each_device(const Settings& settings, const Visit& visit) {
  if (settings.files.empty()) {
    for (const Device& device : live_devices()) visit(device);
  }
  const auto name_of = [](const std::string& path) { return std::filesystem::path{path}.filename().string(); };
  std::map<std::string, std::set<std::string>> namesakes;
  for (const std::string& path : settings.files) namesakes[name_of(path)].insert(path);
  std::set<std::string_view> seen;
  std::optional<Spool> spool;
  if (settings.files.size() > 1) spool.emplace();
  for (const std::string& path : settings.files) {
    if (!seen.insert(path).second) continue;
    visit(
        Device{namesakes[name_of(path)].size() > 1 ? path : name_of(path), or_throw(vkeel::load_device_report(path))});
  }
  if (spool) spool->release();
}

/// Built-in profiles by name, and every profile in a file, in the order given.
class Profiles {
 public:
  explicit Profiles(const std::vector<std::string>& names)
      : loaded_(or_throw(vkeel::ProfileSet::load(files_among(names)))) {
    for (const std::string& name : names) {
      if (const vkeel::Profile* profile = built_in(name)) add(profile);
      for (const vkeel::Profile* profile : loaded_.all()) {
        if (vkeel::detail::source_of(loaded_, *profile) == name) add(profile);
      }
    }
  }

  [[nodiscard]] std::span<const vkeel::Profile* const> named() const { return named_; }
  [[nodiscard]] std::span<const vkeel::Profile* const> named_or_all() const {
    return named_.empty() ? vkeel::profiles::all : named();
  }

 private:
  static const vkeel::Profile* built_in(const std::string& name) {
    return name == "none" && !std::filesystem::exists(name) ? &vkeel::profiles::none : vkeel::find_profile(name);
  }

  static std::vector<std::string> files_among(const std::vector<std::string>& names) {
    std::vector<std::string> files;
    for (const std::string& name : names) {
      if (built_in(name) != nullptr) continue;
      if (!std::filesystem::exists(name)) {
        std::string known;
        for (const vkeel::Profile* profile : vkeel::profiles::all) known.append(" ").append(profile->name);
        throw std::runtime_error{
            vkeel::detail::text({name, " is neither a file nor a built-in profile. Those are:", known})};
      }
      vkeel::detail::add_once(files, name);
    }
    return files;
  }

  void add(const vkeel::Profile* profile) {
    const vkeel::Profile* namesake = vkeel::find_profile(profile->name, named_);
    if (namesake == nullptr) {
      named_.push_back(profile);
    } else if (namesake != profile) {
      throw std::runtime_error{std::string{profile->name} + " is named both as built in and in a file"};
    }
  }

  vkeel::ProfileSet loaded_;
  std::vector<const vkeel::Profile*> named_;
};

}  // namespace info
