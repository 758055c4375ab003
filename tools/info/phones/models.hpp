// From reports to models, each with one verdict and one weight.
#pragma once

#include "names.hpp"
#include "phone.hpp"
#include "totals.hpp"

namespace info {

struct Model {
  const Phone* phone = nullptr;  ///< The report that speaks for it.
  std::size_t reports = 0;
  bool reports_disagree = false;
  double weight = 1;
};

/// The maker's own driver comes before one that an enthusiast installed, and then the newest.
inline auto rank_of(const Phone& phone) {
  const bool is_makers = !vkeel::detail::is_mesa(phone.gpu.driver_id) && phone.gpu.type != VK_PHYSICAL_DEVICE_TYPE_CPU;
  return std::tuple{is_makers, phone.api_level, phone.gpu.api_version, phone.gpu.driver()};
}

/// In the order of their names.
inline std::vector<Model> models_of(const std::vector<Phone>& phones) {
  std::map<std::string, Model> by_name;
  for (const Phone& phone : phones) {
    Model& model = by_name[plain_name(phone.model)];
    if (model.reports++ != 0 && model.phone->verdict.vulkan != phone.verdict.vulkan) model.reports_disagree = true;
    if (model.phone == nullptr || rank_of(phone) >= rank_of(*model.phone)) model.phone = &phone;
  }
  std::vector<Model> models;
  models.reserve(by_name.size());
  for (const auto& [name, model] : by_name) models.push_back(model);
  return models;
}

class ModelFinder {
 public:
  /// Several, where a name stands for a phone's regional variants.
  struct Found {
    std::set<Model*> models{};
    bool is_ambiguous = false;  ///< Several makers use the name, so it gets no verdict.
  };

  ModelFinder(std::vector<Model>& models, const OtherNames& other_names) : other_names_(other_names) {
    for (Model& model : models) {
      by_full_name_[plain_name(model.phone->model)] = &model;
      by_bare_name_[plain_name(model.phone->bare_model)].push_back(&model);
      makers_.insert(plain_name(model.phone->maker));
    }
  }

  [[nodiscard]] Found find(const Weight& weight) const {
    const std::string maker = maker_key(weight.maker);
    for (const std::string& name : weight.names) {
      if (is_code_name(weight, name)) continue;
      if (const auto full = by_full_name_.find(plain_name(weight.maker + ' ' + name)); full != by_full_name_.end())
        return {{full->second}};
      if (Found found = resolve({{"", maker, plain_name(name)}}); !found.models.empty() || found.is_ambiguous)
        return found;
    }
    // The code name comes last, and tells more than the marketing name.
    for (auto name = weight.names.rbegin(); name != weight.names.rend(); ++name) {
      for (const auto* list : {&other_names_.by_code, &other_names_.by_marketing_name}) {
        const std::vector<Meaning> meanings = meanings_of(*name, maker, *list);
        if (Found found = resolve(meanings); !found.models.empty() || found.is_ambiguous) return found;
        if (!meanings.empty() && is_code_name(weight, *name)) break;
      }
    }
    return {};
  }

  [[nodiscard]] Named kind_of(const Weight& weight) const {
    if (const Found found = find(weight); !found.models.empty() || found.is_ambiguous) return Named::model;
    return weight.names.empty() || makers_.contains(plain_name(weight.names.front())) ? Named::nothing : Named::unknown;
  }

 private:
  static bool may_be_same(const std::string& a, const std::string& b) { return a.empty() || b.empty() || a == b; }

  /// Then it is not looked up as a model: Xiaomi's odin is not AYN's Odin.
  [[nodiscard]] bool is_code_name(const Weight& weight, const std::string& name) const {
    const std::string plain = plain_name(name);
    return other_names_.by_code.contains(plain) &&
           ((weight.has_code_name && &name == &weight.names.back()) || !other_names_.models.contains(plain));
  }

