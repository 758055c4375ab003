#!/usr/bin/env python3
"""Tests the check-up, the manifest and the monkey's events, mostly on the activity in locked/."""

import os
import re
import shlex
import signal
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, OnPhone  # noqa: E402

ACTIVITY = "--activity", BIN.parent / "lib/libphone-locked.so"
MANIFEST = Path(__file__).with_name("locked") / "AndroidManifest.xml"
LOCKED = *ACTIVITY, "--manifest", MANIFEST
UPRIGHT = BIN / "upright"
KINDS = ("rotate flip resize skew background background-rotate pause low-memory recreate touch refresh "
         "out-of-date").split()


def only(*kinds):
    return "--without", ",".join(kind for kind in KINDS if kind not in kinds)


class Case(OnPhone):
    def manifest(self, old, new):
        text = MANIFEST.read_text()
        self.assertIn(old, text)
        (self.folder / "changed.xml").write_text(text.replace(old, new))
        return "--manifest", "changed.xml"

    def monkey(self, *options):
        self.run_program(self.launcher, "--monkey", "36", "--save-script", "a.txt", *options, "--", "true", status=2)
        return (self.folder / "a.txt").read_text().partition("patience")[2]


class Manifest(Case):
    def test_a_program_that_relies_on_its_lock_passes_the_monkey_only_with_its_manifest(self):
        options = "--strict", "--allow", "idles", "--monkey", "24"
        self.on_phone(*options, *LOCKED, "--save-script", "a.txt")
        self.on_phone(*options[:3], *LOCKED, "--script", "a.txt")
        self.assertIn("rotated", self.on_phone(*options, *ACTIVITY, status=3).kinds)

    def test_the_phone_starts_in_the_locked_orientation_and_a_script_turns_it_only_as_android_would(self):
        for name, script, size, rebuilds in (("landscape", "rotate 0; flip", (160, 96), 0),
                                             ("sensorLandscape", "rotate 0", (160, 96), 0),
                                             ("sensorLandscape", "flip", (160, 96), 1),
                                             ("portrait", "rotate 90", (96, 160), 0),
                                             ("fullSensor", "rotate 90", (160, 96), 1)):
            with self.subTest(f"{name}: {script}"):
                done = self.on_phone(*self.manifest('"landscape"', f'"{name}"'), "--script", f"5: {script}",
                                     "--screenshot", "a.png", "--", UPRIGHT)
                rows = self.picture("a.png")
                self.assertEqual(((len(rows[0]), len(rows)), done.report["rebuilds"]), (size, rebuilds))

    def test_config_changes_are_passed_on_and_are_unset_with_no_manifest(self):
        def seen(*options):
            return self.run_program("env", "VKEEL_PHONE_CONFIG_CHANGES=stale", self.launcher, *options, "--",
                                    "sh", "-c", 'printf %s "${VKEEL_PHONE_CONFIG_CHANGES-unset}"', status=2).stdout
        self.assertEqual(seen(), "unset")
        self.assertEqual(seen("--manifest", MANIFEST), "orientation|screenSize|screenLayout|smallestScreenSize")
        self.assertEqual(seen(*self.manifest("android:configChanges", "android:label")), "")

    def test_an_alias_leads_to_its_activity(self):
        alias = '/><activity-alias android:targetActivity="org.example.locked.Settings">'
        self.manifest('smallestScreenSize">', 'smallestScreenSize" ' + alias)
        changed = self.folder / "changed.xml"
        changed.write_text(changed.read_text().replace("</activity>", "</activity-alias>"))
        self.monkey("--manifest", changed)
        self.assertIn("\nrotations 0\n", (self.folder / "a.txt").read_text())

    def test_a_bad_manifest_is_refused_with_its_cause(self):
        for old, new, words in (('"landscape"', '"sideways"', 'no screenOrientation "sideways"'),
                                ('"landscape"', '"@integer/way"', "only Android's build can resolve"),
                                ("LAUNCHER", "DEFAULT", "no <activity> with the action MAIN"),
                                ("</application>", "</app>", "line 13 is not XML"),
                                ("<?xml", "\3\0\10\0", "binary manifest")):
            done = self.run_program(self.launcher, *self.manifest(old, new), "--", "echo", "ran", status=2)
            self.assertIn(words, done.stderr)
            self.assertEqual(done.stdout, "")


