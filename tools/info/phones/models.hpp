// From reports to models, each with one verdict and one weight.
#pragma once

#include "phone.hpp"
#include "weights.hpp"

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
  ModelFinder(std::vector<Model>& models, const OtherNames& other_names) : other_names_(other_names) {
    for (Model& model : models) {
      by_name_[plain_name(model.phone->model)].insert(&model);
      by_name_[plain_name(model.phone->bare_model)].insert(&model);
    }
  }

  /// Several, where a name stands for a phone's regional variants.
  [[nodiscard]] std::set<Model*> find(const Weight& weight) const {
    std::set<Model*> found;
    for (const std::string& name : weight.names) {
      if (found.empty()) add(weight.maker, name, found);
    }
    // The code name comes last, and tells more than the marketing name.
    for (auto name = weight.names.rbegin(); name != weight.names.rend() && found.empty(); ++name) {
      const auto others = other_names_.find(plain_name(*name));
      if (others == other_names_.end()) continue;
      for (const std::string& other : others->second) add(weight.maker, other, found);
    }
    return found;
  }

 private:
  void add(const std::string& maker, const std::string& name, std::set<Model*>& found) const {
    auto models = by_name_.find(plain_name(maker + ' ' + name));
    if (models == by_name_.end()) models = by_name_.find(plain_name(name));
    if (models != by_name_.end()) found.insert(models->second.begin(), models->second.end());
  }

  const OtherNames& other_names_;
  std::map<std::string, std::set<Model*>> by_name_;
};

/// Gives each model its players, and drops those with none. Returns the players whose model has no report.
inline std::map<std::string, double> weigh(std::vector<Model>& models, const std::vector<Weight>& weights,
                                           const OtherNames& other_names) {
  std::map<std::string, double> no_report;
  for (Model& model : models) model.weight = 0;
  const ModelFinder finder{models, other_names};
  for (const Weight& weight : weights) {
    const std::set<Model*> found = finder.find(weight);
    if (found.empty()) no_report[weight.label()] += weight.players;
    for (Model* model : found) model->weight += weight.players / static_cast<double>(found.size());
  }
  std::erase_if(models, [](const Model& model) { return model.weight == 0; });
  return no_report;
}

}  // namespace info
