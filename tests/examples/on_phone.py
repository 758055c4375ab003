#!/usr/bin/env python3
"""Runs the neighbours' examples and the showcase on the phone, under validation. It needs an X server, and netpbm."""

import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, OLD_LAYERS_RACE, Case  # noqa: E402

WIDE, TURNED = ["--size", "320x200"], ["--size", "200x320", "--script", "4: rotate 90"]
# The layer prints to standard output. The first setting is for recent layers, and the second for 1.3.239.
os.environ["VK_INSTANCE_LAYERS"] = "VK_LAYER_KHRONOS_validation"
os.environ["VK_KHRONOS_VALIDATION_VALIDATE_SYNC"] = "true"
if "VK_LAYER_ENABLES" in os.environ:
    os.environ["VK_LAYER_ENABLES"] = "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"


class Picture:
    def __init__(self, path):
        data = subprocess.run(["pngtopnm", path], capture_output=True, check=True).stdout
        header = re.match(rb"P6\s(\d+) (\d+)\s255\s", data)
        self.width, self.rgb = int(header[1]), data[header.end():]

    def at(self, x, y):
        return tuple(self.rgb[3 * (y * self.width + x):][:3])

    def rows(self, first, last):
        return self.rgb[3 * self.width * first:3 * self.width * last]


def share_that_differs(a, b):
    """A turned image is rasterised by other rules at the edges of triangles."""
    return sum(abs(x - y) > 8 for x, y in zip(a, b, strict=True)) / len(a)


