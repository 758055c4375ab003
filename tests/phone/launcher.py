#!/usr/bin/env python3
"""Tests vkeel-phone as a user runs it. Usage: launcher.py BIN_DIR [UNITTEST_OPTION...]

BIN_DIR holds vkeel-phone, upright and triangle. The tests need an X server, and vkcube.
"""

import json
import os
import signal
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, OLD_LAYERS_RACE  # noqa: E402

LAUNCHER, UPRIGHT, TRIANGLE = (str(BIN / name) for name in ("vkeel-phone", "upright", "triangle"))
PATIENCE = 120


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.temporary)}

    def launch(self, status, *arguments):
        """Runs the launcher, which must exit with that status and leave no temporary file."""
        done = subprocess.run([LAUNCHER, *arguments], cwd=self.folder, env=self.environment, capture_output=True,
                              text=True, timeout=PATIENCE)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertEqual(list(self.temporary.glob("vkeel-phone-*")), [])
        return done

    def run_on_phone(self, status, *arguments):
        """The same on a small panel. The result also has the report."""
        done = self.launch(status, "--size", "96x160", "--json", "report.json", *arguments)
        done.report = json.loads((self.folder / "report.json").read_text("utf-8"))
        return done

    def assert_report(self, done, **expected):
        self.assertEqual({key: done.report[key] for key in expected}, expected)

    def png_size(self, name):
        data = (self.folder / name).read_bytes()
        self.assertEqual(data[:8], b"\x89PNG\r\n\x1a\n")
        return struct.unpack(">II", data[16:24])


