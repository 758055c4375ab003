// Counts calls, and knows which of them is to fail.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "calls.hpp"

namespace phone {

class Faults {
 public:
  /// The `nth` use from now fails, counting from 1, and so do those after it until `times` have.
  void add(std::size_t call, std::uint64_t nth, VkResult result, std::uint64_t times) {
    planned_.push_back({call, uses_[call] + nth, uses_[call] + nth + times - 1, result});
  }
  void clear() { planned_.clear(); }

  /// Counts a use, and gives its fate: `VK_SUCCESS` to go ahead.
  [[nodiscard]] VkResult use(std::size_t call) {
    const std::uint64_t number = ++uses_[call];
    VkResult result = VK_SUCCESS;
    std::erase_if(planned_, [&](const Planned& fault) {
      if (fault.call != call || number < fault.first) return false;
      result = fault.result;
      return number >= fault.last;
    });
    return result;
  }
  [[nodiscard]] std::uint64_t uses(std::size_t call) const { return uses_[call]; }

 private:
  struct Planned {
    std::size_t call;
    std::uint64_t first;
    std::uint64_t last;
    VkResult result;
  };
  std::vector<Planned> planned_;
  std::array<std::uint64_t, calls.size()> uses_{};
};

}  // namespace phone
