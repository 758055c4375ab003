// Each device against each profile.
#include "inputs.hpp"

namespace info {
namespace {

Json sorted_items(const std::vector<vkeel::ProfileGap>& gaps) {
  std::set<std::string> items;
  for (const vkeel::ProfileGap& gap : gaps) items.insert(gap.item);
  return items;
}

/// The library leaves out the names of flags, which would add to every program's size.
std::string missing_flags(const vkeel::ProfileGap& gap) {
  namespace tables = vkeel::detail;
  std::string_view name = gap.item;
  const bool is_format = tables::take(name, ':') == "format";
  const std::uint8_t group = is_format ? tables::format_feature_group : find_fact(tables::Kind::property, name)->group;
  std::string flags;
  for (std::uint64_t bits = gap.missing_bits; bits != 0; bits &= bits - 1) {
    const std::uint64_t bit = bits & ~(bits - 1);
    const std::string_view flag = tables::enumerant_name(group, bit);
    flags += ' ' + (flag.empty() ? tables::hex(bit) : std::string{flag});
  }
  return flags;
}

void add_rows(const std::string& state, const std::vector<vkeel::ProfileGap>& gaps, std::vector<Row>& rows) {
  for (const vkeel::ProfileGap& gap : gaps) {
    const bool lacks_flags = gap.missing_bits != 0 && gap.found.starts_with("0x");
    rows.push_back(
        {state, gap.item,
         "needs " + gap.needed + "; has " + gap.found + (lacks_flags ? ", without" + missing_flags(gap) : "")});
  }
}

}  // namespace

int check(const Settings& settings) {
  const Profiles profiles{settings.profiles};
  JsonStream stream;
  bool one_failed = false;
  for_each_device(settings, [&](const Device& device) {
    Json all;
    if (!settings.json) std::cout << printable(device.label) << '\n';
    for (const vkeel::Profile* profile : profiles.named_or_all()) {
      const vkeel::ProfileCheck result = check_profile(device.report.device, *profile);
      one_failed = one_failed || result.result == vkeel::ProfileResult::fail;
      if (settings.json) {
        all[profile->name] = {{"verdict", to_string(result.result)},
                              {"unmet", sorted_items(result.unmet)},
                              {"unknown", sorted_items(result.unknown)}};
        continue;
      }
      std::cout << "  " << printable(std::string{profile->name}) << ": " << to_string(result.result) << '\n';
      std::vector<Row> rows;
      add_rows("unmet", result.unmet, rows);
      add_rows("unknown", result.unknown, rows);
      print_table(rows, "    ");
    }
    if (settings.json) stream.add(device.label, std::move(all));
  });
  if (settings.json) stream.close();
  return settings.strict && one_failed ? 1 : 0;
}

}  // namespace info