  static std::vector<Meaning> meanings_of(const std::string& name, const std::string& maker,
                                          const std::map<std::string, std::vector<Meaning>>& list) {
    const auto entry = list.find(plain_name(name));
    std::vector<Meaning> meanings = entry != list.end() ? entry->second : std::vector<Meaning>{};
    std::erase_if(meanings, [&](const Meaning& each) { return !may_be_same(each.maker, maker); });
    if (std::ranges::count(meanings, name, &Meaning::spelling) != 0)
      std::erase_if(meanings, [&](const Meaning& each) { return each.spelling != name; });
    for (Meaning& each : meanings) each.maker = maker.empty() ? each.maker : maker;
    return meanings;
  }

  /// A name of several makers counts only if each has a report, and all get one verdict.
  [[nodiscard]] Found resolve(const std::vector<Meaning>& meanings) const {
    Found found;
    std::map<std::string, bool> has_report;  // By maker.
    std::set<bool> verdicts;
    for (const Meaning& meaning : meanings) {
      if (!meaning.maker.empty()) has_report.try_emplace(meaning.maker, false);
      for (Model* model : models_of(meaning)) {
        found.models.insert(model);
        verdicts.insert(model->phone->verdict.vulkan);
        const std::string maker = meaning.maker.empty() ? maker_key(model->phone->maker) : meaning.maker;
        if (!maker.empty()) has_report[maker] = true;
      }
    }
    const bool is_agreed =
        verdicts.size() == 1 && std::ranges::all_of(has_report, [](const auto& each) { return each.second; });
    return has_report.size() < 2 || found.models.empty() || is_agreed ? found : Found{.is_ambiguous = true};
  }

  [[nodiscard]] std::vector<Model*> models_of(const Meaning& meaning) const {
    const auto bare = by_bare_name_.find(meaning.model);
    std::vector<Model*> models = bare != by_bare_name_.end() ? bare->second : std::vector<Model*>{};
    std::erase_if(models,
                  [&](const Model* model) { return !may_be_same(maker_key(model->phone->maker), meaning.maker); });
    if (const auto full = by_full_name_.find(meaning.model); full != by_full_name_.end())
      models.push_back(full->second);
    return models;
  }

  const OtherNames& other_names_;
  std::map<std::string, Model*> by_full_name_;
  std::map<std::string, std::vector<Model*>> by_bare_name_;
  std::set<std::string> makers_;
};

struct Weighing {
  std::map<std::string, double> no_report;  ///< The players of each model that has none.
  std::set<std::string> ambiguous;          ///< Those of them whose name several makers use.
  std::set<std::size_t> totals;             ///< The rows that were left out.
};

/// Gives each model its players, and drops those with none. With a column of dates, that is the mean of a day.
inline Weighing weigh(std::vector<Model>& models, const WeightsReader& reader, std::vector<Weight> weights,
                      const OtherNames& other_names) {
  Weighing result;
  const ModelFinder finder{models, other_names};
  if (!reader.has_column_per_model())
    result.totals = Totals::remove(weights, [&](const Weight& each) { return finder.kind_of(each); }, reader.table());
  std::set<std::string_view> days;
  for (const Weight& weight : weights) days.insert(weight.day);
  for (Model& model : models) model.weight = 0;
  for (const Weight& weight : weights) {
    const ModelFinder::Found found = finder.find(weight);
    if (found.is_ambiguous) result.ambiguous.insert(weight.label());
    if (found.models.empty()) result.no_report[weight.label()] += weight.players;
    for (Model* model : found.models) model->weight += weight.players / static_cast<double>(found.models.size());
  }
  for (Model& model : models) model.weight /= static_cast<double>(days.size());
  for (auto& [name, players] : result.no_report) players /= static_cast<double>(days.size());
  std::erase_if(models, [](const Model& model) { return model.weight == 0; });
  if (models.empty() && reader.has_column_per_model()) reader.refuse_split();
  return result;
}

}  // namespace info
