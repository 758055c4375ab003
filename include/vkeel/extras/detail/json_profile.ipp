#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include "../../support/need.hpp"
#include "../json_profile.hpp"
#include "json_values.hpp"

namespace vkeel {

namespace detail {

/// The text of one file, and its name for messages.
struct ProfileSource {
  std::string name{};
  std::string json{};
};

/// What the profiles of a `ProfileSet` point to. A deque never moves what it holds.
struct ProfileStore {
  struct Entry {
    Profile profile;
    std::string source;
    std::vector<Item> items;
    std::vector<ProfileChoice> choices;
    std::vector<std::string> parent_names;
    std::vector<const Profile*> parents;
  };
  static constexpr std::size_t most_profiles = 1000;
  static constexpr std::size_t most_items = 100'000;

  std::deque<Entry> entries;
  std::deque<std::string> names;
  std::deque<std::vector<Item>> blocks;
  std::deque<std::vector<ProfileOption>> options;
  std::vector<const Profile*> all;
  std::size_t items = 0;

  const std::string& keep(std::string_view name) { return names.emplace_back(name); }
};

class ProfileReader {
 public:
  ProfileReader(ProfileStore& store, const Node& blocks) : store_(store), blocks_(blocks) {}

  void read(const Node& node, const std::string& source) {
    if (store_.entries.size() == ProfileStore::most_profiles) return node.fail({"there are more than 1,000 profiles"});
    for (const ProfileStore::Entry& earlier : store_.entries) {
      if (earlier.profile.name == node.key()) return node.fail({"this profile is also in ", earlier.source});
    }
    ProfileStore::Entry& entry = store_.entries.emplace_back();
    entry.source = source;
    entry.profile.name = store_.keep(node.key());
    node.each_member([&](const Node& member) {
      constexpr std::string_view known[] = {"api-version", "capabilities", "profiles",  "version",
                                            "label",       "description",  "status",    "stage",
                                            "history",     "contributors", "optionals", "fallback"};
      if (std::ranges::count(known, member.key()) == 0) refuse_name(member, "a key of a profile", member.key());
    });
    const auto require = [&](const char* key, const auto& visit) {
      if (!node.with(key, visit)) node.fail({"\"", key, "\" is missing"});
    };
    require("api-version", [&](const Node& version) { entry.profile.api_version = read_version(version); });
    require("capabilities", [&](const Node& list) { list.each_element([&](const Node& each) { add(each, entry); }); });
    node.with("profiles", [&](const Node& list) {
      list.each_element([&](const Node& parent) { entry.parent_names.emplace_back(parent.string()); });
    });
    entry.profile.items = entry.items;
    entry.profile.one_of = entry.choices;
  }

 private:
  void add(const Node& element, ProfileStore::Entry& entry) {
    if (!element->is_array()) {
      const std::span<const Item> items = block(element);
      entry.items.insert(entry.items.end(), items.begin(), items.end());
      return;
    }
    if (element->empty()) element.fail({"a list of alternatives is empty"});
    std::vector<ProfileOption>& options = store_.options.emplace_back();
    element.each_element([&](const Node& name) { options.push_back({store_.keep(name.string()), block(name)}); });
    entry.choices.push_back({options});
  }

  std::span<const Item> block(const Node& reference) {
    const std::string name{reference.string()};
    const auto [place, is_new] = read_blocks_.try_emplace(name);
    if (is_new) {
      std::vector<Item>& items = store_.blocks.emplace_back();
      const auto read_block = [&](const Node& node) {
        node.each_member([&](const Node& each) { read_section(each, items); });
      };
      if (!blocks_.with(name.c_str(), read_block)) reference.fail({"\"capabilities\" has no block ", in_quotes(name)});
      place->second = items;
    }
    store_.items += place->second.size() + 1;
    if (store_.items > ProfileStore::most_items) reference.fail({"there are more than 100,000 requirements"});
    return place->second;
  }

  void read_section(const Node& section, std::vector<Item>& items) {
    std::vector<std::string> unjudged;
    const Reading reading{&unjudged};
    if (section.key() == "extensions") {
      section.each_member([&](const Node& extension) {
        const KnownExtension* known = find_known(known_extensions, extension.key());
        if (known == nullptr && !may_be_newer(extension.key(), "VK_", known_extensions))
          return refuse_name(extension, "an extension", extension.key());
        if (!extension.expect(extension->is_number(), "a revision number")) return;
        items.push_back(known != nullptr ? item_of(*known)
                                         : need::newer_extension(store_.keep(extension.key()).c_str()));
      });
    } else if (section.key() == "features" || section.key() == "properties") {
      const Kind kind = section.key() == "features" ? Kind::feature : Kind::property;
      read_structs(section, kind, reading, [&](std::string_view owner, const KnownMember& member, const Value& value) {
        items.push_back(item_of(kind, store_.keep(text({owner, ".", member.name})).c_str(), member, value));
      });
    } else if (section.key() == "formats") {
      read_formats(section, reading, [&](const KnownFormat& format, const Value& features, bool /*wide*/) {
        items.push_back(item_of(format, features));
      });
    } else if (section.key() == "queueFamiliesProperties") {
      section.each_element([&](const Node& entry) {
        const VkQueueFamilyProperties family = read_queue_family(entry, reading);
        const VkExtent3D& grain = family.minImageTransferGranularity;
        items.push_back({.kind = Kind::queue_family,
                         .value = queue_value(family.queueFlags, family.queueCount, family.timestampValidBits,
                                              {grain.width, grain.height, grain.depth})});
      });
    } else if (section.key() == "videoProfiles") {
      if (!section->empty()) unjudged.emplace_back("part:videoProfiles");
    } else {
      refuse_name(section, "a part of a block", section.key());
    }
    for (const std::string& name : unjudged) items.push_back(need::unjudged(store_.keep(name).c_str()));
  }

