// What an AndroidManifest.xml says about the activity that the launcher icon starts.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <pugixml.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "../../common/files.hpp"
#include "../model/window.hpp"

namespace phone {

/// By default there is none, and nothing is restricted.
class Manifest {
 public:
  Manifest() = default;

  /// Throws `std::runtime_error`, naming the file and the cause.
  explicit Manifest(const std::string& file) {
    const std::string text = tools::contents_of(file, longest_file);
    try {
      read(text);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error{file + ": " + error.what()};
    }
  }

  /// The text of `android:configChanges`, which may be empty. Nothing if there is no manifest.
  std::optional<std::string> config_changes;
  bool is_resizable = true;
  int min_api_level = 0;

  /// The quarter turns that the display can have while the activity is in front. The first is the one it starts in.
  [[nodiscard]] std::vector<unsigned> rotations(Size panel, unsigned held) const {
    // As DisplayRotation.configure has them.
    const unsigned landscape = panel.width > panel.height ? 0 : 1;
    const unsigned portrait = (landscape + 3) % 4;
    std::vector<unsigned> all;
    for (const char letter : orientation_) {
      const std::size_t which = std::string_view{"lLpPnh"}.find(letter);
      all.push_back(std::array{landscape, landscape + 2, portrait, (portrait + 2) % 4, 0U, held}.at(which));
    }
    if (const auto first = std::ranges::find(all, held); first != all.end()) std::iter_swap(all.begin(), first);
    return all;
  }

 private:
  static constexpr std::size_t longest_file = std::size_t{4} << 20U;
  /// l and p are landscape and portrait, and L and P their reverses. n is the natural one, and h how the phone is held.
  static constexpr std::string_view unlocked = "lLpP";
  static constexpr std::pair<std::string_view, std::string_view> orientations[] = {
      {"unspecified", unlocked}, {"behind", unlocked},      {"user", unlocked}, {"fullUser", unlocked},
      {"sensor", unlocked},      {"fullSensor", unlocked},  {"landscape", "l"}, {"reverseLandscape", "L"},
      {"userLandscape", "lL"},   {"sensorLandscape", "lL"}, {"portrait", "p"},  {"reversePortrait", "P"},
      {"userPortrait", "pP"},    {"sensorPortrait", "pP"},  {"nosensor", "n"},  {"locked", "h"}};

  void read(const std::string& text) {
    if (text.starts_with(std::string_view{"\3\0\10\0", 4}))
      throw std::runtime_error{"it is the binary manifest of an APK; give the text file from the sources"};
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size()); !parsed) {
      const std::string before = text.substr(0, static_cast<std::size_t>(parsed.offset));
      throw std::runtime_error{"line " + std::to_string(std::ranges::count(before, '\n') + 1) +
                               " is not XML: " + parsed.description()};
    }
    const pugi::xml_node root = document.child("manifest");
    for (const pugi::xml_attribute each : root.attributes()) {
      const std::string name = each.name();
      if (name.starts_with("xmlns:") && each.value() == std::string_view{"http://schemas.android.com/apk/res/android"})
        prefix_ = name.substr(name.find(':') + 1) + ':';
    }
    const pugi::xml_node application = root.child("application");
    const pugi::xml_node activity = launch_activity(application);
    config_changes = literal(activity, "configChanges", "");
    is_resizable = literal(activity, "resizeableActivity", literal(application, "resizeableActivity", "")) != "false";
    min_api_level = attribute(root.child("uses-sdk"), "minSdkVersion").as_int();
    const std::string name = literal(activity, "screenOrientation", "unspecified");
    const auto* found = std::ranges::find_if(orientations, [&](const auto& each) { return each.first == name; });
    if (found == std::end(orientations)) throw std::runtime_error{"Android has no screenOrientation \"" + name + '"'};
    orientation_ = found->second;
  }

  [[nodiscard]] pugi::xml_attribute attribute(pugi::xml_node node, const char* name) const {
    return node.attribute((prefix_ + name).c_str());
  }

  [[nodiscard]] std::string literal(pugi::xml_node node, const char* name, const std::string& otherwise) const {
    std::string value = attribute(node, name).as_string(otherwise.c_str());
    if (value.find_first_of("@$") == std::string::npos) return value;
    throw std::runtime_error{name + (" is \"" + value) + "\", which only Android's build can resolve; write its value"};
  }

  [[nodiscard]] bool has_icon(pugi::xml_node node) const {
    const auto names = [&](pugi::xml_node filter, const char* tag, const char* value) {
      return !filter.find_child_by_attribute(tag, (prefix_ + "name").c_str(), value).empty();
    };
    return !node.find_child([&](pugi::xml_node filter) {
                  return names(filter, "action", "android.intent.action.MAIN") &&
                         names(filter, "category", "android.intent.category.LAUNCHER");
                })
                .empty();
  }

  [[nodiscard]] pugi::xml_node launch_activity(pugi::xml_node application) const {
    // A class may be named with or without its package.
    const auto class_in = [&](pugi::xml_node node, const char* name) {
      const std::string whole = attribute(node, name).value();
      return whole.substr(whole.rfind('.') + 1);
    };
    const pugi::xml_node icon = application.find_child([&](pugi::xml_node each) {
      return has_icon(each) && attribute(each, "enabled").value() != std::string_view{"false"};
    });
    for (const pugi::xml_node each : application.children("activity")) {
      const bool is_only = each == application.child("activity") && each.next_sibling("activity").empty();
      const bool is_target = icon.name() == std::string_view{"activity-alias"} &&
                             class_in(each, "name") == class_in(icon, "targetActivity");
      if (each == icon || is_only || is_target) return each;
    }
    throw std::runtime_error{"it has no <activity> with the action MAIN and the category LAUNCHER"};
  }

  std::string prefix_ = "android:";
  std::string_view orientation_ = unlocked;
};

}  // namespace phone
