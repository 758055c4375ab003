// Driver rules from a file.
#include <vkeel/extras/json_rules.hpp>
#include <vkeel/support/verdict.hpp>

#include "boot/fake_driver.hpp"
#include "harness/harness.hpp"

namespace rules_file_tests {
namespace {

using vkeel::Quirk;
using vkeel::RuleSet;

std::string file_with(const std::string& rules) { return R"({"format": 1, "rules": [)" + rules + "]}"; }

TEST_CASE("a rule tells two builds of one driver apart by driverInfo, and doubts a report that has none") {
  RuleSet read = test::must(RuleSet::parse(file_with(R"({"reason": "it hangs", "driver_info": "v1.r47p0*.32ea*"})")));
  const RuleSet moved = std::move(read);
  const auto judge = [&](const char* info) {
    return vkeel::judge_device({.identity = {.name = "Mali-G78", .api_version = {1, 1}, .driver_info = info}},
                               {.rules = moved.rules()}, {});
  };
  CHECK(judge("v1.r47p0-01eac0.32ea38").reasons ==
        std::vector<std::string>{"Mali-G78 lacks an accepted driver (it hangs)"});
  CHECK(judge("v1.r47p0-01eac0.99ff00").api == vkeel::GraphicsApi::vulkan);
  CHECK(judge("").api == vkeel::GraphicsApi::vulkan);
  CHECK(judge("").doubts.size() == 1);
}

TEST_CASE("a rule's quirks hold on the device that it matches, and the file's on all") {
  const RuleSet set =
      test::must(RuleSet::parse(R"({"format": 1, "quirks": {"absent": ["empty_submit_hangs"]}, "rules": [
      {"effect": "without", "name": "Fake*",
       "quirks": {"present": ["rebuild_destroys_images"], "absent": ["acquire_gives_bad_index"]}}]})"));
  test::FakeDriver driver;
  vkeel::ContextOptions options = driver.options();
  options.requirements.rules = set.rules();
  options.quirks = set.quirks();
  for (const bool matches : {true, false}) {
    driver.gpus[0].name = matches ? "Fake" : "Other";
    const vkeel::Quirks quirks = test::must(vkeel::Context::create(options)).gpu().quirks();
    CHECK(quirks.has(Quirk::rebuild_destroys_images) == matches);
    CHECK(quirks.has(Quirk::acquire_gives_bad_index) != matches);
    CHECK(!quirks.has(Quirk::empty_submit_hangs));
  }
}

TEST_CASE("a rule that could not do what it says is refused") {
  const auto without = [](const std::string& extras) {
    return R"({"effect": "without", "name": "*", "extras": ")" + extras + "\"}";
  };
  const std::pair<std::string, std::string> mistakes[] = {
      {R"({"name": "Mali-G[57*"})", "never closed"},
      {R"({"name": "Mali-G[5|7]*"})", "never closed"},
      {R"({"driver_info": "v1.r[]*"})", "is empty"},
      {R"({"name": "Mali-G[^]*"})", "is empty"},
      {R"({"name": "Mali-G[7-5]*"})", "backwards"},
      {R"({"name": "Mali-G[[:digit:]]*"})", "[0-9]"},
      {R"({"name": "Adreno\u00a0(TM) 540"})", "U+00A0"},
      {R"({"name": "Mali\u2011G78"})", "U+2011"},
      {R"({"property": "ro.product.model", "property_value": "Two\u200b"})", "U+200B"},
      {R"({"name": "Mali-G78\n"})", "U+000A"},
      {R"({"name": "Mali-G71 | Mali-G72"})", "a space"},
      {R"x({"name": "Mali-(G71|G72)"})x", "parentheses"},
      {R"({"name": "^Mali*"})", "regular expression"},
      {R"({"name": "Mali-G7.*"})", "regular expression"},
      {R"({"name": "Mali-G\\d*"})", "regular expression"},
      {R"({"name": "Mali-G{71,72}"})", "regular expression"},
      {R"({"property": "ro.product.*"})", "name of a system property"},
      {R"({"property": "ro.hardware "})", "name of a system property"},
      {R"({"vendor_id": 5143})", "0x5143"},
      {R"({"api_level_below": 13})", "not an Android version"},
      {R"({"driver_below": "0"})", "range is empty"},
      {without("VK_GOOGLE_dispaly_timing"), "VK_GOOGLE_dispaly_timing"},
      {without("VK_GOOGLE_display_time"), "VK_GOOGLE_display_time"},
      {without("VK_GOOGLE_DISPLAY_TIMING_EXTENSION_NAME"), "EXTENSION_NAME"},
      {without("VK_KHR_display_timing"), "VK_KHR_display_timing"},
      {without("timelineSemaphore|VK_KHR_presnt_*"), "VK_KHR_presnt_*"},
      {without("timelineSemaphores"), "timelineSemaphores"},
      {without("VK_KHR_present_id,VK_KHR_present_wait"), "VK_KHR_present_id,"},
      {without("VK_EXT_debug_utils"), "VK_EXT_debug_utils"},
      {R"({"effect": "without", "name": "*", "quirks": {}})", R"(needs "extras" or "quirks")"},
      {R"({"effect": "without", "name": "*",
           "quirks": {"present": ["empty_submit_hangs"], "absent": ["empty_submit_hangs"]}})",
       "both present and absent"}};
  for (const auto& [rule, part] : mistakes) {
    const auto result = RuleSet::parse(file_with(rule));
    const std::string message = result ? "accepted: " + rule : result.error().message();
    const bool names_it = result.failed() && message.find(part) != std::string::npos;
    CHECK_MESSAGE(names_it, message);
  }
}