class Monkey(Case):
    def test_it_fails_no_present_and_shuffles_no_images(self):
        self.assertEqual(set(re.findall(r"fail \w+|order", self.monkey())), {"fail vkAcquireNextImageKHR"})

    def test_it_leaves_out_what_was_named_and_what_the_manifest_rules_out(self):
        def steps(*options):
            return set(re.findall(r"\b(?:rotate|flip|resize|recreate|touch)\b", self.monkey(*options)))
        self.assertEqual(steps("--without", "recreate,touch", "--without", "flip"), {"rotate", "resize"})
        self.assertEqual(steps(*self.manifest("android:hasCode", "android:resizeableActivity")), {"recreate", "touch"})
        done = self.run_program(self.launcher, "--monkey", "1", *only(), "--", "true", status=2)
        self.assertIn("no kind", done.stderr)

    def test_its_skew_holds_only_from_api_level_31(self):
        for level, rebuilds in (30, 1), (31, 2):
            done = self.on_phone("--api-level", level, "--script", "5: skew 3 android; rotate 90", "--", UPRIGHT)
            self.assertEqual(done.report["rebuilds"], rebuilds)

    def test_for_an_activity_its_skew_never_delays_the_size(self):
        def stretched(word):
            script = f"3: skew 3 {word}; resize 80x120; +20: quit"
            return self.on_phone(*ACTIVITY, "--script", script).report["stretched_frames"]
        self.assertLessEqual(stretched("android"), 1)
        self.assertGreaterEqual(stretched(""), 3)

    def test_steps_that_were_not_reached_fail_the_run_without_strict(self):
        done = self.on_phone("--monkey", "12", "--", UPRIGHT, status=3)
        self.assertIn("the program ended before the script did", done.stderr)
        self.assertNotIn("No findings", done.stderr)


class Findings(Case):
    def test_validation_errors_are_findings_however_the_layer_was_turned_on(self):
        options = "--strict", "--allow", "leaks", *LOCKED, "--script", "3: quit"
        leak = "--property", "debug.mistake=leak"
        self.assertTrue(self.on_phone(*options, "--validate").report["validated"])
        self.assertFalse(self.on_phone(*options, *leak).report["validated"])
        for before, after in ([], ["--validate"]), (["VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"], []):
            done = self.run_program("env", *before, self.launcher, *after, *options, *leak, status=3)
            self.assertRegex(done.stderr, r"\[validation\] caused the validation error VUID-vkDestroyDevice.*VkFence")
            self.assertIn("VUID-vkDestroyDevice", done.stdout)

    def test_validate_is_an_error_without_the_layer(self):
        done = self.run_program("env", f"VK_LAYER_PATH={self.folder}", self.launcher, "--validate", *LOCKED,
                                "--script", "3: quit", status=2)
        self.assertIn("nothing was validated", done.stderr)

    def test_the_summary_lists_faked_calls(self):
        call = "import ctypes, os; ctypes.CDLL(os.environ['VKEEL_PHONE_LIBRARY']).android_getCpuFeatures()"
        self.assertIn("android_getCpuFeatures: 1, faked", self.on_phone("--", sys.executable, "-c", call).stderr)

    def test_a_program_must_draw_again_after_a_lost_device(self):
        for loss in "lose-device", "fail vkQueuePresentKHR 1 VK_ERROR_DEVICE_LOST":
            done = self.on_phone(*LOCKED, "--script", f"patience 3; 3: {loss}; +2: quit", status=124)
            self.assertIn("no-recovery", done.kinds)
        self.assertEqual(self.on_phone(*LOCKED, "--script", "3: lose-device; recreate; +2: quit").kinds, set())

    def test_a_vkeel_program_without_the_phones_facts_is_told_so_in_place_of_blame(self):
        # Without the variable, system_facts() gives the real system's.
        script = "--script", "reset 28; 5: rotate 90"
        done = self.on_phone("--strict", *script, "--", "env", "-u", "VKEEL_PHONE_API_LEVEL", UPRIGHT, status=3)
        self.assertEqual(done.kinds, {"no-facts"})
        self.assertIn("never called vkeel_phone::system_facts()", done.stderr)
        self.assertFalse(self.on_phone("--", UPRIGHT).report["lacks_system_facts"])
        self.assertFalse(self.on_phone("--", "vulkaninfo", "--summary").report["lacks_system_facts"])


