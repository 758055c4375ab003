// The names that makers and their models go by.
#pragma once

#include <map>

#include "weights.hpp"

namespace info {

/// What makers are compared by. A report has the company, as in "TECNO MOBILE LIMITED", where a table often has one of
/// its brands. Empty for a maker that is not known.
inline std::string maker_key(const std::string& maker) {
  static const std::map<std::string, std::string> companies{
      {"alcatel", "tcl"},  {"asustek", "asus"}, {"black", "blackshark"}, {"cmf", "nothing"},   {"hmd", "nokia"},
      {"honor", "huawei"}, {"iqoo", "vivo"},    {"lge", "lg"},           {"moto", "motorola"}, {"nubia", "zte"},
      {"poco", "xiaomi"},  {"redmagic", "zte"}, {"redmi", "xiaomi"},     {"tct", "tcl"},       {"unknown", ""}};
  const std::string plain = plain_name(maker);
  const std::string word = plain.substr(0, plain.find_first_of(" ,.(/"));
  const auto company = companies.find(word);
  return company != companies.end() ? company->second : word;
}

/// A model that a code name or a marketing name stands for.
struct Meaning {
  std::string spelling;  ///< Of the other name. "odin" and "Odin" are different phones.
  std::string maker;     ///< A `maker_key`.
  std::string model;
};

/// By plain names.
struct OtherNames {
  std::map<std::string, std::vector<Meaning>> by_code;
  std::map<std::string, std::vector<Meaning>> by_marketing_name;
  std::set<std::string> models;
};

/// Google's list of supported devices has such columns.
inline OtherNames read_other_names(const std::string& bytes, const std::string& name) {
  const tools::CsvTable table{bytes, name, [](const std::string& cell) { return plain_name(cell) == "model"; },
                              "no row of several cells names a column as Model"};
  table.require_unicode();
  const std::size_t model = table.columns({"model"}).front();
  const std::vector<std::size_t> codes = table.columns({"device"});
  const std::vector<std::size_t> marketing = table.columns({"marketing name"});
  const std::vector<std::size_t> makers = table.columns({"manufacturer", "maker", "brand", "retail branding"});
  if (codes.empty() && marketing.empty()) table.fail("it has no column named Device or Marketing Name");
  OtherNames names;
  table.each_row([&](std::size_t row, const Cells& cells) {
    if (row > 1'000'000) table.fail(row, "there are more than 1,000,000 rows");
    const std::string maker = makers.empty() ? "" : maker_key(cells[makers.front()]);
    const std::string plain = *names.models.insert(plain_name(cells[model])).first;
    for (const std::size_t column : codes)
      names.by_code[plain_name(cells[column])].push_back({cells[column], maker, plain});
    for (const std::size_t column : marketing)
      names.by_marketing_name[plain_name(cells[column])].push_back({"", maker, plain});
  });
  return names;
}

}  // namespace info