  ProfileStore& store_;
  const Node& blocks_;
  std::map<std::string, std::span<const Item>> read_blocks_;
};

[[nodiscard]] inline Result<> read_profiles(ProfileStore& store, const ProfileSource& source) {
  std::vector<std::string> order;
  const Result<Json> document = parse_profiles_layout(source.json, source.name, &order);
  if (!document) return document.error();
  std::string mistake;
  const Node root{*document, mistake};
  root.with("capabilities", [&](const Node& blocks) {
    ProfileReader reader{store, blocks};
    root.with("profiles", [&](const Node& profiles) {
      if (profiles->empty()) profiles.fail({"there is no profile"});
      if (!profiles.expect(profiles->is_object(), "an object")) return;
      for (const std::string& name : order) {
        if (!root.failed()) reader.read({profiles, name, profiles->at(name)}, source.name);
      }
    });
  });
  if (mistake.empty()) return {};
  const bool is_report = source.json.find("\"pipelineCacheUUID\"") != std::string::npos ||
                         source.json.find("\"deviceName\"") != std::string::npos;
  return refusal(ErrorCode::bad_data,
                 {source.name, ": ", is_report ? "it is a device report and not a profile; " : "", mistake});
}

[[nodiscard]] inline Result<> link_parents(ProfileStore& store) {
  const auto refuse = [](const ProfileStore::Entry& entry, const std::string& why) {
    const std::string place = in_quotes(text({"/profiles/", entry.profile.name, "/profiles"}));
    return refusal(ErrorCode::bad_data, {entry.source, ": at ", place, ": ", why});
  };
  for (ProfileStore::Entry& entry : store.entries) {
    for (const std::string& name : std::set<std::string>{entry.parent_names.begin(), entry.parent_names.end()}) {
      const Profile* parent = find_profile(name, store.all);
      entry.parents.push_back(parent != nullptr ? parent : find_profile(name));
      if (entry.parents.back() == nullptr)
        return refuse(entry, in_quotes(name) + " is neither built in nor in these files");
    }
    entry.profile.parents = entry.parents;
  }
  // Peels off those whose parents have all gone. What is left is in a cycle, or inherits one.
  std::set<const Profile*> left{store.all.begin(), store.all.end()};
  const auto parent_left = [&](const Profile* profile) {
    const auto found = std::ranges::find_if(profile->parents, [&](const Profile* each) { return left.contains(each); });
    return found != profile->parents.end() ? *found : nullptr;
  };
  while (std::erase_if(left, [&](const Profile* profile) { return parent_left(profile) == nullptr; }) != 0) {
  }
  for (const ProfileStore::Entry& entry : store.entries) {
    if (!left.contains(&entry.profile)) continue;
    std::set<const Profile*> seen;
    const Profile* step = &entry.profile;
    std::string path = in_quotes(step->name);
    while (seen.insert(step).second) path += " inherits " + in_quotes((step = parent_left(step))->name);
    return refuse(entry, "inheritance forms a cycle: " + path);
  }
  return {};
}

}  // namespace detail

inline ProfileSet::ProfileSet() : store_(std::make_unique<detail::ProfileStore>()) {}

inline std::span<const Profile* const> ProfileSet::all() const { return store_->all; }

inline Result<ProfileSet> detail::parse_profiles(const std::vector<ProfileSource>& sources) {
  ProfileSet set;
  for (const ProfileSource& source : sources) {
    if (const Result<> added = read_profiles(*set.store_, source); !added) return added.error();
  }
  for (const detail::ProfileStore::Entry& entry : set.store_->entries) set.store_->all.push_back(&entry.profile);
  if (const Result<> linked = link_parents(*set.store_); !linked) return linked.error();
  return set;
}

inline Result<ProfileSet> ProfileSet::load(const std::vector<std::string>& paths) {
  std::vector<detail::ProfileSource> sources;
  for (const std::string& path : paths) {
    Result<std::string> json = detail::read_file(path, detail::largest_json);
    if (!json) return json.error();
    sources.push_back({path, std::move(*json)});
  }
  return detail::parse_profiles(sources);
}

inline const Profile* ProfileSet::find(std::string_view name) const { return find_profile(name, all()); }

inline std::string_view detail::source_of(const ProfileSet& set, const Profile& profile) {
  for (const ProfileStore::Entry& entry : set.store_->entries) {
    if (&entry.profile == &profile) return entry.source;
  }
  return {};
}

}  // namespace vkeel
