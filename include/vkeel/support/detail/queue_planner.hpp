// Chooses a queue family for each role.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "../../core/detail/logging.hpp"
#include "../queue_plan.hpp"

namespace vkeel::detail {

struct FamilyFacts {
  VkQueueFlags flags = 0;
  bool presents = false;

  [[nodiscard]] bool graphics() const { return (flags & VK_QUEUE_GRAPHICS_BIT) != 0; }
  [[nodiscard]] bool compute() const { return (flags & VK_QUEUE_COMPUTE_BIT) != 0; }
  /// Graphics and compute families need not report that they can transfer.
  [[nodiscard]] bool transfer() const { return graphics() || compute() || (flags & VK_QUEUE_TRANSFER_BIT) != 0; }
  /// Video and the like.
  [[nodiscard]] bool special() const { return flags > 0x1FU; }
};

/// The first family with the highest score above 0.
inline std::uint32_t best_family(const std::vector<FamilyFacts>& families, int (*score)(const FamilyFacts&)) {
  std::uint32_t best = VK_QUEUE_FAMILY_IGNORED;
  int best_score = 0;
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    if (score(families[i]) <= best_score) continue;
    best = i;
    best_score = score(families[i]);
  }
  return best;
}

inline int graphics_score(const FamilyFacts& family) {
  return family.graphics() ? 1 + 2 * int{family.presents} + int{family.compute()} : 0;
}
inline int compute_score(const FamilyFacts& family) { return family.compute() ? 2 - int{family.graphics()} : 0; }
inline int present_score(const FamilyFacts& family) { return int{family.presents}; }
inline int transfer_score(const FamilyFacts& family) {
  if (!family.transfer()) return 0;
  if (family.graphics()) return 1;
  if (family.special()) return 2;
  return family.compute() ? 3 : 4;
}

constexpr bool insists(QueueNeed need) { return need == QueueNeed::separate || need == QueueNeed::dedicated; }

/// In the order in which they get the queues of a family.
struct QueueRole {
  std::uint32_t family;
  float priority;
  bool wants_own;
};
inline std::array<QueueRole, 5> roles_of(const QueueFamilies& families, const QueueNeeds& needs) {
  const QueuePriorities& rank = needs.priorities;
  return {{{families.graphics, rank.graphics, false},
           {needs.second_graphics ? families.graphics : VK_QUEUE_FAMILY_IGNORED, rank.second_graphics, true},
           {families.transfer, rank.transfer, needs.transfer == QueueNeed::own},
           {families.compute, rank.compute, needs.compute == QueueNeed::own},
           {families.present, rank.graphics, false}}};
}

/// A role that the application has declined falls to the graphics queue.
inline void share_declined(const std::vector<FamilyFacts>& families, const QueueNeeds& needs, QueueFamilies& plan) {
  if (plan.graphics == VK_QUEUE_FAMILY_IGNORED) return;
  if (needs.transfer == QueueNeed::none) plan.transfer = plan.graphics;
  if (needs.compute == QueueNeed::none && families[plan.graphics].compute()) plan.compute = plan.graphics;
}

inline QueueFamilies plan_queues(const std::vector<FamilyFacts>& families, const QueueNeeds& needs, bool present,
                                 std::vector<Reason>& lacks) {
  constexpr std::uint32_t none = VK_QUEUE_FAMILY_IGNORED;
  QueueFamilies plan;
  plan.graphics = best_family(families, graphics_score);
  plan.compute = best_family(families, compute_score);
  plan.transfer = best_family(families, transfer_score);
  if (present) {
    const bool shared = plan.graphics != none && families[plan.graphics].presents;
    plan.present = shared ? plan.graphics : best_family(families, present_score);
  }

  const FamilyFacts everything{VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT};
  const FamilyFacts compute = plan.compute == none ? everything : families[plan.compute];
  const FamilyFacts transfer = plan.transfer == none ? everything : families[plan.transfer];
  // A role that gains nothing from another graphics family stays on the first, where it needs no ownership transfers.
  if (plan.transfer != none && transfer.graphics()) plan.transfer = plan.graphics;
  if (plan.compute != none && compute.graphics() && families[plan.graphics].compute()) plan.compute = plan.graphics;

  share_declined(families, needs, plan);

  const auto lack = [&](const char* role, const char* need, const char* words) {
    note(lacks, {"queue", role, need}, {words});
  };
  if (needs.graphics && plan.graphics == none) lack("graphics", "any", "a graphics queue");
  if (!needs.graphics && plan.compute == none) lack("compute", "any", "a compute queue");
  if (present && plan.present == none) lack("present", "any", "a queue that can present to the window");
  if (insists(needs.compute) && compute.graphics()) lack("compute", "separate", "a compute queue apart from graphics");
  if (needs.transfer == QueueNeed::separate && transfer.graphics()) {
    lack("transfer", "separate", "a transfer queue apart from graphics");
  }
  if (needs.transfer == QueueNeed::dedicated && (transfer.graphics() || transfer.compute())) {
    lack("transfer", "dedicated", "a dedicated transfer queue");
  }
  return plan;
}

}  // namespace vkeel::detail
