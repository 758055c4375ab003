#!/usr/bin/env python3
"""Tests GameActivity, JNI, Swappy, Paddleboat and GameTextInput on the simulated phone, with the game in game/."""

import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, OnPhone  # noqa: E402

LIFECYCLE = "create start resume window pause no-window stop save low-memory configuration destroy".split()
MANIFEST = """<manifest xmlns:android="http://schemas.android.com/apk/res/android"><application>
  <activity android:name="com.google.androidgamesdk.GameActivity" {} /></application></manifest>"""


class Game(OnPhone):
    def launch(self, script, *options, library="habits"):
        done = self.on_phone("--activity", BIN.parent / f"lib/lib{library}.so", "--script", script, *options)
        done.lines = re.findall("^I/game: (.*) $", done.stderr, re.M)
        done.faked = done.report["services"]["faked_calls"]
        self.assertNotIn("Validation Error", done.stdout + done.stderr)
        return done

    def said(self, done, *first_words):
        return [line for line in done.lines if line.split()[0] in first_words]

    def with_changes(self, changes, script):
        (self.folder / "manifest.xml").write_text(MANIFEST.format(changes and f'android:configChanges="{changes}"'))
        return self.launch(script, "--manifest", "manifest.xml")

    def test_the_lifecycle_reaches_it_whether_the_glue_is_linked_or_included(self):
        away = ["pause", "no-window", "stop", "save"]
        for library in "habits", "habits-by-name":
            with self.subTest(library):
                done = self.launch("2: lose-window; low-memory; regain-window; +2: quit", "--strict", library=library)
                back = ["start", "resume", "window 96"]
                self.assertEqual(self.said(done, *LIFECYCLE),
                                 ["create new", *back, *away, "low-memory", *back, *away, "destroy"])

    def test_touches_and_keys_arrive_but_the_volume_key_is_left_to_the_system(self):
        done = self.launch("2: touch 30 120; key 24; key 62; +2: quit")
        self.assertEqual(self.said(done, "touch"), ["touch 0 30 120 1", "touch 1 30 120 1"])
        self.assertEqual(self.said(done, "key"), ["key 0 62", "key 1 62"])

    def test_finish_closes_it_but_not_when_it_is_asked_for_in_on_destroy(self):
        done = self.launch("2: recreate; +5: key 45", "--strict")
        self.assertEqual(self.said(done, "create", "key", "destroy"),
                         ["create new", "destroy", "create saved", "key 0 45", "key 1 45", "destroy"])

    def test_java_gives_empty_answers_and_the_report_names_the_calls(self):
        done = self.launch("2: quit", "--strict")
        self.assertEqual(self.said(done, "detached", "extra", "empty", "array", "assets"),
                         ["detached 1", 'extra "args" null', 'empty "" 0 0 0', "array 3 0 7", "assets 1"])
        for call in ("AttachCurrentThread", "CallMethod android/content/Intent.getStringExtra",
                     "FindClass android/os/Build", "GetField android/os/Build.MODEL", "ANativeWindow_fromSurface"):
            self.assertEqual(done.faked.get(call), 1, call)

    def test_the_faked_names_are_bounded_in_number_and_length(self):
        faked = self.launch("2: key 31; +2: quit").faked
        self.assertEqual((len(faked), max(map(len, faked))), (257, 200))
        self.assertGreater(faked["(others)"], 4000)
        self.assertNotIn("\n", "".join(faked))

    def test_swappy_presents_no_controller_is_connected_and_the_text_is_kept(self):
        done = self.launch("5: quit", "--strict")
        self.assertGreaterEqual(done.report["frames"], 5)
        self.assertEqual(done.faked["SwappyVk_queuePresent"], done.report["calls"]["vkQueuePresentKHR"])
        self.assertEqual(self.said(done, "controller", "text"), ["controller 0 1", "text Ada"])

    def test_it_is_made_again_only_for_a_change_that_counts_and_that_the_manifest_leaves_out(self):
        for changes, step, again in [("", "rotate 90", True), ("screenSize", "rotate 90", True),
                                     ("keyboardHidden|orientation", "rotate 90", False), ("", "rotate 180", False),
                                     ("", "resize 96x200", False), ("orientation", "resize 96x1900", True),
                                     ("screenSize", "resize 96x1900", False)]:
            with self.subTest(changes=changes, step=step):
                # The host has looked at the size by the time that it has handled the step after.
                done = self.with_changes(changes, f"2: {step}; low-memory; low-memory; +2: quit")
                self.assertEqual(self.said(done, "create"), ["create new"] + ["create saved"] * again)

    def test_with_no_manifest_it_handles_a_turn_itself(self):
        done = self.launch("2: rotate 90; low-memory; +2: quit")
        self.assertEqual(self.said(done, "create", "configuration"), ["create new", "configuration"])

    def test_a_turn_in_the_background_makes_it_again_when_it_returns(self):
        done = self.with_changes("", "2: lose-window; rotate 90; low-memory; low-memory; regain-window; +2: quit")
        self.assertEqual(self.said(done, "create", "low-memory", "window"),
                         ["create new", "window 96", "low-memory", "low-memory", "create saved", "window 160"])


if __name__ == "__main__":
    unittest.main()
