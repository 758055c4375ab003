// Counts calls, and knows which of them is to fail.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "calls.hpp"
#include "marks.hpp"

namespace phone {

class Faults {
 public:
  /// In place of a result: the process dies in the call.
  static constexpr VkResult crash = VK_RESULT_MAX_ENUM;

  /// The `nth` use from now fails, counting from 1, and so do those after it until `times` have.
  void add(std::size_t call, std::uint64_t nth, VkResult result, std::uint64_t times) {
    planned_.push_back({call, uses_[call] + nth, uses_[call] + nth + times - 1, result});
  }
  void add(const marks::PlannedLoss& loss) { losses_.push_back(loss); }
  [[nodiscard]] const std::vector<marks::PlannedLoss>& planned_losses() const { return losses_; }
  /// The first loss that was planned for this label has struck.
  void strike(const std::string& label) {
    const auto found = std::ranges::find(losses_, label, &marks::PlannedLoss::label);
    if (found != losses_.end()) losses_.erase(found);
  }
  void clear() {
    losses_.clear();
    planned_.clear();
    missed_.clear();
  }

  /// The calls and labels whose planned fault has not struck once.
  [[nodiscard]] std::vector<std::string> not_fired() const {
    std::vector<std::string> names{missed_.begin(), missed_.end()};
    for (const Planned& fault : planned_) {
      if (!fault.has_fired) names.emplace_back(calls[fault.call].name);
    }
    for (const marks::PlannedLoss& loss : losses_) names.push_back("the label \"" + loss.label + '"');
    return names;
  }

  /// Counts a use, and gives its fate: `VK_SUCCESS` to go ahead. A wait with no timeout cannot time out.
  [[nodiscard]] VkResult use(std::size_t call, bool may_time_out) {
    const std::uint64_t number = ++uses_[call];
    VkResult result = VK_SUCCESS;
    for (Planned& fault : planned_) {
      if (fault.call != call || number < fault.first) continue;
      if (fault.result != VK_TIMEOUT || may_time_out) {
        result = fault.result;
        fault.has_fired = true;
      }
      if (number >= fault.last && !fault.has_fired) missed_.push_back(calls[call].name);
    }
    std::erase_if(planned_, [&](const Planned& fault) { return fault.call == call && number >= fault.last; });
    return result;
  }
  [[nodiscard]] std::uint64_t uses(std::size_t call) const { return uses_[call]; }

 private:
  struct Planned {
    std::size_t call;
    std::uint64_t first;
    std::uint64_t last;
    VkResult result;
    bool has_fired = false;
  };
  std::vector<Planned> planned_;
  std::vector<marks::PlannedLoss> losses_;
  std::vector<std::string_view> missed_;
  std::array<std::uint64_t, calls.size()> uses_{};
};

}  // namespace phone