class CheckUp(Case):
    def check_up(self, *options, mistake="", status=3):
        """The result also has the rows of the table, each as its first event, levels, text and command."""
        done = self.run_program(self.launcher, "--check-up", "--size", "96x160", "--junit", "a.xml",
                                "--property", f"debug.mistake={mistake}", *options, status=status)
        done.rows = re.findall(r"^(\S+) +(\d[\d ]*?)  +(\[.*)\n\S* +(.*)", done.stdout, re.M)
        done.cases = {case.get("name"): [child.tag for child in case]
                      for case in ElementTree.parse(self.folder / "a.xml").getroot()}
        return done

    def test_a_correct_program_has_no_findings(self):
        done = self.check_up(*LOCKED, status=0)
        self.assertEqual(done.stdout, "No findings in 27 runs.\n")
        self.assertIn("[27/27] API level 35, out-of-date", done.stderr)
        self.assertEqual(list(done.cases.values()), [[]] * 27)

    def test_an_assertion_is_quoted_at_the_levels_that_have_it_and_its_command_replays_it(self):
        done = self.check_up(*ACTIVITY, *only("flip", "touch"), "--allow", "rotated", mistake="asserts")
        [(event, levels, text, command)] = done.rows
        self.assertEqual((event, levels), ("flip", "33 35"))
        self.assertRegex(text, "signal 6.*failed: present gives success")
        self.run_program(*shlex.split(command), status=128 + signal.SIGABRT)
        self.assertEqual([name for name, tags in done.cases.items() if tags],
                         ["flip at API level 33", "flip at API level 35"])

    def test_a_fault_that_every_run_shares_is_told_once(self):
        for mistake, words in ("hangs", "callback of its activity: onDestroy"), ("leak", "did not destroy: VkFence"):
            done = self.check_up(*LOCKED, "--levels", "28,35", "--script", "patience 3", *only("resize", "touch"),
                                 mistake=mistake)
            self.assertEqual([row[:2] for row in done.rows], [("any", "28 35")], done.stdout)
            self.assertIn(words, done.rows[0][2])

    def test_a_run_that_a_shared_fault_cuts_short_is_no_pass(self):
        done = self.check_up(*LOCKED, "--api-level", "35", "--script", "patience 3", *only("recreate"), mistake="hangs")
        self.assertEqual(list(done.cases.values()), [["failure"], ["skipped"]])

    def test_a_fall_back_to_opengl_es_is_named(self):
        # The example does without Vulkan before API level 29.
        done = self.check_up("--activity", BIN.parent / "lib/libvkeel-triangle.so", "--api-level", "24", *only(),
                             status=0)
        self.assertIn("At API level 24 it drew with OpenGL ES", done.stdout)

    def test_a_leak_at_each_return_is_told_apart(self):
        done = self.check_up(*LOCKED, "--api-level", "35", *only("background", "touch"), mistake="leak")
        self.assertEqual([row[0] for row in done.rows], ["any", "background"])

    def test_an_endless_acquire_loop_is_a_hang(self):
        done = self.check_up(*LOCKED, "--api-level", "28", "--script", "patience 3", *only("out-of-date"),
                             mistake="acquire-loop")
        self.assertIn(("out-of-date", "28", "[hang] stopped drawing"), [row[:3] for row in done.rows])

    def test_events_are_skipped_at_a_level_where_the_program_fails_without_them(self):
        for mistake, words in ("crash", "signal 11"), ("never-draws", "showed no frame"):
            done = self.check_up(*LOCKED, "--api-level", "35", "--script", "patience 3", mistake=mistake)
            [(event, _, text, _)] = done.rows
            self.assertEqual((event, done.cases["resize at API level 35"]), ("any", ["skipped"]))
            self.assertIn(words, text)
            self.assertIn("1 finding in 1 run.", done.stdout)

    def test_a_program_that_hangs_before_vulkan_is_ended_by_the_timeout(self):
        done = self.check_up("--api-level", "35", "--timeout", "0.2", "--", "sleep", "100")
        self.assertIn("[hang] was still running", done.rows[0][2])

    def test_a_program_that_cannot_be_tested_is_an_error(self):
        for words, *options in (("cannot run ./absent", "--", "./absent"), ("never loaded", "--", "true"),
                                (MANIFEST.name, "--activity", MANIFEST)):
            done = self.check_up(*options, status=2)
            self.assertIn(words, done.stderr)
            self.assertEqual(list(done.cases.values()), [["failure"]])

    def test_a_request_to_stop_ends_the_whole_check_up(self):
        command = [self.launcher, "--check-up", "--", "sleep", "100"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, env={**os.environ, "TMPDIR": str(self.folder)}) as run:
            run.stderr.readline()
            run.send_signal(signal.SIGTERM)
            self.assertIn(run.wait(100), (128 + signal.SIGTERM, -signal.SIGTERM))


if __name__ == "__main__":
    unittest.main()