TEST_CASE("a rule that is unusual but can match is accepted") {
  test::must(RuleSet::parse(file_with(R"x(
      {"name": "llvmpipe (LLVM 15.*|Adreno (TM) 6[0-4-]?|Intel® *|[[]a]|[ ]b[$]|", "driver_info": "v1.*"},
      {"property": "ro.vendor.qti-soc_id", "property_value": "|小米 8|Galaxy S2[0-4]+", "api_level_from": 1},
      {"effect": "without", "name": "*", "extras": "VK_KHR_present_*|synchronization2|VK_KHR_maintenance99|VK_EXT_from_later"})x")));
}

TEST_CASE("a bad file of rules names its mistake and its place") {
  std::string many = R"({"name": "a"})";
  for (std::size_t i = 0; i < vkeel::detail::most_rules; ++i) many += R"(, {"name": "a"})";
  const std::pair<std::string, std::string> mistakes[] = {
      {"[]", "expected an object"},
      {R"({"rules": []})", R"(has "format": 1)"},
      {R"({"format": 2, "new": 1})", "a later release"},
      {R"({"format": 1, "rule": []})", R"("rule" is not a part)"},
      {R"({"format": 1, "quirks": {"present": ["hangs"]}})", R"("hangs" is not a quirk)"},
      {R"({"format": 1, "quirks": {"on": []}})", R"(expected "present" or "absent")"},
      {file_with(R"({"name": "a"}, {"nmae": "b"})"), R"(at "/rules/1/nmae")"},
      {file_with(R"({"name": "a", "name": "b"})"), "given twice"},
      {file_with(R"({"reason": "all"})"), "no condition"},
      {file_with(R"({"name": ""})"), "1 to 1000 bytes"},
      {file_with(R"({"name": ")" + std::string(1001, '*') + "\"}"), "1 to 1000 bytes"},
      {file_with(R"({"name": "a", "effect": "ban"})"), "one of deny, allow, without"},
      {file_with(R"({"name": "a", "effect": "without"})"), R"(needs "extras" or "quirks")"},
      {file_with(R"({"name": "a", "extras": "VK_*"})"), "no other effect takes them"},
      {file_with(R"({"name": "a", "property_value": "b"})"), R"(needs a "property")"},
      {file_with(R"({"vendor_id": "Arm Ltd"})"), "a vendor such as"},
      {file_with(R"({"driver_below": 38.10})"), "in quotes"},
      {file_with(R"({"driver_below": "r38p1"})"), "in quotes"},
      {file_with(R"({"driver_from": "40", "driver_below": "38.1"})"), "range is empty"},
      {file_with(R"({"api_level_from": 30, "api_level_below": 30})"), "range is empty"},
      {file_with(many), "more than 1000"}};
  for (const auto& [json, part] : mistakes) {
    const auto result = RuleSet::parse(json, "a.json");
    const std::string expected = part;
    INFO(expected);
    REQUIRE(result.failed());
    const std::string message = result.error().message();
    CHECK_MESSAGE(message.find(part) != std::string::npos, message);
    CHECK(message.find("a.json") != std::string::npos);
  }
}

}  // namespace
}  // namespace rules_file_tests
