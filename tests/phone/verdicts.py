#!/usr/bin/env python3
"""Tests that a green run on the phone means something, and that a red one explains itself. It needs an X server."""

import json
import os
import signal
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, OnPhone  # noqa: E402

UPRIGHT, TRIANGLE = BIN / "upright", BIN / "triangle"


class Green(OnPhone):
    def test_a_strict_run_that_tested_nothing_fails_unless_that_is_allowed(self):
        for kind, script, program in (("unfired", "fail vkCreateEvent 1 VK_ERROR_OUT_OF_HOST_MEMORY", [UPRIGHT]),
                                      ("unfired", "fail vkWaitForFences 999999 VK_TIMEOUT", [UPRIGHT]),
                                      ("no-return", "40: lose-window; regain-window", [UPRIGHT]),
                                      ("no-frames", "", [BIN / "compute"])):
            with self.subTest(script):
                done = self.on_phone("--strict", "--script", script, "--", *program, status=3)
                self.assertEqual(done.kinds - {"no-cache"}, {kind})
                self.on_phone("--strict", "--allow", kind, "--script", script, "--", *program)

    def test_a_later_process_does_not_erase_a_finding(self):
        done = self.on_phone("--strict", "--allow=idles", "--allow=rebuilds", "--script", "2: flip", "--", "sh", "-c",
                             'vkcube --c 40 && "$0" && "$1"', UPRIGHT, BIN / "compute", status=3)
        self.assertIn("rotated", done.kinds)
        self.assertEqual([done.report[key] for key in ("format", "api_level", "frames", "steps_not_reached")],
                         [1, 35, 80, 0])

    def test_a_layer_that_was_not_loaded_is_an_error(self):
        for program in ["true"], ["env", "VKEEL_PHONE_DISABLE=1", "vkcube", "--c", "2"], \
                       ["env", "VKEEL_PHONE_DISABLE=1", TRIANGLE, "--frames", "50"]:
            self.assertIn("layer was never loaded", self.on_phone("--", *program, status=2).stderr)


class Red(OnPhone):
    def test_after_a_crash_the_report_is_fresh_and_says_how_far_it_came(self):
        (self.folder / "report.json").write_text("the last run's")
        done = self.on_phone("--api-level", "28", "--script", "7: crash vkQueuePresentKHR 3", "--", "vkcube",
                             status=128 + signal.SIGKILL)
        self.assertEqual([done.report[key] for key in ("frames", "last_step")], [9, "7: crash vkQueuePresentKHR 3"])
        self.assertEqual(done.report["ended"]["how"], "signal")
        self.assertIn("ended by signal 9", done.stderr)
        self.assertNotIn("No findings", done.stderr)
        self.assertNotIn("leaks", done.kinds)

    def test_a_timeout_or_a_signal_ends_the_children_too(self):
        stubborn = "trap '' TERM; setsid sleep 100 & echo $!; exec vkcube"
        for by_signal in False, True:
            command = [self.launcher, "--json", "report.json", *([] if by_signal else ["--timeout", "1"]),
                       "--", "sh", "-c", stubborn]
            with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
                child = int(run.stdout.readline())
                if by_signal:
                    run.send_signal(signal.SIGTERM)
                self.assertEqual(run.wait(100), 128 + signal.SIGKILL if by_signal else 124)
            self.assertRaises(ProcessLookupError, os.kill, child, 0)
            self.assertEqual(json.loads((self.folder / "report.json").read_text())["ended"]["how"],
                             "signal" if by_signal else "timeout")

    def test_a_file_that_cannot_be_written_is_an_error_and_the_others_are_written(self):
        for options in ["--screenshot"], ["--script", "2: snapshot", "--sheet"], ["--junit"]:
            done = self.on_phone(*options, "/dev/full", "--", UPRIGHT, status=2)
            self.assertIn("cannot write /dev/full", done.stderr)
        self.on_phone("--script", "2: screenshot /dev/full", "--", UPRIGHT, status=2)

    def test_a_closed_pipe_does_not_lose_the_json(self):
        reader, writer = os.pipe()
        os.close(reader)
        status = subprocess.call([self.launcher, "--size", "96x160", "--json", "a.json", "--", UPRIGHT],
                                 cwd=self.folder, stdout=subprocess.DEVNULL, stderr=writer)
        os.close(writer)
        self.assertEqual((status, json.loads((self.folder / "a.json").read_text())["frames"]), (0, 40))