class Examples(Case):
    def show(self, program, *phone, frames=24, level=33, options=()):
        """The last frame. What the program printed is in self.said."""
        expected = [f"VK_LAYER_MESSAGE_ID_FILTER={OLD_LAYERS_RACE}"] if level >= 34 else []
        done = self.run_program("env", *expected, BIN / "vkeel-phone", "--quiet", "--strict", "--allow", "idles",
                                "--fail-on", "waste,stutter,no-cache",
                                "--api-level", level, "--screenshot", "last.png", *phone,
                                "--", BIN / program, frames, *options)
        self.assertNotRegex(done.stdout + done.stderr, "VUID|SYNC-|Validation (Error|Warning)|vkeel error")
        self.said = done.stdout
        return Picture(self.folder / "last.png")

    def test_a_loss_in_each_scope_of_the_showcase_is_named_exactly_or_within_a_range(self):
        for scope in "scene", "glow and HUD":
            for mode, line in ("exact", "Scope"), ("cheap", "Possible scope"):
                done = self.run_program(BIN / "vkeel-phone", "--quiet", "--api-level", 33, "--size", "96x160",
                                        "--script", f'4: lose-device-in "{scope}" early', "--",
                                        BIN / "showcase", 20, "--breadcrumbs", mode, status=1)
                self.assertIn(f"\n{line}: {scope}\n", done.stderr)
                self.assertNotRegex(done.stdout + done.stderr, "VUID|SYNC-")

    def test_the_validation_layer_is_loaded(self):
        done = self.run_program("env", "VK_LOADER_DEBUG=layer", BIN / "with-volk", 1)
        self.assertRegex(done.stderr, "Insert instance layer .?VK_LAYER_KHRONOS_validation")

    def test_a_glfw_window_tells_the_refresh_rate_of_its_display(self):
        script = """xrandr --newmode fast 118.8 1280 1280 1280 1320 960 960 960 1000
                    xrandr --addmode screen fast
                    xrandr --output screen --mode fast"""
        self.run_program("sh", "-ec", script)
        self.assertIn(" on 90 Hz", self.run_program(BIN / "triangle", "--fps", 60, "--frames", 3).stdout)

    def test_an_engine_with_volk_presents_and_is_paced_through_a_turn(self):
        picture = self.show("with-volk", *TURNED)
        self.assertEqual((picture.width, picture.at(5, 5)), (320, (0, 255, 0)))
        self.assertRegex(self.said, r"VK_GOOGLE_display_timing told of [1-9]")

    def test_a_simulation_on_its_own_thread_draws_through_a_turn(self):
        self.assertGreater(min(self.show("ahead", *TURNED, frames=40).at(160, 100)), 130)
        self.assertRegex(self.said, r"[1-9][\d.]* ms from the simulation's start")

    def test_the_triangle_is_the_same_under_vk_raii_and_under_sdl(self):
        turned = self.show("with-raii", *TURNED)
        self.assertGreater(min(turned.at(160, 100)), 130)
        self.assertLess(share_that_differs(turned.rgb, self.show("with-sdl", *WIDE).rgb), 0.001)

    @unittest.skipUnless((BIN / "with-vma").exists(), "vk_mem_alloc.h was not found")
    def test_a_buffer_from_vma_reaches_the_screen(self):
        for level in 24, 33:
            picture = self.show("with-vma", *TURNED, level=level)
            self.assertEqual([picture.at(x, y)[0] for y in (99, 100) for x in (159, 160)], [255, 32, 32, 32])

    def test_imgui_is_upright_and_its_statistics_are_live(self):
        clock = ["--script", "vsync virtual"]
        early, turned = self.show("with-imgui", *clock, *WIDE), self.show("with-imgui", *clock, *TURNED, frames=40)
        self.assertGreater(early.rows(10, 30).count(255), 100, "the title is missing")
        self.assertLess(share_that_differs(early.rows(0, 50), turned.rows(0, 50)), 0.001)
        self.assertGreater(share_that_differs(early.rows(52, 68), turned.rows(52, 68)), 0.001)

    def test_imgui_is_upright_under_all_8_transforms_at_framebuffer_scales_1_and_2(self):
        for scale in 1, 2:
            resize = f"resize {320 * scale}x{200 * scale}"
            titles = [self.show("with-imgui", "--script", f"rotate {turn}; {resize}", frames=4)
                      .rows(0, 48 * scale) for turn in (f"{90 * (i % 4)}{' mirrored' * (i // 4)}" for i in range(8))]
            self.assertGreater(titles[0].count(255), 100 * scale, "the title is missing")
            self.assertEqual([share_that_differs(titles[0], each) < 0.001 for each in titles], [True] * 8)

    def test_each_of_the_showcases_settings_changes_while_it_runs_and_turns(self):
        script = "vsync virtual; 6: rotate 90; 14: rotate 180; 22: rotate 270; 30: rotate 90"
        plain = self.show("showcase", "--script", "vsync virtual", *WIDE, frames=36, level=35)
        for keys, lines, tolerance in [("VCHR", "VSYNC OFF|CAP 30|HDR HDR10|RES 75", 0.25),
                                       ("VCHRVCCHRR", "VSYNC ON|CAP 60|HDR OFF|RES 100", 0.02)]:
            presses = [part for i, key in enumerate(keys) for part in ("--press", 3 + 3 * i, key)]
            picture = self.show("showcase", "--size", "200x320", "--script", script, "--json", "report.json", frames=36,
                                level=35, options=presses)
            self.assertEqual("|".join(" ".join(line.split()[1:]) for line in self.said.splitlines()[-4:]), lines)
            report = json.loads((self.folder / "report.json").read_text())
            self.assertGreater(min(report["hdr_frames"], report["scaled_frames"]), 9)
            self.assertLess(share_that_differs(plain.rgb, picture.rgb), tolerance)

    def test_the_showcase_looks_the_same_after_turns_and_the_background(self):
        clock = ["--script", "vsync virtual"]
        plain = self.show("showcase", *clock, *WIDE)
        self.assertGreater(len(set(plain.rgb)), 200, "the picture is empty")
        script = "4: rotate 90; 8: lose-window; +50ms: regain-window; 12: flip"
        for level in 24, 29, 35:
            with self.subTest(level):
                turned = self.show("showcase", *clock, "--size", "200x320", "--script", script, level=level)
                self.assertLess(share_that_differs(plain.rgb, turned.rgb), 0.02)

    def test_the_showcase_sheds_pixels_on_a_hot_phone_and_its_hud_says_so(self):
        def bar(picture):
            return sum(picture.at(x, 37)[1] > 240 for x in range(30, 73))

        cool, hot = (self.show("showcase", "--script", f"vsync virtual; thermal {heat}", *WIDE, level=35)
                     for heat in (0.3, 1))
        self.assertEqual(bar(cool), 43)
        self.assertIn(bar(hot), range(30, 41))
        self.assertTrue(0 < share_that_differs(cool.rows(60, 200), hot.rows(60, 200)) < 0.3)


if __name__ == "__main__":
    unittest.main()
