#!/usr/bin/env python3
"""Opens the files that each release stored. See docs/building.md."""

import gzip
import json
import re
import shutil
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, Case  # noqa: E402


def leaves(value, path=""):
    """Each value in a JSON document that holds no other, by its path."""
    if not isinstance(value, dict):
        return {path: value}
    return {inner: leaf for key, each in value.items() for inner, leaf in leaves(each, f"{path}/{key}").items()}


def numbered(value):
    """Makes an object of each list, so that `leaves` looks inside it."""
    if isinstance(value, list):
        value = {"length": len(value), **dict(enumerate(value))}
    return {key: numbered(each) for key, each in value.items()} if isinstance(value, dict) else value


class FirstRelease(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(Path(__file__).with_name("0.1.0"), self.folder, dirs_exist_ok=True)
        self.report = gzip.decompress((self.folder / "device-report.json.gz").read_bytes())
        (self.folder / "device-report.json").write_bytes(self.report)

    def test_its_cache_marker_device_report_and_embedded_profiles_open_whole(self):
        *lines, report = self.run_program(BIN / "released-0.1.0").stdout.split("\n", 4)
        self.assertEqual(lines, ["pipelines: sky, water and fog", "strikes: 1", "VP_SAMPLE_low unmet: 0",
                                 "VP_SAMPLE_high unmet: 0"])
        stored, written = leaves(json.loads(self.report)), leaves(json.loads(report))
        self.assertGreater(len(stored), 1000)
        self.assertEqual({path: written.get(path) for path in stored}, stored)

    def test_what_reads_its_phone_report_reads_a_new_one(self):
        self.run_program(BIN / "vkeel-phone", "--size", "96x160", "--json", "new.json", "--script",
                         "fail vkQueuePresentKHR 7 VK_ERROR_OUT_OF_DATE_KHR; 12: quit", "--", BIN / "upright")
        old, new = (json.loads((self.folder / name).read_text()) for name in ("phone-report.json", "new.json"))
        self.assertEqual(new["format"], old["format"])
        for then, now in (old, new), (old["findings"][0], new["findings"][0]):
            self.assertEqual({key: type(now.get(key)) for key in then}, {key: type(then[key]) for key in then})

    def test_its_rule_file_gives_the_same_rules(self):
        new = self.run_program(BIN / "vkeel-info", "embed", "rules.json").stdout
        old, new = (re.findall(r"\.\w+ = .*", text) for text in ((self.folder / "embedded-rules.hpp").read_text(), new))
        self.assertGreater(len(old), 20)
        self.assertEqual(new, old)

    def test_what_reads_its_list_of_phones_finds_the_same_in_a_new_one(self):
        new = self.run_program(BIN / "vkeel-info", "phones", "reports", "--rules", "rules.json", "--weights",
                               "installs.csv", "--preset", "legacy", "--compare", "recommended", "--json").stdout
        old, new = (leaves(numbered(json.loads(text))) for text in ((self.folder / "phones.json").read_text(), new))
        self.assertGreater(len(old), 100)
        self.assertEqual({path: new.get(path, "missing") for path in old}, old)

    def test_its_manifest_of_traces_runs(self):
        (self.folder / "steady.csv").write_text("cpu_ms,gpu_ms\n" + "5,6\n" * 600)
        self.assertIn("steady,vkeel,60.000,", self.run_program(BIN / "vkeel-pace", "manifest.json").stdout)

    def test_its_saved_script_replays_to_the_same_end(self):
        self.run_program(BIN / "vkeel-phone", "--script", "monkey.txt", "--json", "new.json", "--",
                         BIN / "with-raii", 1000)
        old, new = (json.loads((self.folder / name).read_text()) for name in ("monkey-report.json", "new.json"))
        for key in "frames", "surfaces", "faults", "last_step", "steps_not_reached", "script_errors", "ended":
            self.assertEqual(new[key], old[key], key)


if __name__ == "__main__":
    unittest.main()