class ForCI(OnPhone):
    def test_the_triangle_passes_the_monkey_at_every_level_and_one_seed_gives_one_script(self):
        scripts = {}
        for level in range(24, 38):
            with self.subTest(level):
                self.on_phone("--strict", "--allow", "idles", "--api-level", level, "--monkey", "12",
                              "--seed", level % 4, "--save-script", "monkey.txt", "--", TRIANGLE)
                script = (self.folder / "monkey.txt").read_text()
                self.assertEqual(scripts.setdefault(level % 4, script), script)
        self.assertEqual(len(set(scripts.values())), 4)

    def test_a_saved_script_replays_on_a_phone_that_starts_turned(self):
        self.on_phone("--rotation", "90", "--save-script", "a.txt", "--screenshot", "first.png", "--", UPRIGHT)
        self.on_phone("--rotation", "90", "--script", "a.txt", "--expect", "first.png", "--", UPRIGHT)

    def test_a_label_that_is_never_submitted_is_a_finding_and_a_saved_script_keeps_its_text(self):
        for options in ['3: lose-device-in "glow; #2" late', "--save-script", "a.txt"], ["a.txt"]:
            done = self.on_phone("--strict", "--script", *options, "--", UPRIGHT, status=3)
            self.assertIn('[unfired] never met the fault that was planned for the label "glow; #2"', done.stderr)

    def test_the_last_picture_is_held_to_a_golden_one(self):
        self.on_phone("--screenshot", "golden.png", "--", UPRIGHT)
        self.on_phone("--expect", "golden.png", "--tolerance", "0", "--", UPRIGHT)
        self.run_program("sh", "-c", "pngtopnm golden.png | pamfunc -adder=3 | pnmtopng -force >lighter.png; "
                         "ppmmake magenta 4 5 >spot.ppm; "
                         "pngtopnm golden.png | pnmpaste spot.ppm 10 20 | pnmtopng >spot.png")
        self.on_phone("--expect", "lighter.png", "--", UPRIGHT)
        self.on_phone("--expect", "lighter.png", "--tolerance", "2", "--", UPRIGHT, status=4)
        self.on_phone("--expect", "spot.png", "--may-differ", "0.2", "--", UPRIGHT)
        self.assertIn("in 20 of 15360 pixels", self.on_phone("--expect", "spot.png", "--", UPRIGHT, status=4).stderr)
        marked = [(x, y) for y, row in enumerate(self.picture("spot.diff.png")) for x, pixel in enumerate(row)
                  if pixel == (255, 0, 0)]
        self.assertEqual((len(marked), marked[0]), (20, (10, 20)))
        self.assertIn("160x96 for 96x160", self.on_phone("--rotation", "90", "--expect", "golden.png", "--", UPRIGHT,
                                                         status=4).stderr)
        self.assertIn("not a picture", self.run_program(self.launcher, "--expect", "report.json",
                                                        "--", UPRIGHT, status=2).stderr)

    def test_junit_has_a_case_for_each_rule_and_finding(self):
        self.on_phone("--junit", "a.xml", "--allow", "unfired", "--rotation", "180", "--script",
                      'fail vkCreateEvent 1 VK_ERROR_OUT_OF_HOST_MEMORY; 5: screenshot <&">/\x1b', "--", "vkcube",
                      "--c", "40", status=2)
        suite = ElementTree.parse(self.folder / "a.xml").getroot()
        cases = {case.get("name"): [child.tag for child in case] for case in suite}
        self.assertEqual([cases[name] for name in ("rule parameters", "finding rotated", "finding unfired")],
                         [[], ["failure"], ["skipped"]])
        self.assertIn('<&">', suite.find("*[@name='the script is done']/failure").get("message"))
        self.assertEqual(int(suite.get("failures")), list(cases.values()).count(["failure"]))

    def test_a_script_may_be_a_file_as_people_write_it_and_its_answers_are_printed(self):
        text = ("# A turn.\r\n 5 :  ROTATE 90   # Clockwise\r\n\t+ 0.001 S: Resize 64 X 48\r\n"
                "FAIL vkqueuepresentkhr 1 vk_suboptimal_khr\r\n30:screenshot A#1.png ; Report\r\n")
        (self.folder / "my script.txt").write_text(text, "utf-8-sig", newline="")
        done = self.on_phone("--strict", "--script", "my script.txt", "--", UPRIGHT)
        self.assertEqual(json.loads(done.stdout[done.stdout.index("{"):done.stdout.rindex("}") + 1])["faults"], 1)
        self.assertEqual(len(self.picture("A#1.png")), 48)
        (self.folder / "wide.txt").write_text(text, "utf-16")
        for name, words in ("wide.txt", "UTF-16"), ("absent.txt", "there is no file absent.txt"):
            self.assertIn(words, self.run_program(self.launcher, "--script", name, "--", UPRIGHT, status=2).stderr)

    def test_a_timed_step_happens_while_the_program_makes_no_call(self):
        idle = "import ctypes, time; ctypes.CDLL('libvulkan.so.1').vkEnumerateInstanceVersion(ctypes.byref(" \
               "ctypes.c_uint())); time.sleep(1000)"
        self.assertEqual(self.on_phone("--script", "+50ms: quit", "--", sys.executable, "-c", idle).report["last_step"],
                         "+50ms: quit")


class OtherPeoplesPrograms(OnPhone):
    def test_vulkaninfo_lists_the_phones_surface(self):
        done = self.on_phone("--", "vulkaninfo")
        self.assertIn("COMPOSITE_ALPHA_INHERIT_BIT_KHR", done.stdout)
        self.assertEqual(done.report["broken_rules"], {})

    def test_mpv_plays(self):
        # It takes a software driver only by name.
        name = json.loads(self.run_program(BIN / "vkeel-info", "--json").stdout).popitem()[1]["name"]
        done = self.on_phone("--", "mpv", "--no-config", "--gpu-api=vulkan", "--gpu-context=x11vk", "--vo=gpu",
                             f"--vulkan-device={name}", "--gpu-sw",
                             "--geometry=96x160", "--untimed", "--frames=3", "av://lavfi:testsrc=size=64x48")
        self.assertGreater(done.report["frames"], 0)

    def test_glxgears_on_zink_draws_or_is_told_what_android_lacks(self):
        done = subprocess.run([self.launcher, "--size", "96x160", "--timeout", "60", "--json", "a.json", "--script",
                               "5: quit", "--", "env", "GALLIUM_DRIVER=zink",
                               "MESA_LOADER_DRIVER_OVERRIDE=zink", "glxgears"], cwd=self.folder, capture_output=True)
        report = json.loads((self.folder / "a.json").read_text())
        self.assertTrue(report["frames"] == 5 or b", and Android offers " in done.stderr, done.stderr)


if __name__ == "__main__":
    unittest.main()
