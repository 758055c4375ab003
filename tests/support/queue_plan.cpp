#include <doctest/doctest.h>

#include <array>
#include <vkeel/support/detail/queue_planner.hpp>
#include <vkeel/support/detail/refusing.hpp>
#include <vkeel/support/queue_plan.hpp>

namespace queue_plan_tests {
namespace {

using vkeel::QueueNeed;
using Families = std::vector<vkeel::detail::FamilyFacts>;
using Names = std::vector<std::string>;
using Roles = std::array<std::uint32_t, 4>;  // Graphics, present, compute, transfer.

constexpr VkQueueFlags compute = VK_QUEUE_COMPUTE_BIT;
constexpr VkQueueFlags transfer = VK_QUEUE_TRANSFER_BIT;
constexpr VkQueueFlags universal = VK_QUEUE_GRAPHICS_BIT | compute;
constexpr VkQueueFlags video = 0x20;
constexpr std::uint32_t none = VK_QUEUE_FAMILY_IGNORED;

Roles roles(const Families& families, bool present = true) {
  std::vector<vkeel::Reason> lacks;
  const auto plan = plan_queues(families, {}, present, lacks);
  return {plan.graphics, plan.present, plan.compute, plan.transfer};
}

Names lacks(const Families& families, const vkeel::QueueNeeds& needs) {
  std::vector<vkeel::Reason> found;
  plan_queues(families, needs, false, found);
  return vkeel::detail::words_of(found);
}

TEST_CASE("each queue role gets the most specialised family there is") {
  CHECK(roles({{universal, true}}) == Roles{0, 0, 0, 0});
  CHECK(roles({{universal, true}, {compute, true}}) == Roles{0, 0, 1, 1});
  CHECK(roles({{universal, true}, {transfer | video}, {compute}, {transfer}}) == Roles{0, 0, 2, 3});
  CHECK(roles({{compute}}, false) == Roles{none, none, 0, 0});
}

TEST_CASE("graphics and presentation share a family where one can do both") {
  CHECK(roles({{universal}, {transfer, true}, {universal, true}}) == Roles{2, 2, 2, 1});
  CHECK(roles({{universal}, {universal, true}}) == Roles{1, 1, 1, 1});
  CHECK(roles({{universal}, {0, true}}) == Roles{0, 1, 0, 0});
}

TEST_CASE("a queue that must be separate or dedicated is reported when it is not") {
  const vkeel::QueueNeeds separate{.compute = QueueNeed::separate, .transfer = QueueNeed::separate};
  CHECK(lacks({{universal}}, separate) ==
        Names{"a compute queue apart from graphics", "a transfer queue apart from graphics"});
  CHECK(lacks({{universal}, {compute}}, separate).empty());
  CHECK(lacks({{universal}, {compute}}, {.transfer = QueueNeed::dedicated}) == Names{"a dedicated transfer queue"});
  CHECK(lacks({{universal}, {transfer}}, {.transfer = QueueNeed::dedicated}).empty());
  CHECK(lacks({{compute}}, {}) == Names{"a graphics queue"});
  CHECK(lacks({{transfer}}, {.graphics = false}) == Names{"a compute queue"});
}

}  // namespace
}  // namespace queue_plan_tests
