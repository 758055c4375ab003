#!/usr/bin/env python3
"""Builds and runs each released manual's examples and tutorial on today's library and tools. It needs an X server."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
import manuals  # noqa: E402
from programs import BIN, ROOT, Case  # noqa: E402

# These need the default phone to be refused, and it now meets Android's profile. The changelog has the upgrade step.
OUTDATED = {"test_the_profile_and_the_rules_decide_on_the_phone",
            "test_a_refusal_too_long_for_one_entry_of_the_log_arrives_whole"}


class Released(Case):
    def run_long(self, *command, **variables):
        done = subprocess.run([str(word) for word in command], cwd=self.folder, env={**os.environ, **variables},
                              text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, 0, done.stdout)


class Examples(Released):
    def check(self, manual):
        built = manual / "build"
        self.run_long("cmake", "-G", "Ninja", "-S", Path(__file__).with_name("examples"), "-B", built,
                      f"-DMANUAL={manual}", f"-DCMAKE_PREFIX_PATH={self.folder / 'tools'}")
        self.run_long("cmake", "--build", built)
        (built / "bin/vkeel-phone").symlink_to(self.folder / "tools/bin/vkeel-phone")
        (built / "bin/vkeel-info").symlink_to(self.folder / "tools/bin/vkeel-info")
        self.run_long(built / "bin/compute", "--validate")
        self.run_long(built / "bin/triangle", "--frames", 300, "--validate")
        scripts = [*manual.glob("tests/examples/*.py"), *manual.glob("tests/android/*.py")]
        self.assertTrue(scripts)
        for script in scripts:
            names = set(re.findall(r"def (test_\w+)", script.read_text())) - OUTDATED
            self.run_long(sys.executable, script, built / "bin", *(f"-k{name}" for name in names))

    def test_they_build_and_pass_the_tests_that_they_were_released_with(self):
        self.run_long("cmake", "--install", BIN.parent, "--prefix", "tools")
        for archive in manuals.ARCHIVES:
            with self.subTest(archive.name):
                self.check(manuals.unpack(archive, self.folder))


class Tutorial(Released):
    def test_each_step_builds_and_shows_what_its_page_says(self):
        archives = [each for each in manuals.ARCHIVES if "docs/tutorial.md" in manuals.pages(each)]
        self.assertTrue(archives)
        for archive in archives:
            with self.subTest(archive.name):
                self.run_long(sys.executable, ROOT / "tests/docs/tutorial.py", BIN,
                              VKEEL_MANUAL=str(manuals.unpack(archive, self.folder)))


if __name__ == "__main__":
    unittest.main()