class Process(Case):
    def test_the_exit_code_is_the_programs(self):
        self.launch(0, "--size", "96x160", "--", UPRIGHT)
        self.launch(7, "--", "sh", "-c", "exit 7")
        self.launch(128 + signal.SIGKILL, "--", "sh", "-c", "kill -KILL $$")

    def test_arguments_reach_the_program_unchanged(self):
        words = ["[1,2]", "", "--strict", "--", "a b", "++"]
        self.assertEqual(self.launch(2, "--", "printf", r"%s\n", *words).stdout.splitlines(), words)

    def test_a_request_to_stop_is_passed_on(self):
        program = ("import signal, sys, time\n"
                   "for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:\n"
                   "    signal.signal(number, lambda number, _: sys.exit(40 + number))\n"
                   "print(flush=True)\n"
                   "for _ in range(200): time.sleep(0.1)\n")
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with subprocess.Popen([LAUNCHER, "--", sys.executable, "-c", program], env=self.environment,
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as launcher:
                launcher.stdout.readline()
                launcher.send_signal(number)
                self.assertEqual(launcher.wait(PATIENCE), 40 + number)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_the_api_level_and_properties_reach_the_program(self):
        show = 'printf "%s|%s" "$VKEEL_PHONE_API_LEVEL" "$VKEEL_PHONE_PROPERTIES"'
        done = self.launch(2, "--api-level", "29", "--property", "ro.a=b c", "--property", "d=", "--", "sh", "-c", show)
        self.assertEqual(done.stdout, "29|ro.a=b c\nd=\n")
        done = self.run_on_phone(0, "--api-level", "24", "--", UPRIGHT)
        self.assertIn("Vulkan: 1.0", done.stdout)
        self.assert_report(done, api_level=24)


class Misuse(Case):
    def test_a_mistake_is_named_and_the_program_is_not_run(self):
        for options, message in [
            (["--api-level", "23"], "--api-level"),
            (["--rotation", "45"], "--rotation"),
            (["--size", "big"], "a size is written as 1080x2400"),
            (["--property", "name"], "NAME=VALUE"),
            (["--property", "=value"], "NAME=VALUE"),
            (["--allow", "everything"], "--allow"),
            (["--json", "nowhere/report.json"], "there is no folder"),
            (["--script", "3: rotate 90; 5: spin"], 'in "5: spin": there is no command "spin"'),
            (["--script", "fail vkCreateFence 1 VK_TIMEOUT"], "cannot return VK_TIMEOUT"),
            (["--unheard-of"], "--unheard-of"),
        ]:
            with self.subTest(options):
                done = self.launch(2, *options, "--", "echo", "ran")
                self.assertIn(message, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_a_missing_program_is_named(self):
        self.assertIn("PROGRAM is required", self.launch(2, "--").stderr)
        self.assertIn("cannot run ./absent", self.launch(2, "--", "./absent").stderr)

    def test_a_step_that_cannot_be_done_fails_the_run(self):
        done = self.run_on_phone(2, "--script", "2: screenshot nowhere/shot.png", "--", UPRIGHT)
        self.assertIn("cannot write nowhere/shot.png", done.stderr)

    def test_the_help_lists_the_commands_and_the_calls(self):
        self.assertIn("fail CALL N RESULT [TIMES]", self.launch(0, "--help").stdout)
        self.assertIn("vkResetFences VK_ERROR_OUT_OF_DEVICE_MEMORY", self.launch(0, "--list-calls").stdout.splitlines())


class Output(Case):
    def test_the_report_is_printed_unless_quiet(self):
        done = self.run_on_phone(0, "--strict", "--script", "10: rotate 90", "--", UPRIGHT)
        self.assert_report(done, format=1, api_level=35, frames=40, rebuilds=1, rotated_frames=1, findings=[])
        self.assertRegex(done.stderr, r"(?s)Frames shown +40\n.*Swapchain rebuilds +1\n.*No findings")
        self.assertNotIn("vkeel-phone", self.run_on_phone(0, "--quiet", "--", UPRIGHT).stderr)

    def test_pictures_are_saved_where_asked_even_if_the_program_changes_folder(self):
        self.run_on_phone(0, "--rotation", "90", "--screenshot", "last.png", "--sheet", "sheet.png",
                          "--script", "2: snapshot; 3: snapshot; 4: snapshot",
                          "--", "sh", "-c", 'cd tmp && exec "$0"', UPRIGHT)
        self.assertEqual(self.png_size("last.png"), (160, 96))
        self.assertEqual(self.png_size("sheet.png"), (1080, 776))

    def test_scripts_may_have_crlf_lines_and_are_joined(self):
        done = self.run_on_phone(0, "--strict", "--script", "5: rotate 90\r\n\r\n10: screenshot my shot.png\r\n",
                                 "--script", "15: flip\r", "--", UPRIGHT)
        self.assert_report(done, rebuilds=2, script_errors=[])
        self.assertEqual(self.png_size("my shot.png"), (160, 96))

    def test_quit_ends_the_program_with_a_report(self):
        self.assert_report(self.run_on_phone(0, "--strict", "--script", "7: quit", "--", UPRIGHT), frames=7)

    def test_there_is_a_report_when_no_instance_could_be_made(self):
        done = self.run_on_phone(1, "--script", "fail vkCreateInstance 1 VK_ERROR_INCOMPATIBLE_DRIVER 9", "--", UPRIGHT)
        self.assert_report(done, faults=2, frames=0)


class Strictness(Case):
    def test_findings_fail_a_strict_run_unless_each_is_allowed(self):
        cube = ["--rotation", "180", "--", "vkcube", "--c", "40"]
        done = self.run_on_phone(0, *cube)
        self.assertIn("[rotated] left the rotation to the compositor", done.stderr)
        others = [f"--allow={kind}" for kind in ("rules", "stretched", "idles", "rebuilds", "leaks")]
        self.run_on_phone(3, "--strict", *others, *cube)
        self.run_on_phone(0, "--strict", *others, "--allow", "rotated", *cube)

    def test_a_strict_run_fails_if_it_tested_less_than_was_asked(self):
        done = self.run_on_phone(3, "--strict", "--script", "1000: flip", "--", UPRIGHT)
        self.assertIn("the program ended before the script did", done.stderr)

    def test_the_programs_own_failure_comes_before_findings(self):
        self.run_on_phone(9, "--strict", "--script", "1000: flip", "--", "sh", "-c", '"$0"; exit 9', UPRIGHT)


class Programs(Case):
    SCRIPT = "5: rotate 90; 15: lose-window; +50ms: regain-window; 25: rotate 180"

    def test_the_triangle_survives_turns_and_a_lost_window(self):
        for level in "24", "28", "30", "35":
            if level == "35":
                self.environment["VK_LAYER_MESSAGE_ID_FILTER"] = OLD_LAYERS_RACE
            with self.subTest(level):
                done = self.run_on_phone(0, "--strict", "--api-level", level, "--script", self.SCRIPT,
                                         "--", TRIANGLE, "--frames", "60", "--validate")
                self.assert_report(done, frames=60, rebuilds=2, findings=[])

    def test_the_layers_own_calls_are_valid(self):
        self.environment["VKEEL_PHONE_ABOVE_LAYERS"] = "1"
        done = self.run_on_phone(0, "--strict", "--screenshot", "last.png", "--script", "order random; " + self.SCRIPT,
                                 "--", TRIANGLE, "--frames", "40", "--validate")
        self.assertNotRegex(done.stdout + done.stderr, "VUID-|SYNC-|UNASSIGNED-")
        self.assertEqual(self.png_size("last.png"), (96, 160))

    def test_vkcube_leaves_the_turning_to_the_compositor(self):
        # It keeps the identity transform, and answers SUBOPTIMAL with an idle and a rebuild only if the size changed.
        # It also rebuilds, needlessly, whenever X11's news of its own window arrives.
        for script, turned, resized in ("", 0, 0), ("10: rotate 90", 90, 1), ("10: flip", 90, 0):
            with self.subTest(script):
                done = self.run_on_phone(0, "--script", script, "--", "vkcube", "--c", "100")
                self.assert_report(done, frames=100, rotated_frames=turned, suboptimal_frames=turned,
                                   stretched_frames=resized, rebuilds=done.report["needless_rebuilds"] + resized,
                                   broken_rules={})
                self.assertGreaterEqual(done.report["idles_between_frames"], resized)


if __name__ == "__main__":
    unittest.main(verbosity=2)
