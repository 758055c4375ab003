#!/usr/bin/env python3
"""Tests vkeel-info as a user runs it. CXX names the compiler for the header that `embed` writes."""

import json
import os
import re
import shlex
import shutil
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, PHONE, ROOT, TIERS, Case  # noqa: E402

INFO = BIN / "vkeel-info"


class Info(Case):
    def info(self, *arguments, status=0):
        return self.run_program(INFO, *arguments, status=status)

    def json_of(self, *arguments):
        return json.loads(self.info(*arguments, "--json").stdout)

    def changed(self, name, old, new, source=PHONE):
        text = Path(source).read_text()
        self.assertIn(old, text)
        (self.folder / name).write_text(text.replace(old, new))
        return name

    def test_check_gives_each_profile_of_a_file_by_the_reports_file_name(self):
        unmet = ["one-of:astc|bc", "property:VkPhysicalDeviceSubgroupProperties.supportedOperations"]
        self.assertEqual(self.json_of("check", "--profile", TIERS, PHONE), {"made-up-phone.json": {
            "VP_SAMPLE_high": {"verdict": "fail", "unmet": unmet, "unknown": []},
            "VP_SAMPLE_low": {"verdict": "pass", "unmet": [], "unknown": []}}})
        self.assertEqual(len(self.json_of("check", PHONE)["made-up-phone.json"]), 13)
        self.assertIn("without VK_SUBGROUP_FEATURE_BALLOT_BIT", self.info("check", "--profile", TIERS, PHONE).stdout)

    def test_two_reports_of_one_name_are_both_kept(self):
        shutil.copy(PHONE, self.folder)
        self.assertEqual(list(self.json_of("check", PHONE, "made-up-phone.json")), [PHONE, "made-up-phone.json"])

    def test_a_live_check_equals_that_of_the_saved_report_and_of_vulkaninfos(self):
        self.info("report", "-o", "own.json")
        live = next(iter(self.json_of("check").values()))
        self.assertEqual(self.json_of("check", "own.json")["own.json"], live)
        self.assertEqual({each["verdict"] for each in live.values()} - {"pass", "fail"}, set())

        # vulkaninfo reads the driver through the real structs, and records no instance extension.
        self.run_program("vulkaninfo", "--json=0", "--output", "theirs.json")
        theirs = json.loads((self.folder / "theirs.json").read_text())["capabilities"]["device"]["properties"]
        ours = json.loads((self.folder / "own.json").read_text())["capabilities"]["device"]["properties"]
        whole_numbers = [(struct, name, value) for struct, members in theirs.items() if struct in ours
                         for name, value in {**members, **members.get("limits", {})}.items() if type(value) is int]
        self.assertGreater(len(whole_numbers), 100)
        for struct, name, value in whole_numbers:
            self.assertEqual({**ours[struct], **ours[struct].get("limits", {})}[name], value, name)
        for profile, result in self.json_of("check", "theirs.json")["theirs.json"].items():
            self.assertLessEqual(set(result["unmet"]), set(live[profile]["unmet"]))

    def test_the_verdicts_first_word_is_the_api_and_reasons_follow(self):
        self.assertRegex(self.info("verdict", "--api-level", "28", PHONE).stdout, r"^gles\n +reason: .*API level 29")
        self.assertRegex(self.info("verdict", "--api-level", "30", PHONE).stdout, r"^gles\n.*profile_2022")
        legacy = ["verdict", "--api-level", "30", "--preset", "legacy"]
        self.assertEqual(self.json_of(*legacy, "--profile", TIERS, PHONE),
                         {"api": "vulkan", "reasons": [], "caveats": [], "tier": "VP_SAMPLE_low",
                          "refusal": None, "doubts": [], "warnings": []})
        self.assertEqual(self.json_of(*legacy, "--property", "ro.hardware=ranchu", PHONE)["api"], "gles")
        self.assertRegex(self.info("verdict").stdout, r"^vulkan\n.*no --api-level")

    def test_coverage_counts_shares_and_goes_on_after_a_bad_file(self):
        (self.folder / "more").mkdir()
        shutil.copy(PHONE, self.folder / "more" / "A.JSON")
        self.changed("b.json", "16384", "2048")
        self.changed("c.json", '"independentBlend": true,', "")
        (self.folder / "broken.json").write_text("{")
        (self.folder / "notes.txt").write_text("{")
        os.mkfifo(self.folder / "pipe.json")
        done = self.info("coverage", "--json", "--profile", TIERS, ".")
        self.assertEqual(sorted(re.findall(r"(\w+)\.json: ", done.stderr)), ["broken", "pipe"])
        found = json.loads(done.stdout)
        self.assertEqual((found["reports"], found["unreadable"]), (3, 2))
        limit = "property:VkPhysicalDeviceProperties.limits.maxImageDimension2D"
        self.assertEqual(found["profiles"]["VP_SAMPLE_low"], {
            "pass": 1, "unknown": 1, "fail": 1, "excluded_by": [{"item": limit, "reports": 1, "alone": 1}]})
        self.assertEqual([each["reports"] for each in found["profiles"]["VP_SAMPLE_high"]["excluded_by"]], [3, 3, 1])
        self.assertIn("pass 1 (33.3%)", self.info("coverage", "--profile", TIERS, ".").stdout)

    def test_an_embedded_profile_compiles_and_holds_what_the_file_does(self):
        odd = self.changed("odd.json", '"VP_SAMPLE_high": {', r'"a \"b\" */ \\\n": {', TIERS)
        self.changed(odd, '["VP_SAMPLE_low"]', '["VP_SAMPLE_low", "VP_ANDROID_baseline_2021"]', self.folder / odd)
        self.info("embed", odd, "--namespace", "game::tiers", "-o", "tiers.hpp")
        (self.folder / "main.cpp").write_text(r"""#include "tiers.hpp"
            constexpr auto& high = game::tiers::vp_a_b_0;
            constexpr auto& low = game::tiers::vp_sample_low;
            static_assert(high.name == "a \"b\" */ \\\n" && high.one_of[0].options[1].name == "bc");
            static_assert(high.parents[0] == &vkeel::profiles::android_baseline_2021 && high.parents[1] == &low);
            static_assert(high.api_version == vkeel::Version{1, 1} && low.items.size() == 7);
            constexpr bool has(const vkeel::ProfileItem& wanted) {
              for (const auto& item : low.items)
                if (item.place.key() == wanted.place.key() && item.value == wanted.value) return true;
              return false;
            }
            static_assert(has(vkeel::need::property("pointSizeRange", 1, 63.5)));
            static_assert(has(vkeel::need::property("minTexelOffset", -8)));
            static_assert(has(vkeel::need::format("VK_FORMAT_R8G8B8A8_UNORM", {.optimal = 1})));
            static_assert(has(vkeel::need::queue_family({.flags = VK_QUEUE_GRAPHICS_BIT})));
            """)
        self.compile(status=0)

    def test_a_profile_with_newer_names_is_judged_and_embedded(self):
        (self.folder / "newer.json").write_text(json.dumps({
            "capabilities": {"base": {"extensions": {"VK_KHR_swapchain": 1}},
                             "later": {"extensions": {"VK_KHR_later": 1},
                                       "features": {"VkPhysicalDeviceLaterFeaturesKHR": {"later": True}}}},
            "profiles": {"VP_low": {"api-version": "1.1", "capabilities": ["base"]},
                         "VP_high": {"api-version": "1.1", "capabilities": ["base", "later"]}}}))
        self.assertEqual(self.json_of("check", "--profile", "newer.json", PHONE)["made-up-phone.json"], {
            "VP_low": {"verdict": "pass", "unmet": [], "unknown": []},
            "VP_high": {"verdict": "fail", "unmet": ["extension:VK_KHR_later"],
                        "unknown": ["feature:VkPhysicalDeviceLaterFeaturesKHR.later"]}})
        self.info("embed", "newer.json", "-o", "newer.hpp")
        (self.folder / "main.cpp").write_text(
            '#include "newer.hpp"\nstatic_assert(profiles::vp_high.items.size() == 3);')
        self.compile(status=0)

    def test_a_bug_report_does_not_replace_its_profile(self):
        shutil.copy(TIERS, self.folder)
        (self.folder / "link").symlink_to("tiers.json")
        self.assertIn("both input and output",
                      self.info("bug-report", "--profile", "tiers.json", "-o", "link", status=2).stderr)
        self.assertEqual((self.folder / "tiers.json").read_text(), Path(TIERS).read_text())

    def test_a_misspelt_name_in_cpp_does_not_compile(self):
        (self.folder / "main.cpp").write_text(
            '#include <vkeel/support/need.hpp>\nconstexpr auto item = vkeel::need::feature("samplerAnisotropi");')
        self.assertIn("vulkan_has_no_such_name", self.compile(status=1).stderr)

    def compile(self, status):
        return self.run_program(*shlex.split(os.environ.get("CXX", "c++")), "-std=c++20", "-Wall", "-Werror",
                                "-fsyntax-only", f"-I{ROOT / 'include'}", "main.cpp", status=status)

    def test_bad_input_exits_with_2_prints_no_result_and_spares_the_output_file(self):
        misspelt = self.changed("misspelt.json", "independentBlend", "independantBlend", TIERS)
        (self.folder / "kept.hpp").write_text("kept")
        for arguments, part in [
            (["check", "--json", PHONE, "missing.json"], "missing.json: No such file"),
            (["check", "--profile", "VP_ANDROID_2022", PHONE], "VP_ANDROID_vulkan_profile_2022"),
            (["check", "--profile", PHONE, PHONE], "a device report and not a profile"),
            (["verdict", "--api-level", "30", TIERS], "a profile and not a device report"),
            (["verdict", "--api-level", "new", PHONE], "--api-level"),
            (["embed", misspelt, "-o", "kept.hpp"], "/capabilities/low/features/VkPhysicalDeviceFeatures/independant"),
            (["embed", misspelt, "-o", misspelt], "both input and output"),
            (["embed", TIERS, "--namespace", "a b"], "namespace"),
            (["report", "--gpu", "9"], "no GPU 9"),
            (["report", "-o", "no/such.json"], "no/such.json"),
        ]:
            done = self.info(*arguments, status=2)
            self.assertIn(part, done.stderr)
            self.assertEqual(done.stdout, "")
        self.assertEqual((self.folder / "kept.hpp").read_text(), "kept")

    def test_the_selftest_passes_under_validation_and_names_a_check_that_fails(self):
        done = self.info("selftest", "--validate")
        self.assertEqual(done.stdout.count(": pass"), 6)
        self.assertNotRegex(done.stderr, "VUID|SYNC")
        fault = ["--script", "fail vkResetFences 1 VK_ERROR_OUT_OF_DEVICE_MEMORY"]
        done = self.run_program(BIN / "vkeel-phone", "--quiet", *fault, "--", INFO, "selftest", status=1)
        self.assertRegex(done.stdout, r"fence: FAIL: vkResetFences.*\n  clear and read back: pass")

    def test_a_bug_report_names_the_phone_and_its_decoded_driver(self):
        properties = ["--property", "ro.product.model=Made-up 1", "--property", "ro.serialno=SECRET"]
        said = self.run_program(BIN / "vkeel-phone", "--device", PHONE, *properties, "--", INFO, "bug-report")
        for line in ("GPU: Adreno (TM) 612", "Driver version: 512.502.0", "Android API level: 35", "model: Made-up 1"):
            self.assertIn(line, said.stdout)
        self.assertEqual(said.stdout.count("Profile: "), 13)
        self.assertNotIn("SECRET", said.stdout)

    def test_a_devices_name_cannot_steer_the_terminal(self):
        shown = self.info(self.changed("evil.json", "Adreno (TM) 612", r"A\u001b[2J\nB")).stdout
        self.assertIn(r"A\u001b[2J\nB", shown)
        self.assertRegex(shown, r"driver version +512\.502\.0")

    def test_the_phone_takes_on_a_reports_identity_version_extensions_and_features(self):
        phone = [BIN / "vkeel-phone", "--quiet", "--device"]
        self.run_program(*phone, PHONE, "--", INFO, "report", "-o", "seen.json")
        seen, told = (next(iter(self.json_of("describe", file).values())) for file in ("seen.json", PHONE))
        for key in ("name", "type", "vulkan", "vendor_id", "device_id", "driver_version", "driver_name"):
            self.assertEqual(seen[key], told[key])
        self.assertEqual(seen["device_extensions"], told["device_extensions"])
        features = json.loads((self.folder / "seen.json").read_text())["capabilities"]["device"]["features"]
        present = [name for struct in features.values() for name in struct if struct[name]]
        self.assertEqual(present, ["independentBlend"])
        self.assertIn("a profile and not", self.run_program(*phone, TIERS, "--", "true", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
