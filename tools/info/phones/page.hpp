// The shares as one HTML page, which loads nothing else.
#pragma once

#include "../../common/markup.hpp"
#include "../../common/page.hpp"
#include "page_parts.hpp"
#include "wording.hpp"

namespace info {

class Page {
 public:
  explicit Page(const Json& all) : all_(all), unit_(all["unit"].get<std::string>()) {
    out_ << tools::page_head("Which phones get Vulkan", page_style);
    add_overview();
    if (!all["reasons"].empty()) add_reasons("Why the rest get OpenGL ES", all["reasons"]);
    if (all.contains("comparison")) add_comparison(all["comparison"]);
    out_ << "<div class=splits>";
    for (const auto& [key, title] : splits) {
      if (all.contains(key)) add_split(title, all[key]);
    }
    out_ << "</div>\n";
    if (!all["no_report"].empty()) add_unreported(all["no_report"]);
    add_models();
    out_ << page_script;
  }

  [[nodiscard]] std::string html() const { return out_.str(); }

 private:
  using Parts = std::initializer_list<std::pair<const char*, double>>;

  static std::string escaped(const std::string& text) { return tools::markup_text(text); }
  static std::string escaped(const Json& text) { return escaped(text.get<std::string>()); }
  static std::string shown(const Json& share) { return escaped(percent(share)); }

  /// An old phone can have dozens of reasons.
  static std::string folded(const Json& reasons) {
    constexpr std::ptrdiff_t first = 2;
    if (std::ssize(reasons) <= first) return escaped(words_of(reasons, "; "));
    const auto all = reasons.get<std::vector<std::string>>();
    return "<details><summary>" + escaped(vkeel::detail::join({all.begin(), all.begin() + first}, "; ")) +
           "</summary>" + escaped(vkeel::detail::join({all.begin() + first, all.end()}, "; ")) + "</details>";
  }

  static double largest_share(const Json& list) {
    double largest = 1e-9;
    for (const Json& each : list) largest = std::max(largest, each["share"].get<double>());
    return largest;
  }

  void add_bar(const char* kind, Parts parts, double whole) {
    out_ << "<div class='" << kind << "' aria-hidden=true>";
    for (const auto& [name, share] : parts)
      out_ << "<i class=" << name << " style='width:" << 100 * share / whole << "%'></i>";
    out_ << "</div>";
  }

  void add_key(const char* kind, const std::string& label) {
    out_ << "<span><i class=" << kind << "></i>" << label << "</span>";
  }

  void add_overview() {
    const Json& shares = all_["shares"];
    out_ << "<h1>" << escaped(headline(all_)) << "</h1>\n";
    add_bar("bar whole", {{"vulkan", shares["vulkan"]}, {"gles", shares["gles"]}, {"no_report", shares["no_report"]}},
            100);
    out_ << "<p class=key>";
    add_key("vulkan", "Vulkan " + shown(shares["vulkan"]));
    add_key("gles", "OpenGL ES " + shown(shares["gles"]));
    if (shares["no_report"] != 0) add_key("no_report", "No report " + shown(shares["no_report"]));
    out_ << "</p>\n<ul>";
    for (const std::string& note : notes_on(all_)) out_ << "<li>" << escaped(note) << "</li>\n";
    out_ << "</ul>\n";
  }

  void add_names(const std::string& summary, const Json& names) {
    if (names.empty()) {
      out_ << "<div>" << summary << "</div>";
    } else {
      out_ << "<details><summary>" << summary << "</summary><p>" << escaped(words_of(names)) << "</p></details>";
    }
  }

