// The tiler's part of the report: the traffic of frames, and the waste. All devices of a process share it.
#pragma once

#include <compare>
#include <mutex>
#include <string_view>

#include "../model/tally.hpp"
#include "work.hpp"

namespace phone::tiler {

/// An attachment of a pass, the same from frame to frame whichever image stands in it.
struct Place {
  std::string pass;
  std::string role;
  bool operator<(const Place& other) const { return std::tie(pass, role) < std::tie(other.pass, other.role); }
};

struct Name {
  std::string text;
  bool is_programs = false;
};

/// A pass or a transfer that was submitted.
struct Step {
  struct Row {
    std::string role;
    Name name;
    VkFormat format = VK_FORMAT_UNDEFINED;
    std::uint32_t samples = 1;
    const char* load = "";
    const char* store = "";
    std::uint64_t read = 0;
    std::uint64_t written = 0;
  };
  Name name;
  std::string key;  ///< The same in each frame, and unique in one.
  std::string_view kind;
  VkRect2D area{};
  std::uint64_t frame = 0;
  std::uint64_t vertex_bytes = 0;
  std::uint64_t dependencies_before = 0;  ///< How many hidden ones came before it.
  bool is_depended_on = false;            ///< Later work needs it to have ended.
  std::vector<Row> rows;

  [[nodiscard]] Place place(std::size_t row) const { return {key, rows[row].role}; }
};

struct Waste {
  std::string_view id;
  /// Completes "The program". `{attachment}` and `{pass}` stand for their names.
  std::string text;
  std::string_view cure;
  std::uint64_t bytes = 0;
  std::vector<std::pair<Place, std::uint64_t>> marks{};  ///< Where the wasted bytes are.
  std::shared_ptr<const std::atomic<bool>> excuse{};
};

class Ledger : public ReportPart {
 public:
  /// Counts one answer to a question about an attachment of a step, or with no row about the step itself.
  /// Waste is reported only where it is the answer most of the time, so a first frame or a dropped one is none.
  void judge(const Step& step, std::optional<std::size_t> row, std::string_view question, std::optional<Waste> waste,
             const Name& subject = {});
  /// Says whether the report is worth writing again.
  bool add_frame(std::vector<Step> steps, std::uint64_t read, std::uint64_t written);
  void add_to(nlohmann::ordered_json& report) const override;

 private:
  struct Finding {
    Waste waste;
    Name pass;
    Name attachment;
    std::uint64_t times = 0;
    std::uint64_t frames = 0;
    std::uint64_t last_frame = 0;
  };
  struct Question {
    std::uint64_t times = 0;
    std::map<std::string_view, Finding> findings;
  };

  [[nodiscard]] std::vector<const Finding*> standing() const;

  mutable std::mutex mutex_;
  std::map<std::pair<Place, std::string_view>, Question> questions_;
  std::vector<Step> last_frame_;
  std::uint64_t frames_ = 0;
  std::uint64_t read_ = 0;
  std::uint64_t written_ = 0;
};

}  // namespace phone::tiler
