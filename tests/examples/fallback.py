#!/usr/bin/env python3
"""Tests which API examples/fallback draws with. It needs an X server, and xwd."""

import struct
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, PHONE, Case  # noqa: E402

FALLBACK = BIN / "fallback"
ON_PHONE = [BIN / "vkeel-phone", "--quiet", "--size", "96x160"]
ORANGE = (255, 102, 0)


def middle_pixel():
    """Of the example's window, as the X server has it."""
    dump = subprocess.run(["xwd", "-silent", "-name", "vkeel fallback"], capture_output=True).stdout
    if not dump:
        return None
    header = struct.unpack(">25I", dump[:100])
    start = header[0] + 12 * header[19] + header[5] // 2 * header[12] + header[4] // 2 * header[11] // 8
    return tuple(dump[start:start + 3][::-1])


class Fallback(Case):
    def start(self, *command):
        process = subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def wait_for_pixel(self, wanted):
        deadline = time.monotonic() + 60
        while not wanted(middle_pixel()):
            self.assertLess(time.monotonic(), deadline, middle_pixel())
            time.sleep(0.05)

    def drawn_with(self, phone, *arguments):
        return self.run_program(*ON_PHONE, *phone, "--", FALLBACK, "--frames", "12", *arguments).stdout

    def test_on_a_desktop_vulkan_draws(self):
        self.assertIn("Drawing with Vulkan", self.start(FALLBACK).stdout.readline())
        self.wait_for_pixel(lambda pixel: pixel and min(pixel) > 100)  # The three corners' colours, mixed.

    def test_on_an_old_phone_opengl_es_draws(self):
        said = self.start(*ON_PHONE, "--api-level", "28", "--", FALLBACK).stdout
        self.assertIn("API level 29 is needed", said.readline())
        self.assertIn("Drawing with OpenGL ES", said.readline())
        self.wait_for_pixel(lambda pixel: pixel == ORANGE)

    def test_the_profile_and_the_rules_decide_on_the_phone(self):
        self.assertIn("Drawing with Vulkan 1.3", self.drawn_with([]))
        self.assertRegex(self.drawn_with(["--device", PHONE]), "profile_2022.*\nDrawing with OpenGL ES")
        self.assertIn("Drawing with Vulkan 1.0", self.drawn_with(["--api-level", "24"], "--legacy"))
        software = self.folder / "software.json"
        software.write_text(Path(PHONE).read_text().replace("INTEGRATED_GPU", "CPU"))
        self.assertRegex(self.drawn_with(["--device", software], "--legacy"), "software.*\nDrawing with OpenGL ES")
        self.assertIn("Drawing with Vulkan", self.drawn_with(["--device", software], "--legacy", "--allow-software"))
        self.assertIn("Drawing with Vulkan 1.1 on Adreno (TM) 612", self.drawn_with(["--device", PHONE], "--legacy"))
        older = self.folder / "older.json"
        older.write_text(Path(PHONE).read_text().replace("2149539840", "2149539839"))
        self.assertRegex(self.drawn_with(["--device", older], "--legacy"), "512.502.*\nDrawing with OpenGL ES")

    def test_launches_that_are_killed_while_starting_end_in_opengl_es_until_the_system_is_updated(self):
        options = ["--marker", self.folder]
        tell_id = ["sh", "-c", 'echo $$; exec "$@"', "sh"]
        for _ in range(2):
            # With no window, start-up never ends.
            launch = self.start(*ON_PHONE, "--script", "lose-window", "--", *tell_id, FALLBACK, *options)
            process_id = launch.stdout.readline().strip()
            self.assertIn("Drawing with Vulkan", launch.stdout.readline())
            self.run_program("sh", "-c", f"kill -KILL {process_id}")
            self.assertEqual(launch.wait(), 137)
        for _ in range(2):
            self.assertRegex(self.drawn_with([], *options), "last 2 launches.*\nDrawing with OpenGL ES")
        self.assertIn("Drawing with Vulkan", self.drawn_with(["--property", "ro.build.fingerprint=new"], *options))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_three_launches_that_lose_the_device_end_in_opengl_es_and_each_next_launch_has_the_report(self):
        options = ["--legacy", "--allow-software", "--marker", self.folder]
        for launch in range(3):
            said = self.drawn_with(["--script", "4: lose-device"], *options)
            self.assertEqual("An earlier launch lost the device" in said, launch > 0)
            self.assertEqual(said.count("Drawing with Vulkan"), 2 if launch < 2 else 1)
        self.assertRegex(self.drawn_with([], *options), "last 3 launches .* lost the device.*\nDrawing with OpenGL ES")


if __name__ == "__main__":
    unittest.main()
