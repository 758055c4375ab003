#!/usr/bin/env python3
"""Runs the C example and cases.c on the phone, under validation. It needs an X server, and netpbm.

Both are compiled with the system's Vulkan headers. Under `tools/dev test-latest`, vkeel_c.cpp has a later release's.
"""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, OnPhone  # noqa: E402

STRICT = ["--validate", "--strict"]


class Example(OnPhone):
    def test_it_is_paced_under_the_monkey(self):
        for level in 24, 29, 33, 36:
            with self.subTest(level):
                done = self.on_phone(*STRICT, "--api-level", level, "--script", "vsync virtual", "--monkey", 24,
                                     "--seed", level, "--fail-on", "stutter", "--", BIN / "with-c")
                self.assertGreater(done.report["swapchains"], 3)
                self.assertTrue(done.report["validated"])
                # Only a paced swapchain asks the Choreographer.
                self.assertIn("AChoreographer", " ".join(done.report["services"]["calls"]))

    def test_its_box_is_at_the_top_left_at_each_rotation(self):
        for degrees in 0, 90, 180, 270:
            done = self.on_phone(*STRICT, "--api-level", 33, "--script", f"vsync virtual; 2: rotate {degrees}",
                                 "--screenshot", "last.png", "--", BIN / "with-c", 24)
            rows = self.picture("last.png")
            self.assertEqual([rows[y][x] for y in (0, -1) for x in (0, -1)], [(255, 255, 255), *[(0, 255, 0)] * 3])
            self.assertRegex(done.stdout, r"[1-9]\d* measured by VK_GOOGLE_display_timing, 33\.\d ms")


class Cases(OnPhone):
    def launch(self, *names, options=(*STRICT, "--allow", "no-frames", "--allow", "idles")):
        for name in names:
            self.on_phone(*options, "--api-level", 31, "--", BIN / "test-c", name)

    def test_the_verdict_has_reasons(self):
        self.launch("the_verdict_has_reasons")

    def test_each_swapchain_is_announced_once_before_it_goes(self):
        self.launch("each_swapchain_is_announced_once_before_it_goes")

    def test_rates_are_listed_before_the_first_frame(self):
        self.launch("rates_are_listed_before_the_first_frame")

    def test_frames_are_paced_and_counted(self):
        self.launch("frames_are_paced_and_counted")

    def test_rotation_follows_the_display_and_the_scale(self):
        self.launch("rotation_follows_the_display_and_the_scale")

    def test_a_depth_format_has_what_was_asked_for(self):
        self.launch("a_depth_format_has_what_was_asked_for")

    def test_mistakes_give_a_code_and_a_message(self):
        self.launch("mistakes_give_a_code_and_a_message")

    def test_two_crashes_in_a_row_refuse_vulkan_until_a_reset(self):
        self.launch("dies", "plays", "dies", "dies_when_paused", "dies", "is_refused_for_crashes", "plays",
                    options=["--quiet"])

    def test_three_lost_devices_refuse_vulkan_and_leave_a_report(self):
        self.launch("loses_the_device", "notes_a_loss", "loses_the_device", "is_refused_for_losses",
                    options=["--quiet"])


if __name__ == "__main__":
    unittest.main()