  void add_reasons(const char* title, const Json& reasons) {
    out_ << "<h2>" << title << "</h2><p>Dropping one demand wins back the " << unit_
         << " that it alone excludes. Open a reason to see those models.</p><p class=key>";
    add_key("gles", "For this reason alone");
    add_key("also", "For other reasons too");
    out_ << "</p>\n";
    constexpr std::size_t at_first_sight = 8;
    const double largest = largest_share(reasons);
    for (std::size_t i = 0; i < reasons.size(); ++i) {
      if (i == at_first_sight)
        out_ << "<details><summary>" << count_of(reasons.size() - i, "more reason") << "</summary>";
      const Json& each = reasons[i];
      const auto alone = each["alone"]["share"].get<double>();
      out_ << "<div class=row>";
      add_names(escaped(each["reason"]), each["alone"]["models"]);
      add_bar("bar", {{"gles", alone}, {"also", each["share"].get<double>() - alone}}, largest);
      out_ << "<span>" << shown(alone) << " alone, of " << shown(each["share"]) << "</span></div>\n";
    }
    if (reasons.size() > at_first_sight) out_ << "</details>\n";
  }

  void add_comparison(const Json& comparison) {
    out_ << "<h2>Another minimum</h2><p>" << escaped(comparison_line(comparison)) << "</p>";
    for (const char* change : {"lost", "gained"}) {
      const Json& models = comparison[change]["models"];
      if (!models.empty()) add_names(count_of(models.size(), "model") + ' ' + change, models);
    }
    if (!comparison["reasons"].empty()) add_reasons("Why they are lost", comparison["reasons"]);
  }

  void add_split(const char* title, const Json& parts) {
    out_ << "<section><h2>" << title << "</h2><p>The share of " << unit_ << ", and how much of it gets Vulkan.</p>\n";
    const double largest = largest_share(parts);
    for (const Json& part : parts) {
      const auto share = part["share"].get<double>();
      const double vulkan = share * part["vulkan"].get<double>() / 100;
      out_ << "<div class=row><div>" << escaped(part["name"]) << "</div>";
      add_bar("bar", {{"vulkan", vulkan}, {"gles", share - vulkan}}, largest);
      out_ << "<span>" << shown(share) << " · " << shown(part["vulkan"]) << " Vulkan</span></div>\n";
    }
    out_ << "</section>";
  }

  void add_unreported(const Json& models) {
    out_
        << "<h2>No report</h2><details><summary>" << count_of(models.size(), "model")
        << " with players and no report</summary><table id=unreported><thead><tr><th>Model<th>Weight<th>Share<tbody>\n";
    for (const Json& each : models)
      out_ << "<tr><td>" << escaped(each["model"]) << "<td>" << amount_text(each["weight"]) << "<td>"
           << shown(each["share"]) << '\n';
    out_ << "</table></details>\n";
  }

  void add_models() {
    const bool has_tiers = !all_["tiers"].empty();
    const auto api = [](const Json& name) { return name == "vulkan" ? "Vulkan" : "OpenGL ES"; };
    out_ << "<h2>Each model</h2><input id=search type=search placeholder='Search models, GPUs and reasons' "
            "aria-label=Search>"
            "<output id=found></output><div class=wide tabindex=0><table id=models><thead><tr>";
    for (const char* title :
         {"Model", "Gets", "Share", "Android", "GPU", "Driver", has_tiers ? "Tier or reasons" : "Reasons"})
      out_ << "<th><button>" << title << "</button>";
    if (all_.contains("comparison")) out_ << "<th><button>With " << escaped(all_["comparison"]["with"]) << "</button>";
    out_ << "<tbody>\n";
    for (const Json& model : all_["models"]) {
      out_ << "<tr><td>" << escaped(model["model"]) << "<td>" << api(model["verdict"])
           << "<td data-value=" << model["share"] << '>' << shown(model["share"]) << "<td>" << escaped(model["android"])
           << "<td>" << escaped(model["gpu"]) << "<td>" << escaped(model["driver"]) << "<td>" << escaped(model["tier"])
           << folded(model["reasons"]);
      if (all_.contains("comparison")) out_ << "<td>" << api(model["compared_verdict"]);
      out_ << "</tr>\n";
    }
    out_ << "</table></div>\n";
  }

  const Json& all_;
  std::string unit_;
  std::ostringstream out_;
};

}  // namespace info
