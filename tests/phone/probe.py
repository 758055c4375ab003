#!/usr/bin/env python3
"""Holds the phone to what AOSP's own swapchain code answered, as recorded in the outside data's android/."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, Case  # noqa: E402

DATA = Path(os.environ.get("VKEEL_DATA_DIR") or "/no/data") / "android"

FORMATS_27 = "formats: 5: 37/0 43/0 4/0 37/1 43/1"
FORMATS_34 = "formats: 16: 37/0 43/0 37/13 43/13 37/5 37/1 43/1 4/0 4/13 97/0 97/13 97/2 97/14 64/0 64/13 64/1"
# For each level with no recording, from its source: for lines that match a pattern, the recorded level that answers
# alike or else the line itself. The first pattern that matches counts, and None leaves the line to tests/phone/*.cpp.
BETWEEN = {
    25: {"": 24},
    27: {"formats": FORMATS_27, "": 26},
    28: {"formats": FORMATS_27, r"U=. mode 1": None, r"rotate 90: acquire|  and its frame|refresh after": 26, "": 29},
    31: {r"U=. mode \d": None, r"dead: present|an untimed frame": 33, "": 30},
    34: {"formats": FORMATS_34, r"U=|caps2|.* images \d": None, "": 35},
    36: {"": 35},
}
BETWEEN[32] = BETWEEN[31]


def comparable(text):
    """Leaves out what the recording's stand-in compositor chose for itself."""
    lines = []
    for line in text.splitlines():
        if line.startswith("formats:"):
            line = " ".join(line.split()[:2] + sorted(line.split()[2:]))
        if not line.startswith(("fifo: acquire", "mailbox:", "flip:")):
            lines.append(re.sub(r" earliest \S+ margin [^]]+", "", line))
    return lines


@unittest.skipUnless(DATA.is_dir(), "no outside data")
class Probe(Case):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.probe = Path(folder.name) / "probe"
        compiler = os.environ.get("CXX", "c++")
        subprocess.run([compiler, "-std=c++20", "-w", DATA / "probe.cpp", "-ldl", "-o", cls.probe], check=True)

    def answers(self, level):
        phone = [BIN / "vkeel-phone", "--quiet", "--size", "64x128", "--api-level", level]
        return comparable(self.run_program(*phone, "--", self.probe).stdout)

    def test_each_recorded_level_answers_as_it_was_recorded(self):
        recordings = sorted(DATA.glob("*.txt"))
        self.assertGreaterEqual(len(recordings), 6)
        for recording in recordings:
            with self.subTest(recording.stem):
                self.assertEqual(self.answers(recording.stem), comparable(recording.read_text()))

    def test_each_level_in_between_answers_as_its_neighbours_do_where_their_source_is_the_same(self):
        def expected(rules, label, occurrence):
            source = next(source for pattern, source in rules.items() if re.match(pattern, label))
            if not isinstance(source, int):
                return source and comparable(source)[0]
            recorded = comparable((DATA / f"{source}.txt").read_text())
            return [line for line in recorded if line.split(":")[0] == label.split(":")[0]][occurrence]

        for level, rules in BETWEEN.items():
            with self.subTest(level):
                answers, seen = self.answers(level), Counter()
                self.assertGreater(len(answers), 40)
                for line in answers:
                    topic = line.split(":")[0]
                    self.assertIn(expected(rules, line, seen[topic]), (None, line))
                    seen[topic] += 1


if __name__ == "__main__":
    unittest.main(verbosity=2)
