#!/usr/bin/env python3
"""Runs the frozen programs of each release, and opens the files that it stored. See docs/building.md."""

import gzip
import json
import os
import shutil
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, ROOT, Case  # noqa: E402


def leaves(value, path=""):
    """Each value in a JSON document that holds no other, by its path."""
    if not isinstance(value, dict):
        return {path: value}
    return {inner: leaf for key, each in value.items() for inner, leaf in leaves(each, f"{path}/{key}").items()}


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

    def test_its_commands_run(self):
        path = os.pathsep.join([str(BIN), str(ROOT / "tools/shader"), os.environ["PATH"]])
        self.run_program("env", f"PATH={path}", f"SOURCE={ROOT}", "./commands.sh")


if __name__ == "__main__":
    unittest.main()
