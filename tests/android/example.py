#!/usr/bin/env python3
"""Tests examples/android, compiled with __ANDROID__, as an activity on the simulated phone."""

import re
import signal
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, OLD_LAYERS_RACE, PHONE, OnPhone  # noqa: E402

ORANGE = (0xFF, 0x66, 0)


class Example(OnPhone):
    library = "libvkeel-triangle.so"

    def launch(self, level, script, *options, any_driver=False, status=0, allowed="Loader Message"):
        """A warning or an error in its log fails the test."""
        done = self.on_phone("--api-level", level, "--activity", BIN.parent / "lib" / self.library,
                             "--files", ".", "--property", f"debug.vkeel.any_driver={'1' * any_driver}",
                             "--script", script, *options, status=status)
        self.assertEqual([line for line in done.stderr.splitlines() if line.startswith(("W/", "E/"))
                          and allowed not in line and OLD_LAYERS_RACE not in line], [])
        done.calls = done.report["services"]["calls"]
        return done

    def assert_centred_at(self, name, x, y):
        """Only in the triangle's middle are the three corners' colours equal."""
        pixel = self.picture(name)[y][x]
        self.assertTrue(min(pixel) > 130 and max(pixel) - min(pixel) < 20, pixel)

    def test_it_is_shown_turned_touched_sent_to_the_background_resumed_and_destroyed(self):
        for level in 24, 29, 35:
            with self.subTest(level):
                done = self.launch(level, """
                    12: screenshot first.png; rotate 90; touch 120 30; key 4
                    +8: screenshot touched.png; lose-window; low-memory; +20ms: regain-window
                    +3: screenshot back.png; quit""", "--strict", any_driver=level < 29)
                self.assert_centred_at("first.png", 48, 80)
                self.assert_centred_at("touched.png", 120, 30)
                self.assert_centred_at("back.png", 120, 30)
                self.assertIn("triangle: Drawing with Vulkan 1." + "0" * (level == 24), done.stderr)
                self.assertIn("pacing by clock" if level < 30 else "pacing by VK_GOOGLE_display_timing", done.stderr)
                self.assertEqual(done.report["services"]["frame_rate_votes"], [60, 60] if level >= 30 else [])
                self.assertEqual(done.report["services"]["standing_vote"], 0)
                self.assertEqual([done.calls[f"AInputQueue_finishEvent{how}"] for how in ("", ", not handled")], [2, 2])
                self.assertGreaterEqual(done.calls["ATrace_endSection"], done.report["frames"])
                self.assertLessEqual(done.report["rotated_frames"], 10)
                self.assertEqual((done.report["surfaces"], done.report["calls"]["vkCreateInstance"]), (2, 1))
                self.assertTrue((self.folder / "pipelines").exists())
                self.assertFalse((self.folder / "vkeel-crash-marker").exists())

    def test_it_gives_hints_and_slows_down_on_a_hot_phone(self):
        done = self.launch(36, "thermal 0.95; 10: touch 30 120; +10: quit", "--strict")
        session = done.report["services"]["hint_sessions"][0]
        self.assertGreater(session["reports"], 10)
        self.assertEqual((session["notices"], session["closed"]), (1, True))
        self.assertIn("Slowing down to keep cool, at a headroom of 0.95", done.stderr)

    def test_when_it_is_made_again_it_gets_its_state_back(self):
        self.launch(33, "2: touch 30 120; +8: recreate; +3: screenshot a.png; quit", "--strict")
        self.assert_centred_at("a.png", 30, 120)

    def test_on_an_old_phone_opengl_es_draws_with_no_vulkan_call(self):
        done = self.launch(28, """2: screenshot a.png; lose-window; regain-window; +3: screenshot b.png; touch 0 0
                                  +200ms: screenshot c.png; quit""", "--strict")
        self.assertEqual([self.picture(f"{name}.png")[80][48] for name in "abc"], [ORANGE, ORANGE, (0, 0, 0)])
        self.assertIn("API level 29 is needed", done.stderr)
        self.assertEqual(done.report["calls"], {})

    def test_a_refusal_too_long_for_one_entry_of_the_log_arrives_whole(self):
        done = self.launch(35, "2: quit", "--device", PHONE)
        logged = done.stderr[done.stderr.index("I/vkeel: Not Vulkan"):]
        summary = re.search(r".*lacks the profile \S+ \(\d+ unmet\).*", logged)[0]
        self.assertLess(len(summary), 600)
        refusal = logged.replace("\nI/vkeel: ", "")
        self.assertGreater(len(refusal), 4068)
        self.assertEqual(refusal.count("("), refusal.count(")"))
        self.assertIn("format:VK_FORMAT_ASTC_12x12_SRGB_BLOCK", refusal)

    def test_after_a_lost_device_it_reports_and_tries_once_more_and_then_opengl_es_takes_over_the_window(self):
        done = self.launch(35, "3: lose-device; +5: screenshot again.png; lose-device; +5: screenshot a.png; quit",
                           "--strict", allowed="the device is lost")
        self.assert_centred_at("again.png", 48, 80)
        self.assertEqual(done.report["calls"]["vkCreateDevice"], 2)
        self.assertRegex(done.stderr, r"Label in frame \d+: scene")
        self.assertIn("losses 1\n", (self.folder / "vkeel-device-loss").read_text())
        self.assertEqual(self.picture("a.png")[80][48], ORANGE)
        self.assertNotIn("ANativeActivity_finish", done.calls)

    def test_after_two_launches_that_die_in_the_driver_the_third_takes_opengl_es(self):
        for _ in range(2):
            self.launch(35, "crash vkCreateInstance 1", status=128 + signal.SIGKILL)
        self.assertIn("last 2 launches", self.launch(35, "3: screenshot a.png; quit").stderr)
        self.assertEqual(self.picture("a.png")[80][48], ORANGE)


class ExampleOnGameActivity(Example):
    library = "libvkeel-triangle-game.so"


if __name__ == "__main__":
    unittest.main()
