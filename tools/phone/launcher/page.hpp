// A run as one HTML page, which loads nothing else and has no script.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "../../common/markup.hpp"
#include "../../common/page.hpp"
#include "settings.hpp"
#include "traffic.hpp"

namespace phone {

struct PagePicture {
  std::string caption;
  std::string png;
};

class RunPage {
 public:
  /// `remarks` are what the launcher has to say beside the findings.
  RunPage(const Json& report, const Settings& settings, int status, const std::vector<std::string>& remarks,
          const std::vector<PagePicture>& pictures) {
    out_ << tools::page_head("A run on the simulated phone", style);
    out_ << "<h1>" << (status == 0 ? "The run passed" : "The run failed, with exit code " + std::to_string(status))
         << "</h1>\n<p><code>"
         << tools::markup_text(settings.activity.empty() ? vkeel::detail::join(settings.command, " ")
                                                         : settings.activity)
         << "</code></p><p>Frames shown: " << report["frames"] << ", on a simulated phone at API level "
         << report["api_level"] << ".</p>\n<ul id=remarks>";
    for (const std::string& remark : remarks) out_ << "<li>" << tools::markup_text(remark) << "</li>\n";
    out_ << "</ul>\n<div class=columns><div>";
    add_traffic(traffic_of(report));
    add_findings(report["findings"], settings);
    out_ << "</div><div><h2>Pictures</h2>" << (pictures.empty() ? "<p>The run left no picture.</p>" : "");
    for (const PagePicture& each : pictures) {
      out_ << "<figure><img alt=\"" << each.caption << "\" src=\"" << tools::png_url(each.png) << "\"><figcaption>"
           << each.caption << "</figcaption></figure>\n";
    }
    out_ << "</div></div>\n</html>\n";
  }

  [[nodiscard]] std::string html() const { return out_.str(); }

 private:
  static constexpr const char* style = R"css(
.read { background: #1f77b4; } .written { background: #8fbfe0; }
.wasted { background: repeating-linear-gradient(135deg, #d6331f 0 4px, #f29a8e 4px 6px); }
.columns { display: grid; grid-template-columns: minmax(0, 1fr) 19rem; gap: 0 2.5rem; }
.pass, .finding { padding: .5rem 0; border-bottom: 1px solid var(--line); }
.pass .bar { margin-top: .2rem; } .pass .thin { height: .45rem; }
.pass small, figcaption { color: var(--soft); font-size: .9em; }
.pass p, .finding p { margin: .2rem 0 0; }
.kind { margin-right: .3rem; padding: 0 .4rem; border: 1px solid var(--soft); border-radius: 3px; white-space: nowrap; }
.fails .kind { border-color: #c42b1a; background: #c42b1a; color: #fff; }
table { font-size: .9em; } td:first-child { min-width: 8rem; } td + td, th { white-space: nowrap; }
figure { margin: .6rem 0 1rem; }
img { display: block; max-width: 100%; border: 1px solid var(--line); }
@media (max-width: 52rem) { .columns { grid-template-columns: minmax(0, 1fr); } }
)css";

  static std::string shown(const Json& value) {
    if (value.is_null()) return {};
    return tools::markup_text(value.is_string() ? value.get<std::string>() : value.dump());
  }

  void add_traffic(const Json& traffic) {
    out_ << "<h2>Memory traffic</h2>";
    if (traffic.is_null()) {
      out_ << "<p>None was measured: the analysis was off, or Vulkan showed no frame.</p>\n";
      return;
    }
    out_ << "<p id=mean>A mean frame reads <b>" << bytes_text(traffic["read_per_frame"]) << "</b> and writes <b>"
         << bytes_text(traffic["written_per_frame"]) << "</b>. " << traffic_caveat
         << " These are the passes of one late frame. Open a pass to see its attachments.</p><p class=key>"
            "<span><i class=read></i>Read</span><span><i class=written></i>Written</span>"
            "<span><i class=wasted></i>Wasted</span></p>\n";
    double largest = 1;
    for (const Json& pass : traffic["passes"]) {
      largest =
          std::max({largest, pass["read"].get<double>() + pass["written"].get<double>(), pass["wasted"].get<double>()});
    }
    for (const Json& pass : traffic["passes"]) add_pass(pass, largest);
  }

  void add_pass(const Json& pass, double largest) {
    const auto add_bar = [&](const char* kind, std::initializer_list<const char*> parts) {
      out_ << "<span class='" << kind << "' aria-hidden=true>";
      for (const char* part : parts)
        out_ << "<i class=" << part << " style='width:" << 100 * pass[part].get<double>() / largest << "%'></i>";
      out_ << "</span>";
    };
    out_ << "<details class=pass><summary><b>" << shown(pass["name"]) << "</b> <small>" << shown(pass["kind"]) << ", "
         << shown(pass["width"]) << "×" << shown(pass["height"]) << ": " << bytes_text(pass["read"]) << " read, "
         << bytes_text(pass["written"]) << " written";
    if (pass["wasted"] != 0) out_ << ", <b>" << bytes_text(pass["wasted"]) << " wasted</b>";
    out_ << "</small>";
    add_bar("bar", {"read", "written"});
    if (pass["wasted"] != 0) add_bar("bar thin", {"wasted"});
    out_
        << "</summary><div class=wide tabindex=0><table><thead><tr><th>Attachment<th>Format<th>Samples<th>Load<th>Store"
           "<th>Read<th>Written<th>Wasted<tbody>";
    for (const Json& attachment : pass["attachments"]) {
      out_ << "<tr>";
      for (const char* key : {"name", "format", "samples", "load", "store"})
        out_ << "<td>" << shown(attachment.value(key, Json{}));
      for (const char* key : {"read", "written", "wasted"}) out_ << "<td>" << bytes_text(attachment[key]);
    }
    out_ << "</table></div></details>\n";
  }

  void add_findings(const Json& findings, const Settings& settings) {
    out_ << "<h2>Findings</h2>" << (findings.empty() ? "<p>There are none.</p>" : "");
    for (const bool failing : {true, false}) {
      for (const Json& each : findings) {
        if (settings.fails_on(each["kind"]) != failing) continue;
        out_ << "<div class='finding" << (failing ? " fails" : "") << "'><span class=kind>" << shown(each["kind"])
             << (failing ? ", fails the run" : "") << "</span> The program " << shown(each["text"]) << " ("
             << each["count"] << (each["count"] == 1 ? " time)." : " times).");
        if (each.contains("cure")) out_ << "<p>" << tools::markup_text(cure_text(each)) << "</p>";
        out_ << "</div>\n";
      }
    }
  }

  std::ostringstream out_;
};

}  // namespace phone
