// Who gets Vulkan and who does not, as the JSON that the table and the page are made from. Shares are in percent.
#pragma once

#include <functional>

#include "models.hpp"

namespace info {

inline const char* api_name(const Judgement& judgement) { return judgement.vulkan ? "vulkan" : "gles"; }

inline Json json_of(const Phone& phone, bool with_comparison) {
  const auto driver = phone.gpu.driver();
  Json json{{"file", phone.file},
            {"model", phone.model},
            {"android", phone.android},
            {"gpu", phone.gpu.name},
            {"driver", driver ? to_string(*driver) : ""},
            {"verdict", api_name(phone.verdict)},
            {"reasons", phone.verdict.reasons},
            {"tier", phone.verdict.tier},
            {"unsure", phone.verdict.is_unsure},
            {"api_level", phone.api_level ? Json(*phone.api_level) : Json{}},
            {"gpu_family", gpu_family(phone.gpu)},
            {"driver_info", phone.gpu.driver_info}};
  if (with_comparison) {
    json["compared_verdict"] = api_name(phone.compared);
    json["compared_reasons"] = phone.compared.reasons;
  }
  return json;
}

class Shares {
 public:
  Shares(std::vector<Model> models, const std::map<std::string, double>& no_report)
      : models_(std::move(models)), no_report_(no_report.begin(), no_report.end()) {
    std::ranges::sort(models_, {},
                      [](const Model& model) { return std::pair{-model.weight, plain_name(model.phone->model)}; });
    std::ranges::sort(no_report_, {}, [](const auto& each) { return std::pair{-each.second, each.first}; });
    for (const auto& [name, weight] : no_report_) unreported_ += weight;
    total_ = unreported_ + weight_of([](const Phone&) { return true; });
  }

  void add_to(Json& json, bool with_comparison) const {
    const double vulkan = weight_of([](const Phone& phone) { return phone.verdict.vulkan; });
    const double gles = weight_of([](const Phone& phone) { return !phone.verdict.vulkan; });
    json["weight"] = total_;
    json["shares"] = {{"vulkan", share(vulkan)},
                      {"gles", share(gles)},
                      {"no_report", share(unreported_)},
                      {"vulkan_unsure", share(weight_of([](const Phone& phone) { return phone.verdict.is_unsure; }))},
                      {"vulkan_of_reported", share(vulkan, vulkan + gles)}};
    json["models_whose_reports_disagree"] = std::ranges::count(models_, true, &Model::reports_disagree);
    json["reasons"] = reasons(&Phone::verdict, [](const Phone&) { return true; });
    json["by_gpu_family"] = split([](const Phone& phone) { return Group{0, gpu_family(phone.gpu)}; });
    json["by_android"] = split([](const Phone& phone) {
      return Group{phone.api_level.value_or(999), phone.api_level ? phone.android : "unknown"};
    });
    if (!json["tiers"].empty()) {
      const auto tiers = json["tiers"].get<std::vector<std::string>>();
      json["by_tier"] = split([&](const Phone& phone) {
        return Group{static_cast<int>(std::ranges::find(tiers, phone.verdict.tier) - tiers.begin()),
                     phone.verdict.vulkan ? phone.verdict.tier : "OpenGL ES"};
      });
    }
    if (with_comparison) add_comparison(json["comparison"]);
    json["no_report"] = Json::array();
    for (const auto& [name, weight] : no_report_)
      json["no_report"].push_back({{"model", name}, {"weight", weight}, {"share", share(weight)}});
    json["models"] = Json::array();
    for (const Model& model : models_) {
      Json& row = json["models"].emplace_back(json_of(*model.phone, with_comparison));
      row.update({{"reports", model.reports}, {"weight", model.weight}, {"share", share(model.weight)}});
    }
  }

 private:
  using Group = std::pair<int, std::string>;  ///< Its place, and its name.
  using Filter = std::function<bool(const Phone&)>;

  static double share(double weight, double whole) { return whole > 0 ? std::round(1e8 * weight / whole) / 1e6 : 0; }
  [[nodiscard]] double share(double weight) const { return share(weight, total_); }

  [[nodiscard]] double weight_of(const Filter& counts) const {
    double weight = 0;
    for (const Model& model : models_) weight += counts(*model.phone) ? model.weight : 0;
    return weight;
  }

  /// The share and the names of some models, the heaviest first.
  [[nodiscard]] Json listed(const Filter& counts) const {
    Json names = Json::array();
    for (const Model& model : models_) {
      if (counts(*model.phone)) names.push_back(model.phone->model);
    }
    return {{"share", share(weight_of(counts))}, {"models", names}};
  }

  [[nodiscard]] Json reasons(Judgement Phone::* which, const Filter& counts) const {
    std::map<std::string, double> excluded;
    for (const Model& model : models_) {
      for (const std::string& reason : (model.phone->*which).reasons) {
        if (counts(*model.phone)) excluded[reason] += model.weight;
      }
    }
    std::vector<Json> all;
    for (const auto& each : excluded) {
      const Json alone = listed([&](const Phone& phone) {
        return counts(phone) && (phone.*which).reasons.size() == 1 && (phone.*which).reasons[0] == each.first;
      });
      all.push_back({{"reason", each.first}, {"share", share(each.second)}, {"alone", alone}});
    }
    // What could be won back by one change comes first. An old Android is seldom the only fault, but is common.
    std::ranges::sort(all, {}, [](const Json& each) {
      const auto reason = each["reason"].get<std::string>();
      return std::tuple{!reason.starts_with("API level"), -each["alone"]["share"].get<double>(),
                        -each["share"].get<double>(), reason};
    });
    return all;
  }

  [[nodiscard]] Json split(const std::function<Group(const Phone&)>& group_of) const {
    struct Part {
      std::size_t models = 0;
      double weight = 0;
      double vulkan = 0;
    };
    std::map<Group, Part> parts;
    for (const Model& model : models_) {
      Part& part = parts[group_of(*model.phone)];
      ++part.models;
      part.weight += model.weight;
      part.vulkan += model.phone->verdict.vulkan ? model.weight : 0;
    }
    Json all = Json::array();
    for (const auto& [group, part] : parts)
      all.push_back({{"name", group.second},
                     {"models", part.models},
                     {"share", share(part.weight)},
                     {"vulkan", share(part.vulkan, part.weight)}});
    return all;
  }

  void add_comparison(Json& json) const {
    const auto is_lost = [](const Phone& phone) { return phone.verdict.vulkan && !phone.compared.vulkan; };
    json["vulkan"] = share(weight_of([](const Phone& phone) { return phone.compared.vulkan; }));
    json["lost"] = listed(is_lost);
    json["gained"] = listed([](const Phone& phone) { return !phone.verdict.vulkan && phone.compared.vulkan; });
    json["reasons"] = reasons(&Phone::compared, is_lost);
  }

  std::vector<Model> models_;
  std::vector<std::pair<std::string, double>> no_report_;
  double unreported_ = 0;
  double total_ = 0;
};

}  // namespace info
