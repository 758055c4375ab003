#include "ledger.hpp"

#include <bit>
#include <nlohmann/json.hpp>

namespace phone::tiler {
namespace {

constexpr std::size_t most_questions = 20'000;
constexpr std::size_t most_findings = 200;

std::string worded(const std::string& text, const Name& attachment, const Name& pass) {
  std::string out;
  std::size_t done = 0;
  for (std::size_t open = text.find('{'); open != std::string::npos; open = text.find('{', done)) {
    const bool is_pass = text[open + 1] == 'p';
    const Name& name = is_pass ? pass : attachment;
    out.append(text, done, open - done);
    if (name.is_programs) {
      out += '"' + name.text + '"';
    } else {
      out += (is_pass || name.text.find_first_of("0123456789") != std::string::npos ? "" : "the ") + name.text;
    }
    done = text.find('}', open) + 1;
  }
  return out.append(text, done);
}

nlohmann::ordered_json described(const Step& step, const std::map<Place, std::uint64_t>& marks) {
  auto attachments = nlohmann::ordered_json::array();
  std::uint64_t read = 0;
  std::uint64_t written = 0;
  std::uint64_t all_wasted = 0;
  for (const Step::Row& row : step.rows) {
    const auto mark = marks.find({step.key, row.role});
    const std::uint64_t wasted = mark == marks.end() ? 0 : std::min(mark->second, row.read + row.written);
    attachments.push_back({{"name", row.name.text},
                           {"format", name_of(row.format)},
                           {"samples", row.samples},
                           {"load", row.load},
                           {"store", row.store},
                           {"read", row.read},
                           {"written", row.written},
                           {"wasted", wasted}});
    read += row.read;
    written += row.written;
    all_wasted += wasted;
  }
  return {{"name", step.name.text},
          {"kind", step.kind},
          {"width", step.area.extent.width},
          {"height", step.area.extent.height},
          {"read", read},
          {"written", written},
          {"wasted", all_wasted},
          {"attachments", attachments}};
}

}  // namespace

void Ledger::judge(const Step& step, std::optional<std::size_t> row, std::string_view question,
                   std::optional<Waste> waste, const Name& subject) {
  const std::scoped_lock guard{mutex_};
  const std::pair key{row ? step.place(*row) : Place{step.key, {}}, question};
  if (questions_.size() >= most_questions && !questions_.contains(key)) return;
  Question& asked = questions_[key];
  ++asked.times;
  if (!waste) return;
  Finding& finding = asked.findings[waste->id];
  if (++finding.times == 1) {
    finding.pass = step.name;
    finding.attachment = row ? step.rows[*row].name : subject;
  } else if (finding.last_frame == step.frame) {
    // Another layer of the same attachment.
    finding.waste.bytes += waste->bytes;
    if (finding.waste.marks.size() < most_questions)
      finding.waste.marks.insert(finding.waste.marks.end(), waste->marks.begin(), waste->marks.end());
    return;
  }
  ++finding.frames;
  finding.last_frame = step.frame;
  finding.waste = std::move(*waste);
}

bool Ledger::add_frame(std::vector<Step> steps, std::uint64_t read, std::uint64_t written) {
  const std::scoped_lock guard{mutex_};
  last_frame_ = std::move(steps);
  read_ += read;
  written_ += written;
  return std::has_single_bit(++frames_);
}

std::vector<const Ledger::Finding*> Ledger::standing() const {
  std::vector<const Finding*> found;
  for (const auto& [key, question] : questions_) {
    for (const auto& [id, each] : question.findings) {
      if (2 * each.times > question.times && !(each.waste.excuse && *each.waste.excuse)) found.push_back(&each);
    }
  }
  std::ranges::sort(found, std::greater{}, [](const Finding* each) { return each->waste.bytes * each->frames; });
  found.resize(std::min(found.size(), most_findings));
  return found;
}

void Ledger::add_to(nlohmann::ordered_json& report) const {
  const std::scoped_lock guard{mutex_};
  std::map<Place, std::uint64_t> marks;
  for (const Finding* each : standing()) {
    for (const auto& [place, bytes] : each->waste.marks) marks[place] += bytes;
    report["findings"].push_back({{"kind", "waste"},
                                  {"count", each->frames},
                                  {"text", worded(each->waste.text, each->attachment, each->pass)},
                                  {"waste", each->waste.id},
                                  {"pass", each->pass.text},
                                  {"attachment", each->attachment.text},
                                  {"bytes", each->waste.bytes},
                                  {"cure", each->waste.cure}});
  }
  auto passes = nlohmann::ordered_json::array();
  for (const Step& step : last_frame_) passes.push_back(described(step, marks));
  const auto mean = [&](std::uint64_t total) { return frames_ == 0 ? 0 : (total + frames_ / 2) / frames_; };
  report["traffic"] = {
      {"read_per_frame", mean(read_)}, {"written_per_frame", mean(written_)}, {"frames", frames_}, {"passes", passes}};
}

}  // namespace phone::tiler
