#!/usr/bin/env python3
"""Tests that the files of a run on the phone destroy nothing, and tell of that run alone."""

import os
import shutil
import signal
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, PHONE, OnPhone  # noqa: E402

UPRIGHT = BIN / "upright"
OUTPUTS = "--screenshot", "--sheet", "--json", "--junit", "--html", "--save-script", "--difference"


class Run(OnPhone):
    def launch(self, *arguments, status=0):
        return self.run_program(self.launcher, "--size", "96x160", *arguments, status=status)

    def failures(self):
        return [each.get("message") for each in ElementTree.parse(self.folder / "a.xml").iter("failure")]

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}


class Inputs(Run):
    def setUp(self):
        super().setUp()
        self.launch("--rotation", "90", "--screenshot", "golden.png", "--", UPRIGHT)
        shutil.copy(PHONE, self.folder / "device.json")
        (self.folder / "steps").write_text("2: snapshot\n")
        (self.folder / "game").write_text(f'#!/bin/sh\nexec "{UPRIGHT}"\n')
        (self.folder / "game").chmod(0o755)

    def assert_refused(self, *arguments):
        before = self.contents()
        done = self.launch(*arguments, status=2)
        self.assertEqual(self.contents(), before)
        self.assertIn("would replace", done.stderr)

    def test_no_output_replaces_an_input(self):
        rest = "--expect", "golden.png", "--device", "device.json", "--script", "steps", "--", "./game"
        for name in "golden.png", "device.json", "steps", "game":
            for output in [(option, name) for option in OUTPUTS] + [("--script", f"2: screenshot {name}")]:
                with self.subTest(output):
                    self.assert_refused(*output, *rest)

    def test_an_input_is_known_by_any_path_or_link(self):
        (self.folder / "soft.png").symlink_to("golden.png")
        (self.folder / "here").symlink_to(".")
        os.link(self.folder / "golden.png", self.folder / "hard.png")
        for name in "./golden.png", self.folder / "golden.png", "soft.png", "hard.png", "here/golden.png":
            with self.subTest(name):
                self.assert_refused("--expect", "golden.png", "--screenshot", name, "--", UPRIGHT)
        (self.folder / "golden.diff.png").symlink_to("golden.png")
        self.assert_refused("--expect", "golden.png", "--", UPRIGHT)

    def test_what_a_step_or_the_program_is_given_is_an_input(self):
        self.addCleanup(os.environ.__setitem__, "PATH", os.environ["PATH"])
        os.environ["PATH"] += f":{self.folder}/bin"
        (self.folder / "bin").mkdir()
        os.link(self.folder / "game", self.folder / "bin/on-path")
        for arguments in (["device.json", "--script", "device device.json", "--", UPRIGHT],
                          ["game", "--activity", "game"], ["game", "--", "sh", "game"], ["game", "sh", "game"],
                          ["steps", "--", "./game", "--level=steps"], ["bin/on-path", "--", "on-path"]):
            with self.subTest(arguments):
                self.assert_refused("--json", *arguments)

    def test_the_steps_of_a_piped_script_count_too(self):
        before = self.contents()
        for step, option in (("2: screenshot golden.png", "--expect=golden.png"),
                             ("device device.json", "--json=device.json")):
            self.run_program("sh", "-c", 'echo "$0" | "$@"', step, self.launcher, "--size=96x160", option,
                             "--script=/dev/stdin", "--", UPRIGHT, status=2)
        self.assertEqual(self.contents(), before)

    def test_two_outputs_are_never_one_file(self):
        (self.folder / "link").symlink_to("new")
        for first, second in zip(OUTPUTS, OUTPUTS[1:]):
            with self.subTest(first):
                self.assert_refused("--expect", "golden.png", first, "./new", second, "link", "--", UPRIGHT)
        self.assert_refused("--screenshot", "new", "--script", "2: screenshot new", "--", UPRIGHT)
        self.assert_refused("--screenshot", "golden.diff.png", "--expect", "golden.png", "--", UPRIGHT)

    def test_outputs_may_share_a_stream_and_steps_a_picture(self):
        done = self.launch("--json", "/dev/stdout", "--junit", "/dev/stdout", "--screenshot", "/dev/null",
                           "--save-script", "/dev/null", "--script", "2: screenshot a.png; 3: screenshot a.png",
                           "--", UPRIGHT)
        self.assertEqual([done.stdout.count(each) for each in ('"findings"', "<testsuite")], [1, 1])

    def test_a_mistake_in_the_options_destroys_no_input(self):
        before = self.contents()
        self.launch("--screenshot", "./game", status=2)
        self.launch("--json", "device.json", "--script", "spin; 3: DEVICE device.json", "--", UPRIGHT, status=2)
        self.launch("--api-level", "1", "--expect", "golden.png", "--screenshot", "golden.png", "--", UPRIGHT, status=2)
        self.assertEqual(self.contents(), before)

    def test_saving_keeps_the_mode_the_link_and_the_neighbours(self):
        outputs = [*((option, option[2:]) for option in OUTPUTS), ("--script", "2: snapshot; screenshot step")]
        names = [words.split()[-1] for _, words in outputs]
        for name in names:
            (self.folder / name).touch(0o600)
            (self.folder / f"{name}.tmp").write_text("mine")
        (self.folder / "json").unlink()
        (self.folder / "json").symlink_to("not yet there")
        self.launch(*sum(outputs, ()), "--expect", "golden.png", "--", UPRIGHT, status=4)
        self.assertTrue((self.folder / "json").is_symlink())
        for name in names:
            self.assertEqual(self.contents().get(f"{name}.tmp"), b"mine", name)
            self.assertTrue(self.contents()[name], name)
            self.assertTrue(name == "json" or (self.folder / name).stat().st_mode & 0o777 == 0o600, name)


