#!/usr/bin/env python3
"""Tests the phone with the reports of real ones."""

import os
import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, PHONE, OnPhone  # noqa: E402

DATA = os.environ.get("VKEEL_DATA_DIR")
UPRIGHT, VERDICT = BIN / "upright", BIN / "phone-verdict"
ANDROID_13 = Path(PHONE).with_name("made-up-database-report.json")


class Level(OnPhone):
    def test_the_api_level_is_the_reports_unless_one_is_given(self):
        for options, level in ([ANDROID_13], 33), ([ANDROID_13, "--api-level", "29"], 29), ([PHONE], 35):
            self.assertEqual(self.on_phone("--device", *options, "--", VERDICT).report["api_level"], level)

    def test_a_check_up_is_at_the_reports_level_unless_others_are_given(self):
        for options, levels in ([], {"33"}), (["--levels", "29,35"], {"29", "35"}):
            self.run_program(self.launcher, "--check-up", "--junit", "a.xml", "--device", ANDROID_13, *options,
                             "--", VERDICT, status=3)
            self.assertEqual(set(re.findall(r'name="any at API level (\d+)', (self.folder / "a.xml").read_text())),
                             levels)


@unittest.skipUnless(DATA, "it needs the outside data")
class RealPhones(OnPhone):
    def test_a_context_on_each_phone_gets_the_verdict_that_its_report_gets(self):
        reports = [*Path(DATA).glob("devices/*-android*.json"), *Path(DATA).glob("database/*.json")]
        self.assertGreaterEqual(len(reports), 30)
        seen = set()
        for report in reports:
            said = self.on_phone("--device", report, "--", VERDICT).stdout
            for preset in "recommended", "broad", "legacy":
                with self.subTest(report=report.name, preset=preset):
                    told = self.run_program(BIN / "vkeel-info", "verdict", "--preset", preset, report).stdout
                    self.assertRegex(said, f"(?m)^{preset} {told.split()[0]}", told)
                    seen.add((preset, told.split()[0]))
        self.assertEqual(len(seen), 6)

    def test_a_correct_program_has_no_finding_on_each_makers_gpu(self):
        for name in "1438", "36593", "38086", "38420", "38859":
            with self.subTest(name):
                done = self.on_phone("--strict", "--validate", "--device", Path(DATA, "database", f"{name}.json"),
                                     "--", UPRIGHT)
                self.assertEqual(done.report["frames"], 40)


if __name__ == "__main__":
    unittest.main()