class Green(Run):
    RESULTS = "--junit", "a.xml", "--json", "a.json", "--screenshot", "a.png", "--sheet", "sheet.png"

    def pass_once(self):
        self.launch(*self.RESULTS, "--strict", "--script", "2: snapshot", "--", UPRIGHT)
        self.assertEqual((self.failures(), len(self.contents())), ([], 4))

    def stopped(self, stop):
        """The status of a run whose program has drawn its frames, and exits with 0 when it is asked to."""
        program = ("import signal, subprocess, sys, time\n"
                   "subprocess.run(sys.argv[1], stdout=subprocess.DEVNULL)\n"
                   "for number in 1, 2, 3, 15: signal.signal(number, lambda *_: sys.exit(0))\n"
                   "print(flush=True)\n"
                   "while True: time.sleep(0.1)\n")
        command = [self.launcher, "--size", "96x160", "--strict", *self.RESULTS, "--", sys.executable, "-c", program]
        with subprocess.Popen([*command, UPRIGHT], cwd=self.folder, env={**os.environ, "TMPDIR": str(self.folder)},
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True) as run:
            run.stdout.readline()
            stop(run)
            return run.wait(100)

    def test_a_run_that_was_asked_to_stop_fails_though_the_program_quits_cleanly(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
            with self.subTest(number):
                self.assertEqual(self.stopped(lambda run: run.send_signal(number)), 128 + number)
                self.assertIn(f"signal {int(number)}", self.failures()[0])

    def test_a_request_to_stop_counts_though_the_program_got_it_first(self):
        def stop(run):
            run.send_signal(signal.SIGSTOP)
            os.waitpid(run.pid, os.WUNTRACED)
            os.killpg(run.pid, signal.SIGINT)
            child = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().strip()
            while Path(f"/proc/{child}/stat").read_text().rpartition(")")[2].split()[0] != "Z":
                os.sched_yield()
            run.send_signal(signal.SIGCONT)

        self.assertEqual(self.stopped(stop), 128 + signal.SIGINT)

    def test_a_killed_launcher_leaves_nothing_of_the_last_run(self):
        self.pass_once()
        self.stopped(lambda run: run.kill())
        self.assertIn("killed", self.failures()[0])
        self.assertEqual([name for name, data in self.contents().items() if data], ["a.xml"])

    def test_a_run_that_cannot_start_leaves_nothing_of_the_last_run(self):
        for cause, arguments in (("./absent", ["--", "./absent"]), ("absent.so", ["--activity", "absent.so"]),
                                 ("spin", ["--script", "spin", "--", UPRIGHT]),
                                 ("--api-level", ["--api-level", "1", "--", UPRIGHT]),
                                 ("--unheard-of", ["--unheard-of", "--", UPRIGHT]),
                                 ("not a picture", ["--expect", PHONE, "--", UPRIGHT])):
            with self.subTest(cause):
                self.pass_once()
                self.launch(*self.RESULTS, *arguments, status=2)
                self.assertEqual(list(self.contents()), ["a.xml"])
                self.assertIn(cause, self.failures()[0])

    def test_a_picture_that_this_run_did_not_make_is_gone(self):
        self.pass_once()
        os.rename(self.folder / "a.png", self.folder / "golden.png")
        self.launch("--expect", "golden.png", "--rotation", "90", "--screenshot", "a.png", "--", UPRIGHT, status=4)
        self.launch("--expect", "golden.png", "--", UPRIGHT)
        self.launch(*self.RESULTS, "--script", "crash vkCreateDevice 1", "--", UPRIGHT, status=128 + signal.SIGKILL)
        self.assertEqual(sorted(self.contents()), ["a.json", "a.xml", "golden.png"])

    def test_a_stall_fails_though_a_wrapper_hides_the_programs_status(self):
        idle = "import ctypes, time; ctypes.CDLL('libvulkan.so.1').vkEnumerateInstanceVersion(ctypes.byref(" \
               "ctypes.c_uint())); time.sleep(1000)"
        self.launch("--script", "patience 0.1; 5: flip", "--", "sh", "-c", '"$@"; true', "sh", sys.executable, "-c",
                    idle, status=124)

    def test_every_number_is_finite(self):
        options = "--timeout", "--may-differ", "--tolerance", "--api-level", "--rotation", "--monkey", "--seed"
        steps = ("refresh N", "gpu-time 1 N", "jitter N", "vsync real N", "patience N", "thermal N", "thermal 1 N",
                 "touch N 1", "touch 1 N", "key N", "skew N", "stride N", "resize Nx9", "+Ns: flip", "+Nms: flip")
        for word in "nan", "-NaN", "nan(1)", "inf", "-inf", "1e999":
            for option in [f"{each}={word}" for each in options] + [f"--script={s.replace('N', word)}" for s in steps]:
                with self.subTest(option):
                    self.assertEqual(self.launch(option, "--", "echo", "ran", status=2).stdout, "")

    def test_the_junit_file_is_well_formed_whatever_a_step_holds(self):
        for letters in b"\xef\xbf\xbe", b"\xef\xbf\xbf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xc0\x80\x01]]>'":
            with self.subTest(letters):
                step = "2: screenshot nowhere/" + os.fsdecode(letters)
                self.launch("--junit", "a.xml", "--script", step, "--", UPRIGHT, status=2)
                self.assertIn("cannot write nowhere/", self.failures()[0])


if __name__ == "__main__":
    unittest.main()
